//! What commands print, and how they fail.

use std::io::Write;

use crate::pack::Faults;
use crate::text::counted;

/// Why a command stopped, in words for the person who ran it.
pub type Failure = Box<dyn std::error::Error>;

/// A reader that stops early, as `head` does, is no failure.
pub fn print(text: &str) -> Result<(), Failure> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Prints each fault on a line of its own, and leaves their count for the last line.
pub fn report_faults(faults: Faults, outcome: &str) -> Failure {
    eprintln!("{faults}");
    format!("{}; {outcome}", counted(faults.count(), "fault")).into()
}
