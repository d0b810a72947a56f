"""The PettingZoo environment: a party in one lockstep practice dungeon, a round to a step."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium.spaces import Discrete, Space
from gymnasium.utils import EzPickle
from gymnasium.utils.seeding import np_random
from pettingzoo import ParallelEnv
from typing_extensions import Unpack

from deepwarren._actions import ACTIONS, FREE, WAIT
from deepwarren._arguments import action_for_each, party_options
from deepwarren._env import METADATA
from deepwarren._errors import DeepwarrenError
from deepwarren._features import Observation, observation_space
from deepwarren._observation import one_of
from deepwarren._practice import PracticeOptions, request
from deepwarren._rewards import Rewards
from deepwarren._seat import Seat
from deepwarren._seats import DEFAULT_MAP_RADIUS, Seats

MOST_HEROES = 32

_Infos: TypeAlias = dict[str, dict[str, Any]]
_Step: TypeAlias = tuple[
    dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], _Infos
]


class DeepwarrenParallelEnv(ParallelEnv[str, Observation, SupportsIndex], EzPickle):
    """Co-op for the agents `hero_0`, `hero_1` and so on, with the spaces of `DeepwarrenEnv`.

    A hero who is down can be brought back, so every agent stays until the run ends for all.
    """

    metadata = METADATA | {"name": "deepwarren_v0", "is_parallelizable": True}

    def __init__(
        self,
        heroes: int = 2,
        *,
        server: str | None = None,
        password: str | None = None,
        render_mode: str | None = None,
        rewards: Rewards | None = None,
        map_radius: int = DEFAULT_MAP_RADIUS,
        items_key: str = "items",
        **practice: Unpack[PracticeOptions],
    ) -> None:
        EzPickle.__init__(
            self,
            heroes,
            server=server,
            password=password,
            render_mode=render_mode,
            rewards=rewards,
            map_radius=map_radius,
            items_key=items_key,
            **practice,
        )
        if not 1 <= heroes <= MOST_HEROES:
            raise ValueError(f"heroes must be from 1 to {MOST_HEROES}, not {heroes}")
        room = ("--max-heroes", str(heroes))
        self._seats = Seats(
            heroes, server, password, render_mode, rewards, map_radius, items_key, practice, room
        )
        self._rng = np_random()[0]
        self.render_mode = render_mode
        self.possible_agents = [f"hero_{nth}" for nth in range(heroes)]
        self.agents = []
        self.observation_spaces = {
            it: observation_space(map_radius, items_key) for it in self.possible_agents
        }
        self.action_spaces = {it: Discrete(len(ACTIONS)) for it in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], _Infos]:
        if seed is not None:
            self._rng = np_random(seed)[0]
        practice = request(self._seats.options(party_options(options)), seed, self._rng)
        dungeon = f"lockstep-{secrets.token_hex(8)}"
        entry = practice | {"dungeon": dungeon, "lockstep": True}
        with self._seats.resetting():
            # One by one, since the order of joining decides places and decks.
            for seat in self._seats.all:
                seat.enter(entry)
                seat.await_entry()
                entry = {"type": "join", "dungeon": dungeon}
            _catch_up(self._seats.all)
            for seat in self._seats.all:
                # What a hero saw as the others arrived is part of the start, and earns nothing.
                seat.result()
        self.agents = self.possible_agents.copy()
        observations, *_, infos = self._report()
        return observations, infos

    def step(self, actions: Mapping[str, SupportsIndex]) -> _Step:
        with self._seats.stepping(action_for_each(actions, self.agents)) as numbers:
            choices = dict(zip(self._seats.all, numbers, strict=True))
            # Cards go first, as playing one would take back the hero's choice for the round.
            _submit({seat: it for seat, it in choices.items() if it in FREE})
            standing = {seat: it for seat, it in choices.items() if seat.hero.stands}
            _submit({seat: WAIT if it in FREE else it for seat, it in standing.items()})
            # Those who chose early, are down, or only looked on have yet to read the round.
            _catch_up(self._seats.all)
            if any(seat.is_pending for seat in standing):
                raise DeepwarrenError(
                    "the round did not resolve: another player has joined the dungeon, "
                    "or this server has no lockstep"
                )
        if all(seat.hero.ended for seat in self._seats.all):
            self.agents = []
        return self._report()

    def render(self) -> Any:
        pictures = self._seats.render()
        if pictures and self.render_mode == "rgb_array":
            return np.hstack(pictures)
        return None if pictures is None else "\n".join(pictures)

    def close(self) -> None:
        self._seats.close()

    def _report(self) -> _Step:
        batch, agents = self._seats.observe(), self.possible_agents
        results = {it: seat.result() for it, seat in zip(agents, self._seats.all, strict=True)}
        return (
            {agent: one_of(batch, nth) for nth, agent in enumerate(agents)},
            {agent: result.reward for agent, result in results.items()},
            {agent: result.terminated for agent, result in results.items()},
            {agent: result.truncated for agent, result in results.items()},
            {agent: result.info for agent, result in results.items()},
        )


def _submit(choices: Mapping[Seat, int]) -> None:
    """Returns once the server has accepted something from each: its choice, or else a wait."""
    for seat, number in choices.items():
        seat.choose(number)
    unsure = list(choices)
    while unsure:
        _catch_up(unsure)
        unsure = [seat for seat in unsure if seat.hero.stands and seat.wait_if_refused()]


def _catch_up(seats: Sequence[Seat]) -> None:
    for seat in seats:
        seat.send_echo()
    for seat in seats:
        seat.await_echo()
