"""Measures steps a second: python speed.py [DUNGEONS [SECONDS]]. The heroes walk at random."""

import sys
import time
from contextlib import closing

import gymnasium
import numpy as np

import deepwarren

dungeons = int(sys.argv[1]) if len(sys.argv) > 1 else 64
seconds = float(sys.argv[2]) if len(sys.argv) > 2 else 10
walks = deepwarren.ACTIONS.index("wait") + 1
rng = np.random.default_rng(0)

with closing(gymnasium.make_vec("Deepwarren-v0", dungeons, max_rounds=1000)) as envs:
    observations, _ = envs.reset(seed=0)
    steps, began, cpu_began = 0, time.perf_counter(), time.process_time()
    while (elapsed := time.perf_counter() - began) < seconds:
        legal = observations["action_mask"][:, :walks]
        observations, *_ = envs.step((rng.random(legal.shape) * legal).argmax(axis=1))
        steps += dungeons
    cpu = time.process_time() - cpu_began

print(f"{steps / elapsed:.0f} steps a second; {cpu / steps * 1e6:.0f} µs of Python's CPU for each")
