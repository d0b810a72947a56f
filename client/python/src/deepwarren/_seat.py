"""One hero's connection in an environment.

Sending and waiting are separate calls, so that many seats can have a message in flight at once.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from deepwarren._actions import WAIT, wire_action
from deepwarren._client import Client, Message
from deepwarren._errors import DeepwarrenError
from deepwarren._exchange import ECHO, await_floor
from deepwarren._knowledge import Knowledge
from deepwarren._legend import Legend
from deepwarren._rewards import Account, Rewards
from deepwarren._socket import PATIENCE


class Result(NamedTuple):
    reward: float
    terminated: bool
    truncated: bool
    info: dict[str, Any]


class Seat:
    hero: Knowledge

    def __init__(self, connect: Callable[[], Client], rewards: Rewards, map_radius: int) -> None:
        self._connect = connect
        self._rewards = rewards
        self._map_radius = map_radius
        self._client = connect()
        self._legend = Legend(self._client.welcome["legend"])
        self._entry: Message = {}
        self._seq = self._echo = 0
        self._refusal: str | None = None
        self.is_pending = False
        self.illegal = False

    def reconnect(self, even_if_open: bool) -> None:
        if even_if_open or not self._client.is_open:
            self._client.close()
            self._client = self._connect()
            self._legend = Legend(self._client.welcome["legend"])
            self._seq = self._echo = 0

    def enter(self, message: Message) -> None:
        """Sends `practice` or `join`. Call `await_entry` next."""
        self._entry = message
        self._client.send(message)

    def await_entry(self) -> None:
        floor = await_floor(self._client, self._entry)
        self.hero = Knowledge(floor, self._legend, self._map_radius)
        self.is_pending = self.illegal = False
        while self._read()["type"] != "view":
            pass
        self._account = Account(self._rewards, self.hero)

    def choose(self, number: int) -> None:
        self._seq = self._client.act(wire_action(number, self.hero.view))
        self.is_pending, self._refusal = True, None

    def await_answer(self) -> None:
        """For a hero that is alone: returns once its action has happened, and any `ended` is in."""
        while self.is_pending:
            self._read()
            self.wait_if_refused()
        if self._may_have_ended():
            self.send_echo()
            self.await_echo()

    def wait_if_refused(self) -> bool:
        """A newer server may refuse what the mask allows, and the round must pass all the same."""
        if self._refusal is None or self.hero.ended:
            return False
        if self.illegal:
            raise DeepwarrenError(f"the server refused even to wait: {self._refusal}")
        self.illegal = True
        self.choose(WAIT)
        return True

    def send_echo(self) -> None:
        self._echo = self._client.act(ECHO)

    def await_echo(self) -> None:
        """Returns once all that the dungeon said before the `send_echo` has been read."""
        while self._echo:
            self._read()

    def result(self) -> Result:
        hero, ended = self.hero, self.hero.ended
        info = {
            "depth": hero.floor["depth"],
            "round": hero.view["round"],
            "illegal": self.illegal,
            "events": hero.take_events(),
        }
        reward, self.illegal = self._account.pay(self.illegal), False
        if ended is None:
            return Result(reward, False, False, info)
        info |= {name: ended.get(name, "") for name in ("outcome", "cause", "kills", "score")}
        truncated = ended["outcome"] == "truncated"
        return Result(reward, not truncated, truncated, info)

    def close(self) -> None:
        self._client.close()

    def _read(self) -> Message:
        message = self._client.receive(PATIENCE)
        self.hero.learn(message)
        match message["type"]:
            case "view" if message["ack"] == self._seq:
                self.is_pending = False
            case "rejected" if message["seq"] == self._echo:
                self._echo = 0
            case "rejected" if message["seq"] == self._seq:
                self.is_pending, self._refusal = False, message["message"]
        return message

    def _may_have_ended(self) -> bool:
        """Asking after every view would double the traffic. An ending that this does not foresee
        is found one step late."""
        view, limit = self.hero.view, self._entry.get("max_rounds")
        if not self.hero.stands or (limit is not None and view["round"] >= limit):
            return True
        return bool(view["events"]) and any(it.get("item") == "crown" for it in view["events"])
