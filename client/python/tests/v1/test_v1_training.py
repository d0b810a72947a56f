"""The training libraries, called as their own docs show. `tests/python training` runs these."""

import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest

from deepwarren import v1

pytestmark = [pytest.mark.training, pytest.mark.filterwarnings("default"), pytest.mark.timeout(900)]
BRIEFLY = {"n_steps": 64, "batch_size": 64, "n_epochs": 1}
PACKAGE = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["Deepwarren-v1", "Deepwarren/Burial-v1"])
def test_ppo_and_maskable_ppo_learn_save_and_predict(name, tmp_path):
    from sb3_contrib import MaskablePPO
    from sb3_contrib.common.maskable.utils import get_action_masks
    from stable_baselines3 import PPO

    PPO("MultiInputPolicy", name, **BRIEFLY).learn(128)
    env = gymnasium.make(name)
    MaskablePPO("MultiInputPolicy", env, **BRIEFLY).learn(128).save(tmp_path / "model")
    model = MaskablePPO.load(tmp_path / "model")
    action, _ = model.predict(env.reset()[0], action_masks=get_action_masks(env))
    assert not env.step(action)[4]["illegal"]


def test_make_vec_env_works_in_one_process_and_in_several():
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

    for kind in DummyVecEnv, SubprocVecEnv:
        envs = make_vec_env("deepwarren:Deepwarren/Room-v1", 2, seed=1, vec_env_cls=kind)
        assert MaskablePPO("MultiInputPolicy", envs, **BRIEFLY).learn(256).ep_info_buffer
        assert envs.get_images()[0].shape == (272, 272, 3)
        envs.close()


def test_supersuit_makes_one_vector_of_many_parties():
    import supersuit
    from stable_baselines3 import PPO

    env = supersuit.pettingzoo_env_to_vec_env_v1(v1.ParallelEnv(task="Shatter"))
    envs = supersuit.concat_vec_envs_v1(env, 4, num_cpus=1, base_class="stable_baselines3")
    assert len({it.tobytes() for it in envs.reset()["tiles"]}) > 2
    assert PPO("MultiInputPolicy", envs, **BRIEFLY).learn(512).num_timesteps == 512


def test_record_video_films_an_episode(tmp_path):
    env = gymnasium.make("Deepwarren/Fight-v1", render_mode="rgb_array")
    env = gymnasium.wrappers.RecordVideo(env, tmp_path / "videos")
    env.reset(seed=1)
    while not any(env.step(v1.ACTIONS.index("wait"))[2:4]):
        pass
    env.close()
    assert next((tmp_path / "videos").glob("*.mp4")).stat().st_size > 5000


def test_the_example_learns(tmp_path):
    command = [sys.executable, PACKAGE / "examples/train.py"]
    printed = subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True)
    first, *_, last = map(int, re.findall(r"(\d+)%", printed.stdout))
    assert first < 40 < 80 < last


def test_the_references_training_examples_run():
    page = (PACKAGE.parents[1] / "docs/training.md").read_text("utf-8")
    examples = re.findall(r"^```python training\n(.*?)^```$", page, re.M | re.S)
    assert examples
    for example in examples:
        exec(example, {})
