//! What the heroes of a waiting group are shown of each other.

use deepwarren_protocol::{Action, ActorId, Choice, Choices, Member, Pos, Rect};

use super::Dungeon;
use crate::content::items::Item;
use crate::engine::check::Checked;
use crate::world::hero::Hero;

/// All that one pending action comes to, before anyone's sight is applied.
#[derive(Default)]
struct Outline {
    kind: &'static str,
    item: Option<Item>,
    ability: Option<&'static str>,
    path: Vec<Pos>,
    target: Option<(ActorId, Pos)>,
    area: Vec<Pos>,
}

impl Dungeon {
    /// Where a hero is, and whether it sees danger.
    pub fn member(&self, hero: ActorId) -> Option<Member> {
        let hero = self.hero(hero)?;
        let sees_danger = self.floors[&hero.depth].shows_danger(&hero.field);
        Some(Member::new(hero.id, hero.pos().x, hero.pos().y, sees_danger))
    }

    /// For each of a group's `members`, the part that it can see of what the others have chosen.
    pub fn choices(&self, members: &[ActorId], chosen: &[(ActorId, &Action)]) -> Vec<Choices> {
        let outlines = chosen.iter().filter_map(|&(id, action)| {
            let index = self.index_of(id).ok()?;
            Some((&self.heroes[index], self.outline(index, action)))
        });
        let outlines: Vec<_> = outlines.collect();
        let shown_to = |viewer: &Hero| {
            let others = outlines.iter().filter(|(hero, _)| hero.id != viewer.id);
            Choices::new(others.map(|(hero, outline)| outline.as_seen(hero, viewer)).collect())
        };
        members.iter().map(|&id| self.hero(id).map(shown_to).unwrap_or_default()).collect()
    }

    fn outline(&self, index: usize, action: &Action) -> Outline {
        let (hero, items) = (&self.heroes[index], &self.content().items);
        let (floor, plain) =
            (&self.floors[&hero.depth], |kind| Outline { kind, ..Outline::default() });
        let with = |kind, item| Outline { item: Some(item), ..plain(kind) };
        let ally = |index: usize| Some((self.heroes[index].id, self.heroes[index].pos()));
        let foe = |at| floor.monster_at(at).and_then(|it| Some((floor.monsters[it].id?, at)));
        let burst = |item: Item, at| {
            let cells = Rect::around(at, items[item].burst()).cells();
            cells.filter(|&pos| hero.field.contains(pos) && floor.tile(pos).is_walkable()).collect()
        };
        match (self.checked(index, action).unwrap_or(Checked::Wait), action) {
            (Checked::Step { .. }, Action::Hurry { steps }) => {
                let path = steps.iter().scan(hero.pos(), |pos, &dir| {
                    *pos = pos.step(dir);
                    Some(*pos)
                });
                Outline { path: path.collect(), ..plain("hurry") }
            }
            (Checked::Step { to }, _) => Outline { path: vec![to], ..plain("move") },
            (Checked::Swap { ally: it, to }, _) => {
                Outline { path: vec![to], target: ally(it), ..plain("move") }
            }
            (Checked::Revive { ally: it }, _) => Outline { target: ally(it), ..plain("move") },
            (Checked::Strike { monster }, _) => {
                Outline { target: foe(floor.monsters[monster].pos()), ..plain("attack") }
            }
            (Checked::Close { door }, _) => Outline { area: vec![door], ..plain("close") },
            (Checked::Handle { .. }, _) => {
                let area = self.preview(hero.id, action).map(|it| it.cells).unwrap_or_default();
                Outline { area, ..plain("move") }
            }
            (Checked::Use { item, at, .. }, _) if items[item].leaps() => {
                Outline { path: vec![at], ..with("use", item) }
            }
            (Checked::Use { item, at, .. }, _) => {
                Outline { area: burst(item, at), ..with("use", item) }
            }
            (Checked::Throw { item, at, .. }, _) => {
                let mut path = floor.flight(hero.pos(), &hero.field, at);
                let end = path[path.len() - 1];
                path.remove(0);
                Outline { path, target: foe(end), area: burst(item, end), ..with("throw", item) }
            }
            (Checked::Give { item, ally: it }, _) => {
                Outline { target: ally(it), ..with("give", item) }
            }
            (Checked::Drop(item), _) => with("drop", item),
            (Checked::Equip(item), _) => with("equip", item),
            (Checked::Descend, _) => plain("descend"),
            (Checked::PickUp, _) => plain("pick_up"),
            (Checked::Ability { ability, at }, _) => {
                let area = self.preview(hero.id, action).map(|it| it.cells).unwrap_or_default();
                Outline { ability: Some(ability.name()), target: foe(at), area, ..plain("ability") }
            }
            _ => plain("wait"),
        }
    }
}

impl Outline {
    fn as_seen(&self, chooser: &Hero, viewer: &Hero) -> Choice {
        let sees = |pos: Pos| viewer.depth == chooser.depth && viewer.field.contains(pos);
        let seen = |cells: &[Pos]| cells.iter().copied().filter(|&pos| sees(pos)).collect();
        let mut choice = Choice::default();
        (choice.id, choice.path, choice.area) = (chooser.id, seen(&self.path), seen(&self.area));
        choice.target = self.target.filter(|&(_, pos)| sees(pos)).map(|(id, _)| id);
        if sees(chooser.pos()) {
            choice.ability = self.ability.map(Into::into);
            (choice.kind, choice.item) =
                (Some(self.kind.into()), self.item.map(|it| it.name().into()));
        }
        choice
    }
}
