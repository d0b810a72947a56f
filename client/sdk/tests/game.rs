//! What a player learns from messages, and the paths that it finds there.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{
    Actor, ActorId, Catalog, CatalogRequest, ClientMessage, Dir, Ended, ErrorCode, ErrorReply,
    FloorInfo, Hazard, HazardKind, Loot, Outcome, Pos, Rect, ServerMessage, TileInfo, Tiles, View,
    Waiting, Welcome, limits,
};

fn tiles(rows: &[&str]) -> Tiles {
    let bounds = Rect::new(0, 0, rows[0].len() as i32, rows.len() as i32);
    Tiles::draw(bounds, |pos| match rows[pos.y as usize].as_bytes()[pos.x as usize] {
        b'@' | b'g' | b'^' | b'!' => Some('.'),
        glyph => Some(glyph.into()),
    })
}

/// `@` is the hero, `g` a goblin, `^` fire and `!` a knife.
fn view(round: u64, rows: &[&str]) -> ServerMessage {
    let mut view = View::default();
    (view.round, view.tiles) = (round, tiles(rows));
    for (row, y) in rows.iter().zip(0..) {
        for (glyph, x) in row.chars().zip(0..) {
            match glyph {
                '@' => view.you = Actor::new(ActorId(1), Actor::HERO, x, y, 100, 100),
                'g' => view.actors.push(Actor::new(ActorId(2), "goblin", x, y, 5, 5)),
                '^' => view.hazards.push(Hazard::new(HazardKind::Fire, x, y)),
                '!' => view.loot.push(Loot::new("knife", x, y, 1)),
                _ => {}
            }
        }
    }
    ServerMessage::View(view)
}

fn floor(width: i32, height: i32, remembered: Tiles) -> ServerMessage {
    let mut floor = FloorInfo::default();
    (floor.width, floor.height, floor.remembered) = (width, height, remembered);
    ServerMessage::Floor(floor)
}

fn seeing(rows: &[&str]) -> Game {
    let mut rubble = TileInfo::new("rubble", true, false);
    rubble.cover = true;
    let legend = [
        ('#', TileInfo::new("wall", false, true)),
        ('.', TileInfo::new("floor", true, false)),
        ('>', TileInfo::new("stairs", true, false)),
        (':', rubble),
    ];
    let mut game = Game::new(&Welcome::new("Ada".into(), String::new(), Vec::new(), legend.into()));
    game.learn(&floor(rows[0].len() as i32, rows.len() as i32, Tiles::default()));
    game.learn(&view(0, rows));
    game
}

#[test]
fn tiles_stairs_and_loot_are_remembered_out_of_sight() {
    let mut game = seeing(&["@.!>"]);
    game.learn(&view(1, &["@.  "]));
    let (map, stairs) = (game.map(), Pos::new(3, 0));
    assert_eq!((map.stairs(), map.glyph(stairs)), (Some(stairs), Some('>')));
    assert!(map.is_visible(Pos::new(1, 0)) && !map.is_visible(stairs));
    assert_eq!(map.loot(), [Loot::new("knife", 2, 0, 1)]);
}

#[test]
fn loot_is_listed_once_and_forgotten_when_seen_to_be_gone() {
    let mut game = seeing(&["@.!"]);
    game.learn(&view(1, &["@.!"]));
    assert_eq!(game.map().loot().len(), 1);
    game.learn(&view(2, &["@.."]));
    assert_eq!(game.map().loot(), []);
}

#[test]
fn a_new_floor_holds_only_what_the_server_remembers() {
    let mut game = seeing(&["@.!>"]);
    game.learn(&floor(4, 1, tiles(&["#   "])));
    let map = game.map();
    assert_eq!((game.view(), map.stairs(), map.loot()), (None, None, &[][..]));
    assert_eq!([0, 1].map(|x| map.glyph(Pos::new(x, 0))), [Some('#'), None]);
    assert!(!map.is_visible(Pos::new(0, 0)));
}

#[test]
fn a_glyph_that_the_legend_lacks_is_an_obstacle() {
    let game = seeing(&["@?."]);
    assert_eq!(game.map().glyph(Pos::new(1, 0)), Some('?'));
    assert_eq!(game.path_to(|pos| pos.x == 2), None);
}

#[test]
fn an_absurd_floor_or_a_view_beyond_its_edge_does_no_harm() {
    let mut game = seeing(&["@"]);
    game.learn(&view(1, &["..@"]));
    assert_eq!(game.map().glyph(Pos::new(2, 0)), None);
    game.learn(&floor(i32::MAX, -5, Tiles::default()));
    assert_eq!(game.map().bounds(), Rect::new(0, 0, limits::MAP_SIDE, 0));
}

