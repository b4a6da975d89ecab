//! What `/metrics` tells. No label holds an id, a code or a path.

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type Label<V> = [(&'static str, V); 1];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RequestLabels {
    pub method: &'static str,
    pub route: &'static str,
    pub status: u16,
}

pub struct Metrics {
    registry: Registry,
    pub requests: Family<RequestLabels, Counter>,
    pub request_seconds: Family<RequestLabels, Histogram>,
    games_begun: Family<Label<String>, Counter>,
    games_ended: Family<[(&'static str, String); 2], Counter>,
    pub streams: Gauge,
    records: Family<Label<&'static str>, Gauge>,
    pub store_seconds: Family<Label<&'static str>, Histogram>,
    pub store_errors: Family<Label<&'static str>, Counter>,
}

/// From 25 µs to 6.5 s.
fn latency() -> Histogram {
    Histogram::new(exponential_buckets(25e-6, 4.0, 10))
}

impl Default for Metrics {
    fn default() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("guessd"),
            requests: Family::default(),
            request_seconds: Family::new_with_constructor(latency),
            games_begun: Family::default(),
            games_ended: Family::default(),
            streams: Gauge::default(),
            records: Family::default(),
            store_seconds: Family::new_with_constructor(latency),
            store_errors: Family::default(),
        };
        macro_rules! register {
            ($field:ident, $name:literal, $help:literal) => {
                metrics.registry.register($name, $help, metrics.$field.clone())
            };
        }
        register!(requests, "http_requests", "Requests answered");
        register!(request_seconds, "http_request_duration_seconds", "Time to answer a request");
        register!(games_begun, "games_begun", "Games begun");
        register!(games_ended, "games_ended", "Games won, lost or resigned");
        register!(streams, "open_streams", "Streams of rooms' events that are open");
        register!(records, "records", "Records that the store holds");
        register!(store_seconds, "store_duration_seconds", "Time that a store call took");
        register!(store_errors, "store_errors", "Store calls that failed");
        metrics
    }
}

impl Metrics {
    pub fn set_records(&self, table: &'static str, count: u64) {
        self.records.get_or_create(&[("table", table)]).set(count as i64);
    }

    pub fn count_begun(&self, pack: &str) {
        self.games_begun.get_or_create(&[("pack", pack.to_owned())]).inc();
    }

    pub fn count_ended(&self, pack: &str, status: impl ToString) {
        let labels = [("pack", pack.to_owned()), ("status", status.to_string())];
        self.games_ended.get_or_create(&labels).inc();
    }

    /// In the OpenMetrics text format.
    pub fn text(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).map(|()| text)
    }
}
