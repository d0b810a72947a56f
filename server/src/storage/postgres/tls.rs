//! Encrypts connections to the database, with the certificates that its URL names.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use deepwarren_tls::{Checks, provider};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::config::tls::{read_certificates, read_key};

/// In place of a file of roots.
pub(super) const SYSTEM: &str = "system";

/// `identity` is the files of a client's certificate and its key.
pub(super) fn connector(
    checks: Checks,
    roots: Option<&str>,
    identity: Option<(&Path, &Path)>,
) -> anyhow::Result<MakeRustlsConnect> {
    let source = roots.unwrap_or(SYSTEM);
    let trusted = match source {
        _ if checks == Checks::Nothing => Vec::new(),
        SYSTEM => rustls_native_certs::load_native_certs().certs,
        file => read_certificates(file.as_ref()).context("sslrootcert is wrong")?,
    };
    ensure!(
        checks == Checks::Nothing || !trusted.is_empty(),
        "sslrootcert={source} has no certificate to trust"
    );
    let client = deepwarren_tls::client(checks, trusted)?;
    let mut config = match identity {
        None => client.with_no_client_auth(),
        Some((chain, key)) => {
            let chain = read_certificates(chain).context("sslcert is wrong")?;
            ensure!(!chain.is_empty(), "sslcert has no certificate");
            let key = read_key(key).context("sslkey is wrong")?;
            // The database checks that they match. rustls could not, for one of version 1.
            let pair = CertifiedKey::new(chain, provider().key_provider.load_private_key(key)?);
            client.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(pair)))
        }
    };
    config.alpn_protocols = vec![b"postgresql".to_vec()];
    Ok(MakeRustlsConnect::new(config))
}
