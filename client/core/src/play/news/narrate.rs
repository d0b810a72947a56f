//! The log's sentence for each event.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{
    ActorId, Attack, AttackResult, Echo, EchoKind, Entry, Event, Hazard, HazardKind, Pos, View,
};

use crate::play::roster::Roster;
use crate::play::{Tone, wares, words};

pub struct Narrator<'a> {
    pub roster: &'a Roster,
    /// As it was before `view`.
    pub game: &'a Game,
    pub view: &'a View,
}

impl Narrator<'_> {
    /// A line for each event, but one for a run of them that says the same of several monsters.
    pub fn lines(&self) -> impl Iterator<Item = (Tone, String)> {
        let is_alike = |one: &Event, next: &Event| {
            self.shared(one).zip(self.shared(next)).is_some_and(|(a, b)| a.1 == b.1 && a.0 != b.0)
        };
        self.view.events.chunk_by(is_alike).filter_map(|run| {
            let (tone, text) = self.tell(&run[0])?;
            let Some((_, rest)) = self.shared(&run[0]).filter(|_| run.len() > 1) else {
                return Some((tone, text));
            };
            Some((tone, format!("{} foes {rest}", run.len())))
        })
    }

    /// The monster, and what would be said of several, for an event that befalls a whole pack.
    fn shared(&self, event: &Event) -> Option<(ActorId, String)> {
        let (actor, rest) = match event {
            Event::Afflicted { actor, status } => (
                actor,
                format!("are {}.", words::entry(&self.game.catalog().statuses, status).name),
            ),
            Event::Collided { actor } => (actor, "collide!".to_owned()),
            // In a pack with noise, one sound wakes a whole room.
            Event::Noticed { actor } if self.game.allows("call_out") => {
                (actor, "are alerted.".to_owned())
            }
            _ => return None,
        };
        self.roster.get(*actor).filter(|it| !it.is_hero()).map(|_| (*actor, rest))
    }

    /// None only for an event that is newer than this client.
    pub fn tell(&self, event: &Event) -> Option<(Tone, String)> {
        use Tone::{Bad, Good, Notable, Plain};
        let line = |tone, actor: &ActorId, yours: &str, theirs: &str, rest: &str| {
            (tone, format!("{}{rest}", self.does(*actor, yours, theirs)))
        };
        let catalog = self.game.catalog();
        let counted = |item: &str, count| words::entry(&catalog.items, item).counted(count);
        let the = |item: &str| format!(" the {}.", words::entry(&catalog.items, item).name);
        Some(match event {
            Event::Attack(attack) => self.attack(attack),
            Event::Died { actor } => line(self.harm(*actor, Good), actor, "die", "dies", "."),
            Event::Downed { actor } => line(Bad, actor, "are", "is", " down!"),
            Event::Revived { actor } => line(Good, actor, "stand", "stands", " again."),
            Event::Fizzled => (Plain, "Your chance had gone, so you waited.".to_owned()),
            Event::Missile { missile, .. } => (
                Plain,
                format!("{} flies.", words::capital(&words::missile(catalog, missile).counted(1))),
            ),
            Event::WoundUp { actor, hazard } => {
                let warning = self.mark_made(*actor, *hazard).map(|mark| &*mark.warning);
                let warning = warning.filter(|it| !it.is_empty()).unwrap_or("winds up a blow!");
                (Notable, self.phrase(*actor, warning))
            }
            Event::Landed { hazard, cells } => {
                let landing = self.mark_landed(*hazard, cells).map(|mark| &*mark.landing);
                let landing = landing.filter(|it| !it.is_empty()).unwrap_or("The blow comes down.");
                (Plain, landing.to_owned())
            }
            Event::Hurt { actor, damage, cause } => {
                let rest = format!(" hurt for {damage} {}.", words::cause(catalog, cause));
                line(self.harm(*actor, Plain), actor, "are", "is", &rest)
            }
            Event::Afflicted { actor, status } => {
                let rest = format!(" {}.", words::entry(&catalog.statuses, status).name);
                line(Notable, actor, "are", "is", &rest)
            }
            Event::Burned { actor, damage } => {
                line(self.harm(*actor, Plain), actor, "burn", "burns", &format!(" for {damage}."))
            }
            Event::Healed { actor, amount } => {
                line(Good, actor, "regain", "regains", &format!(" {amount} health."))
            }
            Event::Shielded { actor } => line(Notable, actor, "are", "is", " shielded."),
            Event::Noticed { actor } => line(Notable, actor, "are", "is", " alerted."),
            Event::Alarm { actor } => (Bad, self.phrase(*actor, &catalog.phrases.alarm)),
            Event::Summoned { actor } => (Bad, self.phrase(*actor, &catalog.phrases.summoned)),
            Event::Enraged { actor } => (Bad, self.phrase(*actor, &catalog.phrases.enraged)),
            Event::PickedUp { actor, item, count } => {
                let loot = format!(" up {}.", counted(item, *count));
                if catalog.items.get(&**item).is_some_and(wares::is_spent_when_taken) {
                    return Some(line(Good, actor, "take", "takes", &the(item)));
                }
                line(Good, actor, "pick", "picks", &loot)
            }
            Event::Dropped { actor, item } => line(Plain, actor, "drop", "drops", &the(item)),
            Event::Gave { actor, to, item } => {
                let rest = format!(" {} {}.", self.roster.name(*to, self.game), counted(item, 1));
                line(Good, actor, "give", "gives", &rest)
            }
            Event::Equipped { actor, item } => line(Plain, actor, "equip", "equips", &the(item)),
            Event::Used { actor, item } => {
                line(Plain, actor, "use", "uses", &format!(" {}.", counted(item, 1)))
            }
            Event::Descended { actor } => line(Notable, actor, "take", "takes", " the stairs."),
            Event::Levelled { level } => (Notable, format!("Level {level}! You earn a draw.")),
            Event::Drew { cards } => {
                let cards = words::quantity("card", u32::try_from(*cards).unwrap_or(u32::MAX));
                (Plain, format!("You draw {cards}."))
            }
            Event::Placed { card, raises, gain, run } => {
                let card = words::card(*card);
                let gives = format!("{} {}", words::gain(*raises, *gain), words::raised(*raises));
                let verb = if *run { "makes a run:" } else { "gives" };
                (Good, format!("The {card} {verb} {gives}."))
            }
            Event::Performed { actor, ability } => {
                let name = words::title(&catalog.abilities, ability);
                line(Plain, actor, "use", "uses", &format!(" {name}."))
            }
            Event::Pushed { actor } => {
                line(self.harm(*actor, Plain), actor, "are", "is", " pushed.")
            }
            Event::Collided { actor } => {
                line(self.harm(*actor, Plain), actor, "collide", "collides", "!")
            }
            Event::Triggered { card_id } => {
                (Good, format!("{} takes effect.", words::title(&catalog.cards, card_id)))
            }
            Event::Buried { card_id } => {
                (Bad, format!("{} is buried.", words::title(&catalog.cards, card_id)))
            }
            Event::Narrated { text, .. } => (Notable, text.clone()),
            Event::Sprung { actor, trap } => {
                let rest = format!(" off {}!", words::the(&words::entry(&catalog.traps, trap)));
                line(self.harm(*actor, Notable), actor, "set", "sets", &rest)
            }
            Event::Stole { actor, item } => {
                line(Bad, actor, "steal", "steals", &format!(" {}!", counted(item, 1)))
            }
            _ => return None,
        })
    }

    /// One line for each monster in sight that has turned out to be of another kind.
    pub fn unmaskings(&self) -> impl Iterator<Item = String> {
        self.view.enemies().filter_map(|now| {
            let was =
                self.game.view()?.enemies().find(|it| it.id == now.id && it.kind != now.kind)?;
            let [was, now] =
                [was, now].map(|it| words::entry(&self.game.catalog().monsters, &it.kind));
            Some(format!("What seemed {} is {}!", was.counted(1), now.counted(1)))
        })
    }

    /// For a trap that has just been found, and a ware that the hero has stepped onto.
    pub fn finds(&self) -> impl Iterator<Item = String> {
        let (game, here) = (self.game, self.view.you.pos());
        let traps = self.view.traps.iter().filter(|it| !game.map().is_trapped(it.pos()));
        let traps = traps
            .map(|it| format!("A trap: {}.", words::entry(&game.catalog().traps, &it.kind).name));
        let has_moved = game.view().is_none_or(|before| before.you.pos() != here);
        let wares = self.view.wares.iter().filter(move |it| has_moved && it.pos() == here);
        traps.chain(wares.map(|ware| wares::offer(game, ware)))
    }

    /// One line for each call-out that is new in this view.
    pub fn call_outs(&self) -> impl Iterator<Item = String> {
        let before = self.game.view().map_or(&[][..], |view| &view.echoes);
        let calls = self.view.echoes.iter().filter(|echo| echo.kind == EchoKind::CallOut);
        calls.filter_map(move |call| {
            let is_new = is_new_call(call, before);
            let known =
                call.what.as_deref().and_then(|id| words::perceived(self.game.catalog(), id));
            let what = known.map_or("something".to_owned(), |it| it.counted(1));
            let caller = call.hero.filter(|_| is_new)?;
            Some(format!("{} out {what}.", self.does(caller, "call", "calls")))
        })
    }

    /// For a choice of finds that has just come into sight.
    pub fn choice(&self) -> Option<String> {
        let finds = || self.view.loot.iter().filter(|loot| loot.choice);
        finds().find(|loot| !self.game.map().is_choice(loot.pos()))?;
        let items = &self.game.catalog().items;
        let names: Vec<_> =
            finds().map(|it| words::entry(items, &it.kind).counted(it.count)).collect();
        Some(match &names[..] {
            [only] => format!("You see {only}, and it is one of a choice."),
            _ => format!("A choice, of which you can take one: {}.", names.join(", or ")),
        })
    }

    fn attack(&self, attack: &Attack) -> (Tone, String) {
        if attack.result == AttackResult::Dodged {
            let dodges = self.does(attack.target, "dodge", "dodges");
            let whom = attack.attacker.map(|id| format!(" {}", self.roster.name(id, self.game)));
            return (Tone::Plain, format!("{dodges}{}.", whom.unwrap_or_default()));
        }
        let (yours, theirs, stop) = match attack.result {
            _ if attack.ambush => ("ambush", "ambushes", "!"),
            AttackResult::Crit => ("crit", "crits", "!"),
            _ => ("hit", "hits", "."),
        };
        let hits = match attack.attacker {
            Some(attacker) => self.does(attacker, yours, theirs),
            None => format!("Something {theirs}"),
        };
        let target = self.roster.name(attack.target, self.game);
        let shield = match attack.absorbed {
            0 if attack.blocked => " (blocked)".to_owned(),
            0 => String::new(),
            absorbed => format!(" (a shield takes {absorbed})"),
        };
        let text = format!("{hits} {target} for {}{shield}{stop}", attack.damage);
        (self.harm(attack.target, Tone::Plain), text)
    }

    /// `You hit` or `The goblin hits`. A hero's name keeps the letter case that its player gave it.
    fn does(&self, actor: ActorId, yours: &str, theirs: &str) -> String {
        let name = self.roster.name(actor, self.game);
        match self.roster.get(actor) {
            _ if self.roster.is_you(actor) => format!("You {yours}"),
            Some(hero) if hero.is_hero() => format!("{name} {theirs}"),
            _ => format!("{} {theirs}", words::capital(&name)),
        }
    }

    /// A pack's phrases are in the third person, so they call the player's hero by its name.
    fn phrase(&self, actor: ActorId, phrase: &str) -> String {
        match self.game.hero().filter(|_| self.roster.is_you(actor)) {
            Some(hero) => format!("{} {phrase}", hero.name),
            None => self.does(actor, phrase, phrase),
        }
    }

    /// The event gives only a kind of hazard, which several marks may share. Of those that this
    /// monster can make, one that is in sight comes first.
    fn mark_made(&self, actor: ActorId, kind: HazardKind) -> Option<&Entry> {
        let catalog = self.game.catalog();
        let monster = self.roster.get(actor).and_then(|it| catalog.monsters.get(&*it.kind));
        let rules = monster.into_iter().flat_map(|monster| &monster.rules);
        let marks = rules.filter_map(|rule| catalog.marks.get(rule.mark.as_ref()?));
        let is_in_sight = |mark: &Entry| {
            self.view.hazards.iter().any(|it| words::hazard(catalog, it) == Some(mark))
        };
        let own = marks.filter(|it| it.hazard == Some(kind)).min_by_key(|it| !is_in_sight(it));
        own.or_else(|| catalog.marks.get(kind.name()))
    }

    /// The mark that the last view showed on those cells.
    fn mark_landed(&self, kind: HazardKind, cells: &[Pos]) -> Option<&Entry> {
        let catalog = self.game.catalog();
        let is_it = |it: &&Hazard| it.kind == kind && cells.contains(&it.pos());
        let shown = self.game.view().and_then(|view| view.hazards.iter().find(is_it));
        shown.and_then(|it| words::hazard(catalog, it)).or_else(|| catalog.marks.get(kind.name()))
    }

    fn harm(&self, victim: ActorId, otherwise: Tone) -> Tone {
        if self.roster.is_you(victim) { Tone::Bad } else { otherwise }
    }
}

/// Whether a call-out is more than one of the last view's, grown a round older.
pub fn is_new_call(call: &Echo, before: &[Echo]) -> bool {
    let mut earlier = before.iter().filter(|it| (it.kind, it.hero) == (call.kind, call.hero));
    earlier.all(|it| it.pos() != call.pos() || it.rounds < call.rounds)
}
