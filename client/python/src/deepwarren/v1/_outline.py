"""The names and spaces, which are the same for every pack."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from deepwarren._native import outline
from deepwarren._rewards import Rewards

Observation: TypeAlias = dict[str, NDArray[Any]]

_OUTLINE = outline()
_KEYS = {key["name"]: key for key in _OUTLINE["keys"]}
_BOUNDS = {"uint8": (0, 254), "float32": (-1, 1), "int8": (0, 1)}


@dataclass(frozen=True, kw_only=True)
class Task:
    """One of the environments that are registered as `Deepwarren/NAME-v1`."""

    name: str
    about: str
    classes: Sequence[str]
    """One for each hero."""
    max_rounds: int
    rewards: Rewards


ACTIONS: tuple[str, ...] = tuple(_OUTLINE["actions"])
ACHIEVEMENTS: tuple[str, ...] = tuple(_OUTLINE["achievements"])
KEYS: tuple[str, ...] = tuple(_KEYS)
FEATURES: dict[str, tuple[str, ...]] = {
    name: tuple(key["columns"]) for name, key in _KEYS.items() if key["columns"]
}
TASKS: dict[str, Task] = {
    task["name"]: Task(**task | {"rewards": Rewards(**task["rewards"])})
    for task in _OUTLINE["tasks"]
}
DEFAULT_KEYS = tuple(key for key in KEYS if key != "map")


def box(key: str, heroes: int = 1) -> spaces.Box:
    """With several heroes it has one more axis, which comes first."""
    shape, dtype = tuple(_KEYS[key]["shape"]), _KEYS[key]["dtype"]
    low, high = _BOUNDS[dtype]
    return spaces.Box(low, high, (heroes, *shape) if heroes > 1 else shape, np.dtype(dtype).type)


def observation_space(keys: Sequence[str], heroes: int = 1) -> spaces.Space[Any]:
    if not keys:
        raise ValueError(f"observation_keys needs one or more of {', '.join(KEYS)}")
    return spaces.Dict({key: box(key, heroes) for key in keys})


def action_space(heroes: int = 1) -> spaces.Space[Any]:
    if heroes > 1:
        return spaces.MultiDiscrete([len(ACTIONS)] * heroes)
    return spaces.Discrete(len(ACTIONS))
