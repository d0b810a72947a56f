"""Turns a batch's report into one for each dungeon, where a single policy plays all its heroes."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deepwarren.v1._dungeons import Dungeons
from deepwarren.v1._outline import ACHIEVEMENTS, Observation

if TYPE_CHECKING:
    from deepwarren._native import _Report


class Parties(NamedTuple):
    """Each array has a row for each dungeon."""

    observations: Observation
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    infos: dict[str, NDArray[Any]]
    extras: dict[int, dict[str, Any]]
    """The rest of the `info` of those that have more."""


def by_party(dungeons: Dungeons, report: "_Report") -> Parties:
    """A party has its heroes' mean reward, greatest depth and round, and all their achievements."""
    observations, rewards, terminated, truncated, depths, rounds, illegal, endings = report
    count, heroes = dungeons.count, dungeons.heroes
    extras: dict[int, dict[str, Any]] = {}
    for hero, ending in endings:
        party = extras.setdefault(hero // heroes, ending)
        achieved = {*party["achievements"], *ending["achievements"]}
        party["achievements"] = [it for it in ACHIEVEMENTS if it in achieved]
    for nth in range(count if dungeons.keeps_messages else 0):
        each = [dungeons.batch.take_messages(nth * heroes + it) for it in range(heroes)]
        extras.setdefault(nth, {})["messages"] = each if heroes > 1 else each[0]
    if heroes > 1:
        observations = {
            key: it.reshape(count, heroes, *it.shape[1:]) for key, it in observations.items()
        }
        rewards = rewards.reshape(count, heroes).mean(axis=1)
        terminated, truncated, depths, rounds, illegal = (
            it.reshape(count, heroes).max(axis=1)
            for it in (terminated, truncated, depths, rounds, illegal)
        )
    infos: dict[str, NDArray[Any]] = {"depth": depths, "round": rounds, "illegal": illegal}
    return Parties(observations, rewards, terminated, truncated, infos, extras)
