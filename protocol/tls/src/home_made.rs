//! The parts of a certificate that rustls will not read or judge.

use rustls::pki_types::{
    CertificateDer, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime,
};
use rustls::{CertificateError, Error};
use webpki::RawPublicKeyEntity;
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::oid::db::rfc5280::{ID_CE_SUBJECT_ALT_NAME, ID_KP_SERVER_AUTH};
use x509_cert::der::{Decode, Encode};
use x509_cert::ext::pkix::{BasicConstraints, ExtendedKeyUsage, NameConstraints};
use x509_cert::{Certificate, Version};

type Algorithms<'a> = &'a [&'static dyn SignatureVerificationAlgorithm];

pub struct HomeMade(Certificate);

impl HomeMade {
    pub fn read(certificate: &CertificateDer) -> Option<Self> {
        Certificate::from_der(certificate).ok().map(Self)
    }

    pub fn is_version_1(&self) -> bool {
        self.0.tbs_certificate.version == Version::V1
    }

    /// An authority with constraints on names never counts, since those are not checked here.
    pub fn is_signed_by(
        &self,
        trusted: &[CertificateDer],
        algorithms: Algorithms,
        now: UnixTime,
    ) -> bool {
        let body = &self.0.tbs_certificate;
        let Ok(signed) = body.to_der() else { return false };
        let is_issuer = |it: &Self| it.0.tbs_certificate.subject == body.issuer && it.may_sign(now);
        trusted.iter().filter_map(Self::read).filter(is_issuer).any(|issuer| {
            issuer.key().is_ok_and(|key| {
                has_signed(&key, &signed, self.0.signature.raw_bytes(), algorithms)
            })
        })
    }

    fn may_sign(&self, now: UnixTime) -> bool {
        let body = &self.0.tbs_certificate;
        let is_authority = matches!(body.get::<BasicConstraints>(), Ok(Some((_, it))) if it.ca);
        (is_authority || self.is_version_1() && body.subject == body.issuer)
            && matches!(body.get::<NameConstraints>(), Ok(None))
            && self.check_dates(now).is_ok()
    }

    pub fn check_as_server(&self, now: UnixTime) -> Result<(), CertificateError> {
        match self.0.tbs_certificate.get::<ExtendedKeyUsage>() {
            Ok(None) => self.check_dates(now),
            Ok(Some((_, uses))) if uses.0.contains(&ID_KP_SERVER_AUTH) => self.check_dates(now),
            _ => Err(CertificateError::InvalidPurpose),
        }
    }

    fn check_dates(&self, now: UnixTime) -> Result<(), CertificateError> {
        let dates = self.0.tbs_certificate.validity;
        let [from, to] =
            [dates.not_before, dates.not_after].map(|it| it.to_unix_duration().as_secs());
        match now.as_secs() {
            now if now < from => Err(CertificateError::NotValidYet),
            now if now > to => Err(CertificateError::Expired),
            _ => Ok(()),
        }
    }

    pub fn lacks_other_names(&self) -> bool {
        let mut extensions = self.0.tbs_certificate.extensions.iter().flatten();
        extensions.all(|it| it.extn_id != ID_CE_SUBJECT_ALT_NAME)
    }

    /// Exactly, but for letter case. A wildcard matches nothing.
    pub fn has_common_name(&self, name: &str) -> bool {
        let mut parts = self.0.tbs_certificate.subject.0.iter().flat_map(|it| it.0.iter());
        let common = parts.find(|it| it.oid == COMMON_NAME);
        common.is_some_and(|it| it.value.value().eq_ignore_ascii_case(name.as_bytes()))
    }

    pub fn key(&self) -> Result<SubjectPublicKeyInfoDer<'static>, Error> {
        let key = self.0.tbs_certificate.subject_public_key_info.to_der();
        Ok(key.map_err(|_| CertificateError::BadEncoding)?.into())
    }
}

pub fn has_signed(
    key: &SubjectPublicKeyInfoDer,
    message: &[u8],
    signature: &[u8],
    algorithms: Algorithms,
) -> bool {
    RawPublicKeyEntity::try_from(key).is_ok_and(|key| {
        algorithms.iter().any(|&it| key.verify_signature(it, message, signature).is_ok())
    })
}
