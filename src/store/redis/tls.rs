//! Which Redis to trust over TLS, and what to show to it.

use std::io;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    AlertDescription, CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore,
    SignatureScheme,
};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use crate::store::error::{Stored, Unavailable};

const HOW_TO_TRUST: &str = "set SSL_CERT_FILE to a PEM file with Redis's own certificate, or with that of the authority which signed it";

/// What guessd shows to a Redis that asks who it is, both in PEM.
pub struct ClientCertificate {
    pub chain: Vec<u8>,
    pub key: Vec<u8>,
}

/// For all of guessd's TLS. rustls deprecates ring for its lack of post-quantum key exchange, but the
/// provider that has it is a far larger C library to build.
#[expect(deprecated)]
pub fn cryptography() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

pub struct Tls {
    connector: TlsConnector,
    has_client_certificate: bool,
}

impl Tls {
    /// Trusts the system's certificates, or those in `SSL_CERT_FILE`.
    pub fn new(ours: Option<ClientCertificate>) -> Stored<Self> {
        let has_client_certificate = ours.is_some();
        let config = ClientConfig::builder_with_provider(cryptography())
            .with_safe_default_protocol_versions()
            .map_err(io::Error::other)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(Verifier::load()?));
        let config = match ours {
            None => config.with_no_client_auth(),
            Some(ClientCertificate { chain, key }) => {
                let chain = CertificateDer::pem_slice_iter(&chain).collect::<Result<Vec<_>, _>>();
                let chain = (chain.ok().filter(|chain| !chain.is_empty())).ok_or_else(|| {
                    Unavailable("--store-cert holds no certificate in PEM".into())
                })?;
                let key = PrivateKeyDer::from_pem_slice(&key).map_err(|_| {
                    Unavailable("--store-cert-key holds no unencrypted private key in PEM".into())
                })?;
                config.with_client_auth_cert(chain, key).map_err(|error| {
                    Unavailable(format!("--store-cert cannot be used with its key: {error}"))
                })?
            }
        };
        Ok(Self { connector: Arc::new(config).into(), has_client_certificate })
    }

    pub async fn secure(&self, host: &str, stream: TcpStream) -> io::Result<TlsStream<TcpStream>> {
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        self.connector.connect(name, stream).await.map_err(|error| self.explain_handshake(error))
    }

    fn explain_handshake(&self, error: io::Error) -> io::Error {
        use CertificateError::{BadSignature, NotValidForNameContext, Other, UnknownIssuer};
        let advice = match error.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(Error::InvalidCertificate(UnknownIssuer | BadSignature | Other(_))) => {
                format!("Its certificate is not trusted: {HOW_TO_TRUST}")
            }
            Some(Error::InvalidCertificate(NotValidForNameContext { presented, .. })) => {
                match presented.is_empty() {
                    true => "To trust one that names no host, put that very certificate in SSL_CERT_FILE",
                    false => "Use a host in the URL that its certificate names",
                }
                .into()
            }
            // Under TLS 1.2, Redis judges our certificate within the handshake.
            Some(Error::AlertReceived(
                AlertDescription::HandshakeFailure
                | AlertDescription::BadCertificate
                | AlertDescription::UnknownCA,
            )) => self.why_redis_may_hang_up().into(),
            Some(Error::InvalidMessage(_)) => {
                "That port does not speak TLS; for plain text, begin the URL with redis://".into()
            }
            _ => return error,
        };
        io::Error::other(format!("{error}. {advice}"))
    }

    /// For a connection that Redis ends once we have accepted its certificate. That is how it refuses
    /// ours, and its reason may be lost as the connection closes.
    pub fn why_redis_may_hang_up(&self) -> &'static str {
        match self.has_client_certificate {
            true => "Redis may not accept the certificate in --store-cert",
            false => {
                "If Redis asks for a client certificate, give --store-cert and --store-cert-key"
            }
        }
    }
}

/// Makes the usual checks, but also trusts a certificate that is itself on the trusted list. The usual
/// checks refuse what `openssl req -x509` makes, since such a certificate says that it is an authority.
#[derive(Debug)]
struct Verifier {
    usual: Arc<WebPkiServerVerifier>,
    listed: Vec<CertificateDer<'static>>,
}

impl Verifier {
    fn load() -> Stored<Self> {
        let found = rustls_native_certs::load_native_certs();
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(found.certs.iter().cloned());
        let usual = WebPkiServerVerifier::builder_with_provider(roots.into(), cryptography());
        let usual = usual.build().map_err(|_| {
            let cause = found.errors.first().map(|error| format!(" ({error})")).unwrap_or_default();
            Unavailable(format!("there is no certificate to trust{cause}; {HOW_TO_TRUST}"))
        })?;
        Ok(Self { usual, listed: found.certs })
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        theirs: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        use CertificateError::{NotValidForNameContext, Other, UnknownIssuer};
        match self.usual.verify_server_cert(theirs, intermediates, host, ocsp, now) {
            // Dates are checked before any of these, so an expired certificate stays refused.
            Err(Error::InvalidCertificate(
                UnknownIssuer | Other(_) | NotValidForNameContext { .. },
            )) if self.listed.contains(theirs) => {}
            verdict => return verdict,
        }
        match verify_server_name(&ParsedCertificate::try_from(theirs)?, host) {
            // It names no host, as one made with `-subj /CN=redis` alone.
            Err(Error::InvalidCertificate(NotValidForNameContext { presented, .. }))
                if presented.is_empty() => {}
            verdict => verdict?,
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        theirs: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls12_signature(message, theirs, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        theirs: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls13_signature(message, theirs, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.usual.supported_verify_schemes()
    }
}
