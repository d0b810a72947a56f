//! The closed set of mechanics that every rule is made of: a trigger, conditions, a shape, effects
//! and a rest. There are no variables or loops. `engine::rules` runs them.

mod effects;

use deepwarren_protocol::HazardKind;
use indexmap::IndexMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use strum::IntoStaticStr;

use super::grounds::Ground;
use super::ids::{Id, Row};
use super::labels::Text;
use super::limits;
use super::names::Name;
use super::numbers::{Distance, Percent, Spread, Within, amount, short_list};
use super::statuses::StatusRow;
pub(crate) use effects::{Carving, Effect, Element, Movement, Push, Strike, Wave};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    /// Its name in its row.
    #[serde(skip)]
    pub id: Name,
    /// The id of its row.
    #[serde(skip)]
    pub owner: Name,
    /// What an actor counts its uses under. No two rules of a pack have the same.
    #[serde(skip)]
    pub key: Name,
    /// What an actor counts its rest under.
    #[serde(skip)]
    pub timer: Name,

    #[serde(default)]
    pub on: Trigger,
    #[serde(default, rename = "if")]
    pub conditions: Conditions,
    #[serde(default)]
    pub shape: Shape,
    #[serde(default, rename = "do", deserialize_with = "short_list")]
    pub effects: Vec<Effect>,
    /// Shown on the shape now, to land on the monster's next turn.
    pub mark: Option<Id<Mark>>,
    /// Shown flying to the target.
    pub missile: Option<Id<Missile>>,
    /// The rounds until it can be used again.
    #[serde(default, deserialize_with = "amount")]
    pub rest: i32,
    /// The rule of its row whose rest it shares.
    pub rests_with: Option<Name>,
    /// How often one actor can ever use it.
    pub times: Option<Within<0, 1000>>,
    /// The next rule is tried too, so it leaves a monster its turn.
    #[serde(default)]
    pub free: bool,
    /// Which of the heroes in sight a monster's `turn` is aimed at.
    #[serde(default)]
    pub aim: Quarry,
    /// A sentence for those who see its bearer.
    pub says: Option<Text<{ limits::TEXT_CHARS }>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quarry {
    #[default]
    Nearest,
    Farthest,
    /// The one with the least health.
    Weakest,
}

impl Rule {
    /// Whether anything falls on its cells, which its bearer must then see.
    pub fn falls_on_cells(&self) -> bool {
        self.mark.is_some() || !self.effects.iter().all(Effect::happens_once)
    }

    /// Whether an actor must remember how often it has used it.
    pub fn counts_uses(&self) -> bool {
        let has_waves = |effect: &Effect| matches!(effect, Effect::Spawn(waves) if waves.len() > 1);
        self.times.is_some() || self.effects.iter().any(has_waves)
    }
}

/// When a rule is tried, and what its target then is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Trigger {
    /// A monster has a hero in sight: the nearest.
    #[default]
    Turn,
    /// A monster has run as far as it meant to: the cell that it ran from.
    Fled,
    /// A hero attacks with this weapon, in place of a plain blow: the monster.
    Attack,
    /// A hero uses or throws this item: the cell aimed at or hit, else the hero.
    Use,
    /// Its bearer's round ends: the bearer.
    Round,
    /// A blow has hit its bearer, who is still standing: the attacker.
    Struck,
    /// Its bearer has killed a monster: where that lies.
    Kill,
    /// Its bearer dies or falls: the bearer.
    Die,
    /// A blow of its bearer has hit: the victim's cell.
    Hit,
    /// A blow has missed its bearer: the attacker.
    Dodged,
    /// A hero has stepped: the cell that it left.
    Step,
    /// A hero has swapped with an ally: the ally.
    Swap,
    /// A hero has chosen to wait: the hero.
    Wait,
    /// A hero has used an ability: where that was aimed.
    Perform,
    /// What its bearer pushed has hit somebody: that one.
    Slam,
    /// A hero has called out: the cell.
    CallOut,
    /// A hero has heard a deafening sound: where that came from.
    Hear,
    /// A hero has hooded its lamp, or opened it: the hero.
    Hood,
    Unhood,
    /// A monster is hunting, and sees no hero: where it last saw or heard one.
    Search,
    /// Its bearer has been pushed: the bearer.
    Pushed,
    /// A hero picks this item up, which spends it: the hero.
    Take,
}

impl Trigger {
    /// All the rules for these fire. For the others, only the first that applies does.
    pub fn is_reaction(self) -> bool {
        !self.is_a_turn() && !matches!(self, Self::Fled | Self::Attack | Self::Use | Self::Take)
    }

    /// Whether it is how a monster spends its turn.
    pub fn is_a_turn(self) -> bool {
        matches!(self, Self::Turn | Self::Search)
    }

    pub fn is_for_heroes(self) -> bool {
        use Trigger::{CallOut, Hear, Hood, Perform, Step, Swap, Unhood, Wait};
        matches!(self, Step | Swap | Wait | Perform | CallOut | Hear | Hood | Unhood)
    }
}

