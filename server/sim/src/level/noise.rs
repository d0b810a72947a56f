//! A level's one field of Perlin noise. It is read at level coordinates, so that neighbouring rooms
//! and the hallways between them agree.

use deepwarren_protocol::Pos;
use noise::{NoiseFn, Perlin};

pub(super) struct Noise(Perlin);

/// What the noise is read for. Each reads its own part of the field, at its own scale.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    /// High where rock stands or has fallen in.
    Rock,
    /// Low where water gathers.
    Height,
    /// High where plants thrive.
    Growth,
    /// Low in the overworld's lakes.
    Lakes,
    /// High in the overworld's woods.
    Woods,
}

impl Layer {
    /// Roughly the width of one patch, in cells. None is whole, since Perlin noise is zero at every
    /// whole coordinate.
    fn scale(self) -> f64 {
        match self {
            Self::Rock => 4.3,
            Self::Height => 7.3,
            Self::Growth => 5.7,
            Self::Lakes => 19.3,
            Self::Woods => 8.9,
        }
    }
}

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self(Perlin::new(seed))
    }

    /// From -1000 to 1000, and half of the time within 300 of zero. Only sums, products and
    /// quotients are used, which every platform rounds alike.
    pub fn at(&self, layer: Layer, pos: Pos) -> i32 {
        let origin = 0.37 + 47.21 * f64::from(layer as u8);
        let point = [pos.x, pos.y].map(|n| origin + f64::from(n) / layer.scale());
        (self.0.get(point) * 1000.0) as i32
    }

    pub fn sample(&self, layer: Layer, cells: Vec<Pos>) -> Sample {
        Sample(cells.into_iter().map(|pos| (pos, self.at(layer, pos))).collect())
    }
}

/// The noise at each cell of a room.
pub(super) struct Sample(pub Vec<(Pos, i32)>);

impl Sample {
    /// The value that `percent` of the cells lie below. A fixed threshold could miss a small room
    /// altogether, and leave it without what its type promises.
    pub fn percentile(&self, percent: usize) -> i32 {
        let mut values: Vec<_> = self.0.iter().map(|&(_, value)| value).collect();
        let rank = (values.len() * percent / 100).min(values.len() - 1);
        *values.select_nth_unstable(rank).1
    }
}
