//! Asks the server what the action under the cursor would do, one question at a time.

use web_time::{Duration, Instant};

use deepwarren_sdk::protocol::{self, Action, ClientMessage, Pos, Preview, PreviewRequest};

use crate::play::{Aim, Play, Purpose, Screen, props};

/// Questions count against the server's message rate, and a mouse crosses cells quickly.
const SPACING: Duration = Duration::from_millis(80);
/// A question that has had no answer for this long is given up.
const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(in crate::play) struct Previews {
    /// The cell that the mouse was last on.
    pub pointed: Option<Pos>,
    answer: Option<Preview>,
    /// The next question is no sooner.
    due: Option<Instant>,
}

impl Previews {
    pub fn on_answer(&mut self, preview: &Preview, now: Instant) {
        (self.answer, self.due) = (Some(preview.clone()), Some(now + SPACING));
    }

    /// A free action changes the view within a round, so any view outdates the answer.
    pub fn on_view(&mut self) {
        self.answer = None;
    }
}

impl Play {
    /// What the aim, or acting on that cell, would do, once the server has said.
    pub fn preview(&self, cell: Pos) -> Option<&Preview> {
        let action = self.action_at(Some(cell))?;
        self.previews.answer.as_ref().filter(|it| it.action == action)
    }

    fn action_at(&self, pointed: Option<Pos>) -> Option<Action> {
        let cursor = match &self.screen {
            Screen::Aim(aim) => match aim.purpose {
                Purpose::Look => aim.cursor,
                Purpose::Close | Purpose::Give(_) | Purpose::Ping => return None,
                _ => return aim.action(&self.game).ok().flatten(),
            },
            Screen::Floor => pointed?,
            _ => return None,
        };
        let blow = Aim { purpose: Purpose::Strike, cursor }.action(&self.game).ok().flatten();
        blow.or_else(|| props::bump(&self.game, cursor)).or_else(|| self.stance_at(cursor))
    }

    /// An ability that needs no aim is previewed on the hero, in a fight.
    fn stance_at(&self, cell: Pos) -> Option<Action> {
        self.game.view().filter(|view| view.you.pos() == cell && view.shows_danger())?;
        let mut abilities = self.game.hero()?.abilities.iter();
        let index = abilities.position(|it| it.aim == protocol::Aim::Own && it.ready_in == 0)?;
        Some(Action::Ability { slot: index as i64 + 1, at: None, dir: None })
    }

    fn next_question(&self) -> Option<Action> {
        let can_ask = self.game.offers("preview") && self.is_playing() && self.stall.is_none();
        let action = can_ask.then(|| self.action_at(self.previews.pointed))??;
        self.previews.answer.as_ref().is_none_or(|it| it.action != action).then_some(action)
    }

    pub(in crate::play) fn preview_due(&self) -> Option<Instant> {
        self.next_question().and(self.previews.due)
    }

    pub(in crate::play) fn ask_for_preview(&mut self, now: Instant) {
        let is_due = self.previews.due.is_none_or(|due| due <= now);
        if let Some(action) = self.next_question().filter(|_| is_due) {
            self.previews.due = Some(now + TIMEOUT);
            self.outbox.send(ClientMessage::Preview(PreviewRequest::new(action)));
        }
    }
}
