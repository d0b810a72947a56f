//! Who asks for a page: by what address they reached the server, and which secrets they know.

use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode};
use blake3::Hash;

use crate::config::Settings;
use crate::net::Quotas;
use crate::net::listener::Accepted;
use crate::net::peer::Peer;

const FORM_BYTES: usize = 8 * 1024;

pub(super) struct Visitor {
    /// The front page's URL.
    pub address: String,
    peer: Peer,
    /// Secrets come in a posted form, since a URL would end up in logs.
    form: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Secret {
    Password,
    Key,
}

/// A secret that the visitor has yet to give.
pub(super) struct Locked {
    pub secret: Secret,
    /// What was wrong with their guess, if they made one.
    pub refusal: Option<String>,
}

impl Secret {
    /// Its field in a form, and its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Password => "password",
            Self::Key => "key",
        }
    }
}

impl Visitor {
    /// Guesses here count against the same limit as those over the socket.
    pub async fn unlock(
        &self,
        quotas: &Quotas,
        secret: Secret,
        lock: Option<Hash>,
    ) -> Result<(), Locked> {
        let Some(lock) = lock else { return Ok(()) };
        let guess = self.given(secret);
        let refusal = match quotas.guess(self.peer, guess, &[lock]).await {
            Ok(true) => return Ok(()),
            Ok(false) => guess.map(|_| format!("the {} is wrong", secret.name())),
            Err(error) => Some(error.message),
        };
        Err(Locked { secret, refusal })
    }

    pub fn given(&self, secret: Secret) -> Option<&str> {
        self.form.iter().find(|(field, _)| field == secret.name()).map(|(_, value)| &**value)
    }

    pub async fn read(request: Request, settings: &Settings) -> Result<Self, StatusCode> {
        let (head, body) = request.into_parts();
        let accepted: &Arc<Accepted> =
            head.extensions.get().ok_or(StatusCode::INTERNAL_SERVER_ERROR)?;
        let body = to_bytes(body, FORM_BYTES).await.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
        Ok(Self {
            address: address(&head.headers, settings.tls_cert.is_some()),
            peer: Peer::of(accepted.address, &head.headers, &settings.trusted_proxies),
            form: form_urlencoded::parse(&body).into_owned().collect(),
        })
    }
}

/// Any sender's headers are believed, since the result is shown to nobody else. It will be pasted
/// into a shell, so a header with other characters than an address needs is passed over.
fn address(headers: &HeaderMap, tls: bool) -> String {
    let header = |name: &str| {
        let first = headers.get(name)?.to_str().ok()?.split(',').next()?.trim();
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._:/[]%".contains(c);
        (!first.is_empty() && first.chars().all(is_plain)).then_some(first)
    };
    let secure = header("x-forwarded-proto").map_or(tls, |scheme| scheme == "https");
    let host = header("x-forwarded-host").or_else(|| header("host")).unwrap_or("HOST");
    let prefix = header("x-forwarded-prefix").filter(|it| it.starts_with('/')).unwrap_or_default();
    format!("{}://{host}{}", if secure { "https" } else { "http" }, prefix.trim_end_matches('/'))
}
