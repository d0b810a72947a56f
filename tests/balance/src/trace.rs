//! What a tuner reads: one batch in detail, or one game round by round.

use std::io::Write;

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, ActorId};

use crate::batch::Batch;
use crate::game::Team;

pub fn list(entries: impl IntoIterator<Item = String>) -> String {
    entries.into_iter().collect::<Vec<_>>().join(", ")
}

pub fn first_few(ranked: &[(String, f64)], few: usize) -> String {
    list(ranked.iter().take(few).map(|(name, share)| format!("{name} {share:.0} %")))
}

pub fn describe(batch: &Batch, teams: &[Team]) {
    let (fighting, mixed) = batch.fighting();
    let by_class = teams
        .iter()
        .map(|it| format!("{} {:.0}", it.classes[0], batch.of_class(&it.classes[0]).won()));
    println!("Won         {:.1} % ± {:.1} ({})", batch.won(), batch.margin(), list(by_class));
    println!(
        "Rounds      {} to win; {fighting:.0} % with an enemy in sight, {mixed:.0} % of those mixed",
        batch.median_rounds_won().unwrap_or(0)
    );
    println!("Died, %     {}", list(batch.death_rates().iter().map(|it| format!("{it:.0}"))));
    println!(
        "Health lost {}",
        list(batch.toll().iter().map(|(lost, rounds)| format!("{lost:.0} in {rounds:.0}")))
    );
    println!("Causes      {}", first_few(&batch.causes(), 7));
    let deaths = batch
        .0
        .iter()
        .filter_map(|it| Some(format!("{} {}", it.ended.seed.as_ref()?, it.ended.cause.as_ref()?)));
    println!("For example {}", list(deaths.take(12)));
    println!("Gear        {}", first_few(&batch.gear(), 3));
    println!("Truncated   {}", batch.truncated().join(" "));
}

pub fn print(game: &Game, chosen: &[(ActorId, Action)]) {
    let (Some(floor), Some(view)) = (game.floor(), game.view()) else { return };
    let you = &view.you;
    let others = view.actors.iter().map(|it| {
        let state = it.state.map(|state| format!("{state:?}")).unwrap_or_default();
        format!("{} {:+},{:+} {} {state}", it.kind, it.x - you.x, it.y - you.y, it.health)
    });
    let (lamp, chosen) = (
        if you.hooded { " hooded" } else { "" },
        list(chosen.iter().map(|it| format!("{:?}", it.1))),
    );
    // A reader such as `head` may have gone.
    _ = writeln!(
        std::io::stdout(),
        "{}:{} at {},{} health {}{lamp} {:?} [{}] {chosen}",
        floor.depth,
        view.round,
        you.x,
        you.y,
        you.health,
        you.statuses,
        list(others)
    );
}
