"""One player's connection: it says `hello`, numbers actions, and turns messages into dicts."""

from collections.abc import Iterator, Mapping
from typing import Any

from deepwarren._address import socket_url
from deepwarren._errors import ServerError
from deepwarren._link import Link
from deepwarren._place import Message as Message
from deepwarren._socket import PATIENCE

PROTOCOL = 1


class Client:
    """A bot's connection to a server. Use it from one thread at a time.

    `server` is `host`, `host:port`, a `ws(s)://` URL or the server's page. Without `name` or
    `token` the bot is a guest. The connection stays open however long the bot thinks. In a
    cluster, `receive` follows the bot's dungeon from node to node.
    """

    welcome: Message
    """The server's answer to `hello`, with the bot's `name`, its `token` and the `legend`."""

    def __init__(
        self,
        server: str = "localhost",
        *,
        name: str | None = None,
        token: str | None = None,
        password: str | None = None,
    ) -> None:
        login = {"name": name, "token": token, "password": password}
        hello = {"type": "hello", "protocol": PROTOCOL, "bot": True, **login}
        self._link = Link(socket_url(server), hello)
        try:
            while (message := self.receive(PATIENCE))["type"] != "welcome":
                pass
        except BaseException:
            self.close()
            raise
        self.welcome = message

    @property
    def is_open(self) -> bool:
        """False once either side is known to have closed the connection for good."""
        return self._link.is_open

    def send(self, message: Mapping[str, Any]) -> None:
        """Sends any message of the protocol, such as `{"type": "practice", "seed": "42"}`."""
        self._link.send(message)

    def act(self, action: Mapping[str, Any], round: int | None = None) -> int:
        """Sends an action, in answer to the view of `round` if given, and returns its `seq`."""
        self._link.seq += 1
        message = {"type": "act", "seq": self._link.seq, "action": action}
        self.send(message if round is None else {**message, "round": round})
        return self._link.seq

    def receive(self, timeout: float | None = None) -> Message:
        """The next message. An `error` raises `ServerError`, and silence `TimeoutError`."""
        message = self._link.receive(timeout)
        if message["type"] == "error":
            raise ServerError(message["code"], message["message"])
        return message

    def __iter__(self) -> Iterator[Message]:
        """Each message up to and including `ended`."""
        while (message := self.receive())["type"] != "ended":
            yield message
        yield message

    def close(self) -> None:
        """Hangs up. A hero in a stored dungeon is kept."""
        self._link.close()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
