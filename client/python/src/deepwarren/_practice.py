"""The options of a practice dungeon, and the seed of each episode."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

import numpy as np

from deepwarren._client import Message

# Several times the length of a won run.
DEFAULT_MAX_ROUNDS = 15_000


class PracticeOptions(TypedDict, total=False):
    depth: int
    level: str
    sight: int
    max_rounds: int | None
    map: Sequence[str]
    monsters: Sequence[Mapping[str, Any]]
    items: Sequence[str]
    experience: int


def checked(options: Mapping[str, Any] | None) -> Message:
    """The server ignores a field that it does not know, so a misspelling must be caught here."""
    known = PracticeOptions.__annotations__
    for name in options or ():
        if name not in known:
            raise ValueError(f"{name!r} is not a practice option; they are {', '.join(known)}")
    return dict(options or {})


def request(options: Message, seed: int | None, rng: np.random.Generator) -> Message:
    """A given seed is the dungeon's own, so the other programs' `--seed` shows the same floors."""
    text = str(rng.integers(2**63) if seed is None else seed)
    return {"type": "practice", "seed": text, "max_rounds": DEFAULT_MAX_ROUNDS, **options}
