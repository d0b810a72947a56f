"""What the two PettingZoo environments share: their agents, and a report for each."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import pettingzoo
from gymnasium.spaces import Space

from deepwarren._arguments import check_max_episode_steps, party_options
from deepwarren.v1._dungeons import Dungeons

if TYPE_CHECKING:
    from deepwarren._native import _Report

Seen = TypeVar("Seen")
Chosen = TypeVar("Chosen")
Infos: TypeAlias = dict[str, dict[str, Any]]
Step: TypeAlias = tuple[dict[str, Seen], dict[str, float], dict[str, bool], dict[str, bool], Infos]


class Agents(pettingzoo.ParallelEnv[str, Seen, Chosen]):
    """`hero_0` and up. A hero who is down can be raised, so all stay until the episode ends."""

    def __init__(self, dungeons: Dungeons, max_episode_steps: int | None) -> None:
        check_max_episode_steps(max_episode_steps)
        self._dungeons = dungeons
        self._most_steps = max_episode_steps
        self._steps = 0
        self.render_mode = dungeons.render_mode
        self.possible_agents = [f"hero_{nth}" for nth in range(dungeons.heroes)]
        self.agents = []

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def catalog(self) -> dict[str, Any]:
        """The pack's rule book."""
        return self._dungeons.batch.catalog()

    def render(self) -> Any:
        return self._dungeons.render()

    def close(self) -> None:
        self._dungeons.close()

    def _start(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        self._dungeons.start(0, seed, party_options(options))
        self.agents, self._steps = self.possible_agents.copy(), 0

    def _by_agent(self, observations: list[Seen], report: "_Report") -> Step[Seen]:
        _, rewards, terminated, truncated, depths, rounds, illegal, endings = report
        agents, ended = self.possible_agents, dict(endings)
        is_won_or_lost = bool(terminated[0])
        is_cut = bool(truncated[0]) or self._steps == self._most_steps
        if is_won_or_lost or is_cut:
            self.agents = []
        columns = zip(depths.tolist(), rounds.tolist(), illegal.tolist(), strict=True)
        infos = [
            {"depth": depth, "round": lived, "illegal": is_illegal}
            | ended.get(hero, {})
            | self._dungeons.messages(hero)
            for hero, (depth, lived, is_illegal) in enumerate(columns)
        ]
        self._dungeons.show()
        return (
            dict(zip(agents, observations, strict=True)),
            dict(zip(agents, rewards.tolist(), strict=True)),
            dict.fromkeys(agents, is_won_or_lost),
            dict.fromkeys(agents, is_cut),
            dict(zip(agents, infos, strict=True)),
        )
