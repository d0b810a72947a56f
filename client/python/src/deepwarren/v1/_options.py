"""The keyword arguments that every environment takes."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import orjson

from deepwarren._rewards import Rewards

_Things: TypeAlias = Sequence[Mapping[str, Any]]


class Login(TypedDict, total=False):
    """Where to play, if not in this process."""

    server: str | None
    password: str | None
    name: str | None
    token: str | None
    dungeon: str | None
    key: str | None
    invite: str | None


class Options(Login, total=False):
    pack: str | os.PathLike[str]
    task: str | None
    split: Literal["train", "held_out"]
    classes: str | Sequence[str] | None
    goal: str | Mapping[str, str] | None
    rewards: Rewards | None
    observation_keys: str | Sequence[str]
    render_mode: str | None
    messages: bool
    # The fields of a `practice` message.
    max_rounds: int
    depth: int
    level: str
    sight: int
    map: Sequence[str]
    light: Sequence[str]
    monsters: _Things
    ground: _Things
    loot: _Things
    traps: _Things
    items: Sequence[str]
    cards: Sequence[str]
    experience: int


def to_json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
