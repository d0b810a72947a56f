//! What must hold across every input of every test.

use std::collections::BTreeSet;

use deepwarren_protocol::{ActorId, Event, Ground, HazardKind, Party, Pos, View};

use super::client::Client;
use super::game::Game;
use crate::terrain::sight::{Field, Opacity};
use crate::terrain::tile::Tile;
use crate::world::floor::Floor;
use crate::world::hero::Hero;
use crate::world::light::Lighting;
use crate::world::monster::Monster;
use crate::{Dungeon, Input};

pub fn hold(before: &Game, input: &Input, after: &Game) {
    everyone_has_a_clear_cell_of_their_own(&after.dungeon);
    no_way_is_opened_or_cut_off(&before.dungeon, &after.dungeon);
    let choices = if let Input::Round(choices) = input { &choices[..] } else { &[] };
    let groups = before.dungeon.groups();
    let acting = groups.iter().find(|it| choices.iter().any(|(id, _)| it.members.contains(id)));
    let is_undone = after.dungeon.heroes.len() < before.dungeon.heroes.len()
        && after.dungeon.visits.len() < before.dungeon.visits.len();
    for hero in &after.dungeon.heroes {
        let client = &after.clients[&hero.id];
        the_client_has_missed_nothing(client, &after.dungeon);
        the_view_shows_just_what_is_in_sight(hero, &client.view, after);
        let Some(earlier) = before.clients.get(&hero.id) else { continue };
        if is_undone {
            continue;
        }
        no_hero_is_hurt_by_another(hero, earlier, after);
        if !hero.on_map || earlier.floor != client.floor || earlier.view.you.health == 0 {
            continue;
        }
        if acting.is_some_and(|group| !group.members.contains(&hero.id)) {
            nothing_in_sight_has_moved(&earlier.view, &client.view);
        }
        // When several act, a hero can glimpse what neither of its views shows.
        if choices.len() <= 1 && !may_flicker(hero, before, after) {
            events_name_only_what_was_seen(hero, before, after);
        }
    }
}

fn everyone_has_a_clear_cell_of_their_own(dungeon: &Dungeon) {
    for floor in dungeon.floors.values() {
        let heroes = dungeon.heroes.iter().filter(|hero| hero.is_on(floor.depth));
        let monsters = floor.living().map(|(_, monster)| &monster.body);
        let mut cells = BTreeSet::new();
        for body in heroes.map(|hero| &hero.body).chain(monsters) {
            assert!(cells.insert(body.pos) && !floor.tile(body.pos).is_opaque(), "{body:?}");
            assert!(body.is_sound() && body.shield(dungeon.content()) >= 0, "{body:?}");
        }
        for (index, monster) in floor.living() {
            assert_eq!(floor.monster_at(monster.pos()), Some(index));
            assert!(
                dungeon.content().monsters[monster.species].can_enter(floor.tile(monster.pos())),
                "{monster:?}"
            );
        }
    }
}

fn no_way_is_opened_or_cut_off(before: &Dungeon, after: &Dungeon) {
    for (depth, floor) in &after.floors {
        let mut opacity = Opacity::of(&floor.tiles);
        floor
            .clouds
            .iter()
            .map(|(pos, _)| pos)
            .filter(|&it| floor.is_obscured(it))
            .for_each(|it| opacity.set(it, true));
        assert!(floor.opacity == opacity, "sight has missed a change");
        let Some(old) = before.floors.get(depth).filter(|it| it.tiles != floor.tiles) else {
            continue;
        };
        for (pos, &was) in old.tiles.iter() {
            if (was, floor.tiles[pos].is_walkable()) == (Tile::Wall, true) {
                assert!(old.is_diggable(pos) && !after.content().abilities.ids().is_empty());
                continue;
            }
            if was == Tile::Footing && floor.prop_at(pos).is_none() {
                continue;
            }
            let [was, is] = [was, floor.tiles[pos]].map(|it| (it.is_walkable(), it.glyph() == '>'));
            assert_eq!(was, is, "at {pos:?}");
        }
    }
}

fn the_client_has_missed_nothing(client: &Client, dungeon: &Dungeon) {
    let fresh = Client::briefed(dungeon.briefing(client.sheet.id));
    assert_eq!(client.view, fresh.view);
    assert_eq!(client.sheet, fresh.sheet);
    assert_eq!(client.floor, fresh.floor);
    assert!(client.map == fresh.map, "the hero remembers other tiles than it was sent");
    // A companion's health and position may lag.
    let roll = |party: &Party| -> Vec<_> {
        party.heroes.iter().map(|it| (it.id, it.status, it.depth)).collect()
    };
    assert_eq!(roll(&client.party), roll(&fresh.party));
    assert_eq!(client.ended.is_some(), dungeon.is_over());
}

