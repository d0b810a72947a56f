//! The authoritative server of Deepwarren, a co-op roguelike.
