//! The cells that a missile crosses.

use super::Pos;

/// The cells of a missile's flight, after `from` and up to `to`.
///
/// The way back crosses the same cells, so cover that guards one end guards the other.
pub fn flight(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let steps = from.steps_to(to);
    // Rounding the exact point, with halves going south and east, does not depend on the direction.
    let along = move |start: i32, end: i32, step: i32| {
        (2 * (start * (steps - step) + end * step) + steps).div_euclid(2 * steps)
    };
    (1..=steps).map(move |step| Pos::new(along(from.x, to.x, step), along(from.y, to.y, step)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rect;

    #[test]
    fn a_flight_is_unbroken_and_the_same_both_ways() {
        let from = Pos::new(3, 4);
        for to in Rect::around(from, 9).cells() {
            let out: Vec<_> = [from].into_iter().chain(flight(from, to)).collect();
            let mut back: Vec<_> = [to].into_iter().chain(flight(to, from)).collect();
            back.reverse();
            assert_eq!(out, back);
            assert_eq!(out.last(), Some(&to));
            assert!(out.windows(2).all(|pair| pair[0].steps_to(pair[1]) == 1), "{out:?}");
        }
    }
}
