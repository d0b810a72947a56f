//! Bots that play Deepwarren through its public protocol.
