"""Measures steps for each CPU-second beside NetHack's: pip install nle; python speed_v1.py [STEPS].

Every environment plays random legal actions, and its resets count. The actions are chosen
beforehand, so that no figure includes a policy.
"""

import statistics
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import gymnasium
import numpy as np

import deepwarren  # noqa: F401

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 200_000
DUNGEONS, ROUNDS, TRIALS = 64, 1000, 5
rng = np.random.default_rng(0)


def single(env: gymnasium.Env[Any, Any], steps: int) -> Callable[[], int]:
    def play(choose: Callable[[int], int]) -> int:
        env.reset(seed=0)
        for nth in range(steps):
            _, _, terminated, truncated, _ = env.step(choose(nth))
            if terminated or truncated:
                env.reset()
        return steps

    def record(nth: int) -> int:
        if hasattr(env.unwrapped, "action_masks"):
            actions[nth] = int(rng.choice(np.flatnonzero(env.unwrapped.action_masks())))
        return actions[nth]

    actions = [int(env.action_space.sample()) for _ in range(steps)]
    play(record)
    return lambda: play(actions.__getitem__)


def vector(**options: Any) -> Callable[[], int]:
    envs: Any = gymnasium.make_vec("Deepwarren-v1", DUNGEONS, max_rounds=ROUNDS, **options)
    envs.reset(seed=0)
    actions = []
    for _ in range(STEPS // DUNGEONS):
        legal = envs.action_masks()
        actions.append((rng.random(legal.shape) * legal).argmax(axis=1))
        envs.step(actions[-1])

    def play() -> int:
        envs.reset(seed=0)
        for batch in actions:
            envs.step(batch)
        return len(actions) * DUNGEONS

    return play


runs = {
    "single": single(gymnasium.make("Deepwarren-v1", max_rounds=ROUNDS), STEPS // 2),
    "vector": vector(),
    "vector, 2 threads": vector(threads=2),
    "vector, classic": vector(pack="classic"),
    "vector, Fight": vector(task="Fight"),
}
if find_spec("nle"):
    runs["NetHackScore-v0"] = single(gymnasium.make("nle:NetHackScore-v0"), STEPS // 8)

trials: dict[str, list[tuple[float, float]]] = {name: [] for name in runs}
for _ in range(TRIALS):
    for name, run in runs.items():
        cpu, clock = time.process_time(), time.perf_counter()
        steps = run()
        trials[name].append(
            (steps / (time.process_time() - cpu), steps / (time.perf_counter() - clock))
        )
rates = {
    name: [statistics.median(it) for it in zip(*both, strict=True)] for name, both in trials.items()
}
for name, (by_cpu, by_clock) in rates.items():
    ratio = (
        f", {by_cpu / rates['NetHackScore-v0'][0]:.1f} times NetHack" if find_spec("nle") else ""
    )
    print(f"{name}: {by_cpu:.0f} steps a CPU-second{ratio}; {by_clock:.0f} a second")
