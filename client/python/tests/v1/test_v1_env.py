"""One dungeon: its spaces, seeds, options and rewards."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from playing import RICH, at, do, episode, id_of, legal, number, row, shown

from deepwarren import Rewards, v1

HALL = ["#########", "#@......#", "#.......#", "#########"]
HELPLESS = {"attack": 1, "defense": 0, "dodge": 0, "crit": 0}


@pytest.mark.parametrize("name", ["Deepwarren-v1", "Deepwarren/Fight-v1", "Deepwarren/Burial-v1"])
def test_gymnasiums_own_checks_pass(name):
    check_env(gymnasium.make(name).unwrapped)


def test_it_needs_no_server_on_the_path():
    program = "import gymnasium, deepwarren; print(gymnasium.make('Deepwarren-v1').reset()[1])"
    ran = subprocess.run([sys.executable, "-c", program], env={}, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("{'depth': 1, 'round': 0, 'illegal': False}\n", "")


@pytest.mark.parametrize("pack", ["warren", "classic", "warren-6"])
def test_every_pack_has_the_same_spaces_and_stays_within_them(pack):
    env = v1.Env(pack=pack, depth=5, observation_keys=v1.KEYS, experience=400)
    assert env.catalog()["pack"] == pack
    assert env.observation_space == v1.Env(observation_keys=v1.KEYS).observation_space
    for result in episode(env, 1, 300, np.random.default_rng(1)):
        assert result[0] in env.observation_space


def test_a_packs_new_monster_and_item_get_ids_and_actions(tmp_path):
    text = 'name = "rats"\nextends = "warren"\n[monsters.rat]\nlike = "goblin"\n'
    text += '[items.brick]\nlike = "knife"\nkit = 0\nrange = 3\n'
    (tmp_path / "pack.toml").write_text(text, "utf-16", newline="\r\n")
    env = v1.Env(pack=tmp_path, map=HALL, monsters=[at("rat", 3, 1)], items=["brick"])
    ids = row(env.reset(seed=1)[0], "ids")
    assert ids["foe_0"] == id_of(env, "monsters", "rat") > id_of(env, "monsters", "king")
    (slot,) = (it for it in ids if "item" in it and ids[it] == id_of(env, "items", "brick"))
    assert f"{slot} foe_0" in legal(env)


def test_the_planes_and_tables_show_what_is_around_the_hero():
    env = v1.Env(
        map=["#######", "#.....#", "#.@..>#", "#.....#", "#######"],
        light=["", "", "    **"],
        monsters=[at("archer", 5, 1, state="asleep"), at("goblin", 4, 2, state="asleep", health=4)],
        ground=[at("oil", 1, 1), at("fire", 1, 3)],
        loot=[at("net", 3, 3, count=2)],
        classes="wizard",
    )
    seen = env.reset(seed=1)[0]
    assert bytes(seen["tiles"][8, 5:14]) == b" #....># "
    assert [seen["light"][8, 8], seen["light"][7, 11], seen["light"][0, 0]] == [2, 1, 0]
    archer, goblin = (id_of(env, "monsters", it) for it in ("archer", "goblin"))
    assert shown(seen["actors"]) == {(3, -1): archer, (2, 0): goblin}
    assert shown(seen["ground"]) == {(-1, -1): id_of(env, "grounds", "oil")}
    assert shown(seen["hazards"]) == {(-1, 1): 3}
    assert shown(seen["loot"]) == {(1, 1): id_of(env, "items", "net")}
    nearest = {"present": 1, "dx": 2 / 8, "dy": 0, "asleep": 1, "dark": 0}
    assert row(seen, "foes").items() >= nearest.items()
    assert (row(seen, "foes", 1)["dark"], row(seen, "foes", 2)["present"]) == (1, 0)
    assert row(seen, "finds")["count"] == pytest.approx(0.2)
    assert row(seen, "hero").items() >= {"stairs_known": 1, "stairs_dx": 3 / 32}.items()
    wanted = {"foe_0": goblin, "foe_1": archer, "ability_1": id_of(env, "abilities", "rime")}
    assert row(seen, "ids").items() >= wanted.items()


def test_only_a_class_with_the_sense_observes_what_it_tells():
    def signs(hero_class):
        env = v1.Env(map=HALL, light=[], traps=[at("noose", 5, 1)], classes=hero_class)
        return shown(env.reset(seed=1)[0]["echoes"])

    assert (signs("dwarf"), signs("knight")) == ({(4, 0): 5}, {})


def test_what_lies_behind_a_wall_changes_nothing_that_an_agent_gets():
    def results(**hidden):
        env = v1.Env(map=["#########", "#@..###.#", "#########"], max_rounds=30, **hidden)
        return episode(env, 1, 60, np.random.default_rng(1))

    hidden = {"monsters": [at("brute", 7, 1)], "loot": [at("crown", 7, 1)]}
    assert data_equivalence(results(), results(**hidden), exact=True)


def test_an_observation_has_only_the_keys_asked_for_and_is_never_written_again():
    env = v1.Env(observation_keys=["hero", "map"], map=HALL)
    first = env.reset(seed=1)[0]
    kept = first["map"].copy()
    assert list(first) == ["hero", "map"]
    assert not np.array_equal(do(env, "move e")[0]["map"], kept)
    assert np.array_equal(first["map"], kept)


def test_a_seed_is_the_one_that_the_map_command_draws_and_later_episodes_follow_from_it():
    command = ["deepwarren-server", "map", "--pack", "warren", "--seed", "42"]
    drawn = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    env = v1.Env()
    tiles = env.reset(seed=42)[0]["tiles"]
    assert bytes(tiles[7]).decode().strip() in drawn
    second = env.reset()[0]["tiles"]
    assert not np.array_equal(second, tiles)
    env.reset(seed=np.int64(42))
    assert np.array_equal(env.reset()[0]["tiles"], second)


def test_an_illegal_action_is_a_wait_and_a_free_one_takes_no_round():
    env = v1.Env(map=HALL, rewards=Rewards(illegal=-1), experience=40)
    env.reset(seed=1)
    assert do(env, "move n")[1:] == (-1, False, False, {"depth": 1, "round": 1, "illegal": True})
    seen, reward, *_, info = do(env, "hood", "draw", "place card_2 stack_0")
    assert (reward, info["round"], row(seen, "hero")["hooded"]) == (0, 1, 1)
    assert row(seen, "cards")["total"] > 0
    assert "hood" not in legal(env)


def test_each_reward_is_paid_once_for_its_own_thing():
    rewards = Rewards(experience=1, floor=100, victory=0, cell=0, achievement=0.25)
    env = v1.Env(map=["@.>"], monsters=[at("goblin", 1, 0, health=1)], rewards=rewards)
    env.reset(seed=1)
    paid = [do(env, name)[1] for name in ("move e", "move e", "move e", "descend", "wait")]
    assert paid == [2 + 2 * 0.25, 0, 0, 100.25, 0]


@pytest.mark.parametrize(
    ("goal", "names"),
    [
        ("descend", ["move w", "descend"]),
        ("clear", ["move e"]),
        ({"slay": "goblin"}, ["move e"]),
        ("win", ["move s"]),
    ],
)
def test_a_goal_ends_the_episode_with_its_reward(goal, names):
    things = {
        "monsters": [at("goblin", 2, 0, health=1, stats=HELPLESS)],
        "loot": [at("crown", 1, 1)],
    }
    rewards = Rewards(experience=0, floor=0, victory=0, goal=7)
    env = v1.Env(map=[">@.", "..."], goal=goal, rewards=rewards, **things)
    env.reset(seed=1)
    _, reward, terminated, truncated, info = do(env, *names)
    assert (reward, terminated, truncated) == (7, True, False)
    assert (info["outcome"], info["is_success"]) == ("won", True)
    with pytest.raises(ResetNeeded):
        do(env, "wait")


def test_death_terminates_and_time_truncates():
    killer = at("goblin", 2, 1, stats={"attack": 900, "defense": 0, "dodge": 0, "crit": 0})
    env = v1.Env(map=HALL, max_rounds=9)
    for options, ends, outcome, cause in [
        ({"monsters": [killer]}, (True, False), "died", "goblin"),
        ({}, (False, True), "truncated", ""),
    ]:
        env.reset(seed=1, options=options)
        while not any((step := do(env, "wait"))[2:4]):
            pass
        assert (step[2:4], step[4]["outcome"], step[4]["cause"]) == (ends, outcome, cause)
    limited = gymnasium.make("Deepwarren-v1", max_episode_steps=2)
    limited.reset(seed=1)
    assert do(limited, "wait", "wait")[3]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dept": 3}, "no option `dept`"),
        ({"depth": "deep"}, "in `depth`, invalid type"),
        ({"depth": 9}, "9"),
        ({"map": HALL, "monsters": [at("goblin", 2, 1, helth=1)]}, "`monsters.0.helth`"),
        ({"map": ["#"]}, "no @"),
        ({"max_rounds": None}, "max_rounds"),
        ({"seed": "1"}, "`seed` is not an option"),
        ({"pack": "warrens"}, "not `warren`"),
        ({"classes": "bard"}, "no such class"),
        ({"task": "Rooms"}, "no task"),
        ({"task": "Burial", "classes": "dwarf"}, "needs 2 heroes"),
        ({"split": "test"}, "held_out"),
        ({"goal": "descend", "depth": 6}, "floor 6 is the last"),
        ({"goal": "clear"}, "needs `monsters`"),
        ({"goal": {"slay": "dragon"}}, "no such monster"),
        ({"observation_keys": ["glyphs"]}, "glyphs.*tiles"),
        ({"observation_keys": []}, "one or more"),
        ({"render_mode": "pixels"}, "rgb_array"),
        ({"dungeon": "friday"}, "needs a `server`"),
    ],
)
def test_a_bad_option_is_refused_at_once_with_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        v1.Env(**options)


def test_a_bad_step_or_reset_changes_nothing():
    env = v1.Env(**RICH)
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    for action in -1, len(v1.ACTIONS):
        with pytest.raises(InvalidAction, match="from 0 to 514"):
            env.step(action)
    with pytest.raises(TypeError):
        env.step(None)
    for bad in {"seed": -1}, {"options": {"depth": 0}}:
        with pytest.raises(ValueError, match="0"):
            env.reset(**bad)
    assert env.step(number("wait"))[4]["round"] == 1


def test_the_picture_has_the_heros_sprite_in_the_middle_and_an_outlined_foe():
    def picture(hero_class, **things):
        env = v1.Env(map=HALL, classes=hero_class, render_mode="rgb_array", **things)
        env.reset(seed=1)
        return env.render()

    knight, wizard = picture("knight"), picture("wizard", monsters=[at("goblin", 5, 1)])
    assert (knight.shape, knight.dtype) == ((272, 272, 3), np.uint8)
    changed = {(x // 16 - 8, y // 16 - 8) for y, x in np.argwhere((knight != wizard).any(axis=2))}
    assert {(0, 0), (4, 0)} <= changed
    assert (2, 0) not in changed
    assert (wizard[128:144, 192:208] == (255, 82, 64)).all(axis=2).sum() > 20


def test_each_actor_has_its_own_letter_in_the_text_picture():
    monsters = [at("shaman", 3, 1), at("scout", 5, 2)]
    env = v1.Env(map=HALL, monsters=monsters, render_mode="ansi")
    env.reset(seed=1)
    lines = env.render().splitlines()
    assert lines[1:3] == ["#@.a....#", "#....b..#"]
    assert [it.split()[:2] for it in lines[-2:]] == [["a", "Shaman"], ["b", "Scout"]]
