//! Opens the database that the settings name.

use anyhow::ensure;

use crate::config::Settings;
use crate::storage::{DataFolder, DatabaseUrl, Postgres, Sqlite, Storage};

/// Where a server keeps its games.
pub(super) enum Backend {
    /// With the folder that it is in, unless it is in memory.
    Alone(Box<dyn Storage>, Option<DataFolder>),
    Cluster(Box<Postgres>),
}

impl Backend {
    pub fn open(settings: &Settings) -> anyhow::Result<Self> {
        if let Some(url) = &settings.database {
            ensure!(
                settings.data.is_none(),
                "data and database are both set, and a server uses one; `deepwarren-server copy` takes the first into the second"
            );
            return Ok(Self::Cluster(Box::new(Postgres::open(&DatabaseUrl::parse(url)?)?)));
        }
        let Some(data) = &settings.data else {
            return Ok(Self::Alone(Box::new(Sqlite::in_memory()?), None));
        };
        // It is not quoted, since it may hold a password.
        let is_url = data.to_string_lossy().contains("://");
        ensure!(!is_url, "data must be a folder; for a PostgreSQL URL, use database");
        let folder = DataFolder::hold(data)?;
        let storage = Sqlite::open(&DataFolder::database_in(data), settings.fsync)?;
        Ok(Self::Alone(Box::new(storage), Some(folder)))
    }
}
