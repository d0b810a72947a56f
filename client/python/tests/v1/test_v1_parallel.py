"""A party under PettingZoo."""

import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from pettingzoo.test import parallel_api_test, parallel_seed_test
from playing import at, number, row, shown

from deepwarren import v1

HALL = ["#########", "#@@.....#", "#.......#", "#########"]


def do(env, *names):
    return env.step(dict(zip(env.agents, map(number, names), strict=True)))


def test_pettingzoos_own_checks_pass():
    parallel_api_test(v1.ParallelEnv(3, max_rounds=50), 200)
    parallel_seed_test(lambda: v1.ParallelEnv(task="Shatter"))


def test_heroes_take_the_packs_classes_in_turn_and_observe_different_things():
    env = v1.ParallelEnv(5)
    assert [row(it, "ids")["class_0"] for it in env.reset()[0].values()] == [1, 2, 3, 4, 1]
    env = v1.ParallelEnv(classes=["knight", "dwarf"], map=HALL, traps=[at("noose", 6, 1)])
    seen = env.reset(seed=1)[0]
    assert [shown(it["echoes"]) for it in seen.values()] == [{}, {(4, 0): 5}]


def test_a_call_out_reaches_the_friend_before_it_must_choose():
    env = v1.ParallelEnv(classes=["knight", "dwarf"], map=HALL, traps=[at("noose", 6, 1)])
    env.reset(seed=1)
    seen, *_, infos = do(env, "move s", "call_out sign_0")
    assert row(seen["hero_0"], "signs").items() >= {"call_out": 1, "dx": 5 / 8, "dy": 0}.items()
    assert [it["round"] for it in infos.values()] == [0, 0]
    assert [it["round"] for it in do(env, "move s", "wait")[4].values()] == [1, 1]


def test_the_state_is_every_heros_observation_in_turn():
    env = v1.ParallelEnv(observation_keys=["tiles", "hero"])
    with pytest.raises(ResetNeeded):
        env.state()
    seen = env.reset(seed=1)[0]
    flat = [it[key].ravel() for it in seen.values() for key in ("tiles", "hero")]
    assert np.array_equal(env.state(), np.concatenate(flat))
    assert env.state() in env.state_space


def test_the_episode_ends_for_all_at_once_and_every_agent_needs_an_action():
    env = v1.ParallelEnv(max_episode_steps=2)
    env.reset(seed=1)
    with pytest.raises(InvalidAction, match="hero_1"):
        env.step({"hero_0": 0})
    assert do(env, "wait", "wait")[3] == {"hero_0": False, "hero_1": False}
    assert do(env, "wait", "wait")[3] == {"hero_0": True, "hero_1": True}
    with pytest.raises(ResetNeeded):
        do(env)


@pytest.mark.parametrize("wrong", [-1, len(v1.ACTIONS), 0.5])
def test_a_step_that_raises_does_not_count_towards_the_limit(wrong):
    env = v1.ParallelEnv(max_episode_steps=2)
    env.reset(seed=1)
    assert do(env, "wait", "wait")[3] == {"hero_0": False, "hero_1": False}
    with pytest.raises(InvalidAction):
        env.step({"hero_0": 0, "hero_1": wrong})
    assert do(env, "wait", "wait")[3] == {"hero_0": True, "hero_1": True}
