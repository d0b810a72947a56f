//! The log's sentence for each event.

use deepwarren_sdk::protocol::{ActorId, Attack, AttackResult, Companion, Event, HazardKind};

use super::roster::Roster;
use super::{Tone, words};

pub struct Narrator<'a> {
    pub roster: &'a Roster,
    pub party: &'a [Companion],
}

impl Narrator<'_> {
    /// None only for an event that is newer than this client.
    pub fn tell(&self, event: &Event) -> Option<(Tone, String)> {
        use Tone::{Bad, Good, Notable, Plain};
        let deed = |tone, actor: &ActorId, yours: &str, theirs: &str, rest: &str| {
            (tone, format!("{}{rest}", self.does(*actor, yours, theirs)))
        };
        let the = |item: &str| format!(" the {}.", words::noun(item));
        Some(match event {
            Event::Attack(attack) => self.attack(attack),
            Event::Died { actor } => deed(self.harm(*actor, Good), actor, "die", "dies", "."),
            Event::Downed { actor } => deed(Bad, actor, "are", "is", " down!"),
            Event::Revived { actor } => deed(Good, actor, "stand", "stands", " again."),
            Event::Fizzled => (Plain, "Your chance had gone, so you waited.".to_owned()),
            Event::Missile { missile, .. } => {
                (Plain, format!("{} flies.", words::capital(&words::counted(missile, 1))))
            }
            Event::WoundUp { actor, hazard } => {
                let (verb, rest) = match hazard {
                    HazardKind::Charge => ("gets", " ready to charge!"),
                    HazardKind::Bomb => ("lights", " a bomb!"),
                    HazardKind::CaveIn => ("shakes", " the roof loose!"),
                    _ => ("winds", " up a blow!"),
                };
                deed(Notable, actor, verb, verb, rest)
            }
            Event::Landed { hazard, .. } => {
                let text = match hazard {
                    HazardKind::Fire | HazardKind::Bomb => "Flames burst out.",
                    HazardKind::Charge => "The charge thunders through.",
                    HazardKind::CaveIn => "The roof falls in.",
                    _ => "The blow comes down.",
                };
                (Plain, text.to_owned())
            }
            Event::Burned { actor, damage } => {
                deed(self.harm(*actor, Plain), actor, "burn", "burns", &format!(" for {damage}."))
            }
            Event::Healed { actor, amount } => {
                deed(Good, actor, "regain", "regains", &format!(" {amount} health."))
            }
            Event::Shielded { actor } => deed(Notable, actor, "are", "is", " shielded."),
            Event::Noticed { actor } => deed(Notable, actor, "are", "is", " alerted."),
            Event::Alarm { actor } => deed(Bad, actor, "blow", "blows", " a horn!"),
            Event::Summoned { actor } => deed(Bad, actor, "answer", "answers", " the king's call."),
            Event::Enraged { actor } => deed(Bad, actor, "roar", "roars", ", and the hall shakes!"),
            Event::PickedUp { actor, item, count } => {
                let loot = format!(" up {}.", words::counted(item, *count));
                deed(Good, actor, "pick", "picks", &loot)
            }
            Event::Dropped { actor, item } => deed(Plain, actor, "drop", "drops", &the(item)),
            Event::Equipped { actor, item } => deed(Plain, actor, "equip", "equips", &the(item)),
            Event::Used { actor, item } => {
                deed(Plain, actor, "use", "uses", &format!(" {}.", words::counted(item, 1)))
            }
            Event::Descended { actor } => deed(Notable, actor, "take", "takes", " the stairs."),
            Event::Levelled { level } => (Notable, format!("Level {level}! You earn a draw.")),
            Event::Drew { cards } => {
                let cards = words::counted("card", u32::try_from(*cards).unwrap_or(u32::MAX));
                (Plain, format!("You draw {cards}."))
            }
            Event::Placed { card, raises, gain, run } => {
                let card = format!("{} of {}", words::rank(*card), words::suit(card.suit));
                let gives = format!("{} {}", words::gain(*raises, *gain), words::raised(*raises));
                let verb = if *run { "makes a run:" } else { "gives" };
                (Good, format!("The {card} {verb} {gives}."))
            }
            _ => return None,
        })
    }

    fn attack(&self, attack: &Attack) -> (Tone, String) {
        if attack.result == AttackResult::Dodged {
            let dodges = self.does(attack.target, "dodge", "dodges");
            let whom = attack.attacker.map(|id| format!(" {}", self.roster.name(id, self.party)));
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
        let target = self.roster.name(attack.target, self.party);
        let shield = match attack.absorbed {
            0 => String::new(),
            absorbed => format!(" (a shield takes {absorbed})"),
        };
        let text = format!("{hits} {target} for {}{shield}{stop}", attack.damage);
        (self.harm(attack.target, Tone::Plain), text)
    }

    /// `You hit` or `The goblin hits`. A hero's name keeps the letter case that its player gave it.
    fn does(&self, actor: ActorId, yours: &str, theirs: &str) -> String {
        let name = self.roster.name(actor, self.party);
        match self.roster.get(actor) {
            _ if self.roster.is_you(actor) => format!("You {yours}"),
            Some(hero) if hero.is_hero() => format!("{name} {theirs}"),
            _ => format!("{} {theirs}", words::capital(&name)),
        }
    }

    fn harm(&self, victim: ActorId, otherwise: Tone) -> Tone {
        if self.roster.is_you(victim) { Tone::Bad } else { otherwise }
    }
}
