//! `guessd restore`

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::certificate::CertificateFlags;
use super::flags::StoreFlag;
use super::keys::{self, SECRET};
use super::output::{Failure, print};
use super::store::StoreLocation;
use crate::clock::{Clock, SystemClock};
use crate::format::backup::BackupReader;
use crate::play::{self, Restored};
use crate::secret::ServerKey;
use crate::text::counted;

#[derive(Args)]
pub struct RestoreFlags {
    /// A file from guessd backup or guessd salvage. The store that it fills must be empty
    file: PathBuf,
    #[command(flatten)]
    store: StoreFlag,
    /// Where to write the secret key that the backup carries, for a Redis, which never holds it
    #[arg(long, value_name = "FILE")]
    key_out: Option<PathBuf>,
    #[command(flatten)]
    certificate: CertificateFlags,
}

pub fn run(flags: RestoreFlags) -> Result<(), Failure> {
    let location = StoreLocation::parse(&flags.store.location)?;
    if matches!(location, StoreLocation::Memory) {
        return Err(
            "a memory store ends with this command; give --store a folder or a Redis URL".into()
        );
    }
    let cannot_restore =
        |reason: Failure| format!("cannot restore {}: {reason}", flags.file.display());
    let (backup, key) = open(&flags.file, &location).map_err(cannot_restore)?;
    let key_files = key_files(&backup, &location, flags.key_out.clone()).map_err(cannot_restore)?;
    let carried = backup.key.clone();
    let write_key = || {
        let Some(material) = carried.as_ref().and_then(ServerKey::own_material) else {
            return Ok(());
        };
        key_files.iter().try_for_each(|path| write_key_once(path, material))
    };

    let progress = RestoreProgress::new(backup.bytes_left())?;
    let restored = actix_web::rt::System::new().block_on(async {
        let store = location.connect(usize::MAX, &flags.certificate).await?;
        let restoring = async {
            // The key comes first, so that no whole store is left without it. A store that is not
            // new gets it last, since the restore may yet refuse that store.
            if !play::is_claimed(&*store, SystemClock.now()).await? {
                write_key()?;
            }
            let show = |left| progress.show(left);
            let restored = play::restore(backup, &*store, &key, &SystemClock, show).await?;
            write_key().and(Ok(restored))
        };
        Ok::<_, Failure>(restoring.await.map_err(cannot_restore)?)
    });
    progress.0.finish_and_clear();
    let written =
        key_files.iter().map(|path| format!("The secret key is in {}.\n", path.display()));
    print(&(summary(&restored?) + &written.collect::<String>()))
}

/// Opens the backup, and finds its key: the one that a server on `location` would use, or else the
/// one that the backup carries.
fn open(path: &Path, location: &StoreLocation) -> Result<(BackupReader<File>, ServerKey), Failure> {
    if !path.metadata()?.is_file() {
        return Err("it is read twice, so it must be a file, and not a pipe or a folder".into());
    }
    let backup = BackupReader::check(File::open(path)?)?;
    let key = location.secret_key()?.or(backup.key.clone()).ok_or(
        "it carries no secret key; set GUESSD_SECRET_KEY as the old server had it, or GUESSD_SECRET_KEY_FILE to the old folder's secret.key",
    )?;
    match backup.require_key(&key) {
        Err(_) if SECRET.given()?.is_none() => Err(format!(
            "{} has another store's {}; restore into a new folder",
            location.name(),
            SECRET.file
        )
        .into()),
        checked => Ok(checked.and(Ok((backup, key)))?),
    }
}

/// Where the key that the backup carries must go, so that a server can use the new store.
fn key_files(
    backup: &BackupReader<File>,
    location: &StoreLocation,
    key_out: Option<PathBuf>,
) -> Result<Vec<PathBuf>, Failure> {
    match (&backup.key, location, key_out) {
        (None, _, None) => Ok(Vec::new()),
        (None, _, Some(_)) => Err("it carries no secret key, so leave out --key-out".into()),
        (Some(_), StoreLocation::Folder(folder), key_out) => {
            Ok([folder.join(SECRET.file)].into_iter().chain(key_out).collect())
        }
        (Some(_), _, None) if SECRET.given()?.is_none() => Err(
            "it carries the secret key, which Redis must not hold; give --key-out a file for it"
                .into(),
        ),
        (Some(_), _, key_out) => Ok(Vec::from_iter(key_out)),
    }
}

/// Never replaces a file, which may hold the only copy of another key.
fn write_key_once(path: &Path, key: &str) -> Result<(), Failure> {
    match std::fs::read(path) {
        Ok(found) if found.trim_ascii_end() == key.as_bytes() => Ok(()),
        _ if path.exists() => {
            Err(format!("{} is there already, and does not hold this key", path.display()).into())
        }
        _ => keys::write(path, key)
            .map_err(|error| format!("cannot write {}: {error}", path.display()).into()),
    }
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
struct RestoreProgress(ProgressBar);

impl RestoreProgress {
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
