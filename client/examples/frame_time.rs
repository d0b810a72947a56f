//! Times whole frames of a busy floor at 1080p, with the palette off and with 16 colours, turn about.

use std::time::Duration;

use deepwarren::Harness;
use deepwarren_art::Palette;
use serde_json::json;

const WARM_UP: usize = 10;
const FRAMES: usize = 300;

fn main() -> anyhow::Result<()> {
    let mut harness = Harness::open([1920, 1080])?;
    let practice = json!({"seed": "1", "level": "overworld", "sight": 24});
    harness.practise(serde_json::from_value(practice)?, 0)?;
    let colours = (0..16).map(|n| [n * 17, n % 4 * 85, n / 4 * 85]).collect();
    let palettes = [None, Palette::new("sixteen", colours)];
    let mut times: [Vec<Duration>; 2] = Default::default();
    for frame in 0..WARM_UP + FRAMES {
        // Each goes first as often as the other.
        for which in [frame % 2, 1 - frame % 2] {
            let time = harness.time_frame(palettes[which].as_ref())?;
            times[which].extend((frame >= WARM_UP).then_some(time));
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    for (name, index) in [("fastest", 0), ("first quartile", FRAMES / 4), ("median", FRAMES / 2)] {
        let [off, on] = times.each_ref().map(|times| times[index].as_secs_f64() * 1e3);
        println!(
            "{name:>14}: off {off:.2} ms, 16 colours {on:.2} ms, {:+.1} %",
            100.0 * (on / off - 1.0)
        );
    }
    Ok(())
}
