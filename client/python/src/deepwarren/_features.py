"""The layout of an observation: its planes, its tables, and the space that holds them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, TypeAlias, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from deepwarren._actions import ACTIONS
from deepwarren._kinds import ITEMS, LOOT, MONSTER_STATES, MONSTERS
from deepwarren._legend import TRAITS

Observation: TypeAlias = dict[str, NDArray[Any]]

_Part = TypeVar("_Part")

VIEW_RADIUS = 8
VIEW_PLANES = (*TRAITS, "visible", "loot", "monster", "ally", "fire", "harmless_fire", "marked")
MAP_PLANES = ("known", "walkable", "stairs", "trodden", "loot")

# Each column's name, and the number that it is divided by before it is clipped to -1..1.
COLUMNS: dict[str, dict[str, int]] = {
    "hero": {
        "health_share": 1,
        "health": 100,
        "standing": 1,
        "revivable": 10,
        "burning": 1,
        "depth": 6,
        "stairs_known": 1,
        "stairs_dx": 100,
        "stairs_dy": 100,
        "attack": 50,
        "defense": 50,
        "dodge": 50,
        "crit": 100,
        "reach": 2,
        "healing": 100,
        "throwing": 50,
        "level": 12,
        "experience_needed": 200,
        "draws": 11,
        "deck": 31,
        "table": 31,
    },
    "monsters": {
        "present": 1,
        "dx": VIEW_RADIUS,
        "dy": VIEW_RADIUS,
        "health_share": 1,
        "health": 300,
        "attack": 50,
        "defense": 50,
        "dodge": 50,
        "shield": 25,
        "burning": 1,
        "leader": 1,
        **dict.fromkeys((*MONSTER_STATES, *MONSTERS, "other"), 1),
    },
    "allies": {
        "present": 1,
        "dx": 32,
        "dy": 32,
        "floors_below": 5,
        "in_sight": 1,
        "health_share": 1,
        "standing": 1,
        "downed": 1,
    },
    "loot": {
        "present": 1,
        "dx": VIEW_RADIUS,
        "dy": VIEW_RADIUS,
        "count": 9,
        **dict.fromkeys((*LOOT, "other"), 1),
    },
    "items": {"present": 1, "count": 9, "equipped": 1, "enchantment": 5, "power": 100},
    "cards": {"present": 1, "rank": 13, "red": 1, "run": 1, "size": 31, "total": 100},
}
ROWS = {"monsters": 12, "allies": 7, "loot": 4, "items": len(ITEMS), "cards": 7}
SHAPES = {
    name: (ROWS[name], len(columns)) if name in ROWS else (len(columns),)
    for name, columns in COLUMNS.items()
}

FEATURES: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {"view": VIEW_PLANES, "map": MAP_PLANES} | {name: tuple(it) for name, it in COLUMNS.items()}
)


def blank_table(name: str, *batch: int) -> NDArray[np.float32]:
    return np.zeros((*batch, *SHAPES[name]), np.float32)


def renamed(parts: dict[str, _Part], items_key: str) -> dict[str, _Part]:
    """Torch's `ModuleDict` has a method `items`, and so refuses that key."""
    if items_key == "items":
        return parts
    if items_key in parts:
        raise ValueError(f"items_key cannot be {items_key!r}, which is another part's")
    return {items_key if name == "items" else name: part for name, part in parts.items()}


def observation_space(map_radius: int, items_key: str) -> spaces.Space[Any]:
    def planes(names: tuple[str, ...], radius: int) -> spaces.Box:
        return spaces.Box(0, 1, (len(names), 2 * radius + 1, 2 * radius + 1), np.uint8)

    parts: dict[str, spaces.Space[Any]] = {
        "view": planes(VIEW_PLANES, VIEW_RADIUS),
        "map": planes(MAP_PLANES, map_radius),
        **{name: spaces.Box(-1, 1, shape, np.float32) for name, shape in SHAPES.items()},
        "action_mask": spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    }
    return spaces.Dict(renamed(parts, items_key))
