//! Foretells an action by playing it on a dungeon that holds only what the hero perceives.

use std::collections::BTreeMap;

use deepwarren_protocol::{Action, ActorId, Caught, Ground, Preview, Rect};

use super::Dungeon;
use crate::content::mechanics::Trigger;
use crate::engine::check::Checked;
use crate::engine::rules::DryRun;
use crate::terrain::tile::Tile;
use crate::world::body::{Body, Who};
use crate::world::floor::Floor;
use crate::world::hero::Hero;
use crate::world::members::Members;

impl Dungeon {
    /// What a hero's action would do. None if there is no such hero.
    pub fn preview(&self, hero: ActorId, action: &Action) -> Option<Preview> {
        let (index, rounds) = (self.index_of(hero).ok()?, self.rounds_of(hero)?);
        let mut preview = Preview::new(action.clone(), rounds);
        preview.refusal = self.check(hero, action).err().map(|refusal| refusal.to_string());
        // A card that is turned up cannot be foretold, and the stairs lead to what is not known.
        let is_known = !matches!(action, Action::Draw | Action::Descend);
        if preview.refusal.is_some() || !is_known || !self.heroes[index].on_map {
            return Some(preview);
        }
        let known = self.as_known_to(&self.heroes[index]);
        let Ok(checked) = known.checked(index, action) else { return Some(preview) };
        let [(low, dry_run), (high, _)] = [false, true].map(|it| known.dry_run(index, checked, it));

        let (before, after) = (known.only_floor(), low.only_floor());
        preview.cells = dry_run.cells;
        let is_mapped = |pos| self.heroes[index].memory.tile(pos).is_some();
        let stays_wall = |pos| before.tile(pos) == Tile::Wall && after.tile(pos) == Tile::Wall;
        preview.cells.retain(|&pos| is_mapped(pos) && !stays_wall(pos));
        preview.cells.sort_unstable();
        preview.cells.dedup();
        preview.loudness = dry_run.loudness;
        let is_new =
            |pos, ground| before.grounds().all(|(at, old)| (at, old.ground) != (pos, ground));
        let laid =
            after.grounds().filter(|&(pos, coat)| is_mapped(pos) && is_new(pos, coat.ground));
        preview.grounds =
            laid.map(|(pos, it)| Ground::new(it.ground.name(), pos.x, pos.y)).collect();
        let fates = known.bodies_by_id().zip(low.bodies_by_id()).zip(high.bodies_by_id());
        preview.caught = fates
            .filter_map(|(((id, was), (_, low)), (_, high))| caught(id?, was, low, high))
            .collect();
        preview.caught.sort_by_key(|it| it.id);
        Some(preview)
    }

    fn dry_run(&self, index: usize, action: Checked, rolls_high: bool) -> (Self, DryRun) {
        let mut twin = self.clone();
        let everyone: Members = (0..self.heroes.len()).collect();
        let mut scene = twin.scene(self.heroes[index].depth, everyone);
        scene.heroes[index].arriving = false;
        scene.budget.dry_run = Some(Box::new(DryRun { rolls_high, ..DryRun::default() }));
        scene.perform(index, action);
        // What it has just given a monster, such as flames, works before the hero's next view.
        for (nth, was) in self.only_floor().living() {
            let now = &scene.floor.monsters[nth].body;
            if now.statuses.iter().any(|it| was.body.status(it.status).is_none()) {
                scene.react(Who::Monster(nth), Trigger::Round, now.pos);
            }
        }
        let dry_run = scene.budget.dry_run.take().expect("nothing takes it");
        (twin, *dry_run)
    }

    /// One floor: the tiles that the hero remembers, and all that it sees. The rest is open, since
    /// a wall there could shade a foe that is in plain sight across dark or half-hidden cells.
    fn as_known_to(&self, hero: &Hero) -> Self {
        let (real, content, sees) =
            (&self.floors[&hero.depth], self.content(), |pos| hero.field.contains(pos));
        let mut tiles = real.tiles.clone();
        tiles
            .bounds()
            .cells()
            .for_each(|pos| tiles[pos] = hero.memory.tile(pos).unwrap_or(Tile::Stone));
        let mut floor =
            Floor::new(real.depth, real.level, tiles, vec![hero.pos()], Vec::new(), content);
        floor.custom = true;
        let seen = real.living().map(|(_, it)| it).filter(|it| sees(it.pos()));
        floor.monsters.extend(seen.map(|it| it.as_seen_by(hero, content).into_owned()));
        floor.traps.extend(real.traps.iter().filter(|&(&pos, laid)| laid.found && sees(pos)));
        floor.monsters.sort_by_key(|monster| monster.id);
        for monster in &mut floor.monsters {
            monster.heard = 0;
            monster.windup.iter_mut().for_each(|windup| windup.cells.retain(|&pos| sees(pos)));
        }
        for (pos, &coat) in real.grounds().filter(|&(pos, _)| sees(pos)) {
            floor.lay(pos, coat, content);
        }
        let lit = hero.field.cells().filter(|&pos| real.is_lit(pos) && !real.tile(pos).is_opaque());
        floor.ambient = lit.map(|pos| (Rect::around(pos, 0), true)).collect();
        floor.index(content).expect("these monsters were in their places");
        let mut heroes = self.heroes.clone();
        heroes
            .iter_mut()
            .filter(|it| it.depth != hero.depth || !sees(it.pos()))
            .for_each(Hero::leave_map);
        floor.relight(&mut heroes, content, self.setup.sight, true);
        let floors = BTreeMap::from([(floor.depth, Box::new(floor))]);
        let (setup, ledger) = (self.setup.clone(), self.ledger.clone());
        let (spares, visits, party_news) = Default::default();
        Self {
            setup,
            floors,
            heroes,
            spares,
            visits,
            ledger,
            joined: self.joined,
            party_news,
            outcome: None,
        }
    }

    fn only_floor(&self) -> &Floor {
        self.floors.values().next().expect("a dungeon has a floor")
    }

    fn bodies_by_id(&self) -> impl Iterator<Item = (Option<ActorId>, &Body)> {
        let heroes = self.heroes.iter().map(|it| (Some(it.id), &it.body));
        heroes.chain(self.only_floor().monsters.iter().map(|it| (it.id, &it.body)))
    }
}

/// None if nothing happens to it.
fn caught(id: ActorId, was: &Body, low: &Body, high: &Body) -> Option<Caught> {
    let mut caught = Caught::default();
    [caught.least, caught.most] = [low, high].map(|it| was.health.now() - it.health.now());
    caught.to = Some(low.pos).filter(|&pos| pos != was.pos);
    let gained = low.statuses.iter().filter(|it| was.status(it.status).is_none());
    caught.statuses = gained.map(|it| it.status.name().into()).collect();
    let is_touched = caught != Caught::default();
    caught.id = id;
    is_touched.then_some(caught)
}
