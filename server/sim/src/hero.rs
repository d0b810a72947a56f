//! A hero: its body, what it carries, what it remembers, and the stats that follow from them.

use deepwarren_protocol::{ActorId, Event, Kind, Pos, Status, Trait};
use serde::{Deserialize, Serialize};

use crate::body::Body;
use crate::cards::Cards;
use crate::item::Item;
use crate::memory::Memory;
use crate::pack::{Bundle, Pack};
use crate::rules::Rules;
use crate::rules::numbers::on_floor;
use crate::seed::{Seed, Stream};
use crate::sight::Field;
use crate::stats::{Prowess, percent_of};
use crate::stored::count;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hero {
    pub id: ActorId,
    pub name: String,
    pub body: Body,
    pub depth: u32,
    pub on_map: bool,
    /// While it is away: the rounds left before it leaves the map.
    pub away: Option<u32>,
    /// While it is at 0 health.
    pub fall: Option<Fall>,
    /// It has had no chance to act since it came onto the map, so nothing harms it.
    pub arriving: bool,
    #[serde(deserialize_with = "count")]
    pub rounds: u64,
    #[serde(deserialize_with = "count")]
    pub kills: u32,
    pub pack: Pack,
    pub cards: Cards,
    pub memory: Memory,
    /// What it sees now; nothing while it is off the map.
    #[serde(skip)]
    pub field: Field,
    /// What it has witnessed since its last view.
    pub events: Vec<Event>,
    #[serde(skip)]
    pub owed: Owed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fall {
    pub cause: Kind,
    /// The rounds left in which an ally can revive it.
    pub revivable: u32,
}

/// The messages that the input being applied has made due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Owed {
    pub floor: bool,
    pub sheet: bool,
    pub view: bool,
}

impl Hero {
    /// The hero that joins `nth`, with its kit, not yet on any floor.
    pub fn new(id: ActorId, name: String, nth: u32, seed: &Seed, rules: &Rules) -> Self {
        let mut pack = Pack::default();
        for (&item, supply) in &rules.supplies {
            pack.add(item, Bundle::of(supply.kit as u32), rules);
        }
        Self {
            id,
            name,
            body: Body::new(Pos::default(), rules.hero.health, Stream::Hero { nth }),
            depth: 0,
            on_map: false,
            away: None,
            fall: None,
            arriving: false,
            rounds: 0,
            kills: 0,
            pack,
            cards: Cards::deal(&mut seed.rng(Stream::Deck { nth })),
            memory: Memory::default(),
            field: Field::default(),
            events: Vec::new(),
            owed: Owed::default(),
        }
    }

    pub fn pos(&self) -> Pos {
        self.body.pos
    }

    pub fn is_on(&self, depth: u32) -> bool {
        self.on_map && self.depth == depth
    }

    /// On the map and on its feet, whether or not its player is there.
    pub fn stands(&self) -> bool {
        self.on_map && self.fall.is_none()
    }

    pub fn can_be_hurt(&self) -> bool {
        self.stands() && !self.arriving
    }

    pub fn status(&self) -> Status {
        match (&self.fall, self.away) {
            (Some(_), _) if self.on_map => Status::Downed,
            (Some(_), _) => Status::Fallen,
            (None, Some(_)) => Status::Away,
            (None, None) => Status::Standing,
        }
    }

    pub fn leave_map(&mut self) {
        self.on_map = false;
        self.field = Field::default();
        self.owed.view = true;
    }

    /// The pack, for a change that its player must hear of.
    pub fn pack_mut(&mut self) -> &mut Pack {
        self.owed.sheet = true;
        &mut self.pack
    }

    /// Its stats on dry ground.
    pub fn prowess(&self, rules: &Rules) -> Prowess {
        let power = |gear: Option<Item>| gear.map_or(0, |item| self.power(item, rules));
        let armour = self.pack.armour().and_then(|item| item.armour(rules));
        let (base, cards) = (&rules.hero, &self.cards);
        Prowess::new(
            base.attack + cards.total(Trait::Attack) + power(self.pack.weapon()),
            base.defense + cards.total(Trait::Defense) + power(self.pack.armour()),
            base.dodge + cards.total(Trait::Dodge) + armour.map_or(0, |armour| armour.dodge),
            base.crit + cards.total(Trait::Crit),
        )
    }

    pub fn reach(&self) -> i32 {
        if self.pack.weapon() == Some(Item::Spear) { 2 } else { 1 }
    }

    /// What its armour adds to the chance that a sleeper wakes.
    pub fn noise(&self, rules: &Rules) -> i32 {
        self.pack.armour().and_then(|item| item.armour(rules)).map_or(0, |armour| armour.noise)
    }

    /// What `amount` of healing does for this hero.
    pub fn healing(&self, amount: i32) -> i32 {
        percent_of(amount, 100 + self.cards.total(Trait::Healing))
    }

    /// An item's one number in this hero's hands.
    pub fn power(&self, item: Item, rules: &Rules) -> i32 {
        let (items, throwing) = (&rules.items, self.cards.total(Trait::Throwing));
        let base = match item {
            Item::Dagger => items.dagger_attack,
            Item::Spear => items.spear_attack,
            Item::Axe => items.axe_attack,
            Item::LeatherArmour => items.leather_armour.defense,
            Item::MailArmour => items.mail_armour.defense,
            Item::Knife => items.knife_attack + throwing,
            Item::Firebomb => on_floor(&rules.fire.damage, self.depth) + throwing / 2,
            Item::HealingDraught => self.healing(items.draught_healing),
            Item::EnchantScroll => items.enchantment,
            Item::BlinkScroll | Item::Crown => 0,
        };
        base + self.pack.bundle(item).enchantment as i32 * items.enchantment
    }
}
