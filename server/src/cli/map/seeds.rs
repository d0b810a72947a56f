//! The seeds that `--seed` and `--count` name.

use deepwarren_protocol::limits::SEED_CHARS;

pub(super) fn parse(seed: &str) -> Result<String, String> {
    if seed.chars().count() > SEED_CHARS {
        return Err(format!("a seed has at most {SEED_CHARS} characters"));
    }
    Ok(seed.to_owned())
}

/// The first is `first` exactly as typed, since `007` and `7` are different seeds.
pub(super) fn series(first: Option<String>, count: u32) -> impl Iterator<Item = String> {
    let first = first.unwrap_or_else(|| rand::random::<u32>().to_string());
    let number = first.parse::<i128>().ok();
    (0..count).map(move |nth| match number.and_then(|number| number.checked_add(nth.into())) {
        _ if nth == 0 => first.clone(),
        Some(number) => number.to_string(),
        None => format!("{first}-{}", nth + 1),
    })
}