fn the_view_shows_just_what_is_in_sight(hero: &Hero, view: &View, game: &Game) {
    let (mut floor, content) = (game.dungeon.floors[&hero.depth].clone(), game.dungeon.content());
    let sight = game.dungeon.setup.sight;
    floor.lighting = Lighting::of(&floor, content);
    floor.relight(&mut game.dungeon.heroes.clone(), content, sight, true);
    let look = |from| {
        let mut field = Field::default();
        floor.look(&mut field, from, sight);
        field
    };
    let field = if hero.on_map { look(hero.pos()) } else { Field::default() };
    let near =
        floor.living().filter(|(_, it)| hero.on_map && it.pos().steps_to(hero.pos()) <= sight);
    for (_, monster) in near {
        let is_seen = field.contains(monster.pos());
        assert_eq!(is_seen, look(monster.pos()).contains(hero.pos()), "sight is not mutual");
    }
    let is_cloud = |it: &Ground| floor.is_obscured(it.pos());
    assert!(view.grounds.iter().all(|it| field.contains(it.pos()) || is_cloud(it)));
    assert!(view.tiles.cells().eq(field.cells().map(|pos| (pos, floor.tiles[pos].glyph()))));
    let things = view.actors.iter().map(|it| it.pos()).chain(view.finds().map(|it| it.pos()));
    let things = things.chain(view.traps.iter().map(|it| it.pos()));
    assert!(things.chain(view.hazards.iter().map(|it| it.pos())).all(|pos| field.contains(pos)));
    let watchers = floor.living().filter(|(_, monster)| field.contains(monster.pos()));
    assert_eq!(view.enemies().count(), watchers.count());
}

/// Every loss of health is told, and is the work of a monster or of a fire that no ally lit.
fn no_hero_is_hurt_by_another(hero: &Hero, earlier: &Client, game: &Game) {
    let mut makers = hero.body.statuses.iter().filter_map(|status| status.maker);
    assert!(makers.all(|maker| maker == hero.id), "an ally's status has caught");
    let mut health = earlier.view.you.health;
    for event in &game.clients[&hero.id].events {
        match *event {
            Event::Attack(ref attack) if attack.target == hero.id => {
                assert!(attack.attacker.is_none_or(|id| !game.clients.contains_key(&id)));
                health -= attack.damage;
            }
            Event::Burned { actor, damage } | Event::Hurt { actor, damage, .. }
                if actor == hero.id =>
            {
                health -= damage;
            }
            Event::Healed { actor, amount } if actor == hero.id => health += amount,
            // A reviver gives health away, and no event says how much.
            Event::Revived { .. } => return,
            _ => {}
        }
    }
    assert_eq!(hero.body.health.now(), health.max(0));
}

/// Things may come into sight, and allies who are down or away may leave the map.
fn nothing_in_sight_has_moved(earlier: &View, now: &View) {
    assert_eq!(earlier.you, now.you);
    assert_eq!(earlier.round, now.round);
    assert!(earlier.enemies().all(|it| now.actors.contains(it)), "{earlier:?} became {now:?}");
    let fires = |view: &View| -> BTreeSet<_> {
        view.hazards.iter().filter(|it| it.kind == HazardKind::Fire).map(|it| it.pos()).collect()
    };
    assert!(fires(earlier).is_subset(&fires(now)));
}

fn events_name_only_what_was_seen(hero: &Hero, before: &Game, after: &Game) {
    let views = [before, after].map(|game| &game.clients[&hero.id].view);
    let saw = |cell: Pos| views.iter().any(|view| view.tiles.cells().any(|(pos, _)| pos == cell));
    // A monster may have been numbered only now, so its earlier self is found by index.
    let floors = [before, after].map(|game| &game.dungeon.floors[&hero.depth]);
    let saw_actor = |id: ActorId| {
        let index = floors[1].monsters.iter().position(|it| it.id == Some(id));
        let monster = floors.iter().filter_map(|floor| floor.monsters.get(index?));
        let heroes = [before, after].into_iter().flat_map(|game| &game.dungeon.heroes);
        monster.map(Monster::pos).chain(heroes.filter(|it| it.id == id).map(Hero::pos)).any(saw)
    };
    for event in &after.clients[&hero.id].events {
        let seen = match event {
            Event::Attack(attack) => {
                attack.attacker.into_iter().chain([attack.target]).all(saw_actor)
            }
            Event::Missile { from, to, .. } => saw(*from) && saw(*to),
            Event::Landed { cells, .. } => cells.iter().copied().all(saw),
            // A horn is heard.
            Event::Alarm { .. } => true,
            other => {
                let actor = serde_json::to_value(other).unwrap()["actor"].as_u64();
                actor.is_none_or(|id| saw_actor(ActorId(id as u32)))
            }
        };
        assert!(seen, "{} is told {event:?}", hero.name);
    }
}

/// Whether light may have fallen on somebody for only a part of the round.
fn may_flicker(hero: &Hero, before: &Game, after: &Game) -> bool {
    let [was, is] = [before, after].map(|game| &game.dungeon.floors[&hero.depth]);
    let acts_on_others = |it: &Event| {
        matches!(it, Event::Pushed { .. } | Event::Afflicted { .. } | Event::Burned { .. })
    };
    let glows = |floor: &Floor| floor.monsters.iter().any(|it| !it.body.statuses.is_empty());
    is.lighting.is_some()
        && (!was.grounds().eq(is.grounds())
            || glows(was)
            || after.clients[&hero.id].events.iter().any(acts_on_others)
            || after.dungeon.pack().name() == "random")
}
