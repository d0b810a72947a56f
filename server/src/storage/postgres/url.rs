//! Reads a database's URL as libpq would.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::{self, Checks};

/// For each host that the URL names.
const CONNECT_TIME: Duration = Duration::from_secs(2);

/// Where a database is and how to get in. It is shown without its password.
#[derive(Clone)]
pub(crate) struct DatabaseUrl {
    pub(super) config: Config,
    pub(super) tls: MakeRustlsConnect,
}

impl DatabaseUrl {
    pub fn parse(url: &str) -> anyhow::Result<Self> {
        ensure!(
            url.starts_with("postgres://") || url.starts_with("postgresql://"),
            "database must be a URL such as postgres://USER:PASSWORD@HOST/NAME; for SQLite, use data"
        );
        // The driver knows only some modes, and leaves certificates to its caller.
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        let escape = "cannot read the database's URL; a ?, @, / or % in a password must be escaped";
        // The driver would take the rest of the password for the host, and errors name that.
        ensure!(place.matches('@').count() <= 1 && !query.contains('@'), escape);
        let is_ours =
            |pair: &&str| pair.starts_with("sslmode=") || pair.starts_with("sslrootcert=");
        let (ours, others): (Vec<_>, Vec<_>) = query.split('&').partition(is_ours);
        let ours = ours.join("&").replace('+', "%2B");
        let option = |key: &str| {
            let given = form_urlencoded::parse(ours.as_bytes()).filter(|(name, _)| name == key);
            given.last().map(|(_, value)| value.into_owned())
        };
        let mut config: Config = format!("{place}?{}", others.join("&")).parse().context(escape)?;
        ensure!(!config.get_hosts().is_empty(), "the database's URL names no host");

        let roots = option("sslrootcert");
        let unless_rooted = if roots.is_some() { Checks::Signer } else { Checks::Nothing };
        let usual = if roots.as_deref() == Some(tls::SYSTEM) { "verify-full" } else { "prefer" };
        let (mode, checks) = match option("sslmode").as_deref().unwrap_or(usual) {
            "disable" => (SslMode::Disable, Checks::Nothing),
            "allow" | "prefer" => (SslMode::Prefer, unless_rooted),
            "require" => (SslMode::Require, unless_rooted),
            "verify-ca" if roots.is_none() => bail!("sslmode=verify-ca needs sslrootcert=FILE"),
            "verify-ca" => (SslMode::Require, Checks::Signer),
            "verify-full" => (SslMode::Require, Checks::SignerAndName),
            other => bail!(
                "sslmode cannot be {other:?}: it is disable, prefer, require, verify-ca or verify-full"
            ),
        };
        config.ssl_mode(mode).target_session_attrs(TargetSessionAttrs::ReadWrite);
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(CONNECT_TIME);
        }
        if config.get_application_name().is_none() {
            config.application_name("deepwarren");
        }
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        Ok(Self { config, tls: tls::connector(checks, roots.as_deref())? })
    }
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.config.get_hosts()[0] {
            Host::Tcp(host) => write!(f, "{host}")?,
            #[cfg(unix)]
            Host::Unix(folder) => write!(f, "{}", folder.display())?,
        }
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(f, ":{port}/{}", self.config.get_dbname().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_keeps_its_other_options_and_is_shown_without_its_password() {
        let url =
            "postgresql://ada:s%40cret@db.example:6432/game?sslmode=require&application_name=x";
        let url = DatabaseUrl::parse(url).unwrap();
        assert_eq!(url.to_string(), "db.example:6432/game");
        assert_eq!(url.config.get_password(), Some(&b"s@cret"[..]));
        assert_eq!(url.config.get_ssl_mode(), SslMode::Require);
        assert_eq!(url.config.get_application_name(), Some("x"));
    }

    #[test]
    fn a_bad_url_is_refused_with_its_cause_and_without_its_password() {
        for (url, cause) in [
            ("mysql://a:hunter2@h/d", "must be a URL such as postgres://"),
            ("postgres://a:hunter2@h:port/d", "`port`"),
            ("postgres://a:p@hunter2@h/d", "must be escaped"),
            ("postgres://a:p?hunter2@h/d", "must be escaped"),
            ("postgres://a:hunter2@/d", "names no host"),
            ("postgres://a:hunter2@h/d?sslmode=yes", "sslmode cannot be \"yes\""),
            ("postgres://a:hunter2@h/d?sslmode=verify-ca", "needs sslrootcert"),
            ("postgres://a:hunter2@h/d?sslrootcert=no+such.pem", "no+such.pem"),
            ("postgres://a:hunter2@h/d?colour=red", "`colour`"),
        ] {
            let error = format!("{:#}", DatabaseUrl::parse(url).err().unwrap());
            assert!(error.contains(cause) && !error.contains("hunter2"), "{url}: {error}");
        }
    }
}
