//! Who may attempt the daily dungeon, and who may see it.

use deepwarren_protocol::{ErrorCode, ErrorReply, Join};

use super::Session;
use crate::dungeons::Attempt;
use crate::net::parse::bad_message;
use crate::storage::Day;

impl Session<'_> {
    /// None if that is not what the `join` asks for.
    pub(super) fn attempt(&self, join: &Join) -> Result<Option<Attempt>, ErrorReply> {
        let Some(player) = self.player.as_ref().filter(|_| join.daily) else { return Ok(None) };
        if join.dungeon.is_some() || join.key.is_some() || join.invite.is_some() {
            return Err(bad_message(
                "in `join`, `daily` goes with no `dungeon`, `key` or `invite`",
            ));
        }
        if player.guest {
            let why = "the daily dungeon is one attempt for each name, so a guest cannot play it";
            return Err(ErrorReply::new(ErrorCode::Forbidden, why));
        }
        Ok(Some(Attempt { day: Day::today(), player: player.name.clone() }))
    }

    /// Until its day is over, a daily dungeon is shown only to those whose own attempt has ended.
    pub(super) async fn check_may_see(
        &self,
        name: &str,
        day: Option<Day>,
    ) -> Result<(), ErrorReply> {
        let Some(day) = day.filter(|day| !day.is_over()) else { return Ok(()) };
        let own = self.membership(name, Some(&day.dungeon_of(name))).await?;
        own.and_then(|it| it.ending).map(drop).ok_or_else(|| {
            let why =
                "today's daily dungeon can be seen once you have played it, or after 00:00 UTC";
            ErrorReply::new(ErrorCode::Forbidden, why)
        })
    }
}
