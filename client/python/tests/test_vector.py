"""The vector environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction
from gymnasium.utils.env_checker import data_equivalence
from staging import ARENA

from deepwarren import DeepwarrenVectorEnv


@pytest.fixture
def vector(server, closed_after):
    return lambda count, **options: closed_after(
        gymnasium.make_vec("Deepwarren-v0", count, **{"server": server, **options})
    )


@pytest.mark.parametrize("options", [{"max_rounds": 9}, ARENA | {"depth": 6, "max_rounds": 14}])
def test_it_plays_the_same_episodes_as_single_environments_side_by_side(vector, options):
    fast, plain = vector(4, **options), vector(4, vectorization_mode="sync", **options)
    assert isinstance(fast, DeepwarrenVectorEnv)
    observations, _ = fast.reset(seed=5)
    assert data_equivalence(observations, plain.reset(seed=5)[0], exact=True)
    rng, outcomes = np.random.default_rng(0), set()
    for _ in range(40):
        actions = rng.integers(12, size=4)
        (*ours, infos), (*theirs, expected) = fast.step(actions), plain.step(actions)
        assert ours[0] in fast.observation_space
        assert data_equivalence(ours, theirs, exact=True)
        assert infos.keys() == expected.keys()
        assert all(infos[name].tolist() == expected[name].tolist() for name in infos)
        outcomes.update(infos.get("outcome", ()))
    assert ("died" if "map" in options else "truncated") in outcomes


def test_each_dungeon_can_have_a_seed_of_its_own(vector):
    envs = vector(3, render_mode="ansi")
    envs.reset(seed=[4, 9, 4])
    first, second, third = envs.render()
    assert first == third != second


def test_gymnasiums_wrappers_count_its_episodes(vector):
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(vector(2, max_rounds=2))
    envs.reset(seed=1)
    infos = [envs.step([8, 8])[4] for _ in range(5)]
    assert ["episode" in it for it in infos] == [False, True, False, False, True]
    assert infos[-1]["episode"]["l"].tolist() == [2, 2]


def test_a_batch_of_the_wrong_size_is_refused(vector):
    envs = vector(2)
    with pytest.raises(ValueError, match="2 dungeons need as many seeds"):
        envs.reset(seed=[1])
    envs.reset()
    with pytest.raises(InvalidAction, match=r"shape \(2,\)"):
        envs.step([0, 0, 0])
    with pytest.raises(ValueError, match="at least 1"):
        DeepwarrenVectorEnv(0)
