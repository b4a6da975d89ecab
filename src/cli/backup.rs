//! `guessd backup`

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::draft::Draft;
use super::flags::{Listen, StoreFlag};
use super::http;
use super::output::{Failure, print};
use super::store::Location;
use crate::format::backup::{BackupError, BackupReader};
use crate::store::Exported;
use crate::text::counted;

/// A large Redis may be scanned for long with nothing to send.
const PATIENCE: Duration = Duration::from_secs(5 * 60);

#[derive(Args)]
pub struct BackupFlags {
    /// The file to write. It is replaced only by a backup that is whole
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The server, such as https://play.example [default: the one on this machine]
    #[arg(long, value_name = "URL", value_parser = parse_url)]
    url: Option<String>,
    #[command(flatten)]
    listen: Listen,
    #[command(flatten)]
    store: StoreFlag,
}

pub fn run(BackupFlags { out, url, listen, store }: BackupFlags) -> Result<(), Failure> {
    let server = url.map_or_else(|| http::local_url(&listen), Ok)?;
    let store = Location::parse(&store.location)?;
    let operator_key = store.operator_key()?.ok_or_else(|| {
        let advice = "set GUESSD_OPERATOR_KEY, or give --store the server's folder";
        format!("a backup needs the operator key, and {} has none; {advice}", store.name())
    })?;

    let cannot_write = |error| format!("cannot write {}: {error}", out.display());
    let mut draft = Draft::of(&out).map_err(cannot_write)?;
    let summary = download(&server, &operator_key, draft.file())
        .and_then(|()| {
            let checked = check(draft.file(), &out);
            checked.map_err(|reason| format!("{server} sent no good backup: {reason}").into())
        })
        .map_err(|reason| format!("{} is left as it was: {reason}", out.display()))?;
    draft.put_in_place().map_err(cannot_write)?;
    print(&summary)
}

fn parse_url(text: &str) -> Result<String, String> {
    let has_host = |rest: &str| !rest.is_empty() && !rest.contains(['?', '#', '@']);
    match text.trim_end_matches('/').split_once("://") {
        Some((scheme @ ("http" | "https"), rest)) if has_host(rest) => {
            Ok(format!("{scheme}://{rest}"))
        }
        _ => {
            Err("use the server's URL, such as http://localhost:8080 or https://play.example"
                .into())
        }
    }
}

fn download(server: &str, operator_key: &str, file: &mut File) -> Result<(), Failure> {
    let response = http::get(server, "/v1/backup", Some(operator_key), PATIENCE)?;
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
