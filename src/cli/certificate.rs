//! The certificate that guessd shows to Redis.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::output::Failure;
use crate::store::ClientCertificate;

#[derive(Args)]
pub struct CertificateFlags {
    /// A certificate in PEM, for a Redis with TLS that asks its clients for one
    #[arg(long, env = "GUESSD_STORE_CERT", value_name = "FILE", requires = "store_cert_key")]
    store_cert: Option<PathBuf>,

    /// That certificate's private key, in PEM
    #[arg(long, env = "GUESSD_STORE_CERT_KEY", value_name = "FILE", requires = "store_cert")]
    store_cert_key: Option<PathBuf>,
}

impl CertificateFlags {
    pub fn read(&self) -> Result<Option<ClientCertificate>, Failure> {
        let read = |path: &Path| {
            fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
        };
        let (Some(chain), Some(key)) = (&self.store_cert, &self.store_cert_key) else {
            return Ok(None);
        };
        Ok(Some(ClientCertificate { chain: read(chain)?, key: read(key)? }))
    }
}