#[test]
fn a_path_goes_round_walls_and_does_not_zigzag() {
    let path = seeing(&["@#.", "..."]).path_to(|pos| pos == Pos::new(2, 0)).unwrap();
    assert_eq!(path.steps(), [Pos::new(1, 1), Pos::new(2, 0)]);
    assert_eq!((path.first_step(), path.goal()), (Some(Dir::SE), Pos::new(2, 0)));

    let path = seeing(&[".....", "@....", "....."]).path_to(|pos| pos == Pos::new(4, 1)).unwrap();
    assert!(path.steps().iter().all(|pos| pos.y == 1), "{path:?}");
}

#[test]
fn a_path_from_its_goal_has_no_steps() {
    let path = seeing(&["@."]).path_to(|_| true).unwrap();
    assert_eq!((path.steps(), path.first_step()), (&[][..], None));
}

#[test]
fn a_path_avoids_fire_and_actors_unless_there_is_no_other_way() {
    for rows in [["@^.", "..."], ["@g.", "..."]] {
        let path = seeing(&rows).path_to(|pos| pos == Pos::new(2, 0)).unwrap();
        assert_eq!(path.first_step(), Some(Dir::SE));
    }
    assert_eq!(seeing(&["@^."]).path_to(|pos| pos.x == 2).unwrap().steps().len(), 2);
}

#[test]
fn a_cell_with_no_toll_is_never_entered() {
    let game = seeing(&["@.."]);
    assert_eq!(
        game.map().path(Pos::new(0, 0), |pos| pos.x == 2, |pos| (pos.x != 1).then_some(0)),
        None
    );
}

#[test]
fn exploring_goes_to_the_nearest_edge_and_ends_when_standing_there_shows_nothing() {
    let mut game = seeing(&[" .@... "]);
    assert_eq!(game.explore().unwrap().goal(), Pos::new(1, 0));
    game.learn(&view(1, &[" @.... "]));
    assert_eq!(game.explore().unwrap().goal(), Pos::new(5, 0));
    game.learn(&view(2, &[" ....@ "]));
    assert_eq!(game.explore(), None);
}

#[test]
fn a_throw_stops_at_the_first_enemy_or_cover() {
    let flies = |row| seeing(&[row]).throw_path(Pos::new(4, 0)).len();
    assert_eq!(["@....", "@.g..", "@:.g."].map(flies), [4, 2, 1]);
}

#[test]
fn a_deadline_lasts_until_its_round_resolves_or_it_is_stopped() {
    let awaiting = |names: &[&str]| {
        ServerMessage::Waiting(Waiting::new(names.iter().map(|&name| name.into()).collect(), 900))
    };
    let mut game = seeing(&["@"]);
    game.learn(&awaiting(&["Ada"]));
    game.learn(&view(0, &["@"]));
    assert!(game.waiting().is_some(), "a free action's view is no new round");
    game.learn(&view(1, &["@"]));
    assert_eq!(game.waiting(), None);
    game.learn(&awaiting(&["Ada"]));
    game.learn(&awaiting(&[]));
    assert_eq!(game.waiting(), None);
}

#[test]
fn the_last_view_outlives_the_run_but_not_a_return_to_the_lobby() {
    let replaced = ServerMessage::Error(ErrorReply::new(ErrorCode::Replaced, ""));
    for farewell in [ServerMessage::Left, replaced] {
        let mut game = seeing(&["@"]);
        game.learn(&ServerMessage::Ended(Ended::new(Outcome::Won, 6, 1, 0, 0)));
        assert!(game.ended().is_some() && game.view().is_some());
        game.learn(&farewell);
        assert_eq!((game.ended(), game.view(), game.floor()), (None, None, None));
    }
}

#[test]
fn the_rule_book_is_classics_until_that_of_the_floors_own_pack_comes() {
    let rule_book = |hash: &str| {
        let mut catalog = Catalog::default();
        (catalog.pack, catalog.pack_hash) = ("rats".into(), hash.into());
        ServerMessage::Catalog(catalog.into())
    };
    let mut game = seeing(&["@"]);
    assert_eq!(game.catalog_request(), None, "a server that names no pack has no catalog");
    assert_eq!(game.catalog().monsters["king"].name, "Goblin King");

    let mut modded = FloorInfo::default();
    modded.pack_hash = "new".into();
    game.learn(&ServerMessage::Floor(modded));
    game.learn(&rule_book("old"));
    let request = ClientMessage::Catalog(CatalogRequest::new(Some("new".into())));
    assert_eq!(game.catalog_request(), Some(request));
    game.learn(&rule_book("new"));
    assert_eq!((game.catalog().pack.as_str(), game.catalog_request()), ("rats", None));

    game.learn(&floor(1, 1, Tiles::default()));
    assert_eq!(game.catalog().pack, "classic");
}
