//! Logs go to standard error: as text to a terminal, and else as lines of JSON.

use std::fmt;
use std::io::{BufWriter, IsTerminal, stderr};
use std::time::Duration;

use serde::Serialize;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Subscriber};
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_serde::fields::{AsMap, SerializeFieldMap};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

use crate::clock::{Clock, SystemClock};

/// No request waits for a slow reader of the log. Past this, lines are counted and dropped.
const MAX_WAITING_LINES: usize = 16_384;

/// Dropping it writes the lines that wait, or gives up after a second.
pub struct Log {
    _writer: WorkerGuard,
    dropped: ErrorCounter,
}

/// tracing-subscriber's own JSON checks each of a line's many pieces for UTF-8, which slows a request.
struct JsonLines;

#[derive(Serialize)]
struct Line<'a> {
    timestamp: String,
    level: &'static str,
    #[serde(flatten)]
    fields: SerializeFieldMap<'a, Event<'a>>,
}

impl<S, N> FormatEvent<S, N> for JsonLines
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(&self, _: &FmtContext<S, N>, mut out: Writer, event: &Event) -> fmt::Result {
        let (timestamp, level) = (SystemClock.now().to_string(), event.metadata().level().as_str());
        let line = Line { timestamp, level, fields: event.field_map() };
        writeln!(out, "{}", serde_json::to_string(&line).map_err(|_| fmt::Error)?)
    }
}

/// Libraries log only warnings: lower levels may hold URLs, and so the ids of games.
pub fn start(level: LevelFilter) -> Log {
    let filter = Targets::new()
        .with_target("guessd", level)
        // It would let any client write errors, by sending what is not HTTP.
        .with_target("actix_http::h1::dispatcher", LevelFilter::OFF)
        .with_default(level.min(LevelFilter::WARN));
    let registry = tracing_subscriber::registry().with(filter);
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MAX_WAITING_LINES)
        .finish(BufWriter::new(stderr()));
    let log = Log { _writer: guard, dropped: writer.error_counter() };
    let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
    if stderr().is_terminal() {
        registry.with(lines).init();
    } else {
        registry.with(lines.event_format(JsonLines)).init();
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "a thread panicked")));
    log
}

pub fn warn_of_dropped_lines(log: &Log) -> impl Future<Output = ()> + use<> {
    let (counter, mut reported) = (log.dropped.clone(), 0);
    async move {
        loop {
            tokio::time::sleep(Duration::from_secs(10)).await;
            let total = counter.dropped_lines();
            let dropped = total - std::mem::replace(&mut reported, total);
            if dropped > 0 {
                tracing::warn!(dropped, "log lines were dropped, since nothing read them in time");
            }
        }
    }
}
