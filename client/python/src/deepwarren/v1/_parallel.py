"""The PettingZoo environment: a party in which each hero has only its own senses."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from typing_extensions import Unpack

from deepwarren._arguments import action_for_each
from deepwarren.v1._agents import Agents, Infos, Step
from deepwarren.v1._dungeons import METADATA, Dungeons
from deepwarren.v1._options import Options
from deepwarren.v1._outline import Observation, action_space, box, observation_space

_ENDS = ("low", "high")


class ParallelEnv(Agents[Observation, Any]):
    """Co-op. By default it has the task's heroes, one for each of `classes`, or else two."""

    metadata = METADATA | {"name": "deepwarren_v1", "is_parallelizable": True}

    def __init__(
        self,
        heroes: int | None = None,
        *,
        max_episode_steps: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(Dungeons(options, heroes=heroes, usual_heroes=2), max_episode_steps)
        keys, agents = self._dungeons.keys, self.possible_agents
        self.observation_spaces = {it: observation_space(keys) for it in agents}
        self.action_spaces = {it: action_space() for it in agents}
        boxes = [box(key) for key in keys] * len(agents)
        low, high = (np.concatenate([getattr(it, end).ravel() for it in boxes]) for end in _ENDS)
        self.state_space = spaces.Box(low.astype(np.float32), high.astype(np.float32))

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        self._start(seed, options)
        observations, *_, infos = self._step(None)
        return observations, infos

    def step(self, actions: Mapping[str, Any]) -> Step[Observation]:
        chosen = action_for_each(actions, self.agents)
        return self._step(self._dungeons.numbers(chosen, (len(chosen),)))

    def action_masks(self) -> dict[str, NDArray[np.bool_]]:
        """Each agent's legal actions."""
        return dict(zip(self.possible_agents, self._dungeons.batch.masks(), strict=True))

    def state(self) -> NDArray[Any]:
        """Each hero's observation in turn, flat. It holds nothing that no hero perceives."""
        rows = [it.reshape(len(it), -1) for it in self._dungeons.batch.step(None)[0].values()]
        return np.concatenate(rows, axis=1, dtype=np.float32).reshape(-1)

    def _step(self, numbers: NDArray[np.int64] | None) -> Step[Observation]:
        report = self._dungeons.driver.step(numbers)
        if numbers is not None:
            self._steps += 1
        arrays = report[0]
        heroes = range(self._dungeons.heroes)
        return self._by_agent(
            [{key: it[nth] for key, it in arrays.items()} for nth in heroes], report
        )
