//! How things stand, as a few short paragraphs.

use std::collections::BTreeMap;

use deepwarren_core::agent::{harm, props, words};
use deepwarren_sdk::protocol::{
    Actor, Card, Catalog, Dir, Echo, EchoKind, HeroSheet, Outcome, Pos, View,
};
use deepwarren_sdk::{Game, printable};

use super::{ray, whereabouts};

/// The most things of one sort that are told, and the most cells of each. The nearest come first.
const THINGS: usize = 12;
const CELLS: usize = 4;

struct Situation<'a> {
    game: &'a Game,
    catalog: &'a Catalog,
    view: &'a View,
    sheet: &'a HeroSheet,
}

pub fn paragraphs(game: &Game) -> Vec<String> {
    let Some((view, sheet)) = game.view().zip(game.hero()) else { return Vec::new() };
    let now = Situation { game, catalog: game.catalog(), view, sheet };
    vec![
        now.hero(),
        now.kit(),
        now.cards(),
        now.neighbours(),
        now.actors(),
        now.hazards(),
        now.things(),
        now.echoes(),
        now.ending(),
    ]
}

impl Situation<'_> {
    fn at(&self, pos: Pos) -> String {
        whereabouts(self.view.you.pos(), pos)
    }

    fn hero(&self) -> String {
        let (you, stats) = (&self.view.you, self.sheet.stats);
        let class = you.class.as_deref().map(|it| words::entry(&self.catalog.classes, it));
        let class = class.as_ref().map_or("hero", |it| &it.name);
        let depth = self.game.floor().map_or(0, |it| it.depth);
        let mut text = format!(
            "Round {}. You are the {class}, at {},{} on floor {depth}, with {}. You are level {}, \
             with attack {}, defense {} and reach {}.",
            self.view.round,
            you.x,
            you.y,
            self.condition(you),
            self.sheet.level,
            stats.attack,
            stats.defense,
            self.sheet.reach,
        );
        if self.game.allows("hood") {
            let light = if self.game.map().is_dark(you.pos()) { "in the dark" } else { "lit" };
            let lamp = if you.hooded { "hooded" } else { "open" };
            text += &format!(" Your lamp is {lamp}, and you are {light}.");
        }
        if let Some(room) = &self.view.room {
            let room = words::entry(&self.catalog.rooms, room);
            text += &format!(" This is the {}. {}", room.name, room.about);
        }
        text
    }

    fn condition(&self, actor: &Actor) -> String {
        let parts = [
            format!("{} of {} health", actor.health, actor.max_health),
            words::status(actor.status).or(actor.state.and_then(words::state)).unwrap_or("").into(),
            if actor.burning { "burning".into() } else { String::new() },
            if actor.shield > 0 { format!("shielded for {}", actor.shield) } else { String::new() },
            words::statuses(self.catalog, actor),
        ];
        parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
    }

    fn kit(&self) -> String {
        let items = self.sheet.items.iter().map(|item| {
            let name = words::entry(&self.catalog.items, &item.kind).counted(item.count);
            let plus = if item.enchantment > 0 {
                format!(" +{}", item.enchantment)
            } else {
                String::new()
            };
            format!("{name}{plus}{}", if item.equipped { " (equipped)" } else { "" })
        });
        let abilities = self.sheet.abilities.iter().map(|ability| {
            let name = words::capital(&words::entry(&self.catalog.abilities, &ability.id).name);
            match ability.ready_in {
                0 => format!("{name} is ready."),
                rounds => format!("{name} rests for {}.", words::quantity("round", rounds)),
            }
        });
        joined(listing("You carry", items).into_iter().chain(abilities))
    }

    fn cards(&self) -> String {
        let cards = &self.sheet.cards;
        let face = |card: Card| format!("the {} of {}", words::rank(card), words::suit(card.suit));
        let alive = cards.stacks.iter().flat_map(|stack| &stack.alive);
        let alive = alive.map(|id| words::entry(&self.catalog.cards, id).name.clone());
        let draws = (cards.draws > 0)
            .then(|| format!("You have {} to spend.", words::quantity("draw", cards.draws)));
        let shown =
            cards.top.iter().chain(cards.shown.iter().skip(1)).zip(1..).map(|(&card, nth)| {
                let rule = words::rule_of(self.catalog, card);
                let rule = rule.map(|it| format!(" It carries {}: {}", it.name, it.about));
                format!("Card {nth} is {}.{}", face(card), rule.unwrap_or_default())
            });
        let stacks =
            cards.stacks.iter().zip(1..).filter(|_| cards.top.is_some()).map(|(it, nth)| {
                format!(
                    "Stack {nth} raises {}, and shows {}.",
                    words::raised(it.raises),
                    face(it.top)
                )
            });
        joined(
            listing("Your living cards are", alive)
                .into_iter()
                .chain(draws)
                .chain(shown)
                .chain(stacks),
        )
    }

    /// What lies straight along each of the eight ways.
    fn neighbours(&self) -> String {
        let (map, here) = (self.game.map(), self.view.you.pos());
        let ways = Dir::ALL.into_iter().map(|dir| {
            let mut way = ray(here.step(dir), dir).zip(0..);
            let is_open =
                |at| map.is_visible(at) && map.tile(at).is_some_and(|it| it.walkable && !it.opaque);
            let (end, steps) = way.find(|&(at, _)| !is_open(at)).unwrap_or((here, 0));
            let prop = props::at(self.game, end).map(|it| &*it.name);
            let tile = prop.or(map.tile(end).map(|it| &*it.name)).filter(|_| map.is_visible(end));
            let (way, end) = (words::direction(dir), tile.unwrap_or("out of sight"));
            if steps == 0 {
                format!("{way}, {end}")
            } else {
                format!("{way}, {steps} free and then {end}")
            }
        });
        let underfoot = map.tile(here).map_or("nothing", |it| &it.name);
        format!("You stand on {underfoot}. To the {}.", ways.collect::<Vec<_>>().join("; "))
    }

    fn actors(&self) -> String {
        let mut actors: Vec<_> = self.view.actors.iter().collect();
        actors.sort_by_key(|it| self.view.you.pos().distance_squared(it.pos()));
        let seen = actors.into_iter().take(THINGS).map(|actor| {
            let title = printable(&words::actor_title(self.catalog, actor));
            let role = match (&actor.class, actor.stats) {
                (Some(class), _) => {
                    format!(", your ally the {},", words::entry(&self.catalog.classes, class).name)
                }
                (_, Some(it)) => format!(" (attack {}, defense {})", it.attack, it.defense),
                _ => ", your ally,".to_owned(),
            };
            let facing =
                actor.facing.map(|it| format!(" It blocks from the {}.", words::direction(it)));
            let (place, condition) = (self.at(actor.pos()), self.condition(actor));
            format!(
                "{title} #{}{role} is {place}, with {condition}.{}",
                actor.id.0,
                facing.unwrap_or_default()
            )
        });
        let unseen =
            self.game.party().iter().filter(|it| self.view.allies().all(|ally| ally.id != it.id));
        let unseen = unseen.map(|it| {
            let is_here = self.game.floor().is_some_and(|floor| floor.depth == it.depth);
            let place = if is_here { self.at(it.pos()) } else { format!("on floor {}", it.depth) };
            format!("Your ally {} is out of sight, lately {place}.", printable(&it.name))
        });
        joined(seen.chain(unseen))
    }

    fn hazards(&self) -> String {
        let harmful = self.view.hazards.iter().filter(|it| !it.harmless).map(|hazard| {
            let name =
                words::hazard(self.catalog, hazard).map_or(hazard.kind.name(), |it| &it.name);
            let harm = harm::of_hazard(self.game, hazard).map(|it| format!(", for {it} damage"));
            (format!("Danger of {name}{}", harm.unwrap_or_default()), hazard.pos())
        });
        let traps = self.game.map().traps().iter().map(|it| {
            (format!("A trap, {}", words::entry(&self.catalog.traps, &it.kind).name), it.pos())
        });
        self.by_name(harmful.chain(traps))
    }

    fn things(&self) -> String {
        let (map, capital) = (self.game.map(), words::capital);
        let loot = map.loot().iter().map(|find| {
            let name = capital(&words::entry(&self.catalog.items, &find.kind).counted(find.count));
            let price = find.price.map(|it| format!(", which costs {it}"));
            let choice = find.choice.then(|| ", one of a choice".to_owned());
            (name + &price.or(choice).unwrap_or_default(), find.pos())
        });
        let grounds = self.view.grounds.iter();
        let grounds = grounds
            .map(|it| (capital(&words::entry(&self.catalog.grounds, &it.kind).name), it.pos()));
        let doors = self.view.tiles.cells().filter(|&(_, glyph)| "+/".contains(glyph));
        let doors = doors.filter_map(|(pos, _)| Some((capital(&map.tile(pos)?.name), pos)));
        let stairs = map.stairs().map(|pos| ("The stairs down".to_owned(), pos));
        joined([
            self.by_name(loot),
            self.by_name(stairs.into_iter().chain(doors)),
            self.by_name(grounds),
        ])
    }

    fn echoes(&self) -> String {
        let whom = |echo: &Echo| match self.game.party().iter().find(|it| Some(it.id) == echo.hero)
        {
            Some(ally) => printable(&ally.name),
            None => "you".to_owned(),
        };
        self.by_name(self.view.echoes.iter().filter_map(|echo| {
            let what = echo.what.as_deref().and_then(|id| words::perceived(self.catalog, id));
            let what = what.map_or("something".to_owned(), |it| it.counted(1));
            let told = match echo.kind {
                EchoKind::Sound if echo.pos() == self.view.you.pos() => return None,
                EchoKind::Sound => format!("You hear a noise of {}", echo.loudness),
                EchoKind::Footsteps => format!("You hear the steps of {what}"),
                EchoKind::Body => "You feel a warm body".to_owned(),
                EchoKind::Hollow => "You feel a thin wall".to_owned(),
                EchoKind::CallOut => format!("Called out by {}, {what}", whom(echo)),
                EchoKind::Intent => {
                    let rule = echo.what.as_deref().unwrap_or("act").replace('_', " ");
                    format!("A foe's next move is \"{rule}\", against {}", whom(echo))
                }
                _ => return None,
            };
            Some((told, echo.pos()))
        }))
    }

    fn ending(&self) -> String {
        match self.game.ended().map(|it| it.outcome) {
            None => String::new(),
            Some(Outcome::Won) => self.catalog.phrases.victory.clone(),
            Some(Outcome::Truncated) => "Time has run out.".to_owned(),
            Some(_) => "The run is lost.".to_owned(),
        }
    }

    /// One sentence for each name, with its nearest cells.
    fn by_name(&self, things: impl Iterator<Item = (String, Pos)>) -> String {
        let distance = |pos: &Pos| self.view.you.pos().distance_squared(*pos);
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        things.for_each(|(name, pos)| groups.entry(name).or_default().push(pos));
        groups.values_mut().for_each(|cells| cells.sort_by_key(distance));
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|(_, cells)| distance(&cells[0]));
        joined(groups.into_iter().take(THINGS).map(|(name, cells)| {
            let mut places: Vec<_> = cells.iter().take(CELLS).map(|&pos| self.at(pos)).collect();
            places.extend((cells.len() > CELLS).then(|| format!("{} more", cells.len() - CELLS)));
            format!("{name}: {}.", places.join("; "))
        }))
    }
}

fn listing(opening: &str, names: impl Iterator<Item = String>) -> Option<String> {
    let names: Vec<_> = names.collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    (!names.is_empty()).then(|| format!("{opening} {}.", words::listed(&names)))
}

fn joined(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
}
