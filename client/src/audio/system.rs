//! Sound on Windows and macOS, whose own mixers both take floats.

use anyhow::Context;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::SharedMixer;

/// It plays until it is dropped.
pub struct Output {
    _stream: cpal::Stream,
}

impl Output {
    pub fn open(mixer: SharedMixer) -> anyhow::Result<Self> {
        let device =
            cpal::default_host().default_output_device().context("there is no sound card")?;
        let config = device.default_output_config()?.config();
        let (channels, rate) = (usize::from(config.channels), config.sample_rate);
        let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            let frames = mixer.lock().mix(samples.len() / channels, rate);
            samples.fill(0.0);
            for (frame, [left, right]) in samples.chunks_mut(channels).zip(frames) {
                match frame {
                    [first, second, ..] => (*first, *second) = (left, right),
                    only => only.fill((left + right) / 2.0),
                }
            }
        };
        // A stream that fails asks for no more sound, and is opened again.
        let stream = device.build_output_stream(config, fill, drop, None)?;
        stream.play()?;
        Ok(Self { _stream: stream })
    }
}
