//! Whether a rule's conditions hold.

use deepwarren_protocol::{Pos, flight};

use super::Cast;
use crate::content::mechanics::Conditions;
use crate::engine::scene::Scene;
use crate::world::body::Who;
use crate::world::monster::Monster;

impl Scene<'_> {
    pub(super) fn holds(&self, needs: &Conditions, Cast { bearer, at, .. }: Cast) -> bool {
        #[rustfmt::skip]
        let Conditions {
            within, beyond, exposed, clear, covered, wet, unaware, fellows, health, has, lacks,
            target_has, dark, lit, danger, crowd, marked, near, company, monster, helped, weighed,
        } = *needs;
        let (body, tile) = (self.body(bearer), |pos| self.floor.tile(pos));
        let (steps, way) = (body.pos.steps_to(at), || flight(body.pos, at));
        let is =
            |wanted: Option<bool>, test: &dyn Fn() -> bool| wanted.is_none_or(|it| it == test());
        let is_unaware = |index: usize| self.floor.monsters[index].is_unaware();
        let [now, max] = [body.health.now(), body.health.max()].map(i64::from);
        within.is_none_or(|most| steps <= most.0)
            && beyond.is_none_or(|least| steps > least.0)
            && health.is_none_or(|percent| now * 100 <= max * i64::from(percent.0))
            && has.is_none_or(|status| body.status(status).is_some())
            && lacks.is_none_or(|status| body.status(status).is_none())
            && is(covered, &|| tile(at).is_cover())
            && is(wet, &|| tile(at).is_wet())
            && is(unaware, &|| self.floor.monster_at(at).is_some_and(is_unaware))
            && is(exposed, &|| !way().any(|pos| tile(pos).is_cover()))
            && is(clear, &|| way().all(|pos| pos == at || self.occupant(pos).is_none()))
            && is(fellows, &|| self.fellows(bearer).next().is_some())
            && target_has.is_none_or(|status| {
                self.occupant(at).is_some_and(|it| self.body(it).status(status).is_some())
            })
            && is(dark, &|| !self.floor.is_lit(body.pos))
            && is(lit, &|| self.floor.is_lit(at))
            && is(
                danger,
                &|| matches!(bearer, Who::Hero(it) if self.floor.shows_danger(&self.heroes[it].field)),
            )
            && is(marked, &|| self.floor.is_marked(at))
            && near
                .is_none_or(|it| body.pos.neighbours().iter().any(|&pos| self.floor.has(pos, it)))
            && is(company, &|| matches!(bearer, Who::Hero(_)) && self.group.len() > 1)
            && is(monster, &|| self.floor.monster_at(at).is_some())
            && is(helped, &|| {
                self.heroes_here().any(|(index, it)| {
                    Who::Hero(index) != bearer && it.stands() && it.pos().steps_to(at) <= 1
                })
            })
            && weighed.is_none_or(|ground| {
                let field = self.field_from(body.pos);
                field.cells().any(|pos| {
                    self.floor.has(pos, ground) && self.occupant(pos).is_some_and(|it| it != bearer)
                })
            })
            && crowd.is_none_or(|least| {
                let beside =
                    body.pos.neighbours().into_iter().filter_map(|it| self.floor.monster_at(it));
                beside.count() as i32 >= least.0
            })
    }

    /// The alert monsters of the tribe that a monster sees, bar those of its own kind.
    pub(super) fn fellows(&self, of: Who) -> impl Iterator<Item = &Monster> {
        let kind = match of {
            Who::Monster(index) => Some(self.floor.monsters[index].species),
            Who::Hero(_) => None,
        };
        let field = self.field_from(self.pos(of));
        self.floor.living().map(|(_, monster)| monster).filter(move |it| {
            kind.is_some_and(|kind| kind != it.species)
                && field.contains(it.pos())
                && self.is_alert_tribe(it)
                && !self.is_watched_by_others(it.pos())
        })
    }

    /// How many of the tribe, bar `striker`, are alert and beside a cell.
    pub(super) fn mob_around(&self, pos: Pos, striker: Who) -> i32 {
        let around = pos.neighbours().into_iter().filter_map(|pos| self.floor.monster_at(pos));
        let helps = |&other: &usize| {
            Who::Monster(other) != striker && self.is_alert_tribe(&self.floor.monsters[other])
        };
        around.filter(helps).count() as i32
    }

    fn is_alert_tribe(&self, monster: &Monster) -> bool {
        !self.content.monsters[monster.species].loner && !monster.is_unaware()
    }
}
