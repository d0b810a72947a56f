//! libpq's options, from a URL's query or else the environment. One that asks for a check that
//! this server cannot make is refused by name.

use std::collections::BTreeMap;

use anyhow::{bail, ensure};

/// Those that the driver reads by itself.
#[rustfmt::skip]
const DRIVERS: [&str; 16] = [
    "user", "password", "dbname", "options", "application_name", "sslnegotiation", "host", "hostaddr",
    "port", "connect_timeout", "tcp_user_timeout", "keepalives", "keepalives_idle",
    "keepalives_interval", "keepalives_retries", "load_balance_hosts",
];

/// The others, each with its variable and the values that can be honoured; with none listed, any.
const OURS: [(&str, &str, Option<&[&str]>); 18] = [
    (
        "sslmode",
        "PGSSLMODE",
        Some(&["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]),
    ),
    ("sslrootcert", "PGSSLROOTCERT", None),
    ("sslcert", "PGSSLCERT", None),
    ("sslkey", "PGSSLKEY", None),
    ("requiressl", "PGREQUIRESSL", Some(&["0", "1"])),
    ("channel_binding", "PGCHANNELBINDING", Some(&["disable", "prefer", "require"])),
    ("gssencmode", "PGGSSENCMODE", Some(&["disable", "prefer"])),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", Some(&["TLSv1", "TLSv1.1", "TLSv1.2"])),
    // These two change nothing, so their variables, which may be meant for psql, are not read.
    ("client_encoding", "", Some(&["UTF8", "UTF-8", "unicode", "auto"])),
    ("target_session_attrs", "", Some(&["any", "primary", "read-write"])),
    ("sslcertmode", "PGSSLCERTMODE", Some(&["allow"])),
    ("sslsni", "", Some(&["1"])),
    ("sslcompression", "", Some(&["0"])),
    ("sslcrl", "PGSSLCRL", Some(&[])),
    ("sslcrldir", "PGSSLCRLDIR", Some(&[])),
    ("require_auth", "PGREQUIREAUTH", Some(&[])),
    ("requirepeer", "PGREQUIREPEER", Some(&[])),
    ("service", "PGSERVICE", Some(&[])),
];

pub(super) struct Options {
    ours: BTreeMap<&'static str, String>,
    /// The rest of the query, as it was written.
    pub drivers: String,
}

impl Options {
    pub fn read(query: &str, variable: impl Fn(&str) -> Option<String>) -> anyhow::Result<Self> {
        let is_drivers =
            |pair: &&str| pair.split('=').next().is_some_and(|it| DRIVERS.contains(&it));
        let (drivers, others): (Vec<_>, Vec<_>) = query.split('&').partition(is_drivers);
        let others = others.join("&").replace('+', "%2B");
        let mut given: BTreeMap<_, _> =
            form_urlencoded::parse(others.as_bytes()).into_owned().collect();
        if given.get("requiressl").is_some_and(|it| it == "1") {
            given.entry("sslmode".to_owned()).or_insert_with(|| "require".to_owned());
        }
        let mut ours = BTreeMap::new();
        for (key, name, allowed) in OURS {
            let from_url = given.remove(key).map(|value| (key, value));
            let from_environment =
                || Some((name, variable(Some(name).filter(|it| !it.is_empty())?)?));
            let Some((source, value)) = from_url.or_else(from_environment) else { continue };
            match allowed {
                None | Some([]) if value.is_empty() => continue,
                _ if value.is_empty() && source == name => continue,
                Some([]) => bail!("{source} is set, and this server cannot honour it"),
                Some(allowed) => ensure!(
                    allowed.iter().any(|it| it.eq_ignore_ascii_case(&value)),
                    "{source} cannot be {:?}: this server takes {}",
                    // After a mistyped `&`, the rest may be a password.
                    value.split('=').next().unwrap_or_default(),
                    allowed.join(", ")
                ),
                None => {}
            }
            ours.insert(key, if allowed.is_some() { value.to_lowercase() } else { value });
        }
        if let Some(key) = given.keys().next() {
            let may_be_secret = drivers.iter().any(|it| it.starts_with("password="));
            ensure!(
                !may_be_secret,
                "the database's URL has an unknown option, or an & in its password"
            );
            bail!(
                "the database's URL has `{}`, which this server does not take",
                key.escape_debug()
            );
        }
        Ok(Self { ours, drivers: drivers.join("&") })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.ours.get(key).map(String::as_str)
    }
}
