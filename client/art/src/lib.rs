//! The sprites and palettes of Deepwarren, as plain data.
