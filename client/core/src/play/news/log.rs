//! The latest lines of news or chat.

use std::collections::VecDeque;
use web_time::Instant;

use deepwarren_sdk::printable;

const LINES: usize = 500;
/// Room for a name and the longest line of chat.
const LINE_CHARS: usize = 400;

/// What kind of news a line is, which gives its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    Notable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub tone: Tone,
    /// Lines that came in one message share it, and are set as one paragraph.
    pub at: Instant,
    /// How many times in a row it was said.
    pub times: u32,
    /// In chat, the length of the name that it starts with.
    name_bytes: Option<usize>,
}

impl Line {
    /// What follows a line that was said several times.
    pub fn count(&self) -> String {
        if self.times > 1 { format!(" ×{}", self.times) } else { String::new() }
    }

    /// Who said it and what, if it is chat.
    pub fn speech(&self) -> Option<(&str, &str)> {
        let (from, rest) = self.text.split_at_checked(self.name_bytes?)?;
        Some((from, rest.strip_prefix(": ")?))
    }
}

#[derive(Default)]
pub struct Log(VecDeque<Line>);

impl Log {
    pub fn say(&mut self, tone: Tone, text: &str, at: Instant) {
        let text: String = printable(text).chars().take(LINE_CHARS).collect();
        let repeated = self.0.pop_back_if(|last| last.text == text);
        let times = repeated.map_or(1, |last| last.times.saturating_add(1));
        if self.0.len() == LINES {
            self.0.pop_front();
        }
        self.0.push_back(Line { text, tone, at, times, name_bytes: None });
    }

    /// Adds a line of chat.
    pub fn quote(&mut self, from: &str, text: &str, at: Instant) {
        self.say(Tone::Plain, &format!("{from}: {text}"), at);
        self.0.back_mut().into_iter().for_each(|it| it.name_bytes = Some(printable(from).len()));
    }

    pub fn forget_lines_starting(&mut self, start: &str) {
        self.0.retain(|line| !line.text.starts_with(start));
    }

    /// Oldest first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.0.iter()
    }
}
