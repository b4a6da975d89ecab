//! A log event as one line of JSON.

use std::fmt::Debug;

use serde::Serialize;
use tracing::field::{Field, Visit};
use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use super::sink;
use crate::clock::{Clock, SystemClock};

pub struct JsonLines;

impl<S: Subscriber> Layer<S> for JsonLines {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut line = Line(Vec::with_capacity(256));
        let (now, level) = (SystemClock.now().rfc3339(), event.metadata().level().as_str());
        line.push([r#"{"timestamp":""#, &now, r#"","level":""#, level, "\""]);
        event.record(&mut line);
        line.push(["}\n"]);
        sink::write(&line.0);
    }
}

struct Line(Vec<u8>);

impl Line {
    fn push<const N: usize>(&mut self, parts: [&str; N]) {
        parts.iter().for_each(|part| self.0.extend_from_slice(part.as_bytes()));
    }

    /// A field's name is an identifier in the source, and needs no escaping.
    fn add(&mut self, field: &Field, value: impl Serialize) {
        self.push([",\"", field.name(), "\":"]);
        // Writing a string or a number to memory cannot fail.
        _ = serde_json::to_writer(&mut self.0, &value);
    }
}

impl Visit for Line {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.add(field, value);
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.add(field, value);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.add(field, format_args!("{value:?}"));
    }
}
