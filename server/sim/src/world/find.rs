//! Items on the floor, and whose they are.

use deepwarren_protocol::{ActorId, Pos};
use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::content::items::Item;
use crate::world::hero::Hero;
use crate::world::inventory::Bundle;
use crate::world::stored::is_default;

/// Items on the floor. Each hero takes its own, so nobody can steal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Find {
    pub pos: Pos,
    pub item: Item,
    pub bundle: Bundle,
    pub claim: Claim,
    /// A hero can take only one of the finds that have the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choice: Option<Pos>,
    /// With one, even of nothing, it is taken only on purpose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub price: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Claim {
    /// One for each hero, bar those who have had theirs.
    Everyone { but: Vec<ActorId> },
    /// Thrown, or left over from a full pack.
    Left(ActorId),
    /// Put down on purpose, so not taken by merely stepping here.
    Dropped(ActorId),
    /// Likewise, but any ally can take it.
    Offered(ActorId),
}

impl Find {
    pub fn for_everyone(pos: Pos, item: Item, count: u32) -> Self {
        Self::new(pos, item, Bundle::of(count), Claim::Everyone { but: Vec::new() })
    }

    pub fn new(pos: Pos, item: Item, bundle: Bundle, claim: Claim) -> Self {
        Self { pos, item, bundle, claim, choice: None, price: None }
    }

    pub fn is_for(&self, hero: &Hero, content: &Content) -> bool {
        let is_claimed = match &self.claim {
            Claim::Everyone { but } => !but.contains(&hero.id),
            Claim::Left(owner) | Claim::Dropped(owner) => *owner == hero.id,
            Claim::Offered(_) => true,
        };
        is_claimed && content.items[self.item].only.is_none_or(|class| hero.class == Some(class))
    }
}
