//! Adds the sounds that are playing into left and right.

use deepwarren_core::{Clip, SAMPLE_RATE, Sound};

/// One more cuts short the oldest that is no bed.
const VOICES: usize = 32;
/// The seconds over which a bed covers two thirds of the way to a new volume.
const FADE: f32 = 0.25;
const INAUDIBLE: f32 = 1e-4;
/// No sample reaches this, however many sounds meet.
const CEILING: f32 = 0.95;

struct Voice {
    clip: Clip,
    sound: Sound,
    /// As they are now, on their way to the sound's.
    gains: [f32; 2],
    /// In samples of the clip. It is negative during the delay.
    at: f64,
    /// A bed that has been ended, and is fading.
    is_leaving: bool,
}

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    has_sounded: bool,
}

impl Mixer {
    pub fn start(&mut self, sound: Sound) {
        let is_its_bed =
            |it: &&mut Voice| sound.bed.is_some() && it.sound.bed == sound.bed && !it.is_leaving;
        if let Some(playing) = self.voices.iter_mut().find(is_its_bed) {
            if sound.clip == playing.sound.clip {
                return playing.sound = sound;
            }
            playing.is_leaving = true;
        }
        let Some(clip) = sound.clip.clone() else { return };
        if self.voices.len() == VOICES {
            let oldest = self.voices.iter().position(|it| it.sound.bed.is_none() || it.is_leaving);
            self.voices.remove(oldest.unwrap_or_default());
        }
        let gains = if sound.bed.is_some() { [0.0; 2] } else { sound.gains };
        let at = -f64::from(sound.delay * sound.speed) * f64::from(SAMPLE_RATE);
        self.voices.push(Voice { clip, sound, gains, at, is_leaving: false });
    }

    pub fn is_silent(&self) -> bool {
        self.voices.iter().all(|it| it.is_leaving)
    }

    /// Whether an output has been given any sound since the last call.
    pub fn take_has_sounded(&mut self) -> bool {
        std::mem::take(&mut self.has_sounded)
    }

    /// Drops all that has missed its moment, and returns the clips that are left.
    pub fn keep_beds(&mut self) -> Vec<Clip> {
        self.voices.retain(|it| it.sound.bed.is_some() && !it.is_leaving);
        self.voices.iter().map(|it| it.clip.clone()).collect()
    }

    /// The next so many frames, at `rate` a second.
    pub fn mix(&mut self, count: usize, rate: u32) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; count];
        self.has_sounded |= !self.voices.is_empty();
        self.voices.retain_mut(|voice| voice.add_to(&mut frames, rate));
        frames.as_flattened_mut().iter_mut().for_each(|it| *it = CEILING * it.tanh());
        frames
    }
}

impl Voice {
    /// Returns whether there is more of it.
    fn add_to(&mut self, frames: &mut [[f32; 2]], rate: u32) -> bool {
        let (samples, repeats) = (self.clip.samples(), self.sound.bed.is_some());
        let step = f64::from(self.sound.speed) * f64::from(SAMPLE_RATE) / f64::from(rate);
        let target = if self.is_leaving { [0.0; 2] } else { self.sound.gains };
        for frame in frames {
            if repeats {
                self.at %= samples.len() as f64;
            }
            if self.at >= 0.0 {
                let index = self.at as usize;
                let Some(&first) = samples.get(index) else { return false };
                let sample =
                    first + (samples[(index + 1) % samples.len()] - first) * self.at.fract() as f32;
                for ((sum, gain), target) in frame.iter_mut().zip(&mut self.gains).zip(target) {
                    *gain += (target - *gain) / (FADE * rate as f32);
                    *sum += sample * *gain;
                }
            }
            self.at += step;
        }
        !self.is_leaving || self.gains.iter().any(|&gain| gain > INAUDIBLE)
    }
}
