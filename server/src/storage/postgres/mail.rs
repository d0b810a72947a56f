//! The SQL for mail to a node, and its answers.

use super::{NodeId, Postgres};
use crate::storage::Stored;

#[derive(Clone, Copy, Debug)]
pub(crate) struct MailId(i64);

pub(crate) enum Delivery {
    Unanswered,
    Answered(String),
    /// Its node has gone, or the database has crashed.
    Lost,
}

impl Postgres {
    pub fn post(&mut self, NodeId(to): NodeId, body: &str) -> Stored<MailId> {
        let id: i64 = rand::random();
        let sql = "INSERT INTO mail SELECT $1, id, $3 FROM nodes WHERE id = $2";
        self.link.execute(sql, &[&id, &to, &body])?;
        Ok(MailId(id))
    }

    /// Each message is collected once.
    pub fn collect(&mut self, NodeId(node): NodeId, most: usize) -> Stored<Vec<(MailId, String)>> {
        let sql = "UPDATE mail SET letter = NULL
                   FROM (SELECT id, letter FROM mail WHERE node = $1 AND letter IS NOT NULL LIMIT $2)
                   AS unread WHERE mail.id = unread.id RETURNING mail.id, unread.letter";
        let rows = self.link.all(sql, &[&node, &(most as i64)])?;
        Ok(rows.iter().map(|row| (MailId(row.get(0)), row.get(1))).collect())
    }

    pub fn answer(&mut self, MailId(id): MailId, answer: &str) -> Stored<()> {
        self.link.execute("UPDATE mail SET answer = $2 WHERE id = $1", &[&id, &answer]).map(drop)
    }

    pub fn delivery(&mut self, MailId(id): MailId) -> Stored<Delivery> {
        let found = self.link.one("SELECT answer FROM mail WHERE id = $1", &[&id])?;
        let answer = found.map(|row| row.get::<_, Option<String>>(0));
        Ok(answer.map_or(Delivery::Lost, |it| it.map_or(Delivery::Unanswered, Delivery::Answered)))
    }

    pub fn discard(&mut self, MailId(id): MailId) -> Stored<()> {
        self.link.execute("DELETE FROM mail WHERE id = $1", &[&id]).map(drop)
    }
}
