//! The players of one dungeon: they join, start again and leave together.

use std::collections::VecDeque;
use std::future::pending;
use std::time::Duration;

use deepwarren_sdk::protocol::{ClientMessage, Join, Practice};
use futures_util::StreamExt;
use futures_util::future::try_join_all;
use futures_util::stream::FuturesUnordered;
use tokio::time::{Instant, sleep, sleep_until};

use super::Load;
use super::player::{Absentee, Player};
use super::schedule::Schedule;

/// The pause after a failure, before new players try.
const BACK_OFF: Duration = Duration::from_secs(1);
/// How many of its dungeons a party leaves unfinished, before it goes back to give up the oldest.
const DESERTED_DUNGEONS: usize = 4;

pub struct Party<'a> {
    load: &'a Load,
    /// The number of its first player.
    first: u32,
    /// They outlast the players, so that a newcomer's wait to get in shows in the latency.
    schedules: Vec<Schedule>,
    players: Vec<Player<'a>>,
    absentees: VecDeque<Absentee>,
    has_joined: bool,
}

impl<'a> Party<'a> {
    pub fn new(load: &'a Load, first: u32) -> Self {
        let options = &load.options;
        let schedules = (first..first + options.party)
            .map(|nth| Schedule::new(load.epoch, options.period(), nth, options.players))
            .collect();
        let (players, absentees) = (Vec::new(), VecDeque::new());
        Self { load, first, schedules, players, absentees, has_joined: false }
    }

    /// Plays until the load stops. It fails only if it cannot join in the first place.
    pub async fn run(mut self) -> anyhow::Result<()> {
        let (load, options) = (self.load, &self.load.options);
        let delay = options.ramp.unwrap_or_default() * self.first / options.players;
        load.unless_stopped(sleep_until(load.epoch + delay)).await;
        while !load.is_stopped() {
            let visited = self.visit().await;
            if visited.is_err() && !self.has_joined {
                // The first failure is the one to tell.
                let _ = self.leave().await;
                return visited;
            }
            self.absentees.extend(self.players.drain(..).filter_map(Player::vanish));
            if let Err(error) = visited {
                load.tally().error(&error);
                load.unless_stopped(sleep(BACK_OFF)).await;
            }
            self.recall_absentees(DESERTED_DUNGEONS * options.party as usize).await;
        }
        self.schedules.iter_mut().for_each(|schedule| load.tally().settle(schedule));
        self.recall_absentees(0).await;
        Ok(())
    }

    /// New players play one run after another, until their stay or the load is over.
    async fn visit(&mut self) -> anyhow::Result<()> {
        let (load, options) = (self.load, &self.load.options);
        let turn = load.joining.acquire().await?;
        if load.is_stopped() {
            return Ok(());
        }
        for nth in self.first..self.first + options.party {
            self.players.push(Player::connect(load, nth, None).await?);
        }
        self.enter().await?;
        drop(turn);
        if !std::mem::replace(&mut self.has_joined, true) {
            self.schedules.iter_mut().for_each(|schedule| schedule.skip_to(Instant::now()));
            load.joined.add_permits(options.party as usize);
        }
        let stay = options.stay.map(|stay| stay.mul_f64(rand::random_range(0.5..1.5)));
        let until = stay.map(|stay| Instant::now() + stay);
        while self.play(until).await? {
            self.abandon().await?;
            self.enter().await?;
        }
        load.tally().count(Instant::now(), |it| it.departures += u64::from(options.party));
        let vanishes = !load.is_stopped() && rand::random();
        if vanishes { Ok(()) } else { self.leave().await }
    }

    async fn enter(&mut self) -> anyhow::Result<()> {
        let options = &self.load.options;
        let mut join = Join::default();
        join.pack.clone_from(&options.pack);
        let mut entry = ClientMessage::Join(join);
        if options.practice {
            let mut practice = Practice::default();
            practice.pack.clone_from(&options.pack);
            practice.dungeon =
                (options.party > 1).then(|| format!("load-{:016x}", rand::random::<u64>()));
            entry = ClientMessage::Practice(practice);
        }
        let (founder, others) = self.players.split_first_mut().expect("a party has a player");
        let join = ClientMessage::Join(Join::new(Some(founder.enter(&entry).await?)));
        try_join_all(others.iter_mut().map(|player| player.enter(&join))).await?;
        self.load.tally().count(Instant::now(), |it| it.games += 1);
        Ok(())
    }

    /// Returns whether there is time for another run. One hero's end ends it for all, or the load
    /// would dwindle with the party.
    async fn play(&mut self, until: Option<Instant>) -> anyhow::Result<bool> {
        let players = self.players.iter_mut().zip(&mut self.schedules);
        let mut plays: Vec<_> = players.map(|(player, schedule)| player.play(schedule)).collect();
        let playing = async {
            // The set's own queue and wakers would add 6 % to the cost of a lone player.
            if plays.len() == 1 {
                return Some(plays.pop()?.await);
            }
            FuturesUnordered::from_iter(plays).next().await
        };
        let stay = async {
            match until {
                Some(until) => sleep_until(until).await,
                None => pending().await,
            }
        };
        tokio::select! {
            biased;
            Some(played) = playing => played.map(|()| !self.load.is_stopped()),
            () = self.load.unless_stopped(stay) => Ok(false),
        }
    }

    async fn abandon(&mut self) -> anyhow::Result<()> {
        try_join_all(self.players.iter_mut().map(Player::abandon)).await.map(drop)
    }

    async fn leave(&mut self) -> anyhow::Result<()> {
        self.abandon().await?;
        for player in self.players.drain(..) {
            player.say_goodbye().await;
        }
        Ok(())
    }

    async fn recall_absentees(&mut self, kept: usize) {
        while self.absentees.len() > kept
            && let Some(absentee) = self.absentees.pop_front()
        {
            let _turn = self.load.joining.acquire().await;
            if let Err(error) = absentee.abandon(self.load).await {
                self.load.tally().error(&error);
            }
        }
    }
}
