//! The levels, sight, rules and monsters of Deepwarren, with no clock or I/O.
