//! Opens the store that `--store` names, with the key that goes with it.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::keys;
use super::output::Failure;
use crate::clock::{Clock, SystemClock};
use crate::play::is_claimed;
use crate::secret::ServerKey;
use crate::store::{DiskStore, MemoryStore, RedisStore, Store};

const KEY_FILE: &str = "secret.key";

pub struct Opened {
    pub store: Arc<dyn Store>,
    pub key: ServerKey,
}

/// Names the store in a message, without the password that a URL may hold.
pub fn cannot_use(location: &str, reason: impl std::fmt::Display) -> Failure {
    let shown = location.split_once("://").map_or(location.to_owned(), |(scheme, rest)| {
        format!(
            "{scheme}://{}",
            rest.rsplit('@').next().and_then(|host| host.split('?').next()).unwrap_or_default()
        )
    });
    format!("cannot use the store {shown}: {reason}").into()
}

pub async fn open(location: &str, max_records: usize) -> Result<Opened, Failure> {
    let given = keys::read("GUESSD_SECRET_KEY")?.map(|key| ServerKey::new(&key));
    let opened = match location.split_once("://") {
        None if location == "memory" => {
            let key = given.unwrap_or_else(ServerKey::random);
            Ok(Opened { store: Arc::new(MemoryStore::new(max_records)), key })
        }
        None => open_folder(location.as_ref(), max_records, given).await,
        Some(("redis" | "rediss" | "valkey" | "valkeys", _)) => open_redis(location, given).await,
        Some(_) => Err("use memory, a folder, or a redis:// or rediss:// URL".into()),
    };
    opened.map_err(|reason| cannot_use(location, reason))
}

async fn open_redis(url: &str, given: Option<ServerKey>) -> Result<Opened, Failure> {
    let key = given.ok_or("replicas must share a key; set GUESSD_SECRET_KEY, such as to the output of: openssl rand -hex 32")?;
    let store = RedisStore::new(url)?;
    store.count_records().await?;
    // Some hosts forbid INFO, and serve well without it.
    let warnings = store.warnings().await.unwrap_or_else(|cause| {
        vec![format!("cannot tell whether Redis may evict games: {cause}")]
    });
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok(Opened { store: Arc::new(store), key })
}

async fn open_folder(
    folder: &Path,
    max_records: usize,
    given: Option<ServerKey>,
) -> Result<Opened, Failure> {
    let (store, path) = (DiskStore::open(folder, max_records)?, folder.join(KEY_FILE));
    if given.is_none() && !path.try_exists()? {
        if is_claimed(&store, SystemClock.now()).await? {
            return Err(format!("it has no {KEY_FILE}; set GUESSD_SECRET_KEY to the secret key that it was made with").into());
        }
        write_new_key(folder)?;
    }
    let key = match given {
        Some(key) => key,
        None => ServerKey::new(&keys::check(KEY_FILE, &fs::read_to_string(path)?)?),
    };
    Ok(Opened { store: Arc::new(store), key })
}

/// The key is whole and synced before any game depends on it.
fn write_new_key(folder: &Path) -> io::Result<()> {
    let (draft, mut options) = (folder.join("secret.key.new"), OpenOptions::new());
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
    writeln!(file, "{}", hex::encode(rand::random::<[u8; 32]>()))?;
    file.sync_all()?;
    fs::rename(draft, folder.join(KEY_FILE))?;
    if cfg!(unix) { fs::File::open(folder)?.sync_all() } else { Ok(()) }
}
