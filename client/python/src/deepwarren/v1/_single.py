"""The Gymnasium environment: one dungeon."""

import operator
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from typing_extensions import Unpack

from deepwarren.v1._dungeons import METADATA, Dungeons
from deepwarren.v1._options import Options
from deepwarren.v1._outline import Observation, action_space, observation_space
from deepwarren.v1._party import by_party
from deepwarren.v1._remote import Remote

_Step: TypeAlias = tuple[Observation, float, bool, bool, dict[str, Any]]


class Env(gymnasium.Env[Observation, Any]):
    """`Deepwarren-v1`. With several `classes`, one policy plays a hero of each."""

    metadata = METADATA

    def __init__(self, **options: Unpack[Options]) -> None:
        dungeons = self._dungeons = Dungeons(options)
        self._is_plain = not (
            dungeons.heroes > 1 or dungeons.keeps_messages or dungeons.render_mode == "human"
        )
        self.render_mode = dungeons.render_mode
        self.observation_space = observation_space(dungeons.keys, dungeons.heroes)
        self.action_space = action_space(dungeons.heroes)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._dungeons.start(0, seed, options)
        super().reset(seed=None if seed is None else operator.index(seed))
        step = self._dungeons.driver.step_one(None) if self._is_plain else self._step(None)
        return step[0], step[4]

    def step(self, action: Any) -> _Step:
        if self._is_plain:
            return self._dungeons.driver.step_one(operator.index(action))
        if self._dungeons.batch.is_over(0):
            raise ResetNeeded("the episode is over; call reset()")
        return self._step(self._dungeons.numbers(action, self.action_space.shape or ()))

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions. Those of several heroes follow each other, as MaskablePPO expects."""
        return self._dungeons.batch.masks().reshape(-1)

    def catalog(self) -> dict[str, Any]:
        """The pack's rule book. An id in an observation is an entry's `index`, plus one."""
        return self._dungeons.batch.catalog()

    def token(self) -> str | None:
        """After a reset with a `name` or `dungeon`: what to pass as `token` to come back later."""
        driver = self._dungeons.driver
        return driver.token if isinstance(driver, Remote) else None

    def render(self) -> Any:
        return self._dungeons.render()

    def close(self) -> None:
        self._dungeons.close()

    def _step(self, numbers: NDArray[np.int64] | None) -> _Step:
        report = by_party(self._dungeons, self._dungeons.driver.step(numbers))
        self._dungeons.show()
        return (
            {key: array[0] for key, array in report.observations.items()},
            report.rewards.item(),
            report.terminated.item(),
            report.truncated.item(),
            {key: array.item() for key, array in report.infos.items()} | report.extras.get(0, {}),
        )
