//! Sound on Linux, by PulseAudio's protocol, which PipeWire speaks too. It needs no library.

use std::os::unix::net::UnixStream;

use anyhow::Context;
use deepwarren_core::SAMPLE_RATE;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};

use super::SharedMixer;

/// Twice the clips' own, so that changing their speed folds nothing back.
const RATE: u32 = 2 * SAMPLE_RATE;
const FRAME_BYTES: usize = size_of::<[f32; 2]>();
const COOKIE_BYTES: usize = 256;
const LATENCY_MS: u32 = 50;

/// It plays until it is dropped.
pub struct Output {
    _stream: PlaybackStream,
    _client: Client,
}

impl Output {
    pub fn open(mixer: SharedMixer) -> anyhow::Result<Self> {
        let socket = pulseaudio::socket_path_from_env().context("there is no sound server")?;
        // A server knows its own user with no cookie, but refuses one of the wrong length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let cookie = cookie.unwrap_or_else(|| vec![0; COOKIE_BYTES]);
        let client = Client::new_unix(c"Deepwarren", UnixStream::connect(socket)?, Some(cookie))?;
        let target_length = RATE * LATENCY_MS / 1000 * FRAME_BYTES as u32;
        let params = PlaybackStreamParams {
            sample_spec: SampleSpec {
                format: SampleFormat::Float32Le,
                channels: 2,
                sample_rate: RATE,
            },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr { target_length, ..BufferAttr::default() },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            ..PlaybackStreamParams::default()
        };
        let fill = move |bytes: &mut [u8]| {
            let frames = mixer.lock().mix(bytes.len() / FRAME_BYTES, RATE);
            let samples = frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes());
            bytes.iter_mut().zip(samples).for_each(|(byte, it)| *byte = it);
            frames.len() * FRAME_BYTES
        };
        let stream =
            pollster::block_on(client.create_playback_stream(params, fill.as_playback_source()))?;
        Ok(Self { _stream: stream, _client: client })
    }
}
