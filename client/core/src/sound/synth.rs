//! Makes samples from a sound's layers.

use std::f32::consts::{PI, TAU};

use deepwarren_sdk::protocol::{SoundLayer, Wave};

/// The samples in a second of a clip.
pub const SAMPLE_RATE: u32 = 24_000;
const RATE: f32 = SAMPLE_RATE as f32;
/// A clip that would be louder is turned down to this.
const PEAK: f32 = 0.9;
/// Pitch, filter and volume are worked out once for so many samples.
const BLOCK: usize = 24;
/// What gets through a door.
const MUFFLED_HZ: f32 = 450.0;
/// Filters ring without end near half the rate.
const HIGHEST_HZ: f32 = 0.45 * RATE;

/// How a sound's layers are made into a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    pub repeats: bool,
    pub is_muffled: bool,
}

/// A layer that is beyond the protocol's limits is left out. A clip that repeats is as long as its
/// longest layer: shorter ones repeat within it, and what rings on past its end is heard at its start.
pub fn render(layers: &[SoundLayer], form: Form) -> Vec<f32> {
    let scored: Vec<_> = layers.iter().filter_map(|it| Some((it, it.score().ok()?))).collect();
    let span = |layer: &SoundLayer, beats: usize| match form.repeats {
        true if !layer.notes.trim().is_empty() => samples(layer.beat) * beats,
        _ => samples(layer.delay + layer.ms) + samples(layer.beat) * (beats - 1),
    };
    let length = scored.iter().map(|(layer, score)| span(layer, score.len())).max().unwrap_or(1);
    let (mut clip, mut dice) = (vec![0.0; length], 0x9e37_79b9);
    for (layer, score) in &scored {
        let mut bar = vec![0.0; if form.repeats { span(layer, score.len()) } else { length }];
        for (beat, semitones) in
            score.iter().enumerate().filter_map(|(beat, it)| Some((beat, (*it)?)))
        {
            let start = samples(layer.delay) + beat * samples(layer.beat);
            let mut at = start % bar.len();
            for sample in note(layer, semitones, &mut dice) {
                bar[at] += sample;
                at = if at + 1 == bar.len() { 0 } else { at + 1 };
            }
        }
        clip.iter_mut().zip(bar.iter().cycle()).for_each(|(sum, sample)| *sum += sample);
    }
    if form.is_muffled {
        let mut door = Filter::default();
        door.tune(MUFFLED_HZ, 0.7);
        clip.iter_mut().for_each(|sample| *sample = door.pass(*sample).low);
    }
    let peak = clip.iter().fold(PEAK, |peak, sample| peak.max(sample.abs()));
    clip.iter_mut().for_each(|sample| *sample *= PEAK / peak);
    clip
}

fn samples(ms: i32) -> usize {
    ms.clamp(0, 2 * SoundLayer::LONGEST) as usize * SAMPLE_RATE as usize / 1000
}

fn note(layer: &SoundLayer, semitones: i8, dice: &mut u32) -> Vec<f32> {
    let length = samples(layer.ms);
    let start = layer.hz as f32 * (f32::from(semitones) / 12.0).exp2();
    let glide = if layer.to == 0 { 1.0 } else { layer.to as f32 / layer.hz as f32 };
    let narrow = layer.narrow.max(1) as f32;
    let (mut out, mut filter, mut phase, mut level) =
        (Vec::with_capacity(length), Filter::default(), 0.0, 0.0);
    while out.len() < length {
        let count = BLOCK.min(length - out.len());
        let (seconds, progress) =
            [RATE, length as f32].map(|whole| (out.len() + count) as f32 / whole).into();
        let waver =
            |[hz, percent]: [i32; 2]| (TAU * hz as f32 * seconds).sin() * percent as f32 / 100.0;
        let hz =
            (start * glide.powf(progress) * (1.0 + waver(layer.wobble))).clamp(10.0, HIGHEST_HZ);
        let flutter = 1.0 + (waver(layer.flutter) - layer.flutter[1] as f32 / 100.0) / 2.0;
        let mut target = envelope(layer, progress) * flutter * layer.volume as f32 / 100.0;
        if layer.wave == Wave::Noise {
            filter.tune(hz, narrow);
            // So that a narrow or a low band is as loud as a wide one.
            target *= (0.2 * RATE * narrow / hz).sqrt();
        } else if layer.ring > 0 {
            filter.tune(layer.ring as f32, narrow);
        }
        let (step, slope) = (hz / RATE, (target - level) / count as f32);
        for _ in 0..count {
            phase += step;
            phase -= f32::from(phase >= 1.0);
            level += slope;
            let sample = match layer.wave {
                Wave::Noise => filter.pass(noise(dice)).band,
                wave if layer.ring > 0 => {
                    let plain = tone(wave, phase, step);
                    0.25 * plain + 1.5 * filter.pass(plain).band
                }
                wave => tone(wave, phase, step),
            };
            out.push(sample * level);
        }
    }
    out
}

fn envelope(layer: &SoundLayer, progress: f32) -> f32 {
    let attack = layer.attack as f32 / layer.ms as f32;
    let fades_from = (layer.hold as f32 / 100.0).max(attack).min(0.99);
    let fade = ((1.0 - progress) / (1.0 - fades_from)).clamp(0.0, 1.0);
    // A note that is held fades evenly, so that two of them cross without a dip. A blow dies away.
    let fade = if layer.hold > 0 { fade } else { fade * fade };
    if progress < attack { progress / attack } else { fade }
}

/// The jumps of a saw and a square are rounded over one sample, or they would fold back as whistles.
fn tone(wave: Wave, phase: f32, step: f32) -> f32 {
    let saw = |phase: f32| {
        let rounding = match phase {
            _ if phase < step => (1.0 - phase / step).powi(2),
            _ if phase > 1.0 - step => -(1.0 - (1.0 - phase) / step).powi(2),
            _ => 0.0,
        };
        2.0 * phase - 1.0 + rounding
    };
    match wave {
        Wave::Saw => saw(phase),
        Wave::Square => saw(phase) - saw((phase + 0.5).fract()),
        Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
        _ => (TAU * phase).sin(),
    }
}

/// Xorshift, so that a sound is the same every time.
fn noise(dice: &mut u32) -> f32 {
    *dice ^= *dice << 13;
    *dice ^= *dice >> 17;
    *dice ^= *dice << 5;
    *dice as i32 as f32 / i32::MAX as f32
}

/// A state-variable filter with trapezoidal integrators, which stays stable while it is retuned.
#[derive(Default)]
struct Filter {
    gain: f32,
    damping: f32,
    state: [f32; 2],
}

struct Passed {
    low: f32,
    band: f32,
}

impl Filter {
    fn tune(&mut self, hz: f32, narrow: f32) {
        (self.gain, self.damping) = ((PI * hz.min(HIGHEST_HZ) / RATE).tan(), 1.0 / narrow);
    }

    fn pass(&mut self, sample: f32) -> Passed {
        let Self { gain, damping, state: [first, second] } = *self;
        let band = (first + gain * (sample - second)) / (1.0 + gain * (gain + damping));
        let low = second + gain * band;
        self.state = [2.0 * band - first, 2.0 * low - second];
        Passed { low, band: band * damping }
    }
}
