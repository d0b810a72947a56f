//! The server's own certificate, which can be replaced while it runs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, bail, ensure};
use deepwarren_tls::{is_version_1, provider};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;

use crate::config::Settings;
use crate::primitives::lock;

pub(crate) fn read_certificates(file: &Path) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let all = CertificateDer::pem_file_iter(file).and_then(Iterator::collect);
    all.with_context(|| format!("cannot read a PEM certificate from {}", file.display()))
}

pub(crate) fn read_key(file: &Path) -> anyhow::Result<PrivateKeyDer<'static>> {
    PrivateKeyDer::from_pem_file(file)
        .with_context(|| format!("cannot read a PEM private key from {}", file.display()))
}

#[derive(Debug)]
pub(crate) struct Certificate {
    chain_file: PathBuf,
    key_file: PathBuf,
    current: Mutex<Arc<CertifiedKey>>,
}

impl Certificate {
    /// None if the server is to speak in the clear.
    pub fn open(settings: &Settings) -> anyhow::Result<Option<Arc<Self>>> {
        let (chain_file, key_file) = match (&settings.tls_cert, &settings.tls_key) {
            (None, None) => return Ok(None),
            (Some(chain), Some(key)) => (chain.clone(), key.clone()),
            _ => bail!("tls-cert and tls-key go together, and only one is set"),
        };
        let current = Mutex::new(read_pair(&chain_file, &key_file)?);
        Ok(Some(Arc::new(Self { chain_file, key_file, current })))
    }

    /// Later handshakes use what the files hold now. After an error they use what they did before.
    pub fn reload(&self) -> anyhow::Result<()> {
        let renewed = read_pair(&self.chain_file, &self.key_file)?;
        *lock(&self.current) = renewed;
        Ok(())
    }

    pub fn acceptor(self: Arc<Self>) -> anyhow::Result<TlsAcceptor> {
        let config = rustls::ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(self);
        Ok(Arc::new(config).into())
    }
}

impl ResolvesServerCert for Certificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(Arc::clone(&lock(&self.current)))
    }
}

fn read_pair(chain_file: &Path, key_file: &Path) -> anyhow::Result<Arc<CertifiedKey>> {
    let (chain, shown) = (read_certificates(chain_file)?, chain_file.display());
    ensure!(
        !chain.first().is_some_and(is_version_1),
        "{shown} is of X.509 version 1, which browsers refuse; make it again with a subjectAltName"
    );
    let pair = CertifiedKey::from_der(chain, read_key(key_file)?, &provider());
    let why = || format!("{shown} is not a certificate for the key {}", key_file.display());
    Ok(Arc::new(pair.with_context(why)?))
}
