"""Co-op in lockstep."""

import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import parallel_api_test
from staging import ARENA, do_together, feature, legal, marked, play_together, stage

from deepwarren import (
    Client,
    DeepwarrenError,
    DeepwarrenParallelEnv,
    LocalServer,
    Rewards,
    ServerError,
)


def told(result, name):
    return [info[name] for info in result[-1].values()]


def wait_until_down(env, agent):
    while True:
        result = do_together(env, *["wait"] * len(env.agents))
        if not feature(result[0][agent], "hero", "standing"):
            return result


def test_pettingzoos_api_test_passes(party):
    parallel_api_test(party(3, max_rounds=40), num_cycles=100)


@pytest.mark.parametrize("options", [ARENA | {"depth": 4}, {"max_rounds": 60}])
def test_the_same_seed_gives_the_same_episode(party, options):
    env = party(4, **options)
    first, other, again = (list(play_together(env, seed, 150)) for seed in (1, 2, 1))
    assert data_equivalence(first, again, exact=True)
    assert not data_equivalence(first[-1], other[-1])
    assert all(it in env.observation_space("hero_0") for step in first for it in step[0].values())


def test_the_first_to_join_sees_those_who_join_later_and_is_not_paid_for_it(party):
    env = party(3, **stage("@.@", "..@"), rewards=Rewards(cell=1))
    observation = env.reset()[0]["hero_0"]
    assert marked(observation, "view", "ally") == {(2, 0), (2, 1)}
    assert feature(observation, "allies", "in_sight").sum() == 2
    assert set(do_together(env, "wait", "wait", "wait")[1].values()) == {0}


def test_a_card_is_played_at_once_and_its_hero_then_waits_out_the_round(party):
    env = party(**stage("@.@."), experience=12)
    env.reset()
    result = do_together(env, "draw", "move e")
    assert told(result, "round") == [1, 1]
    assert "place 1" in legal(result[0]["hero_0"])
    assert marked(result[0]["hero_0"], "view", "ally") == {(3, 0)}
    assert told(do_together(env, "place 1", "draw"), "round") == [2, 2]


def test_an_illegal_action_does_not_hold_up_the_others(party):
    env = party(**stage("@.@."))
    env.reset()
    result = do_together(env, "move n", "move e")
    assert (told(result, "illegal"), told(result, "round")) == ([True, False], [1, 1])


def test_heroes_on_different_floors_keep_in_step(party):
    env = party(**stage("@>@"))
    env.reset(seed=1)
    do_together(env, "move e", "wait")
    assert do_together(env, "descend", "wait")[1] == {"hero_0": 1, "hero_1": 0}
    result = do_together(env, "wait", "move w")
    assert (told(result, "depth"), told(result, "round")) == ([2, 1], [3, 3])
    assert feature(result[0]["hero_1"], "allies", "floors_below")[0] == pytest.approx(1 / 5)
    result = do_together(env, "wait", "descend")
    assert told(result, "depth") == [2, 2]
    assert all(marked(observation, "view", "ally") for observation in result[0].values())


def test_a_downed_hero_stays_an_agent_and_can_be_revived(party):
    env = party(**stage("b@@"), depth=6)
    env.reset(seed=1)
    observations, _, terminated, *_ = wait_until_down(env, "hero_0")
    assert legal(observations["hero_0"]) == {"wait"}
    assert (env.agents, any(terminated.values())) == (env.possible_agents, False)
    events = told(do_together(env, "wait", "move w"), "events")[0]
    assert "revived" in [event["kind"] for event in events]


def test_a_fallen_hero_comes_back_when_an_ally_descends(party):
    env = party(**stage("b@#@>"), depth=5)
    env.reset(seed=1)
    wait_until_down(env, "hero_0")
    for _ in range(12):
        observations = do_together(env, "wait", "wait")[0]
    assert not marked(observations["hero_0"], "view", "visible")
    do_together(env, "wait", "move e")
    result = do_together(env, "wait", "descend")
    assert told(result, "depth") == [6, 6]
    assert feature(result[0]["hero_0"], "hero", "standing")


def test_the_run_ends_for_everyone_at_once(party):
    env = party(**stage("b@#@g"), depth=6)
    env.reset(seed=1)
    while env.agents:
        result = do_together(env, "wait", "wait")
    assert told(result, "outcome") == ["died", "died"]
    assert (set(result[2].values()), set(result[3].values())) == ({True}, {False})
    with pytest.raises(ResetNeeded):
        env.step({})


def test_heroes_far_apart_are_truncated_together(party):
    env = party(**stage("@" + "#" * 30 + "@"), max_rounds=2)
    env.reset()
    do_together(env, "wait", "wait")
    _, _, terminated, truncated, _ = do_together(env, "wait", "wait")
    assert (set(terminated.values()), set(truncated.values()), env.agents) == ({False}, {True}, [])


def test_a_stranger_in_the_dungeon_is_an_error_and_not_a_hang(party, server):
    env = party()
    env.reset()
    with Client(server) as stranger:
        stranger.send({"type": "join", "dungeon": env._seats.all[0].hero.floor["dungeon"]})
        assert stranger.receive()["type"] == "floor"
        with pytest.raises(DeepwarrenError, match="another player has joined"):
            do_together(env, "wait", "wait")
    env.reset()
    assert told(do_together(env, "wait", "wait"), "round") == [1, 1]


def test_resets_faster_than_the_servers_rate_are_slowed_and_not_lost(party, closed_after):
    slow = closed_after(LocalServer("--messages-per-second", "4"))
    env = party(server=slow.url, **stage("@@"))
    for _ in range(8):
        assert marked(env.reset()[0]["hero_0"], "view", "ally") == {(1, 0)}


def test_its_own_server_has_room_for_a_party_that_another_refuses(party):
    assert len(party(9, server=None).reset()[0]) == 9
    with pytest.raises(ServerError, match="takes 8 heroes"):
        party(9).reset()


def test_bad_input_is_named(party):
    with pytest.raises(ValueError, match="heroes must be from 1 to 32"):
        DeepwarrenParallelEnv(0)
    env = party()
    env.reset()
    with pytest.raises(InvalidAction, match="needs an action"):
        env.step({"hero_0": 8})
