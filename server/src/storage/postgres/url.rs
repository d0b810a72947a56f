//! Reads a database's URL as libpq would.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use deepwarren_tls::Checks;
use tokio_postgres::Config;
use tokio_postgres::config::{ChannelBinding, Host, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::options::Options;
use super::tls;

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
        Self::parse_with(url, |name| std::env::var(name).ok())
    }

    fn parse_with(url: &str, variable: impl Fn(&str) -> Option<String>) -> anyhow::Result<Self> {
        ensure!(
            url.starts_with("postgres://") || url.starts_with("postgresql://"),
            "database must be a URL such as postgres://USER:PASSWORD@HOST/NAME; for SQLite, use data"
        );
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        let escape = "cannot read the database's URL; a ?, @, / or % in a password must be escaped";
        // The driver would take the rest of the password for the host, and errors name that.
        ensure!(place.matches('@').count() <= 1 && !query.contains('@'), escape);
        let options = Options::read(query, &variable)?;
        let mut config: Config = format!("{place}?{}", options.drivers).parse().context(escape)?;
        ensure!(!config.get_hosts().is_empty(), "the database's URL names no host");

        let (mode, tls) = encryption(&options, variable("HOME").as_deref())?;
        config.channel_binding(match options.get("channel_binding") {
            Some("disable") => ChannelBinding::Disable,
            Some("require") => ChannelBinding::Require,
            _ => ChannelBinding::Prefer,
        });
        config.ssl_mode(mode).target_session_attrs(TargetSessionAttrs::ReadWrite);
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(CONNECT_TIME);
        }
        if config.get_application_name().is_none() {
            config.application_name("deepwarren");
        }
        if let (None, Some(password)) = (config.get_password(), variable("PGPASSWORD")) {
            config.password(password);
        }
        Ok(Self { config, tls })
    }
}

/// `home` may have libpq's usual files.
fn encryption(
    options: &Options,
    home: Option<&str>,
) -> anyhow::Result<(SslMode, MakeRustlsConnect)> {
    let usual_file = |name: &str| {
        let file = format!("{}/.postgresql/{name}", home?);
        Path::new(&file).exists().then_some(file)
    };
    let given = |key| options.get(key).map(str::to_owned);
    let is_system = options.get("sslrootcert") == Some(tls::SYSTEM);
    let usual = match options.get("requiressl") {
        _ if is_system => "verify-full",
        Some("1") => "require",
        _ => "prefer",
    };
    let asked = options.get("sslmode").unwrap_or(usual);
    ensure!(!is_system || asked == "verify-full", "sslrootcert=system needs sslmode=verify-full");
    let mode = match asked {
        "disable" => return Ok((SslMode::Disable, tls::connector(Checks::Nothing, None, None)?)),
        "allow" | "prefer" => SslMode::Prefer,
        _ => SslMode::Require,
    };
    // Under `prefer`, libpq goes on in the clear when the usual root does not fit.
    let roots = given("sslrootcert")
        .or_else(|| usual_file("root.crt").filter(|_| mode == SslMode::Require));
    let checks = match (asked, &roots) {
        ("verify-full", _) => Checks::SignerAndName,
        ("verify-ca", None) => bail!("sslmode=verify-ca needs sslrootcert=FILE"),
        (_, Some(_)) => Checks::Signer,
        (_, None) => Checks::Nothing,
    };
    if let Some(list) = usual_file("root.crl").filter(|_| checks != Checks::Nothing) {
        bail!("{list} lists revoked certificates, and this server cannot honour it");
    }
    let chain = given("sslcert").or_else(|| usual_file("postgresql.crt"));
    let key = given("sslkey").or_else(|| usual_file("postgresql.key"));
    ensure!(given("sslcert").is_none() || key.is_some(), "sslcert needs sslkey=FILE");
    let identity = chain.as_deref().map(Path::new).zip(key.as_deref().map(Path::new));
    Ok((mode, tls::connector(checks, roots.as_deref(), identity)?))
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
            ("postgres://a:hunter2@h/d?gssencmode=require", "gssencmode cannot be \"require\""),
            ("postgres://a:hunter2@h/d?client_encoding=LATIN1", "client_encoding cannot be"),
            ("postgres://a:hunter2@h/d?target_session_attrs=standby", "target_session_attrs"),
            ("postgres://a:hunter2@h/d?sslmode=", "sslmode cannot be \"\""),
            ("postgres://h/d?sslmode=require?password=hunter2", "sslmode cannot be"),
            ("postgres://h/d?password=a&hunter2", "an & in its password"),
            ("postgres://h/d?sslmode=require&sslrootcert=system", "needs sslmode=verify-full"),
            ("postgres://a:hunter2@h/d?sslcrl=revoked.pem", "sslcrl is set"),
            ("postgres://a:hunter2@h/d?sslcert=own.pem", "needs sslkey"),
            ("postgres://a:hunter2@h/d?colour=red", "`colour`"),
        ] {
            let error = format!("{:#}", DatabaseUrl::parse_with(url, |_| None).err().unwrap());
            assert!(error.contains(cause) && !error.contains("hunter2"), "{url}: {error}");
            assert!(!(url.contains("/d?") && error.contains("escaped")), "{error}");
        }
    }

    #[test]
    fn options_that_change_nothing_are_taken_and_a_variable_counts_unless_the_url_has_its_option() {
        let parse = |query: &str, name: &str, value: &str| {
            let variable = |it: &str| (it == name).then(|| value.to_owned());
            DatabaseUrl::parse_with(&format!("postgres://h/d?{query}"), variable)
                .map(|it| it.config)
        };
        let harmless = "gssencmode=disable&client_encoding=utf8&target_session_attrs=primary";
        let mode = |query, name, value| parse(query, name, value).unwrap().get_ssl_mode();
        assert_eq!(mode(harmless, "", ""), SslMode::Prefer);
        assert_eq!(mode("", "PGSSLMODE", "require"), SslMode::Require);
        assert_eq!(mode("", "PGREQUIRESSL", "1"), SslMode::Require);
        assert_eq!(mode("sslmode=disable", "PGSSLMODE", "require"), SslMode::Disable);
        assert_eq!(mode("requiressl=1", "PGSSLMODE", "disable"), SslMode::Require);
        let bound = parse("", "PGCHANNELBINDING", "require").unwrap();
        assert_eq!(bound.get_channel_binding(), ChannelBinding::Require);
        for name in ["PGSSLMODE", "PGSSLCRL", "PGSERVICE", "PGREQUIREAUTH"] {
            assert!(parse("", name, "odd").unwrap_err().to_string().contains(name));
        }
    }

    #[test]
    fn libpqs_usual_files_count_only_where_a_check_is_asked_for() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join(".postgresql");
        std::fs::create_dir(&folder).unwrap();
        let refusal = |mode: &str| {
            let variable = |it: &str| (it == "HOME").then(|| home.path().display().to_string());
            let parsed =
                DatabaseUrl::parse_with(&format!("postgres://h/d?sslmode={mode}"), variable);
            parsed.err().map(|it| format!("{it:#}"))
        };
        for name in ["root.crt", "root.crl"] {
            std::fs::write(folder.join(name), "").unwrap();
            std::fs::write(folder.join("postgresql.crt"), "").unwrap();
            assert_eq!([refusal("disable"), refusal("prefer")], [None, None]);
            assert!(refusal("require").unwrap().contains(name));
        }
    }
}
