//! `guessd restore`

use std::fs::File;
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::certificate::CertificateFlags;
use super::output::{Failure, print};
use super::store::{self, Location};
use crate::clock::SystemClock;
use crate::format::backup::BackupReader;
use crate::play::{self, Restored};
use crate::text::counted;

#[derive(Args)]
pub struct RestoreFlags {
    /// A file from GET /v1/backup, or from guessd salvage
    file: PathBuf,
    /// The empty store to fill: a folder, or a Redis URL
    #[arg(long, env = "GUESSD_STORE", value_name = "STORE", hide_env_values = true,
        value_parser = clap::builder::NonEmptyStringValueParser::new())]
    store: String,
    #[command(flatten)]
    certificate: CertificateFlags,
}

pub fn run(flags: RestoreFlags) -> Result<(), Failure> {
    let location = Location::parse(&flags.store)?;
    if matches!(location, Location::Memory) {
        return Err(
            "a memory store ends with this command; give --store a folder or a Redis URL".into()
        );
    }
    let key = store::existing_key(&location)?;
    let cannot_restore =
        |reason: Failure| format!("cannot restore {}: {reason}", flags.file.display());
    let open = || -> Result<_, Failure> {
        let file = File::open(&flags.file)?;
        if !file.metadata()?.is_file() {
            return Err("it is read twice, so it must be a file, and not a pipe or a folder".into());
        }
        Ok(BackupReader::open(file, &key)?)
    };
    let backup = open().map_err(cannot_restore)?;

    let progress = Progress::new(backup.bytes_left())?;
    let restored = actix_web::rt::System::new().block_on(async {
        let store = location.connect(usize::MAX, &flags.certificate).await?;
        let restoring =
            play::restore(backup, &*store, &key, &SystemClock, |left| progress.show(left));
        Ok::<_, Failure>(restoring.await.map_err(cannot_restore)?)
    });
    progress.0.finish_and_clear();
    print(&summary(&restored?))
}

fn summary(&Restored { records, scores, expired, damaged }: &Restored) -> String {
    let (records, scores) = (counted(records, "record"), counted(scores, "leaderboard score"));
    let mut text = format!("Restored {records} and {scores}.\n");
    if expired > 0 {
        text += &format!("Left out {expired} that have expired since the backup.\n");
    }
    if damaged > 0 {
        text += &format!(
            "The old store was damaged in {}; what was there is missing.\n",
            counted(damaged, "place")
        );
    }
    text
}

/// A bar on a terminal, and else a line for each tenth.
struct Progress(ProgressBar);

impl Progress {
    fn new(bytes: u64) -> Result<Self, Failure> {
        let style = ProgressStyle::with_template("{bar:40} {bytes} of {total_bytes}, {eta} left")?;
        Ok(Self(ProgressBar::new(bytes).with_style(style)))
    }

    fn show(&self, left: u64) {
        let (bar, total) = (&self.0, self.0.length().unwrap_or(0).max(1));
        let [before, now] = [bar.position(), total - left].map(|done| done * 10 / total);
        if bar.is_hidden() && now > before {
            eprintln!("restoring: {now}0%");
        }
        bar.set_position(total - left);
    }
}