/// All that are given must hold.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Conditions {
    /// The target is at most so many steps away.
    pub within: Option<Distance>,
    /// The target is more than so many steps away.
    pub beyond: Option<Distance>,
    /// No cover is on the way to the target, or under it.
    pub exposed: Option<bool>,
    /// Nobody is on the way to the target.
    pub clear: Option<bool>,
    /// The target is on cover.
    pub covered: Option<bool>,
    /// The target is in water.
    pub wet: Option<bool>,
    /// The target is a monster that has noticed nobody.
    pub unaware: Option<bool>,
    /// The bearer sees an alert monster of the tribe, of another kind than its own.
    pub fellows: Option<bool>,
    /// The bearer has at most this percent of its health.
    pub health: Option<Percent>,
    pub has: Option<Id<StatusRow>>,
    pub lacks: Option<Id<StatusRow>>,
    /// Whoever is at the target has this status.
    pub target_has: Option<Id<StatusRow>>,
    /// The bearer's cell is unlit.
    pub dark: Option<bool>,
    /// The target's cell is lit.
    pub lit: Option<bool>,
    /// The bearer is a hero that sees an enemy or a hazard.
    pub danger: Option<bool>,
    /// At least so many monsters are beside the bearer.
    pub crowd: Option<Within<1, 8>>,
    /// A monster's blow will land on the target.
    pub marked: Option<bool>,
    /// This ground is beside the bearer.
    pub near: Option<Ground>,
    /// The bearer is a hero with another in its group.
    pub company: Option<bool>,
    /// The target is a monster.
    pub monster: Option<bool>,
    /// Another hero stands beside the target.
    pub helped: Option<bool>,
    /// Somebody else stands on this ground, in the bearer's sight.
    pub weighed: Option<Ground>,
}

/// The cells that a rule falls on, of those that its bearer sees. With none, it does not apply.
#[derive(Debug, Default, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Shape {
    #[default]
    Target,
    #[serde(rename = "self")]
    #[strum(serialize = "self")]
    Own,
    /// The eight around the bearer.
    Ring,
    /// The target, and then the ring.
    Sweep,
    /// The three beside the bearer that face the target.
    Arc,
    /// The target and its four sides.
    Cross,
    /// All within so many steps of the target.
    Burst(Spread),
    /// The way to the target and so many steps on, if the bearer could walk it as far as the target.
    Lane(Spread),
    /// Each hero in sight, and half of the cells within so many steps of it.
    Scatter(Spread),
    /// Of the bearer's fellows, the nearest to the target.
    Fellow {
        without: Option<Id<StatusRow>>,
        /// Only one that has lost health.
        #[serde(default)]
        hurt: bool,
    },
    /// So many cells from the bearer towards the target, as far as they can be walked.
    Line(Spread),
    /// Likewise, but short of any monster that is in the way.
    Roll(Spread),
    /// The last cell of such a roll.
    RollEnd(Spread),
    /// All within so many steps of the bearer, bar its own cell.
    Around(Spread),
    /// Those of them that lie within an eighth of a turn of the target.
    Cone(Spread),
    /// The cells with this ground, within so many steps of the bearer, going round walls.
    Ground { of: Ground, within: Spread },
}

/// A blow that is shown on the floor a round ahead. It falls on whoever is there, monsters too.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mark {
    /// How a view shows it.
    pub hazard: HazardKind,
    #[serde(rename = "do", deserialize_with = "short_list")]
    pub effects: Vec<Effect>,
    /// Shown flying to its first cell as it lands.
    pub missile: Option<Id<Missile>>,
    /// The monster runs along the cells, and the effects fall only on the first that is taken.
    #[serde(default)]
    pub rush: bool,
    /// The monster then comes up on the farthest of the cells that is free.
    #[serde(default)]
    pub burrow: bool,
    /// It lands by itself, and leaves the monster its turn.
    #[serde(default)]
    pub free: bool,
}

impl Row for Mark {
    const SECTION: &'static str = "marks";
}

/// It is only shown, so all that it has is its label.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Missile {}

impl Row for Missile {
    const SECTION: &'static str = "missiles";
}

/// A row's rules, in the order in which they are tried.
#[derive(Debug, Default)]
pub(crate) struct RuleList(Vec<Rule>);

impl RuleList {
    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        self.0.iter()
    }

    pub fn on(&self, trigger: Trigger) -> impl Iterator<Item = &Rule> {
        self.iter().filter(move |rule| rule.on == trigger)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_any_on(&self, trigger: Trigger) -> bool {
        self.on(trigger).next().is_some()
    }

    /// Those of every rule, whatever its trigger.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.iter().flat_map(|rule| &rule.effects)
    }

    pub fn named(&self, id: &str) -> Option<&Rule> {
        self.iter().find(|rule| rule.id.0 == id)
    }

    pub(super) fn belong_to<R: Row>(&mut self, row: Id<R>) {
        let key = |Name(rule)| Name::new(&format!("{}.{}.{rule}", R::SECTION, row.name()));
        for rule in &mut self.0 {
            (rule.owner, rule.key) = (Name(row.name()), key(rule.id));
            rule.timer = rule.rests_with.map_or(rule.key, key);
        }
    }
}

impl<'de> Deserialize<'de> for RuleList {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let rules = IndexMap::<String, Rule>::deserialize(from)?;
        if rules.len() > limits::RULES {
            return Err(D::Error::custom(format!("a row can have {} rules", limits::RULES)));
        }
        let named = |(id, rule): (String, Rule)| Ok(Rule { id: Name::of_id(&id)?, ..rule });
        let rules: Result<_, String> = rules.into_iter().map(named).collect();
        rules.map(Self).map_err(D::Error::custom)
    }
}
