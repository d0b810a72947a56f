"""A blocking websocket that answers the server's pings even while nobody reads from it.

The threaded client of `websockets` hands every message from one thread to another, which costs
more than a round of the game. This one reads on the caller's thread.
"""

import socket
import ssl
import threading
import time
import weakref
from collections import deque
from contextlib import suppress

from websockets.client import ClientProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from deepwarren._errors import DisconnectedError

# For connecting, and for a server to take what is sent.
PATIENCE = 30.0
PULSE_SECONDS = 0.5
# Past this, a client that never reads is left for the server to drop.
MOST_UNREAD = 100_000
# A node of a cluster is pinged after this much silence, and given up after as much again.
QUIET_SECONDS = 2.0
# A node holds a `join` or `watch` for up to 8 s while its dungeon changes hands, and reads no ping.
HELD_SECONDS = 10.0
# Kicked, and too large a message: another socket is not wanted, or would end the same way.
_FINAL_CLOSES = (4000, 1009)


class Socket:
    def __init__(self, url: str, patience: float = PATIENCE) -> None:
        self.minds_silence = self.may_be_held = False
        self._url = url
        uri = parse_uri(url)
        self._protocol = ClientProtocol(uri, max_size=None)
        self._unread: deque[bytes] = deque()
        self._fragments = b""
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._why_closed = ""
        self._quiet_since = began = time.monotonic()
        self._is_pinged = False
        try:
            self._stream = socket.create_connection((uri.host, uri.port), patience)
            self._stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if uri.secure:
                tls = ssl.create_default_context()
                self._stream = tls.wrap_socket(self._stream, server_hostname=uri.host)
        except OSError as cause:
            refused = isinstance(cause, ConnectionRefusedError)
            hint = "; is deepwarren-server running there?" if refused else ""
            raise DisconnectedError(f"cannot reach {url}: {cause}{hint}") from None
        weakref.finalize(self, self._stream.close)
        self._shake_hands(began, patience)
        pulse = (weakref.ref(self), self._closed)
        threading.Thread(target=_keep_pulse, args=pulse, name="deepwarren", daemon=True).start()

    @property
    def is_open(self) -> bool:
        return not self._why_closed

    @property
    def is_final(self) -> bool:
        close = self._protocol.close_rcvd
        return close is not None and close.code in _FINAL_CLOSES

    def send(self, text: bytes) -> None:
        with self._lock:
            if not self._why_closed:
                self._protocol.send_text(text)
                self._flush()
            if self._why_closed:
                raise DisconnectedError(self._why_closed)

    def receive(self, timeout: float | None) -> bytes:
        with self._lock:
            began, left = time.monotonic(), timeout
            while not self._unread:
                if self._why_closed:
                    raise DisconnectedError(self._why_closed)
                if left is not None and left < 0:
                    raise TimeoutError(f"{self._url} sent nothing for {timeout} s")
                is_long = left is None or left > PULSE_SECONDS
                self._read(PULSE_SECONDS if self.minds_silence and is_long else left)
                if timeout is not None:
                    left = began + timeout - time.monotonic()
            return self._unread.popleft()

    def close(self) -> None:
        with self._lock:
            if not self._why_closed:
                self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
                self._flush()
                self._end("this client closed it")

    def answer_pings(self) -> None:
        # Whoever holds the lock is talking to the server already.
        if self._lock.acquire(blocking=False):
            try:
                if not self._why_closed and len(self._unread) < MOST_UNREAD:
                    self._read(0)
            finally:
                self._lock.release()

    def _shake_hands(self, began: float, patience: float) -> None:
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        deadline = began + patience
        while self._protocol.state is State.CONNECTING and not self._why_closed:
            if (left := deadline - time.monotonic()) > 0:
                self._read(left)
            else:
                self._end(f"no websocket opened in {patience:.0f} s")
        if self._why_closed and not self._unread:
            raise DisconnectedError(self._why_closed)

    def _read(self, timeout: float | None) -> None:
        protocol = self._protocol
        self._set_timeout(timeout)
        try:
            data = self._stream.recv(1 << 16)
        except (TimeoutError, BlockingIOError, ssl.SSLWantReadError):
            return self._mind_silence()
        except OSError as cause:
            return self._end(str(cause))
        if not data:
            return self._end("the server hung up")
        self._quiet_since, self._is_pinged = time.monotonic(), False
        protocol.receive_data(data)
        for frame in protocol.events_received():
            if isinstance(frame, Frame) and frame.opcode in (Opcode.TEXT, Opcode.CONT):
                self._fragments += frame.data
                if frame.fin:
                    self._unread.append(self._fragments)
                    self._fragments = b""
        self._flush()
        if cause_of_end := protocol.close_rcvd or protocol.handshake_exc or protocol.parser_exc:
            self._end(str(cause_of_end))

    def _mind_silence(self) -> None:
        """A frozen node keeps its sockets open, and gives no other sign."""
        allowed = HELD_SECONDS if self._is_pinged and self.may_be_held else QUIET_SECONDS
        if not self.minds_silence or time.monotonic() < self._quiet_since + allowed:
            return
        if self._is_pinged:
            return self._end("it fell silent")
        self._quiet_since, self._is_pinged = time.monotonic(), True
        self._protocol.send_ping(b"")
        self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._set_timeout(PATIENCE)
            try:
                self._stream.sendall(data)
            except OSError as cause:
                return self._end(str(self._protocol.close_rcvd or cause))

    def _set_timeout(self, timeout: float | None) -> None:
        # Setting it is a system call, and it seldom changes.
        if self._stream.gettimeout() != timeout:
            self._stream.settimeout(timeout)

    def _end(self, why: str) -> None:
        self._why_closed = self._why_closed or f"the connection to {self._url} is over: {why}"
        self._closed.set()
        with suppress(OSError):
            self._stream.close()


def _keep_pulse(reference: "weakref.ref[Socket]", closed: threading.Event) -> None:
    while not closed.wait(PULSE_SECONDS) and (alive := reference()):
        alive.answer_pings()
        del alive
