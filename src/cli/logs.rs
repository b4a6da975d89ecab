//! Logs go to standard error: as text to a terminal, and else as lines of JSON.

use std::io::{self, BufWriter, IsTerminal, Stderr, Write, stderr};
use std::time::Duration;

use serde::Serialize;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Subscriber};
use tracing_appender::non_blocking::{ErrorCounter, NonBlocking, NonBlockingBuilder, WorkerGuard};
use tracing_serde::fields::{AsMap, SerializeFieldMap};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::prelude::*;

use crate::clock::{Clock, Moment, SystemClock};

/// No request waits for a slow reader of the log. Past this, lines are counted and dropped.
const MAX_WAITING_LINES: usize = 16_384;
const GATHER_FOR: Duration = Duration::from_millis(5);

/// Dropping it writes the lines that wait, or gives up after a second.
pub struct Log {
    _writer: WorkerGuard,
    dropped: ErrorCounter,
}

/// Standard error, for the log's own thread. The thread flushes whenever no line waits, and then
/// sleeps so that lines gather. Waking it for each line would cost each request a switch of threads
/// and a write.
struct InBatches(BufWriter<Stderr>);

impl Write for InBatches {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().inspect(|()| std::thread::sleep(GATHER_FOR))
    }
}

/// tracing-subscriber's own JSON checks each of a line's many pieces for UTF-8, which slows a request.
struct JsonLines(NonBlocking);

#[derive(Serialize)]
struct Line<'a> {
    timestamp: Moment,
    level: &'static str,
    #[serde(flatten)]
    fields: SerializeFieldMap<'a, Event<'a>>,
}

impl<S: Subscriber> Layer<S> for JsonLines {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let (timestamp, level) = (SystemClock.now(), event.metadata().level().as_str());
        let line = Line { timestamp, level, fields: event.field_map() };
        let mut json = Vec::with_capacity(256);
        if serde_json::to_writer(&mut json, &line).is_ok() {
            json.push(b'\n');
            _ = self.0.clone().write_all(&json);
        }
    }
}

/// Libraries log only warnings: lower levels may hold URLs, and so the ids of games.
pub fn start(level: LevelFilter) -> Log {
    let filter = Targets::new()
        .with_target("guessd", level)
        // It would let any client write errors, by sending what is not HTTP.
        .with_target("actix_http::h1::dispatcher", LevelFilter::OFF)
        // Decoders remark on harmless oddities, and name no file. `check` tells of real damage.
        .with_targets(["symphonia", "usvg", "resvg"].map(|name| (name, LevelFilter::OFF)))
        .with_default(level.min(LevelFilter::WARN));
    let registry = tracing_subscriber::registry().with(filter);
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MAX_WAITING_LINES)
        .finish(InBatches(BufWriter::with_capacity(64 * 1024, stderr())));
    let log = Log { _writer: guard, dropped: writer.error_counter() };
    if stderr().is_terminal() {
        let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
        registry.with(lines).init();
    } else {
        registry.with(JsonLines(writer)).init();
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
