"""What every environment is made of: a server, the seats at it, and their latest action masks."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ClosedEnvironmentError, InvalidAction, ResetNeeded
from numpy.typing import NDArray

from deepwarren._actions import ACTIONS, WAIT
from deepwarren._client import Client, Message
from deepwarren._features import VIEW_RADIUS, Observation
from deepwarren._local_server import LocalServer
from deepwarren._observation import observe
from deepwarren._picture import picture
from deepwarren._practice import checked
from deepwarren._rewards import Rewards
from deepwarren._seat import Seat

RENDER_MODES = ["ansi", "human"]
DEFAULT_MAP_RADIUS = 24


class Seats:
    def __init__(
        self,
        count: int,
        server: str | None,
        password: str | None,
        render_mode: str | None,
        rewards: Rewards | None,
        map_radius: int,
        practice: Mapping[str, Any],
        flags: Sequence[str] = (),
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be one of {RENDER_MODES}, not {render_mode!r}")
        if not VIEW_RADIUS <= map_radius < 200:
            raise ValueError(f"map_radius must be from {VIEW_RADIUS} to 199, not {map_radius}")
        self._practice = checked(practice)
        self._render_mode = render_mode
        self._masks: NDArray[np.int8] = np.zeros((count, len(ACTIONS)), np.int8)
        self._has_begun = self._is_torn = self._is_closed = False
        self.all: list[Seat] = []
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
        self._has_begun = True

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
        return batch

    def render(self) -> list[str] | None:
        if self._render_mode is None:
            return None
        self._require_episode()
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
        if not self._has_begun:
            raise ResetNeeded("no episode has begun; call reset()")


def _number(action: SupportsIndex) -> int:
    try:
        if 0 <= (number := operator.index(action)) < len(ACTIONS):
            return number
    except TypeError:
        pass
    raise InvalidAction(f"an action is a whole number from 0 to {len(ACTIONS) - 1}, not {action!r}")
