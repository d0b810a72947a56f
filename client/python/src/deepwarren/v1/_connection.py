"""One hero's connection to a server, whose messages go on to the extension."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import orjson

from deepwarren._client import Client, Message
from deepwarren._exchange import ECHO, RETRY_SECONDS, await_floor
from deepwarren._native import Batch
from deepwarren._socket import PATIENCE

_WATCH_SECONDS = 1
# An action that came to nothing, by no fault of its own.
_LAPSED = ("stale", "cancelled", "superseded")


class Connection:
    def __init__(self, client: Client, batch: Batch, hero: int) -> None:
        self.client = client
        self._batch = batch
        self._hero = hero
        self._round = 0

    def ask(self, question: Message) -> tuple[Message, list[Message]]:
        """The answer, which has the question's type, and all that came before it."""
        self.client.send(question)
        earlier = []
        while (message := self.client.receive(PATIENCE))["type"] != question["type"]:
            earlier.append(message)
        return message, earlier

    def enter(self, entry: Message) -> list[Message]:
        """Sends `practice` or `join`, and returns all from the `floor` to the first `view`."""
        self.client.send(entry)
        briefing = [await_floor(self.client, entry)]
        while briefing[-1]["type"] != "view":
            briefing.append(self.client.receive(PATIENCE))
        return briefing

    def learn(self, message: Message) -> None:
        if message["type"] == "view":
            self._round = message["round"]
        if message["type"] != "rejected":
            self._batch.learn(self._hero, orjson.dumps(message))

    def submit(self, action: Mapping[str, Any]) -> bool:
        """Whether a dungeon in lockstep has accepted an action, which may wait for its round."""
        seq = self.client.act(action)
        return seq not in self.catch_up()

    def catch_up(self) -> set[int]:
        """Reads all that the dungeon has said so far, and returns the actions that it refused."""
        echo, refused = self.client.act(ECHO), set[int]()
        while True:
            self.learn(message := self.client.receive(PATIENCE))
            if message["type"] == "rejected" and message["seq"] == echo:
                return refused
            if message["type"] == "rejected" and message["code"] not in _LAPSED:
                refused.add(message["seq"])

    def perform(self, action: Mapping[str, Any]) -> bool:
        """Among people: waits until the action has happened or lapsed; False if it was refused."""
        seq = self.client.act(action, self._round)
        answer = self._read_until(
            lambda it: it.get("seq" if it["type"] == "rejected" else "ack") == seq
        )
        if answer.get("code") == "rate_limited":
            time.sleep(RETRY_SECONDS)
            return self.perform(action)
        return answer["type"] != "rejected" or answer["code"] in _LAPSED

    def await_news(self) -> None:
        """For a hero who is down, and can only watch. Its allies may all have left."""
        with suppress(TimeoutError):
            self._read_until(lambda it: it["type"] == "view", _WATCH_SECONDS)

    def _read_until(
        self, is_answer: Callable[[Message], bool], timeout: float | None = None
    ) -> Message:
        """People may think for as long as they like. It also takes in what has come since."""
        while True:
            self.learn(answer := self.client.receive(timeout))
            if is_answer(answer) or answer["type"] == "ended":
                break
        try:
            while True:
                self.learn(self.client.receive(0))
        except TimeoutError:
            return answer
