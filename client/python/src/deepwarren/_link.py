"""The socket to a server, or to whichever node of a cluster has the player's dungeon."""

import os
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import orjson

from deepwarren._address import without_login
from deepwarren._errors import DeepwarrenError, DisconnectedError, ServerError
from deepwarren._place import Message, Place
from deepwarren._search import Search
from deepwarren._socket import Socket

# From dialling a node to its `welcome`.
HANDSHAKE_SECONDS = 3.0
_PASSING = ("server_full", "unavailable", "rate_limited")
_ANSWERS = ("view", "ended", "left", "error")
_CUT_OFF = "the connection broke first; the next view shows whether it happened"


class Link:
    """It says `hello`, and its first message is the answer. Only a cluster is gone back to."""

    def __init__(self, url: str, hello: Message) -> None:
        self.seq = 0
        self._hello = hello
        self._owner = os.getpid()
        self._place, self._search = Place(), Search(url)
        # Messages of its own making, which go ahead of the server's.
        self._news: deque[Message] = deque()
        self._is_cluster = self._is_between_nodes = self._is_reconnecting = False
        self._why_over = ""
        self._socket = Socket(url)
        self._post(hello)

    @property
    def is_open(self) -> bool:
        return self._socket.is_open or self._may_come_back

    @property
    def _may_come_back(self) -> bool:
        is_own = os.getpid() == self._owner
        return self._is_cluster and is_own and not self._why_over and self._place.outlives_socket

    def send(self, message: Mapping[str, Any]) -> None:
        text = _encode(message)
        is_answered_anyway = self._place.sent(message)
        self._socket.may_be_held = self._place.is_asking
        try:
            self._socket.send(text)
        except DisconnectedError:
            if not self._may_come_back:
                raise
            if not is_answered_anyway:
                error = {"type": "error", "code": "unavailable"}
                self._news.append(error | {"message": "not sent: reconnecting"})

    def receive(self, timeout: float | None) -> Message:
        began, left = time.monotonic(), timeout
        while not self._news:
            if self._why_over:
                raise DisconnectedError(self._why_over)
            try:
                if self._is_between_nodes:
                    self._dial(left)
                elif self._take_in(message := _decode(self._socket.receive(left))):
                    return message
            except DisconnectedError as cause:
                if not self._may_come_back:
                    raise
                self._recover(str(cause))
            if timeout is not None:
                left = max(0.0, began + timeout - time.monotonic())
        return self._news.popleft()

    def close(self) -> None:
        if self._is_cluster:
            self._why_over = self._why_over or "this client closed the connection"
        self._socket.close()

    def _take_in(self, message: Message) -> bool:
        """Returns whether it is for the caller."""
        kind = message["type"]
        if kind == "redirect":
            self._follow(message.get("url"))
            return False
        if kind == "error" and self._place.is_resuming:
            # A dungeon that changes nodes cannot be watched until a player is back.
            is_early = message["code"] == "not_found" and self._search.players_may_return()
            self._refused(message, is_early)
            return False
        if kind == "error" and self._is_cluster and (again := self._place.repeat_after(message)):
            self._post(again)
            return False
        if kind == "welcome":
            self._welcomed(message)
        elif kind in _ANSWERS:
            self._search.end()
        for request in self._place.received(message):
            self._post(request)
        self._socket.may_be_held = self._place.is_asking
        return True

    def _welcomed(self, welcome: Message) -> None:
        self._hello = {**self._hello, "token": welcome.get("token")}
        if "cluster" in welcome.get("features", ()):
            self._is_cluster = self._socket.minds_silence = True

    def _follow(self, url: object) -> None:
        self._is_cluster = True
        if not self._place.outlives_socket:
            return self._give_up("this node is stopping")
        try:
            if not self._search.follow(url):
                return self._recover("the nodes keep redirecting")
        except ValueError as cause:
            return self._give_up(str(cause))
        if not self._place.is_asking:
            # With nothing to ask for there, it first hears what else this node has to say.
            if not self._place.is_in_dungeon:
                return self._search.end()
            self._announce("The game is moving to another node.")
        self._hang_up()

    def _refused(self, error: Message, may_pass: bool = False) -> None:
        if may_pass or error["code"] in _PASSING:
            self._recover(error["message"])
        else:
            self._give_up(str(ServerError(error["code"], error["message"])))

    def _recover(self, cause: str) -> None:
        if self._socket.is_final or not self._search.fall_back():
            return self._give_up(cause)
        self._announce(f"The connection was lost ({cause}). Reconnecting...")
        self._hang_up()

    def _dial(self, timeout: float | None) -> None:
        wait = max(0.0, self._search.not_before - time.monotonic())
        time.sleep(wait if timeout is None else min(wait, timeout))
        if timeout is not None and timeout < wait:
            raise TimeoutError(f"{without_login(self._search.url)} is still to be reached")
        deadline = time.monotonic() + HANDSHAKE_SECONDS
        self._socket = Socket(self._search.url, HANDSHAKE_SECONDS)
        self._post(self._hello)
        try:
            answer = {"type": ""}
            while answer["type"] not in ("welcome", "error"):
                answer = _decode(self._socket.receive(deadline - time.monotonic()))
        except TimeoutError:
            return self._recover(f"{without_login(self._search.url)} gave no welcome")
        if answer["type"] == "error":
            return self._refused(answer)
        self._welcomed(answer)
        self._carry_on()

    def _carry_on(self) -> None:
        for seq in self._place.unanswered:
            self._news.append(
                {"type": "rejected", "seq": seq, "code": "cancelled", "message": _CUT_OFF}
            )
        self._place.unanswered.clear()
        if self._is_reconnecting:
            self._news.append({"type": "notice", "kind": "reconnected", "text": "Reconnected."})
        self._is_between_nodes = self._is_reconnecting = False
        self.seq = 0
        requests = self._place.first_requests()
        self._search.welcomed(bool(requests))
        self._socket.may_be_held = self._place.is_asking
        for request in requests:
            self._post(request)

    def _announce(self, text: str) -> None:
        if not self._is_reconnecting:
            self._news.append({"type": "notice", "kind": "reconnecting", "text": text})
        self._is_reconnecting = True

    def _post(self, message: Message) -> None:
        # A failure is left for `receive` to find, after whatever the server said before it went.
        with suppress(DisconnectedError):
            self._socket.send(_encode(message))

    def _hang_up(self) -> None:
        self._is_between_nodes = True
        self._socket.close()

    def _give_up(self, why: str) -> None:
        self._why_over = why
        self._socket.close()


def _encode(message: Mapping[str, Any]) -> bytes:
    return orjson.dumps(message, default=dict, option=orjson.OPT_SERIALIZE_NUMPY)


def _decode(text: str) -> Message:
    with suppress(ValueError):
        if isinstance(message := orjson.loads(text), dict) and "type" in message:
            return message
    raise DeepwarrenError(f"this is no Deepwarren message: {text[:80]!r}")
