"""How an environment keeps in step with its dungeon on a server."""

import time

from deepwarren._client import Client, Message
from deepwarren._errors import ServerError
from deepwarren._socket import PATIENCE

# Always refused, and answered only after all that the dungeon has said before.
ECHO = {"kind": "place", "stack": 0}
RETRY_SECONDS = 0.25


def await_floor(client: Client, entry: Message) -> Message:
    """The answer to `entry`, a `practice` or `join` that has been sent."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            # Anything before it is from the dungeon that was left.
            if (message := client.receive(PATIENCE))["type"] == "floor":
                return message
        except ServerError as error:
            # Unlike play, `join` has a rate, which very short episodes can exceed.
            if error.code != "rate_limited" or time.monotonic() > deadline:
                raise
            time.sleep(RETRY_SECONDS)
            client.send(entry)
