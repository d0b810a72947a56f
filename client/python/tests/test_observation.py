"""What the arrays say of staged scenes."""

import numpy as np
import pytest
from staging import do, feature, marked, stage

from deepwarren import FEATURES


def test_the_view_is_centred_on_the_hero_and_tells_the_tiles_apart(solo):
    observation, _ = solo(**stage("#&+/", "=@~:", ";>g.")).reset()
    assert {name: marked(observation, "view", name) for name in FEATURES["view"][2:8]} == {
        "opaque": {(-1, -1), (0, -1), (1, -1)},
        "cover": {(2, 0)},
        "wet": {(-1, 0), (1, 0)},
        "flammable": {(0, -1), (-1, 1)},
        "door": {(1, -1), (2, -1)},
        "stairs": {(0, 1)},
    }
    known, walkable = (marked(observation, "view", it) for it in ("known", "walkable"))
    assert known - walkable == {(-1, -1), (-1, 0)}
    assert marked(observation, "view", "monster") == {(1, 1)}


def test_the_map_remembers_tiles_loot_and_steps_that_are_out_of_sight(solo):
    env = solo(**stage("#######", "#>@+..#", "#######"))
    env.reset()
    observation = do(env, "drop knife", "move e", "move e", "close w")[0]
    assert (-2, 0) not in marked(observation, "view", "visible")
    assert marked(observation, "map", "stairs") == {(-3, 0)}
    assert marked(observation, "map", "loot") == {(-2, 0)}
    assert marked(observation, "map", "trodden") == {(-2, 0), (-1, 0), (0, 0)}
    assert feature(observation, "hero", "stairs_dx") == pytest.approx(-3 / 100)
    assert not observation["loot"].any()

    observation = do(env, "move w", "move w")[0]
    assert feature(observation, "loot", "knife").tolist() == [1, 0, 0, 0]
    assert not marked(do(env, "pick_up")[0], "map", "loot")


def test_monsters_are_listed_nearest_first_and_only_in_sight(solo):
    observation, _ = solo(**stage("########", "#a..@b#g", "########")).reset()
    assert feature(observation, "monsters", "present").sum() == 2
    assert feature(observation, "monsters", "dx")[:2].tolist() == [1 / 8, -3 / 8]
    assert feature(observation, "monsters", "brute")[:2].tolist() == [1, 0]
    assert feature(observation, "monsters", "archer")[:2].tolist() == [0, 1]


def test_fire_and_a_coming_blow_have_planes_of_their_own(solo):
    env = solo(**stage(".......", "b@.....", "......."), items=["firebomb"])
    env.reset(seed=1)
    observation = do(env, "throw firebomb 4 0")[0]
    assert marked(observation, "view", "fire") == {(x, y) for x in (3, 4, 5) for y in (-1, 0, 1)}
    assert marked(observation, "view", "marked") == {(0, -1), (0, 0), (0, 1)}


def test_the_items_table_follows_the_pack(solo, ruled_by):
    server = ruled_by("items.spear_attack = 2\nitems.enchantment = 2")
    env = solo(server=server, **stage("@."), items=["spear", "enchant_scroll"])
    env.reset()
    observation = do(env, "equip spear", "use enchant_scroll spear")[0]
    assert feature(observation, "items", "present").nonzero()[0].tolist() == [1, 5, 7]
    assert observation["items"][1] == pytest.approx([1, 1 / 9, 1, 1 / 5, 4 / 100])
    assert feature(observation, "hero", "reach") == 1


def test_the_cards_table_foretells_each_run(solo):
    env = solo(**stage("@."), experience=500)
    env.reset(seed=1)
    runs = []
    for nth in range(18):
        if nth % 3 == 0:
            observation = do(env, "draw")[0]
        foretold = feature(observation, "cards", "run")[nth % 6]
        observation, *_, info = do(env, f"place {nth % 6 + 1}")
        assert info["events"][0]["run"] == foretold
        runs.append(foretold)
    assert set(runs) == {0, 1}


def test_a_later_step_leaves_an_observation_as_it_was(solo):
    env = solo(**stage("@..g"))
    observation, _ = env.reset()
    kept = {name: array.copy() for name, array in observation.items()}
    do(env, "move e", "drop knife")
    assert all(np.array_equal(observation[name], kept[name]) for name in kept)
