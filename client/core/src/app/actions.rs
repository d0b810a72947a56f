//! What taking up each row of a menu does.

use web_time::Instant;

use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::{ClientMessage, Join};

use super::COMPANIONS;
use super::menu::{Field, MenuAction, Page};
use super::plan::PackSource;
use super::{App, Plan, Request};
use crate::files::SavedRun;
use crate::input::{Command, wrapped};

/// A new dungeon is named for one of these, and a number.
const PLACES: [&str; 8] =
    ["burrow", "hollow", "delve", "grotto", "barrow", "cellar", "gully", "crypt"];

impl App {
    /// `step` says which way a choice moves.
    pub(super) fn perform(&mut self, action: MenuAction, step: i32, now: Instant) {
        if let Err(error) = self.try_to_perform(action, step, now) {
            self.fail(&format!("{error:#}"));
        }
    }

    fn try_to_perform(
        &mut self,
        action: MenuAction,
        step: i32,
        now: Instant,
    ) -> anyhow::Result<()> {
        match action {
            MenuAction::Open(page) => self.open(page),
            MenuAction::Back => self.close_page(),
            MenuAction::Quit => self.requests.push(Request::Quit),
            MenuAction::Leave => self.leave(),
            MenuAction::Continue(run) => self.resume(run)?,
            MenuAction::Solo => self.begin(false)?,
            MenuAction::Host => self.begin(true)?,
            MenuAction::StopHosting => {
                self.shell.home.local_mut().into_iter().for_each(|it| it.stop())
            }
            MenuAction::PickPalette => self.requests.push(Request::PickPalette),
            MenuAction::CopyCode => self.copy_code(),
            MenuAction::UseCode => self.use_code()?,
            MenuAction::Lobby(mode) => {
                self.open(Page::Lobby(mode));
                self.browse(self.shell.home.page().cloned());
            }
            MenuAction::Companions => {
                self.form.companions = wrapped(self.form.companions, step, COMPANIONS.len() + 1);
            }
            MenuAction::StartWith(pack) => {
                if let ClientMessage::Join(join) = &mut self.plan.entry {
                    (join.pack, self.plan.pack) = (Some(pack), PackSource::Entry);
                }
                self.connect();
            }
            MenuAction::StartAs(class) => self.start_as(class, now),
            MenuAction::ShiftPack => self.lobby.shift_pack(step),
            MenuAction::AddCompanion => self.add_companion(),
            MenuAction::None | MenuAction::Edit(_) => {}
            MenuAction::PasteAddress => {
                let text = self.shell.clipboard.paste()?;
                self.go_to(&text)?;
            }
            MenuAction::PasteKey => {
                *self.form.text(Field::Key) = self.shell.clipboard.paste()?;
                self.retry();
            }
            MenuAction::CopyLink => self.copy_link(),
            MenuAction::OpenToFriend => self.open_to_friend()?,
            MenuAction::Lock => self.toggle_lock(),
            MenuAction::Deadline => self.shift_deadline(step),
            MenuAction::Remove(name) => self.remove(name),
            MenuAction::Mute(name, is_muted) => self.set_muted(&name, is_muted),
            MenuAction::Browse(Some(text)) => self.go_to(&text)?,
            MenuAction::Browse(None) => self.browse(None),
            MenuAction::Enter(entry) => self.enter(*entry),
            MenuAction::Retry => self.retry(),
            MenuAction::Prefer(preference) => self.prefer(preference, step),
            MenuAction::Rebind(binding, place) => self.rebinding = Some((binding, place)),
            MenuAction::ResetKeys => self.change_settings(|settings| settings.keys.reset()),
            MenuAction::Command(command) => {
                if command != Command::Fullscreen {
                    self.pages.clear();
                }
                self.on_command(command, now);
            }
            MenuAction::Abandon => {
                self.pages.clear();
                self.stop_companions(true);
                self.play.iter_mut().for_each(|play| play.abandon());
            }
        }
        Ok(())
    }

    fn retry(&mut self) {
        match self.pages.last() {
            Some((Page::Ask(Field::Name), _)) => {
                self.plan.name = self.form.get(Field::Name);
                self.keep_name();
            }
            Some((Page::Ask(Field::Key), _)) => {
                if let Ok(invitation) = self.form.text(Field::Key).parse() {
                    return self.accept(invitation);
                }
                if let ClientMessage::Join(join) = &mut self.plan.entry {
                    // It has been refused, and a bare code goes as the key.
                    join.invite = None;
                }
            }
            _ => {}
        }
        self.connect();
    }

    fn begin(&mut self, hosted: bool) -> anyhow::Result<()> {
        let random = rand::random::<u32>() as usize;
        let dungeon =
            format!("{}-{:04}", PLACES[random % PLACES.len()], random / PLACES.len() % 10_000);
        if hosted {
            self.host()?;
        }
        let mut join = Join::new(Some(dungeon));
        // The server may be opened to the network later, for another run.
        join.locked = !hosted;
        let entry = ClientMessage::Join(join);
        let name = Some(self.form.name());
        self.plan = Plan {
            server: self.shell.home.page().cloned(),
            name,
            entry,
            companions: self.form.companions,
            hosted,
            pack: if self.is_in_browser() { PackSource::Flag } else { PackSource::FlagOrMenu },
            ..Plan::default()
        };
        self.connect();
        Ok(())
    }

    fn resume(&mut self, run: SavedRun) -> anyhow::Result<()> {
        if run.hosted {
            // It can still be played, on the server of the window that is in the way.
            let outcome = self.host();
            self.report(outcome);
        }
        let mut join = Join::new(Some(run.dungeon));
        join.resume = true;
        self.plan = Plan {
            server: run.server.as_deref().map(str::parse).transpose()?,
            name: Some(run.name),
            entry: ClientMessage::Join(join),
            companions: run.companions.min(COMPANIONS.len()),
            hosted: run.hosted,
            dismissed: run.dismissed,
            ..Plan::default()
        };
        self.connect();
        Ok(())
    }

    pub(super) fn browse(&mut self, server: Option<Address>) {
        self.plan = Plan { server, ..Plan::default() };
        self.connect();
    }

    fn enter(&mut self, entry: ClientMessage) {
        // Today's daily games are shown only to a name that has played its own.
        let mut name = self.lobby.is_daily(&entry).then(|| self.form.name());
        if let ClientMessage::Join(join) = &entry {
            let listing =
                self.lobby.dungeons.iter().find(|it| Some(&it.dungeon) == join.dungeon.as_ref());
            let is_playing = |name: &String| {
                self.plan.server.is_none() && listing.is_some_and(|it| it.heroes.contains(name))
            };
            // A second window has the first one's name, and should not take its hero.
            let own = self.form.name();
            name = [own.clone()]
                .into_iter()
                .chain((2..).map(|n| format!("{own} {n}")))
                .find(|it| !is_playing(it));
        }
        self.plan = Plan { server: self.plan.server.take(), name, entry, ..Plan::default() };
        self.connect();
    }
}
