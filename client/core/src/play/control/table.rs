//! The commands of the card table: drawing, choosing among the cards that show, and placing.

use deepwarren_sdk::protocol::{Action, Card, CardTable};

use crate::input::{Command, wrapped};
use crate::play::Play;

/// The server lists the chosen card first. This order holds still while the choice moves.
pub fn spread(table: &CardTable) -> Vec<Card> {
    let mut cards = table.shown.clone();
    cards.sort_by_key(|card| (std::cmp::Reverse(card.rank), card.suit as u8));
    cards
}

impl Play {
    pub(super) fn table_command(&mut self, command: Command) {
        let Some(table) = self.game.hero().map(|hero| &hero.cards) else { return };
        let cards = spread(table);
        let choose = |row: usize| {
            let nth = table.shown.iter().position(|it| Some(it) == cards.get(row))?;
            // A choice on its way is about to renumber the cards.
            (nth > 0 && !self.outbox.is_choosing())
                .then_some(Action::Choose { card: nth as i64 + 1 })
        };
        let action = match command {
            // Drawing puts back the cards that show, so that has a key of its own.
            Command::Draw => cards.is_empty().then_some(Action::Draw),
            Command::Drop => (!cards.is_empty()).then_some(Action::Draw),
            Command::Place(stack) => Some(Action::Place { stack: stack.into() }),
            Command::Confirm if table.top.is_none() => Some(Action::Draw),
            Command::Confirm => {
                // With no stack under the cursor, it only brings the cursor out.
                let stack = self.stack_cursor.replace(self.stack_cursor.unwrap_or(1));
                stack.map(|stack| Action::Place { stack: stack.into() })
            }
            Command::Move(dir) if dir.delta().1 == 0 => {
                let count = table.stacks.len();
                let next = |at| wrapped(usize::from(at) - 1, dir.delta().0, count) as u8 + 1;
                self.stack_cursor = Some(self.stack_cursor.map_or(1, next));
                None
            }
            Command::Select(row) => choose(row),
            Command::Move(dir) => {
                let chosen = cards.iter().position(|&it| Some(it) == table.top);
                chosen.and_then(|row| choose(wrapped(row, dir.delta().1, cards.len())))
            }
            _ => None,
        };
        if let Some(action) = action {
            self.outbox.act(action, None);
        }
    }
}
