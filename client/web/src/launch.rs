//! What the page's address asks for.

use deepwarren_core::{Launch, PackChoice, daily};
use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::{ActorId, ClientMessage, Join, Practice, ReplayRequest, Watch};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Link {
    /// The front page.
    pub root: String,
    /// `play`, `watch` or `replay`.
    page: String,
    still: bool,
    dungeon: Option<String>,
    name: Option<String>,
    class: Option<String>,
    pack: Option<String>,
    seed: Option<String>,
    daily: Option<String>,
    hero: Option<String>,
    run: Option<String>,
    round: Option<String>,
    invite: Option<String>,
    password: Option<String>,
    key: Option<String>,
}

impl Link {
    pub fn launch(self, server: &Address) -> Launch {
        let mut launch = Launch::default();
        (launch.server, launch.entry) = (Some(server.clone()), self.entry());
        launch.uses_usual_name = self.page == "play";
        launch.round = self.round.and_then(|round| round.parse().ok());
        (launch.name, launch.class) = (self.name, self.class);
        (launch.pack, launch.still) = (self.pack.map(PackChoice::Name), self.still);
        (launch.password, launch.key) = (self.password, self.key);
        launch
    }

    fn entry(&self) -> Option<ClientMessage> {
        Some(match &*self.page {
            "watch" => {
                let mut watch = Watch::new(self.dungeon.as_ref()?);
                watch.hero.clone_from(&self.hero);
                ClientMessage::Watch(watch)
            }
            "replay" => {
                let mut request = ReplayRequest::new(self.run.as_ref()?);
                request.hero = self.hero.as_ref().and_then(|id| id.parse().ok()).map(ActorId);
                ClientMessage::Replay(request)
            }
            _ if self.daily.is_some() => daily(),
            _ if self.seed.is_some() => {
                let mut practice = Practice::default();
                (practice.seed, practice.dungeon) = (self.seed.clone(), self.dungeon.clone());
                ClientMessage::Practice(practice)
            }
            _ => {
                let mut join = Join::new(Some(self.dungeon.clone()?));
                join.invite.clone_from(&self.invite);
                ClientMessage::Join(join)
            }
        })
    }
}
