//! A client in a small room, with a test in the server's part and a clock that the test turns.

use web_time::{Duration, Instant};

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Action, ClientMessage, Join, ServerMessage};
use serde_json::{Value, json};

use super::Play;
use crate::input::Command;

const ROOM: [&str; 5] = [
    "####/###########",
    "#..............#",
    "#..............#",
    "#....:.........#",
    "################",
];

pub struct Fixture {
    pub play: Play,
    pub now: Instant,
    /// The next view to send. The hero starts at 1, 2.
    pub view: Value,
    pub hero: Value,
    /// That of the next floor.
    pub pack_hash: &'static str,
    seq: u64,
}

pub fn goblin(id: u32, x: i32, y: i32) -> Value {
    json!({"id": id, "kind": "goblin", "x": x, "y": y, "health": 3, "max_health": 5, "state": "hunting",
        "stats": {"attack": 2, "defense": 0, "dodge": 10, "crit": 0}})
}

pub fn rat(id: u32, x: i32, y: i32) -> Value {
    let mut rat = goblin(id, x, y);
    rat["kind"] = "rat".into();
    rat
}

pub fn item(kind: &str, usage: &str) -> Value {
    json!({"kind": kind, "count": 1, "limit": 3, "usage": usage, "about": "It is useful.", "range": 6,
        "burst": i32::from(kind == "firebomb")})
}

impl Fixture {
    pub fn new() -> Self {
        Self::on_server_with(&["lead", "choices", "give"])
    }

    pub fn on_server_with(features: &[&str]) -> Self {
        let tile = |name, walkable: bool, cover| json!({"name": name, "walkable": walkable, "opaque": !walkable, "cover": cover});
        let welcome = json!({"protocol": 1, "name": "Ada", "token": "", "features": features, "legend": {
            "~": {"name": "shallow water", "walkable": true, "opaque": false, "wet": true},
            "=": {"name": "deep water", "walkable": false, "opaque": false, "wet": true},
            "+": {"name": "closed door", "walkable": true, "opaque": true},
            "o": {"name": "prop", "walkable": false, "opaque": false},
            "#": tile("wall", false, true), ".": tile("floor", true, false),
            ":": tile("rubble", true, true), ">": tile("stairs", true, false), "/": tile("open door", true, false)}});
        let stack = |raises, rank, suit| json!({"raises": raises, "top": {"rank": rank, "suit": suit}, "size": 2, "total": 0, "little": 1, "lot": 4});
        let hero = json!({"type": "hero", "id": 1, "name": "Ada", "status": "standing", "level": 1,
            "experience": 0, "stats": {"attack": 5, "defense": 0, "dodge": 0, "crit": 0},
            "reach": 2, "healing": 0, "throwing": 0,
            "items": [item("spear", "wield"), item("mail_armour", "wear"), item("knife", "throw"),
                item("firebomb", "throw"), item("enchant_scroll", "use_on")],
            "cards": {"draws": 0, "deck": 31, "table": 0, "stacks": [stack("attack", 9, "clubs"),
                stack("defense", 9, "hearts"), stack("dodge", 2, "spades")]}});
        let view = json!({"type": "view", "ack": 0, "round": 0, "actors": [], "events": [],
            "you": {"id": 1, "kind": "hero", "x": 1, "y": 2, "health": 100, "max_health": 100},
            "tiles": {"x": 0, "y": 0, "rows": ROOM}});
        let entry = ClientMessage::Join(Join::new(None));
        let play = Play::new(&serde_json::from_value(welcome).unwrap(), entry);
        let mut fixture = Self { play, now: Instant::now(), view, hero, pack_hash: "", seq: 0 };
        fixture.arrive();
        fixture.sent();
        fixture
    }

    /// Classic's catalog with a rat, its bite and a cheese, under the hash `mod`.
    pub fn mod_catalog(&self) -> Value {
        let frames = [0, 1].map(|frame| art::creature("eel", frame).sprite().clone());
        let mut catalog = json!(ServerMessage::Catalog(self.play.game.catalog().clone()));
        catalog["pack_hash"] = "mod".into();
        catalog["levels"]["normal"]["name"] = "sewers".into();
        catalog["monsters"]["rat"] = json!({"name": "sewer rat", "article": "a", "about": "It gnaws.",
            "look": "scout", "sprite": art::Sprite::to_base64(&frames), "rules": [{"mark": "pounce"}]});
        catalog["marks"]["pounce"] = json!({"name": "ambush", "about": "Teeth first.", "hazard": "smash",
            "warning": "crouches!", "landing": "Teeth snap."});
        catalog["statuses"]["sick"] = json!({"name": "poisoned", "about": "It stings."});
        catalog["items"]["cheese"] = json!({"index": 11, "name": "wedge of cheese", "article": "a",
            "plural": "wedges of cheese", "about": "It smells.", "look": "crown", "usage": "use",
            "rules": [{"id": "drink", "does": ["mend"]}]});
        catalog
    }

