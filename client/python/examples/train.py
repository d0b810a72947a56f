"""Learns a task with MaskablePPO, and prints its held-out score: python train.py [TASK [STEPS]]."""

import sys
import time
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from deepwarren.score import score

TASK = sys.argv[1] if len(sys.argv) > 1 else "Fight"
STEPS = int(sys.argv[2]) if len(sys.argv) > 2 else 100_000
# The tables of numbers suit a plain network. The planes of ids would need an embedding.
KEYS = ["hero", "foes", "finds", "signs"]
REPORTS = 10

torch.set_num_threads(1)
options = {"observation_keys": KEYS, "render_mode": None}
envs = make_vec_env(f"Deepwarren/{TASK}-v1", 16, seed=0, env_kwargs=options)
model = MaskablePPO(
    "MultiInputPolicy", envs, n_steps=125, batch_size=250, learning_rate=1e-3, seed=0
)


def act(observation: dict[str, Any]) -> Any:
    seen = {key: observation[key] for key in KEYS}
    return model.predict(seen, action_masks=observation["action_mask"])[0]


began = time.monotonic()
for report in range(REPORTS + 1):
    if report:
        model.learn(STEPS // REPORTS, reset_num_timesteps=False)
    result = score(lambda _task, _hero: act, TASK)
    print(f"{model.num_timesteps} steps, {time.monotonic() - began:.0f} s: {result.mean:.0%}")
model.save(TASK)
