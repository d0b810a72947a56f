//! Answers that are kept for a moment, so that a crowd of visitors costs the games no more than one.

use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::Instant;

const FRESH_FOR: Duration = Duration::from_secs(1);
const MOST_KEPT: usize = 64;

pub(super) struct TtlCache<K, V>(Mutex<Vec<(K, V, Instant)>>);

impl<K, V> Default for TtlCache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V: Clone> TtlCache<K, V> {
    /// Only one `find` runs at a time, so visitors never have two queries ahead of a game's write.
    pub async fn get<E>(&self, key: K, find: impl Future<Output = Result<V, E>>) -> Result<V, E> {
        let mut kept = self.0.lock().await;
        kept.retain(|(.., found_at)| found_at.elapsed() < FRESH_FOR);
        if let Some((_, value, _)) = kept.iter().find(|(known, ..)| *known == key) {
            return Ok(value.clone());
        }
        let value = find.await?;
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push((key, value.clone(), Instant::now()));
        Ok(value)
    }
}
