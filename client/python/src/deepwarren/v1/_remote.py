"""Plays a batch's dungeons on a server, by the steps that the extension takes in process."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from deepwarren._client import Client, Message
from deepwarren._native import Batch, Play
from deepwarren.v1._connection import Connection

if TYPE_CHECKING:
    from deepwarren._native import _Report, _Step

_WAIT = {"kind": "wait"}


class Remote:
    """It connects at the first reset. A copy has no connections, and so no episode."""

    def __init__(
        self,
        batch: Batch,
        login: Mapping[str, Any],
        pack: str,
        count: int,
        heroes: int,
        has_classes: bool,
    ) -> None:
        if (login["name"] or login["token"]) and count * heroes > 1:
            raise ValueError("`name` and `token` are for one hero")
        self._batch = batch
        self._login = dict(login)
        self._pack = pack
        self._count = count
        self._heroes = heroes
        self._has_classes = has_classes
        self._pack_hash: str | None = None
        self._parties: dict[int, list[Connection]] = {}
        self.token: str | None = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_parties": {}, "_pack_hash": None, "token": None}

    def start(self, nth: int, seed: int, overrides: bytes) -> None:
        abandons = False
        if self._login["dungeon"]:
            options, overrides = orjson.loads(overrides), b"{}"
            abandons = options.pop("abandon", False)
            if options:
                raise ValueError(f"in a stored dungeon `abandon` is the only option, not {options}")
        request = self._batch.request(seed, overrides)
        with self._talking(nth):
            party = self._connect(nth)
            if self._pack_hash is None:
                self._adopt(party[0], self._pack)
            entries = self._entries(request)
            if abandons:
                party[0].enter(entries[0])
                party[0].client.send({"type": "leave", "abandon": True})
            # One by one, since the order of joining decides places and decks.
            for connection, entry in zip(party, entries, strict=True):
                briefing = connection.enter(entry)
                if connection is party[0]:
                    if briefing[0]["pack_hash"] != self._pack_hash:
                        briefing += self._adopt(connection, briefing[0]["pack_hash"])
                    self._batch.start(nth, seed, overrides)
                for message in briefing:
                    connection.learn(message)
            for connection in party:
                connection.catch_up()
            self._batch.begin(nth)

    def step(self, actions: NDArray[np.int64] | None) -> "_Report":
        for nth, numbers in enumerate([] if actions is None else actions.reshape(self._count, -1)):
            if self._batch.is_over(nth):
                self.start(nth, self._batch.next_seed(nth) or 0, b"{}")
            else:
                self.act(self._batch.plays(nth, numbers.tolist()), nth)
        return self._batch.step(None)

    def step_one(self, action: int | None) -> "_Step":
        if action is not None:
            if self._batch.is_over(0):
                raise ResetNeeded("the episode is over; call reset()")
            self.act(self._batch.plays(0, [action]))
        return self._batch.step_one(None)

    def refusal(self, hero: int, play: Play) -> str | None:
        connection = self._party(0)[hero]
        with self._talking(0):
            for action in play.actions:
                preview, earlier = connection.ask({"type": "preview", "action": action})
                for message in earlier:
                    connection.learn(message)
                if "refusal" in preview:
                    return str(preview["refusal"])
        return None

    def act(self, plays: list[Play | None], nth: int = 0) -> None:
        party, batch, first = self._party(nth), self._batch, nth * self._heroes
        is_shared = bool(self._login["dungeon"])
        send = Connection.perform if is_shared else Connection.submit
        choices = list(zip(range(first, first + self._heroes), party, plays, strict=True))
        with self._talking(nth):
            has_acted_freely = False
            for hero, connection, play in choices:
                if play and play.is_free:
                    if all(send(connection, action) for action in play.actions):
                        batch.did(hero, play)
                        has_acted_freely = True
                    else:
                        batch.was_refused(hero)
            standing = [it for it in choices if batch.stands(it[0]) and not has_acted_freely]
            for hero, connection, play in standing:
                if not send(connection, play.actions[0] if play and not play.is_free else _WAIT):
                    batch.was_refused(hero)
                    send(connection, _WAIT)
            if is_shared and not (standing or has_acted_freely):
                party[0].await_news()
            # Those who chose early, are down, or only looked on have yet to read the round.
            for connection in party if len(party) > 1 else ():
                connection.catch_up()

    def close(self) -> None:
        for nth in list(self._parties):
            self._hang_up(nth)

    def _party(self, nth: int) -> list[Connection]:
        if nth not in self._parties:
            raise ResetNeeded("no episode is under way; call reset()")
        return self._parties[nth]

    def _connect(self, nth: int) -> list[Connection]:
        if not all(it.client.is_open for it in self._parties.get(nth, [])):
            self._hang_up(nth)
        party = self._parties.setdefault(nth, [])
        login = {name: self._login[name] for name in ("name", "password")}
        login["token"] = self.token or self._login["token"]
        for hero in range(nth * self._heroes + len(party), (nth + 1) * self._heroes):
            party.append(Connection(Client(self._login["server"], **login), self._batch, hero))
        if login["name"] or self._login["dungeon"]:
            # Only this brings the same name and hero back after a break.
            self.token = party[0].client.welcome["token"]
        return party

    def _adopt(self, connection: Connection, pack: str) -> list[Message]:
        catalog, earlier = connection.ask({"type": "catalog", "pack": pack})
        self._batch.adopt(orjson.dumps(connection.client.welcome["legend"]), orjson.dumps(catalog))
        self._pack_hash = catalog["pack_hash"]
        return earlier

    def _entries(self, request: Message) -> list[Message]:
        classes = self._batch.classes()
        if self._login["dungeon"]:
            # The dungeon may be of another pack, whose first class is then the one to take.
            chosen = classes[0] if self._has_classes else None
            where = {name: self._login[name] for name in ("dungeon", "key", "invite")}
            return [{"type": "join", "pack": self._pack, "class": chosen, **where}]
        name = f"lockstep-{secrets.token_hex(8)}" if self._heroes > 1 else None
        terms = {"pack": self._pack, "class": classes[0], "dungeon": name, "lockstep": True}
        joins = [{"type": "join", "dungeon": name, "class": it} for it in classes[1:]]
        return [{"type": "practice", **request, **terms}, *joins]

    @contextmanager
    def _talking(self, nth: int) -> Iterator[None]:
        """An error or Ctrl-C leaves answers unread, so the next reset must connect afresh."""
        try:
            yield
        except BaseException:
            self._hang_up(nth)
            raise

    def _hang_up(self, nth: int) -> None:
        for connection in self._parties.pop(nth, []):
            connection.client.close()
