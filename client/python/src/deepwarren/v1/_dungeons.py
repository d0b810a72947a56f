"""The dungeons behind an environment, wherever they are played."""

import operator
import os
import secrets
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.error import InvalidAction
from numpy.typing import ArrayLike, NDArray

from deepwarren._arguments import RENDER_MODES, check_render_mode
from deepwarren._native import Batch
from deepwarren.v1._options import Login, Options, to_json
from deepwarren.v1._outline import ACTIONS, DEFAULT_KEYS, TASKS
from deepwarren.v1._remote import Remote

METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 8}
_SPLITS = ("train", "held_out")
_SEEDS = range(2**64)
_DIVIDER = (120, 116, 140)


class Dungeons:
    """`batch` holds what the heroes know. `driver` is the batch too, or speaks to a server."""

    def __init__(
        self,
        options: Options,
        count: int = 1,
        *,
        heroes: int | None = None,
        usual_heroes: int = 1,
        is_detailed: bool = False,
        max_steps: int | None = None,
        threads: int = 1,
    ) -> None:
        rest: dict[str, Any] = dict(options)
        login = {name: rest.pop(name, None) for name in Login.__annotations__}
        task, classes = rest.pop("task", None), rest.pop("classes", None)
        split, pack = rest.pop("split", "train"), os.fspath(rest.pop("pack", "warren"))
        classes = [classes] if isinstance(classes, str) else classes and list(classes)
        listed = classes or (TASKS[task].classes if task in TASKS else ())
        self.heroes: int = (len(listed) or usual_heroes) if heroes is None else heroes
        keys = rest.pop("observation_keys", DEFAULT_KEYS)
        self.keys = tuple(dict.fromkeys([keys] if isinstance(keys, str) else keys))
        self.render_mode: str | None = rest.pop("render_mode", None)
        self.keeps_messages = bool(rest.pop("messages", False))
        check_render_mode(self.render_mode)
        if split not in _SPLITS:
            raise ValueError(f"split must be one of {_SPLITS}, not {split!r}")
        if classes and len(classes) not in (1, self.heroes):
            raise ValueError(f"{self.heroes} heroes need one class or as many, not {len(classes)}")
        if not login["server"] and (given := [name for name, it in login.items() if it]):
            raise ValueError(f"`{given[0]}` needs a `server`")
        native = {
            "pack": pack,
            "is_remote": bool(login["server"]),
            "task": task,
            "is_held_out": split == "held_out",
            "heroes": self.heroes,
            "classes": classes or None,
            "goal": rest.pop("goal", None),
            "rewards": rest.pop("rewards", None),
            "keys": self.keys,
            "is_detailed": is_detailed or self.render_mode is not None,
            "keeps_messages": self.keeps_messages,
            "max_steps": max_steps,
            "threads": threads,
            "practice": rest,
        }
        if login["dungeon"] and (count * self.heroes > 1 or task or rest):
            raise ValueError("`dungeon` is for one hero, with no task and no practice options")
        self.count = count
        self.batch = Batch(to_json(native), count)
        self.driver: Batch | Remote = self.batch
        if login["server"]:
            self.driver = Remote(self.batch, login, pack, count, self.heroes, bool(classes))

    def start(self, nth: int, seed: int | None, overrides: Mapping[str, Any] | None) -> None:
        """With no seed, a dungeon follows from its last, or at first from chance."""
        seed = self.batch.next_seed(nth) if seed is None else operator.index(seed)
        if seed is not None and seed not in _SEEDS:
            raise ValueError(f"a seed is from 0 to 2**64 - 1, not {seed}")
        seed = secrets.randbits(63) if seed is None else seed
        self.driver.start(nth, seed, to_json(dict(overrides or {})))

    def numbers(self, actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
        chosen = np.asarray(actions)
        if chosen.shape != shape or chosen.dtype.kind not in "iu":
            wrong = f"{chosen.dtype} of shape {chosen.shape}"
            raise InvalidAction(f"actions must be integers of shape {shape}, not {wrong}")
        if self.driver is not self.batch and (chosen.min() < 0 or chosen.max() >= len(ACTIONS)):
            # A server's dungeons are stepped one by one, so the extension would notice too late.
            raise InvalidAction(f"an action is from 0 to {len(ACTIONS) - 1}; got {chosen}")
        return chosen.astype(np.int64, copy=False).reshape(-1)

    def messages(self, hero: int) -> dict[str, Any]:
        """The part of an `info` that holds them, if they were asked for."""
        return {"messages": self.batch.take_messages(hero)} if self.keeps_messages else {}

    def render(self, nth: int = 0) -> Any:
        """One dungeon, as each of its heroes knows it."""
        heroes = range(nth * self.heroes, (nth + 1) * self.heroes)
        if self.render_mode == "rgb_array":
            panes = [self.batch.paint(hero) for hero in heroes]
            for pane in panes[1:]:
                pane[:, 0] = _DIVIDER
            return np.hstack(panes)
        if self.render_mode == "ansi":
            return "\n".join(map(self.batch.sketch, heroes))
        if self.render_mode == "human":
            print(*map(self.batch.sketch, heroes), sep="\n")
        return None

    def show(self) -> None:
        """Gymnasium's `human` mode draws by itself, after each reset and step."""
        for nth in range(self.count if self.render_mode == "human" else 0):
            self.render(nth)

    def redraw(self, seed: int | None) -> None:
        if self.driver is not self.batch:
            raise ValueError("a dungeon on a server cannot be copied")
        text = secrets.token_hex(16) if seed is None else operator.index(seed)
        for nth in range(self.count):
            self.batch.redraw(nth, f"redrawn-{text}-{nth}")

    def close(self) -> None:
        if isinstance(self.driver, Remote):
            self.driver.close()
