"""Scores policies on the tasks: python -m deepwarren.score POLICY..."""

import argparse
import json
import math
import pkgutil
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from deepwarren import v1
from deepwarren._native import Bot
from deepwarren.v1._dungeons import Dungeons

__all__ = ["Policy", "Score", "score"]

Policy: TypeAlias = Callable[[str, int], Callable[[Any], Any]]
"""Given a task's name and a hero's number, makes that hero's agent for one episode."""

BOTS = ("bump", "novice", "tactician")
BUILT_IN = ("idle", "random", *BOTS)
_Split: TypeAlias = Literal["train", "held_out"]
# Each hero's last `info`.
_Endings: TypeAlias = list[dict[str, Any]]
_Z = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, kw_only=True)
class Score:
    """The share of episodes won, or for `Run` of achievements gained, with a 95 % interval."""

    task: str
    episodes: int
    mean: float
    low: float
    high: float
    achievements: dict[str, float]
    """The share of episodes in which any hero gained each."""


def score(
    policy: Policy | str,
    task: str,
    *,
    episodes: int = 100,
    split: _Split = "held_out",
    text: bool = False,
) -> Score:
    """Plays the seeds from 0. With `text`, agents read sentences and answer with commands."""
    if episodes < 2:
        raise ValueError(f"an interval needs at least 2 episodes, not {episodes}")
    if isinstance(policy, str) and (policy not in BUILT_IN or text):
        raise ValueError(f"the built-in policies are {', '.join(BUILT_IN)}, and read no text")
    if isinstance(policy, str) and policy in BOTS:
        endings = list(_bot_episodes(policy, task, episodes, split))
    else:
        policy = _simple_policy(policy) if isinstance(policy, str) else policy
        endings = list(_episodes(policy, task, episodes, split, text))
    gained = [{name for hero in party for name in hero["achievements"]} for party in endings]
    if task == "Run":
        mean, low, high = _normal_interval([len(it) / len(v1.ACHIEVEMENTS) for it in gained])
    else:
        mean, low, high = _wilson_interval(sum(it[0]["is_success"] for it in endings), episodes)
    shares = {name: sum(name in it for it in gained) / episodes for name in v1.ACHIEVEMENTS}
    return Score(task=task, episodes=episodes, mean=mean, low=low, high=high, achievements=shares)


def _episodes(
    policy: Policy, task: str, count: int, split: _Split, text: bool
) -> Iterator[_Endings]:
    kind = v1.ParallelTextEnv if text else v1.ParallelEnv
    env: Any = kind(task=task, split=split, observation_keys=v1.KEYS)
    for seed in range(count):
        observations, infos = env.reset(seed=seed)
        agents = {name: policy(task, nth) for nth, name in enumerate(env.agents)}
        while env.agents:
            actions = {name: agent(observations[name]) for name, agent in agents.items()}
            observations, *_, infos = env.step(actions)
        yield list(infos.values())


def _bot_episodes(strategy: str, task: str, count: int, split: _Split) -> Iterator[_Endings]:
    dungeons = Dungeons({"task": task, "split": split, "observation_keys": ()}, is_detailed=True)
    batch = dungeons.batch
    for seed in range(count):
        dungeons.start(0, seed, None)
        bots = [Bot(strategy) for _ in range(dungeons.heroes)]
        while not batch.is_over(0):
            batch.act([bot.choose(batch, hero) for hero, bot in enumerate(bots)])
        yield [ending for _, ending in batch.step(None)[-1]]


def _simple_policy(name: str) -> Policy:
    rng, wait = np.random.default_rng(0), v1.ACTIONS.index("wait")

    def act(observation: Any) -> Any:
        if name == "idle":
            return wait
        legal = np.flatnonzero(observation["action_mask"])
        return legal[rng.integers(len(legal))]

    return lambda _task, _hero: act


def _wilson_interval(wins: int, count: int) -> tuple[float, float, float]:
    middle = (wins + _Z**2 / 2) / (count + _Z**2)
    half = _Z * math.sqrt(wins * (count - wins) / count + _Z**2 / 4) / (count + _Z**2)
    return wins / count, max(0, middle - half), min(1, middle + half)


def _normal_interval(values: Sequence[float]) -> tuple[float, float, float]:
    mean, half = statistics.fmean(values), _Z * statistics.stdev(values) / math.sqrt(len(values))
    return mean, max(0, mean - half), min(1, mean + half)


def main() -> None:
    parser = argparse.ArgumentParser("python -m deepwarren.score", description=Score.__doc__)
    names = ", ".join(BUILT_IN)
    parser.add_argument(
        "policies", nargs="+", metavar="POLICY", help=f"{names}, or MODULE:FUNCTION"
    )
    parser.add_argument("--task", action="append", choices=v1.TASKS, help="by default, all")
    parser.add_argument("--episodes", type=int, default=100)
    parser.add_argument("--split", choices=["train", "held_out"], default="held_out")
    parser.add_argument("--text", action="store_true", help="play in sentences and commands")
    parser.add_argument("--json", action="store_true", help="print one object for each score")
    given = parser.parse_args()
    if given.episodes < 2:
        parser.error("an interval needs at least 2 --episodes")
    if given.text and set(given.policies) & set(BUILT_IN):
        parser.error("the built-in policies read no --text")
    policies: dict[str, Any] = {}
    for name in given.policies:
        try:
            policies[name] = name if name in BUILT_IN else pkgutil.resolve_name(name)
        except (ImportError, AttributeError, ValueError) as error:
            parser.error(f"{name!r} is not one of {names}, nor a MODULE:FUNCTION: {error}")
        if name not in BUILT_IN and not callable(policies[name]):
            parser.error(f"{name!r} is not a function; write it as MODULE:FUNCTION")
    if not given.json:
        print(f"| Task | {' | '.join(policies)} |\n|---|{'---|' * len(policies)}")
    terms = {"episodes": given.episodes, "split": given.split, "text": given.text}
    for task in given.task or v1.TASKS:
        scores = {name: score(policy, task, **terms) for name, policy in policies.items()}
        if given.json:
            rows = [json.dumps({"policy": name, **asdict(it)}) for name, it in scores.items()]
        else:
            cells = (
                f"{it.mean:.0%} ({it.low * 100:.0f}-{it.high * 100:.0f})" for it in scores.values()
            )
            rows = [f"| {task} | {' | '.join(cells)} |"]
        print(*rows, sep="\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
