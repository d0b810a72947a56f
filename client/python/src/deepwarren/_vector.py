"""The vector environment: many practice dungeons on one server, all in flight at once."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.error import InvalidAction
from gymnasium.spaces import Discrete
from gymnasium.utils import EzPickle
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from deepwarren._actions import ACTIONS
from deepwarren._arguments import check_max_episode_steps, seed_for_each
from deepwarren._env import METADATA
from deepwarren._features import Observation, observation_space
from deepwarren._practice import PracticeOptions, request
from deepwarren._rewards import Rewards
from deepwarren._seats import DEFAULT_MAP_RADIUS, Seats

_Step: TypeAlias = tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]
_ALWAYS_TOLD = {"depth": np.int64, "round": np.int64, "illegal": np.bool_, "events": object}


class DeepwarrenVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]], EzPickle):
    """The same episodes as `num_envs` of `DeepwarrenEnv` in a `SyncVectorEnv`, only faster.

    A dungeon that has ended is reset by the next step, which ignores its action.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        server: str | None = None,
        password: str | None = None,
        render_mode: str | None = None,
        rewards: Rewards | None = None,
        map_radius: int = DEFAULT_MAP_RADIUS,
        items_key: str = "items",
        max_episode_steps: int | None = None,
        **practice: Unpack[PracticeOptions],
    ) -> None:
        EzPickle.__init__(
            self,
            num_envs,
            server=server,
            password=password,
            render_mode=render_mode,
            rewards=rewards,
            map_radius=map_radius,
            items_key=items_key,
            max_episode_steps=max_episode_steps,
            **practice,
        )
        if num_envs < 1:
            raise ValueError(f"num_envs must be at least 1, not {num_envs}")
        check_max_episode_steps(max_episode_steps)
        self._seats = Seats(
            num_envs, server, password, render_mode, rewards, map_radius, items_key, practice
        )
        self._most_steps = max_episode_steps
        self._steps = np.zeros(num_envs, np.int64)
        self._is_over = np.zeros(num_envs, np.bool_)
        self._rngs = [np_random()[0] for _ in range(num_envs)]
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = observation_space(map_radius, items_key)
        self.single_action_space = Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        seeds, practice = seed_for_each(seed, self.num_envs), self._seats.options(options)
        for nth, own in enumerate(seeds):
            if own is not None:
                self._rngs[nth] = np_random(own)[0]
        super().reset(seed=seeds[0])
        with self._seats.resetting():
            for seat, own, rng in zip(self._seats.all, seeds, self._rngs, strict=True):
                seat.enter(request(practice, own, rng))
            for seat in self._seats.all:
                seat.await_entry()
        self._steps[:] = 0
        observations, *_, infos = self._report()
        return observations, infos

    def step(self, actions: ArrayLike) -> _Step:
        chosen, seats = np.asarray(actions), self._seats.all
        if chosen.shape != (self.num_envs,):
            raise InvalidAction(f"actions must have shape ({self.num_envs},), not {chosen.shape}")
        with self._seats.stepping(chosen.tolist()) as numbers:
            over = self._is_over.tolist()
            for seat, is_over, number, rng in zip(seats, over, numbers, self._rngs, strict=True):
                if is_over:
                    seat.enter(request(self._seats.options(), None, rng))
                else:
                    seat.choose(number)
            for seat, is_over in zip(seats, over, strict=True):
                if is_over:
                    seat.await_entry()
                else:
                    seat.await_answer()
        self._steps = np.where(self._is_over, 0, self._steps + 1)
        return self._report()

    def render(self) -> Any:
        pictures = self._seats.render()
        return pictures and tuple(pictures)

    def close_extras(self, **kwargs: Any) -> None:
        # Some versions of Gymnasium close an environment whose constructor raised.
        if hasattr(self, "_seats"):
            self._seats.close()

    def _report(self) -> _Step:
        observations = self._seats.observe()
        results = [seat.result() for seat in self._seats.all]
        rewards, terminated, truncated, told = zip(*results, strict=True)
        # Whole columns at once: `_add_info` for every dungeon would cost as much as its round.
        infos = {"action_mask": observations["action_mask"]}
        for name, dtype in _ALWAYS_TOLD.items():
            infos[name] = np.fromiter((info.pop(name) for info in told), dtype, self.num_envs)
        infos |= {f"_{name}": np.ones(self.num_envs, np.bool_) for name in infos}
        for nth, ending in enumerate(told):
            if ending:
                infos = self._add_info(infos, ending, nth)
        has_ended, is_cut = np.array(terminated), np.array(truncated)
        if self._most_steps is not None:
            is_cut |= self._steps >= self._most_steps
        self._is_over = has_ended | is_cut
        return observations, np.array(rewards), has_ended, is_cut, infos
