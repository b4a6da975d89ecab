//! Writes log lines in batches, from a thread of its own. No request waits for a slow reader of the
//! log, or pays for a system call.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const GATHER_FOR: Duration = Duration::from_millis(5);
const LAST_FLUSH_WITHIN: Duration = Duration::from_secs(1);
/// Past this, lines are counted and dropped.
const MAX_WAITING_BYTES: usize = 8 * 1024 * 1024;

struct Waiting {
    lines: Vec<u8>,
    dropped: u64,
}

static WAITING: Mutex<Waiting> = Mutex::new(Waiting { lines: Vec::new(), dropped: 0 });
static HAS_LINES: Condvar = Condvar::new();

fn waiting() -> MutexGuard<'static, Waiting> {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn start() -> io::Result<()> {
    let keep_writing = || loop {
        drop(HAS_LINES.wait_while(waiting(), |waiting| waiting.lines.is_empty()));
        std::thread::sleep(GATHER_FOR);
        flush();
    };
    std::thread::Builder::new().name("log writer".into()).spawn(keep_writing).map(drop)
}

pub fn write(line: &[u8]) {
    let mut waiting = waiting();
    if waiting.lines.is_empty() {
        HAS_LINES.notify_one();
    }
    if waiting.lines.len() < MAX_WAITING_BYTES {
        waiting.lines.extend_from_slice(line);
    } else {
        waiting.dropped += 1;
    }
}

/// For a process that may be about to end. It gives up on a log that nothing reads.
pub fn flush_or_give_up() {
    let (done, finished) = std::sync::mpsc::channel();
    _ = std::thread::Builder::new().spawn(move || {
        // The first may log that lines were dropped.
        flush();
        flush();
        _ = done.send(());
    });
    _ = finished.recv_timeout(LAST_FLUSH_WITHIN);
}

fn flush() {
    // Held from before the lines are taken, so that two flushes keep their order.
    let mut stderr = io::stderr().lock();
    let Waiting { lines, dropped } =
        std::mem::replace(&mut *waiting(), Waiting { lines: Vec::new(), dropped: 0 });
    _ = stderr.write_all(&lines);
    if dropped > 0 {
        tracing::warn!(dropped, "log lines were dropped, since nothing read them in time");
    }
}
