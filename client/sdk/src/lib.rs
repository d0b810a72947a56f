//! Connect to a Deepwarren server, learn its map, find paths and explore.
