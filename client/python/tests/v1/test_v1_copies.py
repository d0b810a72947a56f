"""Twins, and copies with other luck."""

import copy
import os
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from playing import RICH, at, do, episode, row, sample

from deepwarren import Rewards, v1

COPIERS = [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
DUEL = {"map": ["@.>"], "monsters": [at("goblin", 1, 0, health=9999)], "experience": 400}


def future(env, steps=300):
    rng, results = np.random.default_rng(2), []
    for _ in range(steps):
        masks = env.unwrapped.action_masks().reshape(*env.action_space.shape, -1)
        results.append(env.step(sample(rng, masks))[:4])
        if np.ndim(results[-1][2]) == 0 and any(results[-1][2:4]):
            results.append(env.reset())
    return results


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    "make",
    [
        lambda **options: gymnasium.make("Deepwarren-v1", max_episode_steps=150, **options),
        lambda **options: gymnasium.make_vec("Deepwarren-v1", 3, max_episode_steps=150, **options),
        lambda **options: v1.Env(classes=["wizard", "dwarf"], max_rounds=150, **options),
    ],
)
def test_a_copy_in_mid_episode_is_a_twin_through_later_episodes_too(make, copier):
    env = make(depth=3, render_mode="rgb_array", rewards=Rewards(cell=1, achievement=1), **RICH)
    episode(env, 1, 100, np.random.default_rng(1))
    twin = copier(env)
    assert np.array_equal(twin.render(), env.render())
    assert data_equivalence(future(twin), future(env), exact=True)


@pytest.mark.parametrize("copier", COPIERS)
def test_a_party_in_words_has_a_twin_too(copier):
    env = v1.ParallelTextEnv(messages=True)
    env.reset(seed=1)
    env.step(dict.fromkeys(env.agents, "explore"))
    twin = copier(env)
    for command in "wait", "hood", "travel to goblin", "explore":
        commands = dict.fromkeys(env.agents, command)
        assert twin.step(commands) == env.step(commands)


def test_a_pickle_keeps_a_pack_whose_file_has_gone(tmp_path):
    (file := tmp_path / "rats.toml").write_text('name = "rats"\nextends = "warren"\n')
    env = v1.Env(pack=file)
    env.reset(seed=1)
    pickled = pickle.dumps(env)
    file.unlink()
    assert data_equivalence(future(pickle.loads(pickled), 20), future(env, 20))


def test_a_pickle_that_plays_out_otherwise_is_refused():
    env = v1.Env(**DUEL)
    env.reset(seed=11)
    do(env, "move e")
    with pytest.raises(ValueError, match="other rules"):
        pickle.loads(pickle.dumps(env).replace(b'"seed":11', b'"seed":12'))


def test_copies_made_before_a_reset_play_different_dungeons():
    env = v1.Env()
    assert len({copier(env).reset()[0]["tiles"].tobytes() for copier in COPIERS}) == 2


def test_a_redrawn_copy_is_the_same_now_and_has_other_rolls_cards_and_floors():
    def luck(env):
        cards = row(do(env, "draw")[0], "ids"), do(env, "wait")[0]["cards"][6:].tolist()
        return cards, [row(do(env, "move e")[0], "foes")["health_share"] for _ in range(20)]

    env = gymnasium.make("Deepwarren-v1", render_mode="rgb_array", **DUEL)
    env.reset(seed=1)
    copies = [v1.redrawn(env, seed) for seed in (1, 1, 2, None)]
    assert all(np.array_equal(it.render(), env.render()) for it in copies)
    copies[1] = pickle.loads(pickle.dumps(copies[1]))
    untouched = copy.deepcopy(env)
    one, same, *others = map(luck, [*copies, env])
    assert one == same
    assert all(one[0] != it[0] and one[1] != it[1] for it in others)
    assert luck(untouched) == others[-1]
    env.reset(seed=1, options={"monsters": []})
    below = [do(it, "move e", "move e", "descend")[0]["tiles"] for it in (v1.redrawn(env), env)]
    assert not np.array_equal(*below)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_steps_its_own_twin_on_threads():
    envs = v1.VectorEnv(4, threads=2)
    episode(envs, 1, 5, np.random.default_rng(1))
    expected = future(copy.deepcopy(envs), 20)
    if (child := os.fork()) == 0:
        os._exit(int(not data_equivalence(future(envs, 20), expected)))
    assert os.waitpid(child, 0)[1] == 0
    assert data_equivalence(future(envs, 20), expected)
