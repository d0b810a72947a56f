"""Turns what heroes know into arrays. It works on a batch, as NumPy's cost is mostly per call."""

from collections.abc import Sequence

import numpy as np

from deepwarren._client import Message
from deepwarren._features import MAP_PLANES, VIEW_PLANES, VIEW_RADIUS, Observation
from deepwarren._knowledge import Knowledge
from deepwarren._legend import KNOWN, STAIRS, TRAITS, WALKABLE, Bytes
from deepwarren._mask import action_masks
from deepwarren._memory import LOOT, REMEMBERED, TRODDEN, VISIBLE
from deepwarren._tables import tables

_SIDE = 2 * VIEW_RADIUS + 1
_PLANE = {name: index for index, name in enumerate(VIEW_PLANES)}
_VIEW_BITS = np.array([1 << bit for bit in range(len(TRAITS))], np.uint8).reshape(-1, 1, 1)


def observe(heroes: Sequence[Knowledge]) -> Observation:
    """Fresh arrays, whose first axis is the hero."""
    layers = np.array([it.memory.around(it.view["you"]["x"], it.view["you"]["y"]) for it in heroes])
    traits = heroes[0].legend.traits(layers[:, REMEMBERED])
    views = _views(layers, traits)
    for nth, hero in enumerate(heroes):
        if hero.view["actors"] or "hazards" in hero.view:
            _mark(hero.view, views[nth])
    return {
        "view": views,
        "map": _maps(layers, traits),
        **tables(heroes),
        "action_mask": action_masks(heroes, views),
    }


def one_of(batch: Observation, nth: int) -> Observation:
    return {name: array[nth] for name, array in batch.items()}


def _maps(layers: Bytes, traits: Bytes) -> Bytes:
    maps = np.empty((len(layers), len(MAP_PLANES), *layers.shape[2:]), np.uint8)
    for plane, bit in enumerate((KNOWN, WALKABLE, STAIRS)):
        np.not_equal(traits & bit, 0, out=maps[:, plane].view(np.bool_))
    maps[:, MAP_PLANES.index("trodden")] = layers[:, TRODDEN]
    maps[:, MAP_PLANES.index("loot")] = layers[:, LOOT]
    return maps


def _views(layers: Bytes, traits: Bytes) -> Bytes:
    margin = (layers.shape[-1] - _SIDE) // 2
    near = slice(margin, margin + _SIDE)
    views = np.zeros((len(layers), len(VIEW_PLANES), _SIDE, _SIDE), np.uint8)
    views[:, : len(TRAITS)] = (traits[:, np.newaxis, near, near].copy() & _VIEW_BITS) != 0
    views[:, _PLANE["visible"]] = layers[:, VISIBLE, near, near] != 0
    views[:, _PLANE["loot"]] = layers[:, LOOT, near, near]
    return views


def _mark(view: Message, planes: Bytes) -> None:
    left, top = view["you"]["x"] - VIEW_RADIUS, view["you"]["y"] - VIEW_RADIUS
    marks = [("ally" if it["kind"] == "hero" else "monster", it) for it in view["actors"]]
    for it in view.get("hazards", ()):
        fire = "harmless_fire" if it.get("harmless") else "fire"
        marks.append((fire if it["kind"] == "fire" else "marked", it))
    for name, it in marks:
        column, row = it["x"] - left, it["y"] - top
        if 0 <= column < _SIDE and 0 <= row < _SIDE:
            planes[_PLANE[name], row, column] = 1
