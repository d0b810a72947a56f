//! Timing on a noisy machine: rivals take turns at short laps, and each keeps its best.

use std::time::Instant;

/// Runs one lap, and returns the microseconds that it took.
pub fn time(lap: impl FnOnce()) -> f64 {
    let start = Instant::now();
    lap();
    start.elapsed().as_secs_f64() * 1e6
}

/// Each rival's total over `courses` pieces of work, counting its best of `laps` tries at each. A
/// rival is given the number of a course, and returns its time.
pub fn race<const N: usize>(
    courses: usize,
    laps: usize,
    mut rivals: [&mut dyn FnMut(usize) -> f64; N],
) -> [f64; N] {
    let totals = race_many(courses, laps, N, |rival, course| rivals[rival](course));
    std::array::from_fn(|rival| totals[rival])
}

/// The same, for numbered rivals.
pub fn race_many(
    courses: usize,
    laps: usize,
    rivals: usize,
    mut lap: impl FnMut(usize, usize) -> f64,
) -> Vec<f64> {
    let mut best = vec![vec![f64::INFINITY; courses]; rivals];
    // Other courses come between a rival's tries at one, or the processor would learn its branches.
    for _ in 0..laps {
        for (rival, best) in best.iter_mut().enumerate() {
            for (course, best) in best.iter_mut().enumerate() {
                *best = best.min(lap(rival, course));
            }
        }
    }
    best.iter().map(|courses| courses.iter().sum()).collect()
}
