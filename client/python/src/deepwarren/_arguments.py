"""Checks the arguments that the environments of every version take."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from gymnasium.error import InvalidAction, ResetNeeded

RENDER_MODES = ["ansi", "human", "rgb_array"]

_Action = TypeVar("_Action")


def check_render_mode(mode: str | None) -> None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode must be one of {RENDER_MODES}, not {mode!r}")


def check_max_episode_steps(steps: int | None) -> None:
    if steps is not None and steps < 1:
        raise ValueError(f"max_episode_steps must be at least 1, not {steps}")


def seed_for_each(seed: int | Sequence[int | None] | None, count: int) -> Sequence[int | None]:
    if seed is None:
        return [None] * count
    if isinstance(seed, int | np.integer):
        return range(seed, seed + count)
    if len(seed) != count:
        raise ValueError(f"{count} dungeons need as many seeds, not {len(seed)}")
    return seed


def party_options(options: Mapping[str, Any] | None) -> dict[str, Any]:
    # PettingZoo's own API test passes this key, and expects it to be ignored.
    return {name: it for name, it in (options or {}).items() if name != "options"}


def action_for_each(actions: Mapping[str, _Action], agents: list[str]) -> list[_Action]:
    """In the order of the agents."""
    if not agents:
        raise ResetNeeded("no episode is under way; call reset()")
    if actions.keys() != set(agents):
        raise InvalidAction(f"each of {agents} needs an action; got {list(actions)}")
    return [actions[agent] for agent in agents]
