"""Which node of a cluster to try next, how soon, and when to give up."""

import random
import time

from deepwarren._address import redirect_url

PATIENCE_SECONDS = 60.0
_FIRST_WAIT = 0.1
# Under a second with its random part: another node will have the dungeon within a few.
_LONGEST_WAIT = 0.65
# A socket with nothing to ask for has proved good once it has lasted this long.
_STEADY_SECONDS = 5.0
# Once a node answers again, a dungeon's players are back within this time.
_PLAYERS_RETURN_SECONDS = 15.0
# Redirects in a row that are followed at once. More than this is a loop.
_HOPS = 3
_KNOWN_NODES = 8


class Search:
    """It lasts until a socket proves good, so one that breaks at once does not start it afresh."""

    def __init__(self, given: str) -> None:
        self.url = self._given = given
        self.not_before = 0.0
        # The next to try comes first.
        self._known = [given]
        self._began = self._wait = 0.0
        self._hops = 0
        self._over_at: float | None = 0.0
        # When a spectator first found its dungeon without players.
        self._deserted_at: float | None = None

    def players_may_return(self) -> bool:
        """Counted from the first call, since the nodes may have been down for any time before."""
        now = time.monotonic()
        if self._deserted_at is None:
            self._deserted_at = now
        return now - self._deserted_at < _PLAYERS_RETURN_SECONDS

    def follow(self, url: object) -> bool:
        """Takes a redirect, unless it is one of a loop. A URL that is unsafe is a `ValueError`."""
        self._go_on()
        self._hops += 1
        if self._hops > _HOPS:
            return False
        self.url, self.not_before = redirect_url(self.url, url), 0.0
        if self.url not in self._known:
            if len(self._known) == _KNOWN_NODES:
                self._known.remove(next(it for it in self._known[::-1] if it != self._given))
            self._known.append(self.url)
        return True

    def fall_back(self) -> bool:
        """The node at `url` has failed. Returns whether another is worth trying."""
        self._known.sort(key=lambda node: node == self.url)
        self._go_on()
        self.url, self._hops = self._known[0], 0
        # Spread out, so that a node is not met by every player at once.
        self.not_before = time.monotonic() + self._wait * random.uniform(0.5, 1.5)
        self._wait = min(2 * self._wait, _LONGEST_WAIT)
        return time.monotonic() - self._began < PATIENCE_SECONDS

    def welcomed(self, has_request: bool) -> None:
        """A socket that has a request to make proves good only by its answer."""
        self._over_at = None if has_request else time.monotonic() + _STEADY_SECONDS

    def end(self) -> None:
        self._over_at = 0.0

    def _go_on(self) -> None:
        now = time.monotonic()
        if self._over_at is not None and self._over_at <= now:
            self._began, self._wait, self._hops = now, _FIRST_WAIT, 0
            self._deserted_at = None
            self._known.sort(key=lambda node: node != self._given)
        self._over_at = None
