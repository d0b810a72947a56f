//! The frames of the README's moving picture: bots play the first big fight of a real floor.

use std::time::{Duration, Instant};

use anyhow::Result;
use deepwarren_bot::{Bot, Strategy};
use serde_json::json;

use super::{Gallery, sees};

const SIZE: [u32; 2] = [1280, 720];
const FRAME: Duration = Duration::from_millis(80);
const FRAMES_A_ROUND: u32 = 8;
const ROUNDS: u32 = 12;

pub fn shoot(gallery: &mut Gallery) -> Result<()> {
    let practice = json!({"pack": "warren", "class": "wizard", "seed": "1", "dungeon": "friday",
        "depth": 2, "experience": 150, "items": ["oil_flask"]});
    gallery.practise(practice, 2)?;
    gallery.harness.autoplay(sees(|view| view.enemies().count() >= 4))?;
    gallery.harness.hide_tips();
    let mut bot = Bot::new(Strategy::Tactician);
    for round in 0..ROUNDS {
        let began = Instant::now();
        for nth in 0..FRAMES_A_ROUND {
            let file = gallery.folder.join(format!("film-{round:02}{nth}.png"));
            gallery.harness.frame(SIZE, began + FRAME * nth)?.save(file)?;
        }
        // The game's own clock must not be behind the film's.
        std::thread::sleep((FRAME * FRAMES_A_ROUND).saturating_sub(began.elapsed()));
        let last = gallery.harness.round();
        gallery.harness.play(|game| bot.choose(game), sees(|view| view.round > last))?;
    }
    Ok(())
}
