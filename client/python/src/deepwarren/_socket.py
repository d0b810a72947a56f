"""One websocket of text, which a thread of `websockets` reads even while nobody else does."""

import os
import socket
import threading
import time
import weakref
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.protocol import State
from websockets.sync.client import connect
from websockets.uri import parse_uri

from deepwarren._address import without_login
from deepwarren._errors import DisconnectedError

# For connecting, and for a server to answer.
PATIENCE = 30.0
# How often a wait looks at how long the silence has been.
PULSE_SECONDS = 0.5
# Past this, a client that never reads is left for the server to drop.
MOST_UNREAD = 100_000
# A node of a cluster is pinged after this much silence, and given up after as much again.
QUIET_SECONDS = 2.0
# A node holds a `join` or `watch` for up to 8 s while its dungeon changes hands, and reads no ping.
HELD_SECONDS = 10.0
# For a server to answer a goodbye.
_CLOSE_SECONDS = 0.2
# Kicked, and too large a message: another socket is not wanted, or would end the same way.
_FINAL_CLOSES = (4000, 1009)
_FORKED = "it belongs to the process that this one was forked from"


class Socket:
    def __init__(self, url: str, patience: float = PATIENCE) -> None:
        self.minds_silence = self.may_be_held = False
        self._shown = without_login(url)
        self._owner = os.getpid()
        self._why_closed = ""
        self._quiet_since = time.monotonic()
        self._pong: threading.Event | None = None
        uri, opened = parse_uri(url), ExitStack()
        try:
            # With a socket of its own, it uses no proxy and follows no redirect to another host.
            stream = socket.create_connection((uri.host, uri.port), patience)
            stream.settimeout(None)
            opening = connect(
                url,
                sock=stream,
                compression=None,
                open_timeout=patience,
                ping_interval=None,
                close_timeout=_CLOSE_SECONDS,
                max_size=None,
                max_queue=MOST_UNREAD,
            )
            self._connection = opened.enter_context(opening)
        except (OSError, ValueError, WebSocketException) as cause:
            refused = isinstance(cause, ConnectionRefusedError)
            hint = "; is deepwarren-server running there?" if refused else ""
            raise DisconnectedError(f"cannot reach {self._shown}: {cause}{hint}") from None
        self._hang_up = weakref.finalize(self, _close, opened, self._owner)

    @property
    def is_open(self) -> bool:
        is_usable = not self._why_closed and os.getpid() == self._owner
        return is_usable and self._connection.protocol.state is State.OPEN

    @property
    def is_final(self) -> bool:
        close = self._connection.protocol.close_rcvd
        return close is not None and close.code in _FINAL_CLOSES

    def send(self, text: bytes) -> None:
        self._require_usable()
        try:
            self._connection.send(text, text=True)
        except ConnectionClosed as closed:
            # What has arrived can still be read.
            raise self._over(_cause(closed)) from None

    def receive(self, timeout: float | None) -> str:
        began, left = time.monotonic(), timeout
        while left is None or left >= 0:
            self._require_usable()
            is_long = left is None or left > PULSE_SECONDS
            try:
                message = self._connection.recv(
                    PULSE_SECONDS if self.minds_silence and is_long else left
                )
            except TimeoutError:
                self._mind_silence()
            except ConnectionClosed as closed:
                self._end(_cause(closed))
            else:
                self._quiet_since, self._pong = time.monotonic(), None
                if isinstance(message, str):
                    return message
            if timeout is not None and not self._why_closed:
                left = began + timeout - time.monotonic()
        raise TimeoutError(f"{self._shown} sent nothing for {timeout} s")

    def close(self) -> None:
        self._end("this client closed it")

    def _require_usable(self) -> None:
        if os.getpid() != self._owner:
            raise self._over(_FORKED)
        if self._why_closed:
            raise self._over(self._why_closed)

    def _mind_silence(self) -> None:
        """A frozen node keeps its sockets open, and gives no other sign."""
        if self._pong and self._pong.is_set():
            self._quiet_since, self._pong = time.monotonic(), None
        allowed = HELD_SECONDS if self._pong and self.may_be_held else QUIET_SECONDS
        if not self.minds_silence or time.monotonic() < self._quiet_since + allowed:
            return
        if self._pong:
            return self._end("it fell silent")
        # The next read finds why it has closed.
        with suppress(ConnectionClosed):
            self._quiet_since, self._pong = time.monotonic(), self._connection.ping()

    def _end(self, why: str) -> None:
        self._why_closed = self._why_closed or why
        self._hang_up()

    def _over(self, why: str) -> DisconnectedError:
        return DisconnectedError(f"the connection to {self._shown} is over: {why}")


def _cause(closed: ConnectionClosed) -> str:
    return str(closed.rcvd or closed.__cause__ or "the server hung up")


def _close(opened: ExitStack, owner: int) -> None:
    # A forked child shares the socket, and its goodbye would be the parent's.
    if os.getpid() == owner:
        opened.close()
