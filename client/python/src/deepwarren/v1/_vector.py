"""The vector environment: many dungeons, stepped in one call that releases the GIL."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from deepwarren._arguments import seed_for_each
from deepwarren.v1._dungeons import METADATA, Dungeons
from deepwarren.v1._options import Options
from deepwarren.v1._outline import Observation, action_space, observation_space
from deepwarren.v1._party import Parties, by_party

_Step: TypeAlias = tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """The same episodes as `num_envs` of `Env` in a `SyncVectorEnv`, on any number of `threads`."""

    metadata = METADATA

    def __init__(
        self,
        num_envs: int = 1,
        *,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        dungeons = Dungeons(options, num_envs, max_steps=max_episode_steps, threads=threads)
        self._dungeons = dungeons
        self._is_over = np.zeros(num_envs, np.bool_)
        self.num_envs = num_envs
        self.render_mode = dungeons.render_mode
        self.single_observation_space = observation_space(dungeons.keys, dungeons.heroes)
        self.single_action_space = action_space(dungeons.heroes)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        seeds, overrides = seed_for_each(seed, self.num_envs), dict(options or {})
        chosen = np.array(overrides.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        for nth in np.flatnonzero(chosen).tolist():
            self._dungeons.start(nth, seeds[nth], overrides)
        super().reset(seed=None if seeds[0] is None else int(seeds[0]))
        report = self._step(None)
        return report.observations, self._infos(report, chosen)

    def step(self, actions: ArrayLike) -> _Step:
        numbers = self._dungeons.numbers(actions, self.action_space.shape or ())
        if self.autoreset_mode is AutoresetMode.DISABLED and self._is_over.any():
            over = np.flatnonzero(self._is_over).tolist()
            raise ResetNeeded(f"the dungeons {over} are over; reset them with a reset_mask")
        report = self._step(numbers)
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._is_over.any():
            observations, infos = self._reset_now(report)
        else:
            observations, infos = report.observations, self._infos(report)
        return observations, report.rewards, report.terminated, report.truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, with a row for each dungeon."""
        return self._dungeons.batch.masks().reshape(self.num_envs, -1)

    def catalog(self) -> dict[str, Any]:
        """The pack's rule book."""
        return self._dungeons.batch.catalog()

    def render(self) -> Any:
        pictures = tuple(map(self._dungeons.render, range(self.num_envs)))
        return None if pictures[0] is None else pictures

    def close_extras(self, **kwargs: Any) -> None:
        # Some versions of Gymnasium close an environment whose constructor raised.
        if hasattr(self, "_dungeons"):
            self._dungeons.close()

    def _step(self, numbers: NDArray[np.int64] | None) -> Parties:
        report = by_party(self._dungeons, self._dungeons.driver.step(numbers))
        self._is_over = report.terminated | report.truncated
        self._dungeons.show()
        return report

    def _reset_now(self, last: Parties) -> tuple[Observation, dict[str, Any]]:
        was_over = self._is_over
        for nth in np.flatnonzero(was_over).tolist():
            self._dungeons.start(nth, None, None)
        first = self._step(None)
        columns = {key: np.where(was_over, it, last.infos[key]) for key, it in first.infos.items()}
        extras = {nth: it for nth, it in last.extras.items() if not was_over[nth]}
        for nth in np.flatnonzero(was_over).tolist():
            info = {key: it[nth].item() for key, it in last.infos.items()}
            extras[nth] = first.extras.get(nth, {}) | {
                "final_obs": {key: it[nth].copy() for key, it in last.observations.items()},
                "final_info": info | last.extras.get(nth, {}),
            }
        return first.observations, self._infos(first._replace(infos=columns, extras=extras))

    def _infos(self, report: Parties, told: NDArray[np.bool_] | None = None) -> dict[str, Any]:
        # Whole columns at once: `_add_info` for every dungeon would cost more than its round.
        infos: dict[str, Any] = {}
        for key, column in report.infos.items():
            infos[key] = column if told is None else column * told
            infos[f"_{key}"] = np.ones(self.num_envs, np.bool_) if told is None else told.copy()
        for nth, extra in report.extras.items():
            if told is None or told[nth]:
                infos = self._add_info(infos, extra, nth)
        return infos