    /// On a floor of that mod, with the catalog as `change` leaves it.
    pub fn modded(change: impl FnOnce(&mut Value)) -> Self {
        let mut fixture = Self::new();
        let mut catalog = fixture.mod_catalog();
        change(&mut catalog);
        fixture.pack_hash = "mod";
        fixture.arrive();
        fixture.receive(catalog);
        fixture.sent();
        fixture
    }

    /// A knight on a floor of a pack with abilities, a lamp, ground and cards that carry rules.
    pub fn warren() -> Self {
        let mut fixture = Self::on_server_with(&["lead", "choices", "preview"]);
        let mut catalog = fixture.mod_catalog();
        let row = |name: &str, about: &str| json!({"name": name, "about": about});
        catalog["actions"] = json!(["hood", "call_out", "choose"]);
        catalog["topics"] = json!({"light": row("light", "Lamps give you away.")});
        catalog["abilities"] =
            json!({"cover": row("cover", "Take blows."), "ram": row("ram", "Push it.")});
        catalog["classes"] = json!({"knight": {"name": "knight", "abilities": ["cover", "ram"]}, "dwarf": {"name": "dwarf"}});
        catalog["grounds"]["oil"] =
            json!({"name": "oil", "about": "It greases.", "status": "greased"});
        catalog["grounds"]["smoke"] = json!({"name": "smoke", "about": "It hides.", "cloud": true});
        catalog["statuses"]["reeling"] = row("reeling", "It loses a turn.");
        catalog["cards"]["skittles"] = json!({"name": "Skittles", "about": "They all fall.", "face": {"rank": 13, "suit": "clubs"}});
        (fixture.hero["class"], fixture.view["you"]["class"]) = ("knight".into(), "knight".into());
        fixture.hero["abilities"] = json!([{"id": "cover", "aim": "self", "range": 0, "ready_in": 0},
            {"id": "ram", "aim": "dir", "range": 1, "ready_in": 0}]);
        fixture.pack_hash = "mod";
        fixture.arrive();
        fixture.receive(catalog);
        fixture.sent();
        fixture
    }

    /// A new hero of that pack, with a story, props, a trap, money, a room and a boss as well.
    pub fn furnished() -> Self {
        let mut fixture = Self::warren();
        let mut catalog = json!(ServerMessage::Catalog(fixture.play.game.catalog().clone()));
        let row = |name: &str, about: &str| json!({"name": name, "article": "a", "about": about});
        catalog["pack_hash"] = "furnished".into();
        catalog["phrases"]["prologue"] = json!(["The lamps are gone.", "Fetch them."]);
        catalog["phrases"]["epilogue"] = json!(["The mill gets two."]);
        catalog["levels"]["normal"] = row("the Kitchens", "Somebody sings.");
        catalog["rooms"]["vault"] = row("vault", "Three prizes.");
        catalog["topics"]["ambush"] = row("ambush", "Such blows are doubled.");
        catalog["traps"]["noose"] = row("root noose", "It pins.");
        catalog["grounds"]["brazier"] =
            json!({"name": "brazier", "about": "It tips.", "prop": true, "rules": [{"on": "use"}]});
        catalog["grounds"]["throne"] = json!({"name": "throne", "prop": true});
        catalog["grounds"]["bedroll"] = row("bedroll", "It smells.");
        catalog["grounds"]["snare"] =
            json!({"name": "tight noose", "about": "Step out.", "hazard": "smash", "cloud": true});
        catalog["items"]["coin"] = json!({"index": 20, "name": "coin", "article": "a",
            "plural": "coins", "usage": "use", "money": true});
        catalog["items"]["stew"] = json!({"index": 21, "name": "stew", "usage": "use", "power": 15,
            "rules": [{"on": "take", "does": ["mend"]}]});
        catalog["monsters"]["cook"] = json!({"name": "Mother Tallow", "boss": true});
        catalog["monsters"]["double"] = row("straw double", "It rings hollow.");
        (fixture.play.story, fixture.play.news.is_newcomer) = (Default::default(), true);
        fixture.pack_hash = "furnished";
        fixture.arrive();
        fixture.receive(catalog);
        fixture.sent();
        fixture
    }

