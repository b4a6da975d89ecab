//! Opens the store that `--store` names, with the key that goes with it.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::certificate::CertificateFlags;
use super::keys;
use super::output::{Failure, private_file};
use crate::clock::{Clock, SystemClock};
use crate::play::is_claimed;
use crate::secret::ServerKey;
use crate::store::{DiskStore, MemoryStore, RedisStore, Store};

const KEY_FILE: &str = "secret.key";

pub enum Location<'a> {
    Memory,
    Folder(&'a Path),
    Redis(&'a str),
}

pub struct Opened {
    pub store: Arc<dyn Store>,
    pub key: ServerKey,
}

impl<'a> Location<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Failure> {
        match text.split_once("://").map(|(scheme, _)| scheme.trim_end_matches("+cluster")) {
            None if text == "memory" => Ok(Self::Memory),
            None => Ok(Self::Folder(text.as_ref())),
            Some("redis" | "rediss" | "valkey" | "valkeys") => Ok(Self::Redis(text)),
            Some(_) => Err(Self::Redis(text).cannot_use(
                "use memory, a folder, or a redis://, rediss:// or redis+cluster:// URL",
            )),
        }
    }

    /// Names the store in a message, without the password that a URL may hold.
    pub fn cannot_use(&self, reason: impl Display) -> Failure {
        let shown = match self {
            Self::Memory => "memory".to_owned(),
            Self::Folder(path) => path.display().to_string(),
            Self::Redis(url) => {
                let (scheme, rest) = url.split_once("://").unwrap_or_default();
                let hosts = rest.rsplit('@').next().and_then(|hosts| hosts.split('?').next());
                format!("{scheme}://{}", hosts.unwrap_or_default())
            }
        };
        format!("cannot use the store {shown}: {reason}").into()
    }

    pub async fn connect(
        &self,
        max_records: usize,
        certificate: &CertificateFlags,
    ) -> Result<Arc<dyn Store>, Failure> {
        let connected: Result<Arc<dyn Store>, Failure> = match *self {
            Self::Memory => Ok(Arc::new(MemoryStore::new(max_records))),
            Self::Folder(path) => {
                DiskStore::open(path, max_records).map(|it| Arc::new(it) as _).map_err(Into::into)
            }
            Self::Redis(url) => connect_to_redis(url, certificate).await,
        };
        connected.map_err(|reason| self.cannot_use(reason))
    }

    /// For a server: a memory store or a new folder gets a new key if none is given.
    pub async fn open(
        &self,
        max_records: usize,
        certificate: &CertificateFlags,
    ) -> Result<Opened, Failure> {
        let key = known_key(self)?;
        if key.is_none() && matches!(self, Self::Redis(_)) {
            return Err(self.cannot_use(
                "replicas must share a key; set GUESSD_SECRET_KEY, such as to the output of: openssl rand -hex 32",
            ));
        }
        let store = self.connect(max_records, certificate).await?;
        let key = match (key, self) {
            (Some(key), _) => key,
            (None, Self::Folder(folder)) => {
                new_key(folder, &*store).await.map_err(|reason| self.cannot_use(reason))?
            }
            (None, _) => ServerKey::random(),
        };
        Ok(Opened { store, key })
    }
}

async fn connect_to_redis(
    url: &str,
    certificate: &CertificateFlags,
) -> Result<Arc<dyn Store>, Failure> {
    let certificate = certificate.read()?;
    // A Redis that wants a certificate may only close the connection, and give no reason.
    let may_want_one =
        certificate.is_none() && (url.starts_with("rediss") || url.starts_with("valkeys"));
    let store = RedisStore::new(url, certificate)?;
    let advice = "; if Redis asks for a client certificate, give --store-cert and --store-cert-key";
    store
        .check_ready()
        .await
        .map_err(|cause| format!("{cause}{}", if may_want_one { advice } else { "" }))?;
    // Some hosts forbid INFO, and serve well without it.
    let warnings = store.warnings().await;
    let warnings = warnings.unwrap_or_else(|cause| {
        vec![format!("cannot tell whether Redis may evict games: {cause}")]
    });
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok(Arc::new(store))
}

/// The key that is given, or else the one in the store's folder.
fn known_key(location: &Location) -> Result<Option<ServerKey>, Failure> {
    let material = match (keys::read("GUESSD_SECRET_KEY")?, location) {
        (None, Location::Folder(folder)) if folder.join(KEY_FILE).exists() => {
            let text = fs::read_to_string(folder.join(KEY_FILE));
            let text =
                text.map_err(|error| location.cannot_use(format_args!("{KEY_FILE}: {error}")))?;
            Some(keys::check(KEY_FILE, &text).map_err(|reason| location.cannot_use(reason))?)
        }
        (given, _) => given,
    };
    Ok(material.map(|material| ServerKey::new(&material)))
}

/// For a command that works on records which exist.
pub fn existing_key(location: &Location) -> Result<ServerKey, Failure> {
    known_key(location)?.ok_or_else(|| {
        format!("the old store's secret key is needed; set GUESSD_SECRET_KEY, or GUESSD_SECRET_KEY_FILE to its {KEY_FILE}").into()
    })
}

async fn new_key(folder: &Path, store: &dyn Store) -> Result<ServerKey, Failure> {
    if is_claimed(store, SystemClock.now()).await? {
        return Err(format!(
            "it has no {KEY_FILE}; set GUESSD_SECRET_KEY to the secret key that it was made with"
        )
        .into());
    }
    let material = hex::encode(rand::random::<[u8; 32]>());
    write_key(folder, &material)?;
    Ok(ServerKey::new(material.as_bytes()))
}

/// The key is whole and synced before any game depends on it.
fn write_key(folder: &Path, material: &str) -> io::Result<()> {
    let draft = folder.join("secret.key.new");
    let mut file = private_file().create(true).truncate(true).open(&draft)?;
    writeln!(file, "{material}")?;
    file.sync_all()?;
    fs::rename(draft, folder.join(KEY_FILE))?;
    if cfg!(unix) { fs::File::open(folder)?.sync_all() } else { Ok(()) }
}
