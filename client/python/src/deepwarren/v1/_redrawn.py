"""Copies for a search that must not know the real episode's luck."""

import copy
from typing import Any, TypeVar

_Environment = TypeVar("_Environment")


def redrawn(env: _Environment, seed: int | None = None) -> _Environment:
    """A copy of any version 1 environment and its wrappers, with the future drawn from `seed`.

    Every later roll, the face-down cards and the floors below differ from the original's. The
    present floor does not: walking through the copy shows its unseen rooms, monsters and traps.
    """
    twin: Any = copy.deepcopy(env)
    twin.unwrapped._dungeons.redraw(seed)
    result: _Environment = twin
    return result