    /// The same past its prologue, with these fields in its view. A prop gets its footing.
    pub fn furnished_with(fields: Value) -> Self {
        let mut fixture = Self::furnished();
        fixture.play.close_prologue(fixture.now);
        for (name, value) in fields.as_object().unwrap() {
            fixture.view[name] = value.clone();
        }
        for ground in fields["grounds"].as_array().into_iter().flatten() {
            let [x, y] = ["x", "y"].map(|axis| ground[axis].as_u64().unwrap() as usize);
            if fixture.play.game.catalog().grounds[ground["kind"].as_str().unwrap()].prop {
                let row = &mut fixture.view["tiles"]["rows"][y];
                let glyphs = row.as_str().unwrap();
                *row = format!("{}o{}", &glyphs[..x], &glyphs[x + 1..]).into();
            }
        }
        fixture.show();
        fixture
    }

    /// Answers the one question that has been asked with the fields of `preview`.
    #[track_caller]
    pub fn foretell(&mut self, mut preview: Value) {
        let [ClientMessage::Preview(request)] = &self.play.outgoing()[..] else {
            panic!("no question")
        };
        (preview["type"], preview["round"], preview["action"]) =
            ("preview".into(), 0.into(), json!(request.action));
        self.receive(preview);
    }

    /// With these others in sight from the start.
    pub fn with(actors: Value) -> Self {
        let mut fixture = Self::new();
        fixture.view["actors"] = actors;
        fixture.show();
        fixture
    }

    pub fn receive(&mut self, message: Value) {
        self.now += Duration::from_millis(1);
        self.play.on_message(&serde_json::from_value(message).unwrap(), self.now);
    }

    /// Sends the floor, and all that follows it.
    pub fn arrive(&mut self) {
        self.receive(json!({"type": "floor", "dungeon": "den", "depth": 1, "level": "normal", "pack_hash": self.pack_hash,
            "width": 16, "height": 5, "sight": 8, "remembered": {"x": 0, "y": 0, "rows": []}}));
        self.show();
    }

    /// Sends the hero and the view as they stand.
    pub fn show(&mut self) {
        self.receive(self.hero.clone());
        self.receive(self.view.clone());
    }

    /// Names the others of the party, each in a column of the hero's row, and in sight or not.
    pub fn befriend(&mut self, friends: &[(&str, i32)], are_in_sight: bool) {
        let heroes = friends.iter().zip(2..).map(|((name, x), id)| {
            json!({"id": id, "kind": "hero", "name": name, "status": "standing", "health": 9,
                "max_health": 9, "depth": 1, "x": x, "y": 2})
        });
        let heroes: Vec<_> = heroes.collect();
        self.view["actors"] = if are_in_sight { json!(heroes) } else { json!([]) };
        self.receive(json!({"type": "party", "heroes": heroes}));
        self.show();
    }

    /// Answers the last action by moving the hero to column `x`.
    pub fn answer(&mut self, x: i32) {
        (self.view["ack"], self.view["round"]) = (self.seq.into(), self.seq.into());
        self.view["you"]["x"] = x.into();
        self.show();
    }

    pub fn press(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.play.on_command(command, self.now));
    }

    pub fn pass(&mut self, millis: u64) {
        self.now += Duration::from_millis(millis);
        self.play.tick(self.now);
    }

    /// The actions sent since the last call.
    pub fn sent(&mut self) -> Vec<Action> {
        self.sent_marked().into_iter().map(|(action, _)| action).collect()
    }

    /// The same, each with whether it was automatic.
    pub fn sent_marked(&mut self) -> Vec<(Action, bool)> {
        let acts = self.play.outgoing().into_iter().filter_map(|message| match message {
            ClientMessage::Act(act) => Some(act),
            _ => None,
        });
        acts.inspect(|act| self.seq = act.seq).map(|act| (act.action, act.auto)).collect()
    }

    /// Refuses the last action.
    pub fn reject(&mut self, code: &str) {
        self.receive(json!({"type": "rejected", "seq": self.seq, "code": code, "message": "no"}));
    }

    pub fn last_line(&self) -> &str {
        &self.play.log.lines().next_back().unwrap().text
    }
}
