//! Measures the real server under the real load generator, beside a bare websocket server.

fn main() {}
