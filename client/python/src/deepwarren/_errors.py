"""What can go wrong between a bot and its server."""


class DeepwarrenError(Exception):
    """A server could not be started, reached or understood, or it refused something."""


class DisconnectedError(DeepwarrenError, ConnectionError):
    """The connection could not be made, or is over."""


class ServerError(DeepwarrenError):
    """The server's `error` message. What it answers changed nothing, and the connection is open."""

    def __init__(self, code: str, message: str) -> None:
        # Both are passed on so that it can be pickled, as Gymnasium's worker processes do.
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"
