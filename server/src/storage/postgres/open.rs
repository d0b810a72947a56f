//! Connecting to the database, and migrating its schema.

use anyhow::Context;

use super::{DatabaseUrl, Link, Pool, Postgres};
use crate::storage::{StorageError, Stored};

/// Each takes the schema from its index to the next version. A released one never changes, and a new
/// one only adds, since nodes of the release before are still running when it is made.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql"), include_str!("schema-2.sql")];

impl Postgres {
    /// Blocks until the schema is today's.
    pub fn open(url: &DatabaseUrl) -> anyhow::Result<Self> {
        let mut link = Link::new(Pool::new(url, 1), None);
        let migrated = link.long_transaction(|link| migrate(link, MIGRATIONS));
        migrated.with_context(|| format!("cannot open the database {url}"))?;
        Ok(Self { link })
    }

    /// More connections of this process.
    pub fn pool(&self, size: usize) -> Pool {
        self.link.pool.another(size)
    }

    #[cfg(test)]
    pub fn another(&self) -> Self {
        Self { link: Link::new(self.pool(1), None) }
    }
}

fn migrate(link: &mut Link, migrations: &[&str]) -> Stored<()> {
    // Of nodes that start together, one migrates and the others then find nothing to do.
    link.script(
        "SELECT pg_advisory_xact_lock(hashtext('deepwarren schema'));
         CREATE TABLE IF NOT EXISTS migrations (
             version bigint PRIMARY KEY, made_at timestamptz NOT NULL DEFAULT now())",
    )?;
    let sql = "SELECT count(*), current_setting('server_encoding') FROM migrations";
    let row = link.all(sql, &[])?.remove(0);
    let (found, encoding, known) = (row.get::<_, i64>(0), row.get::<_, &str>(1), migrations.len());
    if encoding != "UTF8" {
        return Err(StorageError::Failed(format!(
            "its encoding is {encoding}, and names need UTF8"
        )));
    }
    if found as usize > known {
        return Err(StorageError::newer_schema(found as usize, known));
    }
    for (migration, version) in migrations.iter().zip(1_i64..).skip(found as usize) {
        link.script(migration)?;
        link.execute("INSERT INTO migrations VALUES ($1)", &[&version])?;
        tracing::info!(version, "migrated the database's schema");
    }
    Ok(())
}

#[cfg(test)]
pub(in crate::storage) mod tests {
    use super::*;
    use crate::storage::Storage;

    /// An empty database of the instance that `tests/run` starts.
    pub fn scratch() -> DatabaseUrl {
        let instance = std::env::var("TEST_POSTGRES").expect("run these tests with tests/run");
        let url = |name: &str| DatabaseUrl::parse(&format!("{instance}/{name}")).unwrap();
        let (name, mut link) = (
            format!("t{}", rand::random::<u64>()),
            Link::new(Pool::new(&url("postgres"), 1), None),
        );
        link.script("SET statement_timeout = 0").unwrap();
        link.patiently(|link| link.script(&format!("CREATE DATABASE {name}"))).unwrap();
        url(&name)
    }

    #[test]
    fn nodes_that_start_together_migrate_once() {
        let url = scratch();
        let mut opened: Vec<_> = std::thread::scope(|threads| {
            let nodes: Vec<_> = (0..6).map(|_| threads.spawn(|| Postgres::open(&url))).collect();
            nodes.into_iter().map(|node| node.join().unwrap().unwrap()).collect()
        });
        assert_eq!(opened[0].link.all("TABLE migrations", &[]).unwrap().len(), MIGRATIONS.len());
    }

    #[test]
    fn a_migration_keeps_the_data_and_then_an_older_release_cannot_start() {
        let url = scratch();
        let mut older = Postgres::open(&url).unwrap();
        older.set_banned("name x", true).unwrap();
        let later = [MIGRATIONS, &["ALTER TABLE bans ADD COLUMN reason text"]].concat();
        older.another().link.long_transaction(|link| migrate(link, &later)).unwrap();
        assert_eq!(older.bans().unwrap(), ["name x"]);
        let error = format!("{:#}", Postgres::open(&url).err().unwrap());
        assert!(error.contains("a newer release wrote it"), "{error}");
    }
}
