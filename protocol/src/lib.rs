//! The wire types, grid geometry and limits of Deepwarren, a co-op roguelike.
