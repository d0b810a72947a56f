//! A reel: the messages that one hero was sent in one segment, in about a fiftieth of their size.
//!
//! It gives back the very text that it was given, and knows nothing of the sim or of the messages'
//! types, so it opens in any later release. No byte of it may change: another way needs another `FORMAT`.

mod coder;
mod model;
mod rays;
mod text;
mod tiles;
mod window;

use std::io::{BufRead, Cursor, Write};

use coder::{Decoder, Encoder};
use model::{Model, Sequel};
use text::{Phrases, leading_number, leading_phrase};
use window::Window;

/// The first byte. Those of format 1 are a zstd frame of lines, which starts with another.
const FORMAT: u8 = 2;
const CHECKSUM_BYTES: usize = 4;
const COMPRESSION_LEVEL: i32 = 3;

pub(crate) struct ReelWriter {
    model: Model,
    encoder: Encoder,
    messages: usize,
}

impl ReelWriter {
    pub fn new() -> Self {
        Self { model: Model::new(Phrases::default()), encoder: Encoder::new(), messages: 0 }
    }

    /// One JSON object, with no line end in it.
    pub fn push(&mut self, mut json: &[u8]) {
        let Self { model, encoder, .. } = self;
        model.start_message();
        loop {
            let fits = |phrase: &[u8], sequel| match (json.strip_prefix(phrase), sequel) {
                (None, _) => false,
                (Some(rest), Sequel::End) => rest.is_empty(),
                (Some(_), Sequel::Tiles) => true,
                (Some(rest), _) => rest.first().is_some_and(u8::is_ascii_digit),
            };
            let id = |phrases: &mut Phrases| {
                let phrase = leading_phrase(json);
                phrases.find(phrase).unwrap_or_else(|| {
                    phrases.lines.extend(phrase.iter().chain(b"\n"));
                    phrases.count()
                })
            };
            let (phrase, sequel) = model.phrase(encoder, fits, id).expect("it has an id");
            json = &json[phrase.len()..];
            match sequel {
                Sequel::End => break,
                Sequel::Tiles => {
                    let read = Window::read(json, model.hero);
                    model.tiles(encoder, read.as_ref().map(|(window, _)| window));
                    json = read.map_or(json, |(_, rest)| rest);
                }
                _ => {
                    let (number, rest) = leading_number(json).expect("an object ends in no colon");
                    model.number(encoder, number);
                    json = rest;
                }
            }
        }
        self.messages += 1;
    }

    /// How many messages it has, and its bytes.
    pub fn finish(self) -> (usize, Vec<u8>) {
        let phrases = zstd::bulk::compress(&self.model.phrases.lines, COMPRESSION_LEVEL);
        let mut bytes =
            [&[FORMAT], &phrases.expect("it is in memory")[..], &self.encoder.finish()].concat();
        bytes.extend(checksum(&bytes));
        (self.messages, bytes)
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    *blake3::hash(bytes).as_bytes().first_chunk().expect("a hash is longer")
}

pub(crate) struct ReelReader(Source);

enum Source {
    Lines(Cursor<Vec<u8>>),
    Coded(Box<Model>, Decoder),
}

impl ReelReader {
    /// None if it is damaged, or a later release's.
    pub fn open(bytes: &[u8]) -> Option<Self> {
        if bytes.first() != Some(&FORMAT) {
            return Some(Self(Source::Lines(Cursor::new(zstd::decode_all(bytes).ok()?))));
        }
        let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum)?;
        let length = zstd::zstd_safe::find_frame_compressed_size(&body[1..]).ok()?;
        let (phrases, coded) = body[1..].split_at(length);
        let model = Model::new(Phrases::of_lines(zstd::decode_all(phrases).ok()?));
        Some(Self(Source::Coded(Box::new(model), Decoder::new(coded.to_vec()))))
    }

    /// Ask for no more than it has. None if it is damaged.
    pub fn message(&mut self) -> Option<String> {
        let (model, decoder) = match &mut self.0 {
            Source::Lines(lines) => return lines.lines().next()?.ok(),
            Source::Coded(model, decoder) => (model, decoder),
        };
        let mut json = Vec::new();
        model.start_message();
        loop {
            let (phrase, sequel) = model.phrase(decoder, |_, _| false, |_| 0)?;
            json.extend_from_slice(phrase);
            match sequel {
                Sequel::End => return String::from_utf8(json).ok(),
                Sequel::Tiles => {
                    let window = model.tiles(decoder, None);
                    window.iter().for_each(|window| window.write(model.hero, &mut json));
                }
                _ => write!(json, "{}", model.number(decoder, 0)).ok()?,
            }
        }
    }
}

#[cfg(test)]
mod tests;
