//! The numbers at `/metrics`.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub(crate) struct Metrics {
    registry: Registry,
    pub connections: Gauge,
    pub dungeons: Gauge,
    pub paused_dungeons: Gauge,
    pub storage_missing: Gauge,
    pub messages: Counter,
    pub actions: Counter,
    pub refusals: Counter,
    pub storage_failures: Counter,
    pub dungeon_failures: Counter,
    pub replay_mismatches: Counter,
    pub write_seconds: Histogram,
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: Metric + Clone>(to: &mut Registry, name: &str, help: &str, metric: M) -> M {
            to.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("deepwarren");
        let all = &mut registry;
        let (gauge, counter) = (Gauge::default, Counter::default);
        let seconds = Histogram::new(exponential_buckets(0.000_25, 4.0, 8));
        Self {
            connections: add(all, "connections", "Open websockets", gauge()),
            dungeons: add(all, "dungeons", "Dungeons in memory", gauge()),
            paused_dungeons: add(all, "paused_dungeons", "Dungeons that cannot be saved", gauge()),
            storage_missing: add(all, "storage_missing", "1 if the database was deleted", gauge()),
            messages: add(all, "messages", "Messages received", counter()),
            actions: add(all, "actions", "Actions received", counter()),
            refusals: add(
                all,
                "refusals",
                "Messages and connections turned away by a limit",
                counter(),
            ),
            storage_failures: add(
                all,
                "storage_failures",
                "Failed uses of the database",
                counter(),
            ),
            dungeon_failures: add(
                all,
                "dungeon_failures",
                "Panics, and saves that would not open",
                counter(),
            ),
            replay_mismatches: add(
                all,
                "replay_mismatches",
                "Segments that did not replay",
                counter(),
            ),
            write_seconds: add(all, "write_seconds", "The wait for a dungeon's write", seconds),
            registry,
        }
    }

    /// In the OpenMetrics text format.
    pub fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("writing to a string does not fail");
        text
    }
}
