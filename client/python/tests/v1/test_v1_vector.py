"""Many dungeons at once."""

import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from playing import episode, number, sample

from deepwarren import v1


def plain(value):
    """Whatever the arrays' types."""
    if isinstance(value, dict):
        return {key: plain(it) for key, it in value.items()}
    if isinstance(value, np.ndarray):
        return plain(value.tolist())
    return [plain(it) for it in value] if isinstance(value, list | tuple) else value


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("name", ["Deepwarren/Room-v1", "Deepwarren/Mummer-v1"])
def test_it_gives_all_that_a_sync_vector_gives_in_each_autoreset_mode(name, mode):
    options = {"max_episode_steps": 24, "observation_keys": ["hero", "tiles"]}
    own = gymnasium.make_vec(name, 5, autoreset_mode=mode, threads=2, **options)
    sync = gymnasium.make_vec(name, 5, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(own, v1.VectorEnv)
    assert own.observation_space == sync.observation_space
    assert own.action_space == sync.action_space
    assert plain(own.reset(seed=3)) == plain(sync.reset(seed=3))
    rng, ends = np.random.default_rng(1), 0
    for _ in range(120):
        actions = sample(rng, own.action_masks().reshape(*own.action_space.shape, -1))
        step = own.step(actions)
        assert plain(step) == plain(sync.step(actions))
        ends += (over := step[2] | step[3]).sum()
        if mode is AutoresetMode.DISABLED and over.any():
            with pytest.raises(ResetNeeded, match="reset_mask"):
                own.step(actions)
            resets = [it.reset(options={"reset_mask": over.copy()}) for it in (own, sync)]
            assert plain(resets[0]) == plain(resets[1])
    assert ends > 15


def test_threads_change_nothing():
    one, *others = (
        episode(v1.VectorEnv(7, threads=it, max_rounds=40), 1, 100, np.random.default_rng(1))
        for it in (1, 3, 20)
    )
    assert all(plain(one) == plain(it) for it in others)


def test_the_masks_are_those_of_the_observations():
    envs = v1.VectorEnv(3)
    seen = envs.reset(seed=1)[0]
    assert data_equivalence(envs.action_masks(), seen["action_mask"] == 1)
    assert envs.step(envs.action_space.sample(mask=tuple(seen["action_mask"])))[0]


def test_other_threads_run_during_a_step():
    envs, errors, is_done = v1.VectorEnv(2000, task="Fight"), [], threading.Event()
    envs.reset(seed=1)

    def look_in():
        # It can find the dungeons busy only if their step has let go of the GIL.
        while not (errors or is_done.is_set()):
            try:
                envs._dungeons.batch.is_over(0)
            except RuntimeError as error:
                errors.append(error)

    (thread := threading.Thread(target=look_in)).start()
    for _ in range(50):
        envs.step(np.full(2000, number("wait")))
        if errors:
            break
    is_done.set()
    thread.join()
    assert "borrowed" in str(errors[0])


def test_bad_actions_step_no_dungeon():
    envs = v1.VectorEnv(2)
    envs.reset(seed=1)
    for actions in [8], [8, 999], [8.0, 8.5]:
        with pytest.raises(InvalidAction):
            envs.step(actions)
    assert envs.step([8, 8])[4]["round"].tolist() == [1, 1]


@pytest.mark.parametrize("options", [{"num_envs": 0}, {"threads": 0}, {"max_episode_steps": 0}])
def test_a_count_of_nothing_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        v1.VectorEnv(**options)
