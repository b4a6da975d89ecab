//! Logs go to standard error: as text to a terminal, and else as lines of JSON.

use std::io::{BufWriter, IsTerminal, stderr};
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::prelude::*;

use crate::clock::{Clock, SystemClock};

/// No request waits for a slow reader of the log. Past this, lines are counted and dropped.
const MAX_WAITING_LINES: usize = 16_384;

/// Dropping it writes the lines that wait, or gives up after a second.
pub struct Log {
    _writer: WorkerGuard,
    dropped: ErrorCounter,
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
        let now: fn(&mut Writer) -> _ = |out| write!(out, "{}", SystemClock.now());
        registry.with(lines.json().flatten_event(true).with_timer(now)).init();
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
