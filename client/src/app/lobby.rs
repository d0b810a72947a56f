//! What a server has to join or to watch, as rows of a menu.

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{
    ClientMessage, Finish, Join, Listing, Outcome, ReplayRequest, Runs, Watch,
};

use super::form::{Field, Form};
use super::menu::{Deed, Row};
use super::pages::NAME_ABOUT;
use crate::play::words;

/// Of live heroes, and again of replays.
const ROWS: usize = 200;

#[derive(Default)]
pub struct Lobby {
    pub dungeons: Vec<Listing>,
    pub runs: Runs,
}

impl Lobby {
    pub fn dungeon_rows(&self, form: &Form) -> Vec<Row> {
        let enter = |dungeon| Deed::Enter(ClientMessage::Join(Join::new(dungeon)));
        let open = self.dungeons.iter().take(ROWS).map(|it| {
            let heroes: Vec<_> = it.heroes.iter().map(String::as_str).collect();
            let heroes = printable(&words::listed(&heroes));
            let room = if it.room == 0 {
                "It is full.".into()
            } else {
                format!("Room for {} more.", it.room)
            };
            let about = format!("{heroes}, on floor {}. {room}", it.depth);
            Row::new(
                format!("Join {}", printable(&it.dungeon)),
                enter(Some(it.dungeon.clone())),
                about,
            )
            .noting(heroes)
        });
        let named = form.get(Field::Dungeon);
        let (label, about) = match named {
            Some(_) => ("Enter that dungeon", "It is made if it does not exist."),
            None => {
                ("Play on your own", "Your unfinished run on this server, or else a private one.")
            }
        };
        let own = [
            form.row(Field::Name, NAME_ABOUT),
            form.row(
                Field::Dungeon,
                "Type a name to start a dungeon for friends, or to enter one that is not listed.",
            ),
            Row::new(label, enter(named), about),
        ];
        open.chain(own).collect()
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
            let about = format!("See what they see, in {}.", printable(&listing.dungeon));
            Row::new(printable(hero), Deed::Enter(ClientMessage::Watch(watch)), about)
                .noting(format!("live, floor {}", listing.depth))
        });
        let Runs { recent, people, bots, .. } = &self.runs;
        let best = people.iter().chain(bots).filter(|it| !recent.contains(it));
        let mut rows: Vec<_> =
            live.chain(recent.iter().chain(best).take(ROWS).map(replay_row)).collect();
        if rows.is_empty() {
            rows.push(Row::new(
                "Nothing to watch yet",
                Deed::Back,
                "Nobody is playing here, and no run is kept.",
            ));
        }
        rows
    }
}

fn replay_row(finish: &Finish) -> Row {
    let (mut request, ending) = (ReplayRequest::new(&finish.run), &finish.ending);
    request.hero = Some(finish.hero);
    let fate = if ending.outcome == Outcome::Won {
        "won".into()
    } else {
        format!("floor {}", ending.depth)
    };
    let about =
        format!("{} rounds, {} kills, score {}.", ending.rounds, ending.kills, ending.score);
    Row::new(printable(&finish.name), Deed::Enter(ClientMessage::Replay(request)), about)
        .noting(format!("replay, {fate}"))
}
