//! Every marked blow can be avoided by one step, on any ground where the hero can step at all.

use super::prelude::*;

/// Whether some step takes Ada off every mark, and leaves her unhurt by the blow.
fn can_avoid(game: &Game) -> bool {
    Dir::ALL.into_iter().any(|dir| {
        let mut game = game.clone();
        let (to, health) = (game.pos(ADA).step(dir), game.health(ADA));
        let free = game.view(ADA).actor_at(to).is_none();
        if !free || game.dungeon.check(game.id(ADA), &go(dir)).is_err() {
            return false;
        }
        game.act(go(dir));
        // The king strikes in the same round, for 2.
        health - game.health(ADA) <= 2 && !game.view(ADA).you.burning
    })
}

#[test]
fn a_marked_blow_can_be_avoided_in_the_open_a_hallway_or_a_corner() {
    let near = ["..... ..@x. .....", "...@x", "@. .x"];
    let far = ["....... ..@..x. .......", "...@..x", "@... ...x"];
    let cases = [("b", near), ("m", near), ("k", near), ("m", far), ("o", far), ("k", far)];
    for (letter, map) in cases.iter().flat_map(|(letter, maps)| maps.map(|map| (letter, map))) {
        for seed in 0..8 {
            let mut game =
                Game::tuned(&map.replace('x', letter), "tactics.king_rage = 100", |request| {
                    request.seed = Some(seed.to_string());
                });
            game.act(Wait);
            assert!(game.view(ADA).is_harmful(game.pos(ADA)), "{letter} marks nothing in {map}");
            assert!(can_avoid(&game), "{:#?}", game.picture());
        }
    }
}

#[test]
fn two_blows_together_leave_a_way_out() {
    let mut game = Game::new("#.# b@b #.#");
    game.act(Wait);
    assert!(can_avoid(&game), "{:#?}", game.picture());
}

#[test]
fn a_dead_end_is_no_shelter() {
    for (map, blow) in [("@b", "brute hits Ada 6"), ("@k", "king hits Ada 6")] {
        let mut game = Game::ruled(map, "tactics.king_rage = 100");
        game.act(Wait);
        assert_eq!(game.act(Wait)[1], blow);
    }
}
