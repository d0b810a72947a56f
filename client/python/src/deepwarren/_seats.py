"""What every environment is made of: a server, the seats at it, and their latest action masks."""

import operator
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ClosedEnvironmentError, InvalidAction, ResetNeeded
from numpy.typing import NDArray

from deepwarren._actions import ACTIONS, WAIT
from deepwarren._arguments import check_render_mode
from deepwarren._client import Client, Message
from deepwarren._features import VIEW_RADIUS, Observation, renamed
from deepwarren._local_server import LocalServer
from deepwarren._observation import observe
from deepwarren._picture import picture, pixels
from deepwarren._practice import checked
from deepwarren._rewards import Rewards
from deepwarren._seat import Seat

DEFAULT_MAP_RADIUS = 24
# A socket, and three more with which its thread waits.
_FILES_PER_SEAT = 4


class Seats:
    def __init__(
        self,
        count: int,
        server: str | None,
        password: str | None,
        render_mode: str | None,
        rewards: Rewards | None,
        map_radius: int,
        items_key: str,
        practice: Mapping[str, Any],
        flags: Sequence[str] = (),
    ) -> None:
        check_render_mode(render_mode)
        if not VIEW_RADIUS <= map_radius < 200:
            raise ValueError(f"map_radius must be from {VIEW_RADIUS} to 199, not {map_radius}")
        self._practice = checked(practice)
        self._render_mode = render_mode
        self._items_key = items_key
        self._player = os.getpid()
        self._masks: NDArray[np.int8] = np.zeros((count, len(ACTIONS)), np.int8)
        self._has_begun = self._is_torn = self._is_closed = False
        self.all: list[Seat] = []
        _allow_files(count * _FILES_PER_SEAT)
        with ExitStack() as stack:
            if server is None:
                server = stack.enter_context(LocalServer(*flags)).url
            connect = partial(Client, server, password=password)
            for _ in range(count):
                self.all.append(Seat(connect, rewards or Rewards(), map_radius))
                stack.callback(self.all[-1].close)
            self._resources = stack.pop_all()

    def options(self, overrides: Mapping[str, Any] | None = None) -> Message:
        return self._practice | checked(overrides)

    @contextmanager
    def resetting(self) -> Iterator[None]:
        self._require_open()
        for seat in self.all:
            seat.reconnect(even_if_open=self._is_torn)
        with self._exchange():
            yield
        self._has_begun, self._player = True, os.getpid()

    @contextmanager
    def stepping(self, actions: Sequence[SupportsIndex]) -> Iterator[list[int]]:
        """Gives the actions with `wait` for each illegal one, so that every episode ends."""
        self._require_episode()
        numbers = [_number(action) for action in actions]
        for nth, seat in enumerate(self.all):
            if not self._masks[nth, numbers[nth]]:
                seat.illegal, numbers[nth] = True, WAIT
        with self._exchange():
            yield numbers

    def observe(self) -> Observation:
        batch = observe([seat.hero for seat in self.all])
        self._masks = batch["action_mask"].copy()
        if self._render_mode == "human":
            self.render()
        return renamed(batch, self._items_key)

    def render(self) -> list[Any] | None:
        if self._render_mode is None:
            return None
        self._require_episode()
        if self._render_mode == "rgb_array":
            return [pixels(seat.hero) for seat in self.all]
        pictures = [picture(seat.hero) for seat in self.all]
        if self._render_mode == "human":
            print(*pictures, sep="\n")
            return None
        return pictures

    def close(self) -> None:
        self._is_closed = True
        self._resources.close()

    @contextmanager
    def _exchange(self) -> Iterator[None]:
        # An error or Ctrl-C in here leaves answers on their way, so only new sockets will do.
        self._is_torn = True
        yield
        self._is_torn = False

    def _require_open(self) -> None:
        if self._is_closed:
            raise ClosedEnvironmentError("this environment is closed")

    def _require_episode(self) -> None:
        self._require_open()
        if self._is_torn:
            raise ResetNeeded("the last step or reset did not finish; call reset()")
        if os.getpid() != self._player:
            raise ResetNeeded("that episode belongs to the parent process; call reset()")
        if not self._has_begun:
            raise ResetNeeded("no episode has begun; call reset()")


def _allow_files(count: int) -> None:
    """Many systems start a program with a limit of 256 or 1,024, which it may raise."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if count > soft // 4 > 0:
            most = soft + count if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(soft + count, most), hard))


def _number(action: SupportsIndex) -> int:
    try:
        if 0 <= (number := operator.index(action)) < len(ACTIONS):
            return number
    except TypeError:
        pass
    raise InvalidAction(f"an action is a whole number from 0 to {len(ACTIONS) - 1}, not {action!r}")
