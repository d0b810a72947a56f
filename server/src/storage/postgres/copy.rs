//! Fills an empty database from a SQLite server's.

use std::pin::pin;

use rusqlite::types::Value;
use tokio_postgres::binary_copy::BinaryCopyInWriter;
use tokio_postgres::types::{ToSql, Type};

use super::{Link, Postgres, writes};
use crate::storage::{Sqlite, StorageError, Stored, Write};

/// The tables that both databases have in the same shape, with the columns that they share. Standings
/// are worked out afresh.
const TABLES: [(&str, &str); 10] = [
    ("players", "key, name, token, guest, bot, seen_at, look, folded_look"),
    ("bans", "target"),
    ("packs", "hash, name, content"),
    ("runs", "id, key, name, listed, lock, started_at, ended_at, pack, settled, day"),
    ("members", "run, number, player, ending"),
    ("segments", "run, first, sim_version, release, hash, closing_hash, faulty, checkpoint"),
    ("reels", "run, hero, first, messages, lines"),
    ("finishes", "run, hero, name, bot, score, ending, rendered_at"),
    ("dailies", "day, seed, pack"),
    ("unranked", "target"),
];

impl Postgres {
    /// Copies all of it or none, and returns how many rows each table got.
    pub fn copy_from(&mut self, source: &Sqlite) -> Stored<Vec<(&'static str, usize)>> {
        self.link.long_transaction(|link| {
            let mut counts = Vec::new();
            link.script("LOCK players, bans, runs IN EXCLUSIVE MODE")?;
            if link.execute(
                "SELECT FROM players UNION ALL SELECT FROM bans UNION ALL SELECT FROM runs LIMIT 1",
                &[],
            )? {
                let why = "it has players, bans or runs already, and a copy overwrites nothing";
                return Err(StorageError::failed(why));
            }
            for (table, columns) in TABLES {
                counts.push((table, copy_table(link, source, table, columns)?));
            }
            let mut inputs = 0;
            source.each_journal(|run, entries| {
                inputs += entries.len();
                let appends: Vec<_> = entries.into_iter().map(Write::Append).collect();
                writes::make(link, &[(run, &appends)], 0)
            })?;
            counts.push(("journal", inputs));
            link.script("ANALYZE players, runs, members, segments, journal, reels, finishes")?;
            Ok(counts)
        })
    }
}

fn copy_table(link: &mut Link, source: &Sqlite, table: &str, columns: &str) -> Stored<usize> {
    let (select, mut count) = (format!("SELECT {columns} FROM {table}"), 0);
    source.each_batch(&format!("{select} ORDER BY rowid"), |rows| {
        count += rows.len();
        link.run(async |client| {
            let shape = client.prepare(&select).await?;
            let types: Vec<_> = shape.columns().iter().map(|it| it.type_().clone()).collect();
            let sql = format!("COPY {table} ({columns}) FROM STDIN BINARY");
            let sink = client.copy_in(&sql).await?;
            let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
            for row in rows {
                let values: Vec<_> = row.into_iter().zip(&types).map(convert).collect();
                writer.as_mut().write_raw(values).await?;
            }
            writer.finish().await.map(drop)
        })
    })?;
    Ok(count)
}

fn convert((value, column): (Value, &Type)) -> Box<dyn ToSql + Sync> {
    match value {
        Value::Integer(flag) if *column == Type::BOOL => Box::new(flag != 0),
        Value::Integer(number) => Box::new(number),
        Value::Real(number) => Box::new(number),
        Value::Text(text) => Box::new(text),
        Value::Blob(bytes) => Box::new(bytes),
        Value::Null if *column == Type::TEXT => Box::new(None::<String>),
        Value::Null if *column == Type::BYTEA => Box::new(None::<Vec<u8>>),
        Value::Null => Box::new(None::<i64>),
    }
}
