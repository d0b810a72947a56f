//! A bot that explores a practice floor and attacks whatever it meets.

use deepwarren_sdk::protocol::{Action, ClientMessage, Hello, Practice, ServerMessage, View};
use deepwarren_sdk::{Connection, Game};

fn choose(game: &Game, view: &View) -> Action {
    let has_enemy = |pos| view.enemies().any(|enemy| enemy.pos() == pos);
    let path = game.path_to(has_enemy).or_else(|| game.explore());
    path.and_then(|path| path.first_step()).map_or(Action::Wait, |dir| Action::Move { dir })
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let address = std::env::args().nth(1).unwrap_or("localhost".into()).parse()?;
    let mut hello = Hello::new();
    hello.bot = true;
    let mut connection = Connection::open(&address, hello).await?;
    let mut game = Game::new(connection.welcome());
    let mut practice = Practice::default();
    (practice.seed, practice.max_rounds) = (Some("42".into()), Some(400));
    connection.send(&ClientMessage::Practice(practice)).await?;
    loop {
        let message = connection.next().await?;
        game.learn(&message);
        match message {
            ServerMessage::View(view) => _ = connection.act(choose(&game, &view), None).await?,
            ServerMessage::Ended(_) | ServerMessage::Rejected(_) | ServerMessage::Error(_) => {
                let seen = game.map().bounds().cells().filter_map(|pos| game.map().glyph(pos));
                println!("saw {} cells: {message:?}", seen.count());
                return Ok(());
            }
            _ => {}
        }
    }
}
