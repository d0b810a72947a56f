//! Encrypts connections to the database, and checks as much of its certificate as the URL asks.

use std::sync::Arc;

use anyhow::{Context, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::config::tls::{provider, read_certificates};

/// In place of a file of roots.
pub(super) const SYSTEM: &str = "system";

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Checks {
    /// It keeps out listeners, but not impostors.
    Nothing,
    Signer,
    SignerAndName,
}

#[derive(Debug)]
struct Verifier {
    checks: Checks,
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

pub(super) fn connector(checks: Checks, roots: Option<&str>) -> anyhow::Result<MakeRustlsConnect> {
    let (provider, mut trusted) = (provider(), RootCertStore::empty());
    if checks > Checks::Nothing {
        let source = roots.unwrap_or(SYSTEM);
        trusted.add_parsable_certificates(match source {
            SYSTEM => rustls_native_certs::load_native_certs().certs,
            file => read_certificates(file.as_ref()).context("sslrootcert is wrong")?,
        });
        ensure!(!trusted.is_empty(), "sslrootcert={source} has no certificate to trust");
    }
    let algorithms = provider.signature_verification_algorithms;
    let mut config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Verifier { checks, roots: trusted, algorithms }))
        .with_no_client_auth();
    config.alpn_protocols = vec![b"postgresql".to_vec()];
    Ok(MakeRustlsConnect::new(config))
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.checks >= Checks::Signer {
            let (own, algorithms) = (ParsedCertificate::try_from(own)?, self.algorithms.all);
            verify_server_cert_signed_by_trust_anchor(&own, &self.roots, chain, now, algorithms)?;
            if self.checks == Checks::SignerAndName {
                verify_server_name(&own, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
