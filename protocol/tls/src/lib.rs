//! Checks a server's certificate, for a player's socket and for a database's.
//!
//! rustls alone refuses what the usual `openssl` recipes make. So a certificate that is itself trusted
//! passes here whoever signed it, even if it calls itself an authority. And one that is trusted, or is
//! signed directly by a trusted authority, may be of X.509 version 1 or have only a common name.

mod home_made;

use std::sync::Arc;
use std::{io, slice};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{
    WantsClientCert, verify_server_cert_signed_by_trust_anchor, verify_server_name,
};
use rustls::crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, ConfigBuilder, DigitallySignedStruct, Error, RootCertStore,
    SignatureScheme,
};

use home_made::HomeMade;

/// How much of a server's certificate is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Checks {
    /// It keeps out listeners, but not impostors.
    Nothing,
    /// That it is in date, and trusted or signed by one that is.
    Signer,
    /// That too, and that it has the server's name.
    SignerAndName,
}

/// The cryptography that all of Deepwarren uses.
#[expect(deprecated, reason = "it lacks only post-quantum keys, and builds far sooner than aws-lc")]
pub fn provider() -> Arc<CryptoProvider> {
    crypto::ring::default_provider().into()
}

/// A client that makes those checks against the `trusted` certificates.
pub fn client(
    checks: Checks,
    trusted: Vec<CertificateDer<'static>>,
) -> Result<ConfigBuilder<ClientConfig, WantsClientCert>, Error> {
    let (provider, mut roots) = (provider(), RootCertStore::empty());
    roots.add_parsable_certificates(trusted.iter().cloned());
    let algorithms = provider.signature_verification_algorithms;
    Ok(ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Verifier {
            checks,
            trusted,
            roots,
            algorithms,
        })))
}

/// Whether it is of X.509 version 1, which can have no names but its common name.
pub fn is_version_1(certificate: &CertificateDer) -> bool {
    HomeMade::read(certificate).is_some_and(|it| it.is_version_1())
}

/// Whether a handshake failed because nobody trusted has signed the server's certificate.
pub fn is_untrusted(failure: &io::Error) -> bool {
    let cause = failure.get_ref().and_then(|it| it.downcast_ref());
    matches!(cause, Some(Error::InvalidCertificate(CertificateError::UnknownIssuer)))
}

#[derive(Debug)]
struct Verifier {
    checks: Checks,
    trusted: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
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
        if self.checks == Checks::Nothing {
            return Ok(ServerCertVerified::assertion());
        }
        let (algorithms, is_trusted) = (self.algorithms.all, self.trusted.contains(own));
        let home_made = HomeMade::read(own)
            .filter(|it| is_trusted || it.is_signed_by(&self.trusted, algorithms, now));
        match &home_made {
            Some(it) if is_trusted || it.is_version_1() => it.check_as_server(now)?,
            None if is_version_1(own) => {
                let why = "a certificate of X.509 version 1 is accepted only if its own signer is trusted";
                return Err(Error::General(why.to_owned()));
            }
            // rustls would say only that an authority is used as a server.
            None if HomeMade::read(own)
                .is_some_and(|it| it.is_signed_by(slice::from_ref(own), algorithms, now)) =>
            {
                return Err(CertificateError::UnknownIssuer.into());
            }
            _ => {
                let own = ParsedCertificate::try_from(own)?;
                verify_server_cert_signed_by_trust_anchor(
                    &own,
                    &self.roots,
                    chain,
                    now,
                    algorithms,
                )?;
            }
        }
        match home_made.filter(HomeMade::lacks_other_names) {
            _ if self.checks == Checks::Signer => {}
            Some(it) if it.has_common_name(&name.to_str()) => {}
            Some(_) => return Err(CertificateError::NotValidForName.into()),
            None => verify_server_name(&ParsedCertificate::try_from(own)?, name)?,
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let Some(own) = HomeMade::read(certificate).filter(HomeMade::is_version_1) else {
            return crypto::verify_tls12_signature(
                message,
                certificate,
                signature,
                &self.algorithms,
            );
        };
        let schemes = self.algorithms.mapping.iter().filter(|it| it.0 == signature.scheme);
        let algorithms: Vec<_> = schemes.flat_map(|it| it.1.iter().copied()).collect();
        let is_sound =
            home_made::has_signed(&own.key()?, message, signature.signature(), &algorithms);
        is_sound
            .then(HandshakeSignatureValid::assertion)
            .ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &self.algorithms;
        match HomeMade::read(certificate).filter(HomeMade::is_version_1) {
            Some(own) => crypto::verify_tls13_signature_with_raw_key(
                message,
                &own.key()?,
                signature,
                algorithms,
            ),
            None => crypto::verify_tls13_signature(message, certificate, signature, algorithms),
        }
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
