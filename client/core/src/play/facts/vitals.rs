//! How near to death a hero is.

use deepwarren_sdk::protocol::Actor;

/// Of full health, the part at which the screen and the heartbeat start to say so.
const FAILING: f32 = 0.3;

pub fn is_failing(hero: &Actor) -> bool {
    distress(hero).is_some()
}

/// From 0, as health starts to fail, towards 1. None above that, and once the hero is down.
pub fn distress(hero: &Actor) -> Option<f32> {
    let left = hero.health as f32 / hero.max_health.max(1) as f32;
    (hero.health > 0 && left <= FAILING).then(|| 1.0 - left / FAILING)
}
