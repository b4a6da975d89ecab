//! `guessd salvage`

use std::fs::OpenOptions;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Args;

use super::output::{Failure, print};
use super::store::StoreLocation;
use crate::clock::{Clock, SystemClock};
use crate::format::backup::BackupWriter;
use crate::format::claim;
use crate::store::{self, Exported};
use crate::text::counted;

#[derive(Args)]
pub struct SalvageFlags {
    /// The folder of a store that no server is using. It is not changed
    folder: PathBuf,
    /// The new file to write, for guessd restore
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(SalvageFlags { folder, out }: SalvageFlags) -> Result<(), Failure> {
    let key = StoreLocation::Folder(&folder).secret_key()?.ok_or_else(|| {
        let advice = "set GUESSD_SECRET_KEY to the secret key that it was made with";
        format!("cannot salvage {}: it has no secret.key; {advice}", folder.display())
    })?;
    let file = private_file().create_new(true).open(&out);
    let mut file =
        BufWriter::new(file.map_err(|error| format!("cannot write {}: {error}", out.display()))?);
    let (mut writer, mut records, mut losses) = (BackupWriter::new(&key), 0, String::new());
    let salvaged = store::salvage(&folder, SystemClock.now(), |item| {
        match &item {
            Exported::Record(claim::KEY, record) => {
                return claim::decode(&record.bytes, &key).map(drop);
            }
            Exported::Record(..) => records += 1,
            Exported::Damaged(cause) => losses += &format!("Lost: {cause}\n"),
            Exported::Score(_) => {}
        }
        Ok(file.write_all(&writer.add(&[item])?)?)
    });
    let written = salvaged.and_then(|()| {
        file.write_all(&writer.finish())?;
        Ok(file.flush().and_then(|()| file.get_ref().sync_all())?)
    });
    if let Err(reason) = written {
        _ = std::fs::remove_file(&out);
        return Err(format!("cannot salvage {}: {reason}", folder.display()).into());
    }
    let (records, out) = (counted(records, "record"), out.display());
    print(&format!(
        "{losses}Wrote {records} to {out}. Fill a new store from it with guessd restore.\n"
    ))
}

/// For writing a file that no other user of the machine may read.
fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}
