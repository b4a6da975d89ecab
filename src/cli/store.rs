//! Opens the store that `--store` names, with the keys that go with it.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use super::certificate::CertificateFlags;
use super::keys::{self, OPERATOR, SECRET};
use super::output::Failure;
use crate::clock::{Clock, SystemClock};
use crate::play::is_claimed;
use crate::secret::{Credential, ServerKey};
use crate::store::{DiskStore, MemoryStore, RedisStore, Store};

pub enum StoreLocation<'a> {
    Memory,
    Folder(&'a Path),
    Redis(&'a str),
}

pub struct OpenedStore {
    pub store: Arc<dyn Store>,
    pub key: ServerKey,
    pub operator_key: Option<Credential>,
}

impl<'a> StoreLocation<'a> {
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

    pub fn cannot_use(&self, reason: impl Display) -> Failure {
        format!("cannot use the store {}: {reason}", self.name()).into()
    }

    /// For messages: a folder's whole path, or a URL without the password that it may hold.
    pub fn name(&self) -> String {
        match self {
            Self::Memory => "memory".to_owned(),
            Self::Folder(path) => {
                std::path::absolute(path).unwrap_or(path.into()).display().to_string()
            }
            Self::Redis(url) => {
                let (scheme, rest) = url.split_once("://").unwrap_or_default();
                let hosts = rest.rsplit('@').next().and_then(|hosts| hosts.split('?').next());
                format!("{scheme}://{}", hosts.unwrap_or_default())
            }
        }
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

    /// For a server. A folder makes and keeps the keys that are not given.
    pub async fn open(
        &self,
        max_records: usize,
        certificate: &CertificateFlags,
    ) -> Result<OpenedStore, Failure> {
        let (key, operator_key) = (self.secret_key()?, self.operator_key()?);
        if key.is_none() && matches!(self, Self::Redis(_)) {
            return Err(self.cannot_use(
                "replicas must share a key; set GUESSD_SECRET_KEY, such as to the output of: openssl rand -hex 32",
            ));
        }
        let store = self.connect(max_records, certificate).await?;
        let key = match (key, self) {
            (Some(key), _) => key,
            (None, Self::Folder(folder)) => {
                first_secret_key(folder, &*store).await.map_err(|reason| self.cannot_use(reason))?
            }
            (None, _) => ServerKey::random(),
        };
        let operator_key = match (operator_key, self) {
            (None, Self::Folder(folder)) => {
                Some(OPERATOR.make_in(folder).map_err(|reason| self.cannot_use(reason))?)
            }
            (known, _) => known,
        };
        Ok(OpenedStore {
            store,
            key,
            operator_key: operator_key.map(|it| Credential::new(it.as_bytes())),
        })
    }

    /// The key that is given, or else the one in the store's folder.
    pub fn secret_key(&self) -> Result<Option<ServerKey>, Failure> {
        let kept = self.kept(&SECRET);
        let own = kept.as_ref().ok().cloned().flatten().filter(|it| keys::looks_made_here(it));
        let material = SECRET.given()?.map_or(kept, |given| Ok(Some(given)))?;
        Ok(material.map(|material| match own.as_ref() == Some(&material) {
            true => ServerKey::own(material),
            false => ServerKey::new(material.as_bytes()),
        }))
    }

    /// The key that is given, or else the one in the store's folder.
    pub fn operator_key(&self) -> Result<Option<String>, Failure> {
        let key =
            OPERATOR.given()?.map_or_else(|| self.kept(&OPERATOR), |given| Ok(Some(given)))?;
        // HTTP drops the spaces around a header's value.
        Ok(key.map(|key| key.trim_ascii().to_owned()))
    }

    fn kept(&self, key: &keys::KeyNames) -> Result<Option<String>, Failure> {
        let Self::Folder(folder) = self else { return Ok(None) };
        key.kept_in(folder).map_err(|reason| self.cannot_use(reason))
    }
}

async fn connect_to_redis(
    url: &str,
    certificate: &CertificateFlags,
) -> Result<Arc<dyn Store>, Failure> {
    let store = RedisStore::new(url, certificate.read()?)?;
    store.check_ready().await?;
    // Some hosts forbid INFO, and serve well without it.
    let warnings = store.warnings().await;
    let warnings = warnings.unwrap_or_else(|cause| {
        vec![format!("cannot tell whether Redis may evict games: {cause}")]
    });
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok(Arc::new(store))
}

async fn first_secret_key(folder: &Path, store: &dyn Store) -> Result<ServerKey, Failure> {
    if is_claimed(store, SystemClock.now()).await? {
        let advice = "set GUESSD_SECRET_KEY to the secret key that it was made with";
        return Err(format!("it has no {}; {advice}", SECRET.file).into());
    }
    Ok(ServerKey::own(SECRET.make_in(folder)?))
}
