//! `--show`: takes over the terminal, redraws it in place, and gives it back.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::{Print, ResetColor, SetForegroundColor};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use deepwarren_bot::Run;
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::Ended;

use super::picture;

/// How long a round stays on the screen. Fights are slower, since there is more to see.
const CALM_FRAME: Duration = Duration::from_millis(40);
const DANGER_FRAME: Duration = Duration::from_millis(160);
const LAST_FRAME: Duration = Duration::from_secs(1);

/// Plays a run to its end on the screen.
pub async fn watch(mut run: Run) -> anyhow::Result<Ended> {
    let screen = Screen::open()?;
    let mut shown = None;
    while run.game().ended().is_none() {
        if let Some(view) = run.game().view() {
            screen.draw(run.game())?;
            if shown.replace(view.round) != Some(view.round) {
                let frame = if view.shows_danger() { DANGER_FRAME } else { CALM_FRAME };
                tokio::time::sleep(frame).await;
            }
        }
        run.advance().await?;
    }
    screen.draw(run.game())?;
    tokio::time::sleep(LAST_FRAME).await;
    Ok(run.finish().await?)
}

/// Restores the terminal when dropped, which an error and Ctrl-C both bring about.
struct Screen;

impl Screen {
    fn open() -> anyhow::Result<Self> {
        anyhow::ensure!(
            io::stdout().is_terminal(),
            "--show needs a terminal; for a pipe, use --json"
        );
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        Ok(Self)
    }

    fn draw(&self, game: &Game) -> io::Result<()> {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        // One write for the whole frame, so that it does not flicker.
        let mut frame = Vec::new();
        for (line, row) in picture::draw(game, columns.into(), rows.into()).iter().zip(0..rows) {
            queue!(frame, MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
            for run in line.chunk_by(|one, next| one.1 == next.1) {
                let text: String = run.iter().map(|&(glyph, _)| glyph).collect();
                queue!(frame, SetForegroundColor(run[0].1), Print(text))?;
            }
        }
        let mut out = io::stdout().lock();
        out.write_all(&frame)?;
        out.flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // A terminal that cannot be written to needs no restoring.
        let _ = execute!(io::stdout(), ResetColor, EnableLineWrap, Show, LeaveAlternateScreen);
    }
}
