//! What a server has to join or to watch, as rows of a menu.

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{
    Board, ClientMessage, Finish, Join, Listing, Outcome, ReplayRequest, Runs, Watch,
};

use super::form::Form;
use super::menu::{Field, MenuAction, Row, Value};
use super::packs::FIRST_PACK;
use super::pages::NAME_ABOUT;
use crate::input::wrapped;
use crate::play::words;

/// Of live heroes, and again of replays.
const ROWS: usize = 200;

const DAILY_ABOUT: &str = "A daily dungeon. You can watch today's once you have finished your own.";

#[derive(Default)]
pub struct Lobby {
    pub dungeons: Vec<Listing>,
    pub runs: Runs,
    pub boards: Vec<Board>,
    /// The server's.
    pub features: Vec<String>,
    /// Those on offer, the favourite first.
    pub packs: Vec<String>,
    /// The index of the one for a new dungeon.
    pub pack: usize,
}

impl Lobby {
    pub fn offers(&self, feature: &str) -> bool {
        self.features.iter().any(|it| it == feature)
    }

    /// Whether it asks to watch or replay an attempt at a daily dungeon.
    pub fn is_daily(&self, entry: &ClientMessage) -> bool {
        match entry {
            ClientMessage::Watch(watch) => {
                self.dungeons.iter().any(|it| it.daily && it.dungeon == watch.dungeon)
            }
            ClientMessage::Replay(replay) => self.daily_places().any(|it| it.run == replay.run),
            _ => false,
        }
    }

    fn daily_places(&self) -> impl Iterator<Item = &Finish> {
        self.boards.iter().filter(|board| board.daily.is_some()).flat_map(|board| &board.places)
    }

    pub fn dungeon_rows(&self, form: &Form) -> Vec<Row> {
        let enter = |dungeon| {
            let mut join = Join::new(dungeon);
            join.pack = self.packs.get(self.pack).cloned();
            MenuAction::Enter(ClientMessage::Join(join).into())
        };
        let open = self.dungeons.iter().take(ROWS).map(|it| {
            let heroes: Vec<_> = it.heroes.iter().map(String::as_str).collect();
            let heroes = printable(&words::listed(&heroes));
            let room = if it.room == 0 {
                "It is full.".into()
            } else if it.locked {
                "It is locked: a newcomer needs an invitation link.".into()
            } else {
                format!("Room for {} more.", it.room)
            };
            let about = format!("{heroes}, on floor {}. {room}", it.depth);
            Row::new(format!("Join {}", self.title(it)), enter(Some(it.dungeon.clone())), about)
                .noting(if it.locked { format!("locked · {heroes}") } else { heroes })
        });
        let named = form.get(Field::Dungeon);
        let (label, about) = match named {
            Some(_) => ("Enter that dungeon", "It is made if it does not exist."),
            None => {
                ("Play on your own", "Your unfinished run on this server, or else a private one.")
            }
        };
        let pack = self.packs.get(self.pack).filter(|_| self.packs.len() > 1).map(|pack| {
            Row::new(
                "Content pack",
                MenuAction::ShiftPack,
                "The monsters and items of a new dungeon.",
            )
            .with(Value::Choice(printable(pack)))
        });
        let own = [
            form.row(
                Field::Dungeon,
                "Type a name to start a dungeon for friends, or to enter one that is not listed.",
            ),
            Row::new(label, enter(named), about),
        ];
        let daily = self.offers("daily").then(|| {
            let about = "The same dungeon for everyone today, with its own board. You play it alone, and once.";
            Row::new("Daily dungeon", MenuAction::Enter(super::daily().into()), about)
        });
        open.chain([form.row(Field::Name, NAME_ABOUT)])
            .chain(pack)
            .chain(own)
            .chain(daily)
            .collect()
    }

    pub fn pack_rows(&self) -> Vec<Row> {
        let row = |(place, pack): (usize, &String)| {
            let about = match place {
                0 => "The main game here. If you are new, start with this one.",
                _ if pack == FIRST_PACK => "The plainer game: one class, and no light or noise.",
                _ => "Another game, with its own monsters and items.",
            };
            Row::new(printable(pack), MenuAction::StartWith(pack.clone()), about)
        };
        self.packs.iter().enumerate().take(ROWS).map(row).collect()
    }

    pub fn shift_pack(&mut self, step: i32) {
        self.pack = wrapped(self.pack, step, self.packs.len());
    }

    /// A dungeon's name, and its pack unless that is the only one here.
    fn title(&self, Listing { dungeon, pack, .. }: &Listing) -> String {
        let is_plain = pack.is_empty() || self.packs.iter().all(|it| it == pack);
        printable(&if is_plain { dungeon.clone() } else { format!("{dungeon} ({pack})") })
    }

    /// Where the row that was at `cursor` has gone, now that the dungeons are no longer `before`.
    pub fn same_row(&self, before: &[Listing], cursor: usize) -> usize {
        match before.get(cursor) {
            Some(was) => self.dungeons.iter().position(|it| it.dungeon == was.dungeon).unwrap_or(0),
            None => cursor - before.len() + self.dungeons.len(),
        }
    }

    pub fn hero_rows(&self) -> Vec<Row> {
        let heroes =
            self.dungeons.iter().flat_map(|it| it.heroes.iter().map(move |hero| (it, hero)));
        let live = heroes.take(ROWS).map(|(listing, hero)| {
            let mut watch = Watch::new(&listing.dungeon);
            watch.hero = Some(hero.clone());
            let (about, kind) = match listing.daily {
                true => (DAILY_ABOUT.to_owned(), "daily"),
                false => (format!("See what they see, in {}.", self.title(listing)), "live"),
            };
            Row::new(printable(hero), MenuAction::Enter(ClientMessage::Watch(watch).into()), about)
                .noting(format!("{kind}, floor {}", listing.depth))
        });
        let Runs { recent, people, bots, .. } = &self.runs;
        let best = people.iter().chain(bots).filter(|it| !recent.contains(it));
        let replays = recent.iter().chain(best).map(|it| replay_row(it, "replay"));
        let replays = replays.chain(self.daily_places().map(|it| replay_row(it, "daily replay")));
        let mut rows: Vec<_> = live.chain(replays.take(ROWS)).collect();
        if rows.is_empty() {
            rows.push(Row::new(
                "Nothing to watch yet",
                MenuAction::Back,
                "Nobody is playing here, and no run is kept.",
            ));
        }
        rows
    }
}

fn replay_row(finish: &Finish, kind: &str) -> Row {
    let (mut request, ending) = (ReplayRequest::new(&finish.run), &finish.ending);
    request.hero = Some(finish.hero);
    let fate = if ending.outcome == Outcome::Won {
        "won".into()
    } else {
        format!("floor {}", ending.depth)
    };
    let about =
        format!("{} rounds, {} kills, score {}.", ending.rounds, ending.kills, ending.score);
    Row::new(
        printable(&finish.name),
        MenuAction::Enter(ClientMessage::Replay(request).into()),
        about,
    )
    .noting(format!("{kind}, {fate}"))
}
