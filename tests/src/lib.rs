//! Tests that need both a server and a client.
