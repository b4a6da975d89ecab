//! Where logs go.

mod json;
mod sink;

use std::io::{self, IsTerminal, stderr};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub use sink::flush_or_give_up;

/// Libraries log only warnings: lower levels may hold URLs, and so the ids of games.
pub fn start(level: LevelFilter) -> io::Result<()> {
    let filter =
        Targets::new().with_target("guessd", level).with_default(level.min(LevelFilter::WARN));
    let registry = tracing_subscriber::registry().with(filter);
    if stderr().is_terminal() {
        registry
            .with(tracing_subscriber::fmt::layer().with_writer(stderr).with_target(false))
            .init();
    } else {
        sink::start()?;
        registry.with(json::JsonLines).init();
    }
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(%panic, "a thread panicked");
        flush_or_give_up();
    }));
    Ok(())
}
