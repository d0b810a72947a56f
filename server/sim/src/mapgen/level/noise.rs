//! A level's one field of Perlin noise. It is read at level coordinates, so that neighbouring rooms
//! and the hallways between them agree.

use deepwarren_protocol::Pos;
use noise::permutationtable::{NoiseHasher, PermutationTable};

/// It gives just what `noise::Perlin` does, several times sooner: that branches on each gradient.
pub(super) struct Noise {
    shuffle: [u8; 256],
}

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
        let table = PermutationTable::new(seed);
        Self { shuffle: std::array::from_fn(|nth| table.hash(&[nth as isize]) as u8) }
    }

    /// From -1000 to 1000, and half of the time within 300 of zero. Only sums, products and
    /// quotients are used, which every platform rounds alike.
    #[inline]
    pub fn at(&self, layer: Layer, pos: Pos) -> i32 {
        let origin = 0.37 + 47.21 * f64::from(layer as u8);
        let point = [pos.x, pos.y].map(|n| origin + f64::from(n) / layer.scale());
        (self.perlin(point) * 1000.0) as i32
    }

    /// For a point with positive coordinates.
    fn perlin(&self, point: [f64; 2]) -> f64 {
        let [west, north] = point.map(|n| n as i32);
        let (x, y) = (point[0] - f64::from(west), point[1] - f64::from(north));
        let shuffled = |n: i32| i32::from(self.shuffle[usize::from(n as u8)]);
        let slope = |dx: i32, dy: i32| {
            let gradient = shuffled(shuffled(west + dx) ^ (north + dy)) as usize;
            let sign = |bit: usize| [1.0, -1.0][gradient >> bit & 1];
            sign(0) * (x - f64::from(dx)) + sign(1) * (y - f64::from(dy))
        };
        let blend = |from: f64, to: f64, along: f64| {
            let eased = along * along * along * (along * (along * 6.0 - 15.0) + 10.0);
            to * eased + from * (1.0 - eased)
        };
        let edge = |dx: i32| blend(slope(dx, 0), slope(dx, 1), y);
        (blend(edge(0), edge(1), x) * (2.0 / std::f64::consts::SQRT_2)).clamp(-1.0, 1.0)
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

#[cfg(test)]
mod tests {
    use deepwarren_protocol::Rect;
    use noise::{NoiseFn, Perlin};

    use super::*;

    #[test]
    fn the_noise_is_exactly_the_librarys() {
        for seed in [0, 1, 77, u32::MAX] {
            let (ours, theirs) = (Noise::new(seed), Perlin::new(seed));
            for Pos { x, y } in Rect::new(0, 0, 200, 200).cells() {
                let point = [x, y].map(|n| 0.37 + f64::from(n) * 1.41);
                assert_eq!(ours.perlin(point), theirs.get(point), "seed {seed}, {point:?}");
            }
        }
    }
}
