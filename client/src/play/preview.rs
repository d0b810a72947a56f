//! Asks the server what the action under the cursor would do, one question at a time.

use std::time::{Duration, Instant};

use deepwarren_sdk::protocol::{Action, ClientMessage, Pos, Preview, PreviewRequest};

use super::{Aim, Play, Purpose, Screen};

/// Questions count against the server's message rate, and a mouse crosses cells quickly.
const SPACING: Duration = Duration::from_millis(80);
/// A question that has had no answer for this long is given up.
const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Previews {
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
    /// What the aim, or a blow at that cell, would do, once the server has said.
    pub fn preview(&self, cell: Pos) -> Option<&Preview> {
        let action = self.action_at(Some(cell))?;
        self.previews.answer.as_ref().filter(|it| it.action == action)
    }

    fn action_at(&self, pointed: Option<Pos>) -> Option<Action> {
        let blow = |cursor| Aim { purpose: Purpose::Strike, cursor };
        let aim = match &self.screen {
            Screen::Aim(aim) => match aim.purpose {
                Purpose::Look => blow(aim.cursor),
                Purpose::Close | Purpose::Give(_) | Purpose::Ping => return None,
                _ => aim.clone(),
            },
            Screen::Floor => blow(pointed?),
            _ => return None,
        };
        aim.action(&self.game).ok().flatten()
    }

    fn next_question(&self) -> Option<Action> {
        let can_ask = self.game.offers("preview")
            && self.is_live()
            && self.stall.is_none()
            && self.playback.is_none();
        let action = can_ask.then(|| self.action_at(self.previews.pointed))??;
        self.previews.answer.as_ref().is_none_or(|it| it.action != action).then_some(action)
    }

    pub(super) fn preview_due(&self) -> Option<Instant> {
        self.next_question().and(self.previews.due)
    }

    pub(super) fn ask_for_preview(&mut self, now: Instant) {
        let is_due = self.previews.due.is_none_or(|due| due <= now);
        if let Some(action) = self.next_question().filter(|_| is_due) {
            self.previews.due = Some(now + TIMEOUT);
            self.outbox.send(ClientMessage::Preview(PreviewRequest::new(action)));
        }
    }
}
