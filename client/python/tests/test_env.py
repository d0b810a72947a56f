"""The single environment's episodes: seeds, endings, rewards and bad input."""

import gymnasium
import pytest
from gymnasium.error import ClosedEnvironmentError, InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from staging import ARENA, do, feature, legal, marked, play, stage

from deepwarren import ACTIONS, Client, DeepwarrenEnv, Rewards, ServerError

CELL = stage("####", "#@.#", "####")


def test_gymnasiums_checker_passes(server, closed_after):
    check_env(closed_after(gymnasium.make("Deepwarren-v0", server=server)).unwrapped)


def test_the_same_seed_gives_the_same_episode_and_the_same_ones_after_it(solo):
    def episodes(env, seed):
        return [*play(env, seed, 100), env.reset(), env.reset()]

    used = solo()
    other_seed = episodes(used, 8)
    first, again = episodes(solo(), 7), episodes(used, 7)
    assert data_equivalence(first, again, exact=True)
    assert not data_equivalence(first[0], other_seed[0])
    assert not data_equivalence(first[-1], first[-2])


def test_a_seed_names_the_dungeon_that_it_names_on_the_wire(server, solo):
    with Client(server) as client:
        client.send({"type": "practice", "seed": "42"})
        view = next(message for message in client if message["type"] == "view")
    you, tiles = view["you"], view["tiles"]
    seen = {
        (x - you["x"], y - you["y"])
        for y, row in enumerate(tiles["rows"], tiles["y"])
        for x, glyph in enumerate(row, tiles["x"])
        if glyph != " "
    }
    assert marked(solo().reset(seed=42)[0], "view", "visible") == seen


def test_running_out_of_rounds_is_truncation(solo):
    env = solo(**CELL, max_rounds=3)
    env.reset()
    assert do(env, "wait", "wait")[2:4] == (False, False)
    *_, terminated, truncated, info = do(env, "wait")
    assert (terminated, truncated, info["outcome"]) == (False, True, "truncated")
    with pytest.raises(ResetNeeded, match="episode is over"):
        do(env, "wait")


def test_death_is_termination_on_the_step_of_the_last_blow(solo):
    env = solo(**stage("#####", "#g@g#", "#####"), depth=6, rewards=Rewards(death=-3))
    observation, _ = env.reset(seed=1)
    while feature(observation, "hero", "standing"):
        observation, reward, terminated, truncated, info = do(env, "wait")
    assert (reward, terminated, truncated) == (-3, True, False)
    assert (info["outcome"], info["cause"]) == ("died", "goblin")


def test_taking_the_crown_is_termination_and_the_rewards_add_up_to_the_score(solo, ruled_by):
    env = solo(server=ruled_by("hero.attack = 900"), **stage("####", "#@k#", "####"), depth=6)
    env.reset(seed=1)
    _, for_king, terminated, *_ = do(env, "move e")
    assert not terminated
    _, for_crown, terminated, truncated, info = do(env, "move e")
    assert (terminated, truncated, info["outcome"], info["kills"]) == (True, False, "won", 1)
    assert for_king > 0
    assert for_king + for_crown == pytest.approx((info["score"] - 600) / 100)


def test_the_stairs_pay_once_and_lead_to_a_fresh_map(solo):
    env = solo(**stage("####", "#@>#", "####"))
    env.reset(seed=1)
    assert do(env, "move e")[1] == 0
    observation, reward, *_, info = do(env, "descend")
    assert (reward, info["depth"]) == (1, 2)
    assert marked(observation, "map", "trodden") == {(0, 0)}
    assert do(env, "wait")[1] == 0


def test_each_new_cell_can_be_paid_for_once(solo):
    env = solo(**stage("#######", "#@+...#", "#######"), rewards=Rewards(cell=1))
    before = marked(env.reset()[0], "map", "known")
    observation, reward, *_ = do(env, "move e")
    assert reward == len(marked(observation, "map", "known")) - len(before) > 0
    assert do(env, "move w")[1] == do(env, "move e")[1] == 0


def test_an_illegal_action_is_a_wait_that_is_flagged(solo):
    env = solo(**CELL, rewards=Rewards(illegal=-0.5))
    env.reset()
    _, reward, *_, info = do(env, "move n")
    assert (reward, info["illegal"], info["round"]) == (-0.5, True, 1)
    _, reward, *_, info = do(env, "move e")
    assert (reward, info["illegal"], info["round"]) == (0, False, 2)


def test_cards_take_a_step_but_no_round(solo):
    env = solo(**CELL, experience=12)
    before, _ = env.reset(seed=1)
    assert "place 1" in legal(do(env, "draw")[0])
    after, *_, info = do(env, "place 1")
    assert (info["round"], [it["kind"] for it in info["events"]]) == (0, ["placed"])
    assert feature(after, "hero", "attack") > feature(before, "hero", "attack")


def test_the_options_of_reset_hold_for_one_episode(solo):
    env = solo(depth=2)
    assert env.reset(options={"depth": 4})[1]["depth"] == 4
    assert env.reset()[1]["depth"] == 2


@pytest.mark.parametrize("options", [ARENA, {"sight": 1}, {"sight": 40, "level": "overworld"}])
def test_every_observation_lies_in_the_space(solo, options):
    env = solo(**options, map_radius=8)
    assert all(result[0] in env.observation_space for result in play(env, 3, 150))


def test_the_picture_shows_the_floor_the_actors_and_the_pack(solo, ruled_by, capsys):
    kit = ruled_by("supplies.knife.kit = 3\nsupplies.healing_draught.kit = 1")
    room = stage("######", "#@.g>#", "######") | {"server": kit}
    picture = "######\n#@.g>#\n######\nfloor 1, round 0, health 100/100, experience 0\n"
    picture += "3 knife, 1 healing_draught\n"
    env = solo(**room, render_mode="ansi")
    env.reset()
    assert env.render() == picture
    solo(**room, render_mode="human").reset()
    assert capsys.readouterr().out == picture + "\n"


@pytest.mark.parametrize("action", [-1, len(ACTIONS), 1.5, "wait", None])
def test_what_is_no_action_is_refused_and_changes_nothing(solo, action):
    env = solo(**CELL)
    env.reset()
    with pytest.raises(InvalidAction, match="a whole number from 0 to 746"):
        env.step(action)
    assert do(env, "wait")[4]["round"] == 1


@pytest.mark.parametrize(
    "option", [{"max_round": 5}, {"render_mode": "depth_array"}, {"map_radius": 2}]
)
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        DeepwarrenEnv(**option)


def test_a_map_that_the_server_refuses_gives_its_reason_and_the_next_reset_works(solo):
    env = solo(**CELL)
    env.reset()
    with pytest.raises(ServerError, match="no @"):
        env.reset(options={"map": ["..."]})
    with pytest.raises(ResetNeeded, match="did not finish"):
        do(env, "wait")
    env.reset()
    assert do(env, "wait")[4]["round"] == 1


def test_a_step_needs_an_episode_and_an_open_environment(solo):
    env = solo()
    with pytest.raises(ResetNeeded, match="no episode"):
        do(env, "wait")
    env.close()
    with pytest.raises(ClosedEnvironmentError):
        env.reset()
