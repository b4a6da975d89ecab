//! `guessd backup`

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use ureq::http::Method;

use super::http::{self, ServerFlags};
use super::output::{Failure, print};
use crate::format::backup::{BackupError, BackupReader};
use crate::store::Exported;
use crate::text::counted;
use crate::whole_file::WholeFile;

/// A large Redis may be scanned for long with nothing to send.
const PATIENCE: Duration = Duration::from_secs(5 * 60);

#[derive(Args)]
pub struct BackupFlags {
    /// The file to write. It is replaced only by a backup that is whole
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    server: ServerFlags,
}

pub fn run(BackupFlags { out, server }: BackupFlags) -> Result<(), Failure> {
    let (server, operator_key) = server.resolve("a backup")?;

    let cannot_write = |error| format!("cannot write {}: {error}", out.display());
    let mut whole = WholeFile::of(&out).map_err(cannot_write)?;
    let summary = download(&server, &operator_key, whole.file())
        .and_then(|()| {
            let checked = check(whole.file(), &out);
            checked.map_err(|reason| format!("{server} sent no good backup: {reason}").into())
        })
        .map_err(|reason| format!("{} is left as it was: {reason}", out.display()))?;
    whole.put_in_place().map_err(cannot_write)?;
    print(&summary)
}

fn download(server: &str, operator_key: &str, file: &mut File) -> Result<(), Failure> {
    let response = http::call(Method::GET, server, "/v1/backup", Some(operator_key), PATIENCE)?;
    if !response.status().is_success() {
        return Err(format!("{server} answered {}", http::describe_refusal(response)).into());
    }
    // `io::copy` would not tell a full disk from a server that died.
    let (mut body, mut buffer) = (response.into_body().into_reader(), vec![0; 1 << 18]);
    loop {
        match body.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(count) => file.write_all(&buffer[..count])?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                return Err(
                    format!("the download broke off ({error}); see the server's log").into()
                );
            }
        }
    }
}

/// Reads the backup as a restore would, and says what it holds.
fn check(file: impl Read + io::Seek, out: &Path) -> Result<String, BackupError> {
    let (mut backup, mut records, mut damaged) = (BackupReader::check(file)?, 0, 0);
    while let Some(item) = backup.next_item()? {
        records += usize::from(matches!(item, Exported::Record(..)));
        damaged += usize::from(matches!(item, Exported::Damaged(_)));
    }
    let mut summary = format!("Wrote {} to {}.\n", counted(records, "record"), out.display());
    if damaged > 0 {
        let places = counted(damaged, "place");
        summary += &format!("The store is damaged in {places}, which the server's log names.\n");
    }
    summary += match backup.key {
        Some(_) => "It carries the secret key, so keep it private.\n",
        None => {
            "It carries no secret key: a restore needs the server's own, so keep a copy of that.\n"
        }
    };
    Ok(summary)
}
