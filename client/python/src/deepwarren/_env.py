"""The Gymnasium environment: one hero in one practice dungeon."""

from typing import Any, SupportsIndex

import gymnasium
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from typing_extensions import Unpack

from deepwarren._actions import ACTIONS
from deepwarren._arguments import RENDER_MODES
from deepwarren._features import Observation, observation_space
from deepwarren._observation import one_of
from deepwarren._practice import PracticeOptions, request
from deepwarren._rewards import Rewards
from deepwarren._seats import DEFAULT_MAP_RADIUS, Seats

METADATA = {"render_modes": RENDER_MODES, "render_fps": 20}


class DeepwarrenEnv(gymnasium.Env[Observation, SupportsIndex], EzPickle):
    """`Deepwarren-v0`. Without `server`, it starts `deepwarren-server` from PATH.

    `practice` describes the dungeon, and the `options` of `reset` override it for one episode.
    """

    metadata = METADATA

    def __init__(
        self,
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
            server=server,
            password=password,
            render_mode=render_mode,
            rewards=rewards,
            map_radius=map_radius,
            items_key=items_key,
            **practice,
        )
        self._seats = Seats(
            1, server, password, render_mode, rewards, map_radius, items_key, practice
        )
        self._seat = self._seats.all[0]
        self.render_mode = render_mode
        self.observation_space = observation_space(map_radius, items_key)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        practice = request(self._seats.options(options), seed, self.np_random)
        with self._seats.resetting():
            self._seat.enter(practice)
            self._seat.await_entry()
        observation, *_, info = self._report()
        return observation, info

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        with self._seats.stepping([action]) as (number,):
            if self._seat.hero.ended:
                raise ResetNeeded("the episode is over; call reset()")
            self._seat.choose(number)
            self._seat.await_answer()
        return self._report()

    def render(self) -> Any:
        pictures = self._seats.render()
        return pictures[0] if pictures else None

    def close(self) -> None:
        self._seats.close()

    def _report(self) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        observation = one_of(self._seats.observe(), 0)
        reward, terminated, truncated, info = self._seat.result()
        info["action_mask"] = observation["action_mask"]
        return observation, reward, terminated, truncated, info
