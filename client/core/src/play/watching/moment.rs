//! A place in a replay, and finding the same one in another hero's.
//!
//! Each hero counts its own rounds, and a run has no other clock. But sight is mutual, so two who see
//! each other came to stand as they do at the same moment.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{ActorId, Pos, ServerMessage, View};

pub(super) enum Moment {
    Round(u64),
    /// So many rounds after the hero came to stand there, and to see that friend.
    After {
        rounds: u64,
        stand: Stand,
        near_round: u64,
    },
    End,
}

#[derive(Clone, Copy)]
pub(in crate::play) struct Stand {
    depth: u32,
    own: Pos,
    friend: Option<(ActorId, Pos)>,
}

impl Stand {
    fn is_in(self, &(depth, view): &(u32, &View)) -> bool {
        let sees = |friend| view.allies().any(|ally| (ally.id, ally.pos()) == friend);
        (depth, view.you.pos()) == (self.depth, self.own) && self.friend.is_none_or(sees)
    }
}

/// Each with its floor.
fn views(tape: &[ServerMessage]) -> Vec<(u32, &View)> {
    let (mut depth, mut views) = (0, Vec::new());
    for message in tape {
        match message {
            ServerMessage::Floor(floor) => depth = floor.depth,
            ServerMessage::View(view) => views.push((depth, view)),
            _ => {}
        }
    }
    views
}

impl Moment {
    /// The end of `shown`, for the replay of `hero`.
    pub fn for_other(hero: ActorId, game: &Game, shown: &[ServerMessage]) -> Self {
        let views = views(shown);
        let Some(&(depth, now)) = views.last() else { return Self::Round(0) };
        let (here, near_round) = (now.you.pos(), now.round);
        let seen = now.allies().find(|it| it.id == hero).map(|it| it.pos());
        match (seen, game.party().iter().find(|it| it.id == hero)) {
            _ if game.ended().is_some() => Self::End,
            (Some(there), _) => {
                let ours = Stand { depth, own: here, friend: Some((hero, there)) };
                let since = views.iter().rev().take_while(|it| ours.is_in(it)).last();
                let rounds = since.map_or(0, |(_, view)| now.round.saturating_sub(view.round));
                let stand = Stand { depth, own: there, friend: Some((now.you.id, here)) };
                Self::After { rounds, stand, near_round }
            }
            // Where the party last said that they were, which is a few rounds old.
            (None, Some(it)) => {
                let stand = Stand { depth: it.depth, own: Pos::new(it.x, it.y), friend: None };
                Self::After { rounds: 0, stand, near_round }
            }
            (None, None) => Self::Round(near_round),
        }
    }

    /// Which of a tape's views it is, once enough of the tape has come to tell.
    pub fn find(&self, tape: &[ServerMessage]) -> Option<usize> {
        let is_whole = matches!(tape.last()?, ServerMessage::Ended(_));
        let has_passed =
            |round| matches!(tape.last(), Some(ServerMessage::View(it)) if it.round >= round);
        let at_round =
            |views: &[(u32, &View)], round| views.partition_point(|it| it.1.round < round);
        match *self {
            Self::Round(round) if is_whole || has_passed(round) => {
                Some(at_round(&views(tape), round))
            }
            Self::After { rounds, stand, near_round } if is_whole => {
                let views = views(tape);
                let begins = |&nth: &usize| {
                    stand.is_in(&views[nth]) && (nth == 0 || !stand.is_in(&views[nth - 1]))
                };
                let starts = (0..views.len())
                    .filter(begins)
                    .map(|nth| (nth, views[nth].1.round.saturating_add(rounds)));
                let best = starts.min_by_key(|&(_, round)| round.abs_diff(near_round));
                let (first, round) = best.unwrap_or((0, near_round));
                Some(at_round(&views, round).max(first))
            }
            Self::End if is_whole => Some(usize::MAX),
            _ => None,
        }
    }
}
