//! A dungeon in this process, played as a server plays a practice in lockstep.

use std::sync::Arc;

use anyhow::Context;
use deepwarren_agent::{Hero, Play};
use deepwarren_sdk::protocol::{Action, ActorId, Practice};
use deepwarren_sim::{Dungeon, Input, Pack, Refusal};

#[derive(Clone)]
pub struct Local {
    dungeon: Dungeon,
    /// In the order of the agents.
    ids: Vec<ActorId>,
}

impl Local {
    /// The heroes join one by one, and are told what a server would tell them.
    pub fn open(
        pack: &Arc<Pack>,
        request: &Practice,
        classes: Vec<String>,
        heroes: &mut [Hero],
    ) -> anyhow::Result<Self> {
        let seed = request.seed.as_deref().unwrap_or_default();
        let dungeon = Dungeon::with_pack("practice", seed, Arc::clone(pack), request)?;
        let mut local = Self { dungeon, ids: Vec::new() };
        for (nth, class) in classes.into_iter().enumerate() {
            let name = format!("hero_{nth}");
            local.apply(Input::JoinAs(name.clone(), class), heroes)?;
            let id = local.dungeon.hero_named(&name).context("it has just joined")?;
            local.dungeon.briefing(id).into_iter().for_each(|it| heroes[nth].learn(it));
            local.ids.push(id);
        }
        Ok(local)
    }

    pub fn refusal(&self, hero: usize, action: &Action) -> Option<Refusal> {
        self.dungeon.check(self.ids[hero], action).err()
    }

    pub fn fingerprint(&self) -> u64 {
        self.dungeon.fingerprint()
    }

    pub fn redraw(&mut self, seed: &str) {
        self.dungeon = self.dungeon.redrawn(seed);
    }

    /// If any hero's action is free, those happen and no round passes. Otherwise each standing hero
    /// has a round, and waits if it has no action or that is refused.
    pub fn play(&mut self, plays: &mut [Option<Play>], heroes: &mut [Hero]) {
        let mut has_acted_freely = false;
        for (nth, play) in plays.iter_mut().enumerate() {
            if let Some(play) = play.take_if(|it| it.action.is_free()) {
                has_acted_freely |= self.act_freely(nth, play, heroes);
            }
        }
        if has_acted_freely {
            return;
        }
        let mut chosen = Vec::with_capacity(plays.len());
        for (nth, play) in plays.iter_mut().enumerate() {
            if !heroes[nth].stands() {
                continue;
            }
            let mut action = play.take().map_or(Action::Wait, |it| it.action);
            if self.refusal(nth, &action).is_some() {
                heroes[nth].was_refused();
                action = Action::Wait;
            }
            chosen.push((self.ids[nth], action));
        }
        // A round can regroup everyone, so the groups are found again after each.
        while let Some(round) = self.next_round(&mut chosen) {
            // It is refused only once an earlier group's round has ended the run.
            self.apply(Input::Round(round), heroes).ok();
        }
    }

    fn act_freely(&mut self, nth: usize, play: Play, heroes: &mut [Hero]) -> bool {
        for action in play.actions() {
            if self.apply(Input::Free(self.ids[nth], action.clone()), heroes).is_err() {
                heroes[nth].was_refused();
                return false;
            }
            heroes[nth].did(&action);
        }
        true
    }

    fn next_round(&self, chosen: &mut Vec<(ActorId, Action)>) -> Option<Vec<(ActorId, Action)>> {
        if chosen.len() <= 1 {
            return Some(std::mem::take(chosen)).filter(|it| !it.is_empty());
        }
        self.dungeon.groups().into_iter().find_map(|group| {
            let round: Vec<_> = chosen.extract_if(.., |it| group.members.contains(&it.0)).collect();
            (!round.is_empty()).then_some(round)
        })
    }

    fn apply(&mut self, input: Input, heroes: &mut [Hero]) -> Result<(), Refusal> {
        for delivery in self.dungeon.apply(input)? {
            if let Some(nth) = self.ids.iter().position(|&id| id == delivery.to) {
                heroes[nth].learn(delivery.message);
            }
        }
        Ok(())
    }
}
