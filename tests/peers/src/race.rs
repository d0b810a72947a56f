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
    let mut best = vec![[f64::INFINITY; N]; courses];
    // No course is run twice in a row, or the processor would learn its branches by heart.
    for _ in 0..laps {
        for (course, best) in best.iter_mut().enumerate() {
            for (rival, best) in rivals.iter_mut().zip(best) {
                *best = best.min(rival(course));
            }
        }
    }
    std::array::from_fn(|rival| best.iter().map(|course| course[rival]).sum())
}
