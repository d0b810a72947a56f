//! Prints figures beside their targets.

use std::fmt::Display;

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

impl Target {
    fn verdict(self, figure: f64) -> String {
        let (words, bound, is_met) = match self {
            Self::AtMost(bound) => ("at most", bound, figure <= bound),
            Self::AtLeast(bound) => ("at least", bound, figure >= bound),
        };
        format!("{words} {bound}: {}", if is_met { "met" } else { "MISSED" })
    }
}

pub fn title(text: impl Display) {
    println!("\n{text}");
}

pub fn row(label: impl Display, figure: f64, unit: &str) {
    println!("{}", cells(label, figure, unit).trim_end());
}

pub fn judged(label: impl Display, figure: f64, unit: &str, target: Target) {
    println!("{}{}", cells(label, figure, unit), target.verdict(figure));
}

fn cells(label: impl Display, figure: f64, unit: &str) -> String {
    let decimals = match figure.abs() {
        size if size >= 100.0 || figure.fract() == 0.0 => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("  {:<46}{figure:>9.decimals$} {unit:<7}", label.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_that_could_not_be_taken_misses_its_target() {
        assert_eq!(Target::AtMost(1.5).verdict(1.5), "at most 1.5: met");
        assert_eq!(Target::AtMost(1.5).verdict(f64::NAN), "at most 1.5: MISSED");
        assert_eq!(Target::AtLeast(9.0).verdict(8.0), "at least 9: MISSED");
    }
}
