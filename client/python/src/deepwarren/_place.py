"""Where a player is on the server, so that a new socket can go back there."""

from collections import deque
from collections.abc import Mapping
from typing import Any, TypeAlias

Message: TypeAlias = dict[str, Any]

_ENTRIES = ("join", "watch", "practice", "replay")
# A bot that sends more than this without reading hears of only the latest after a break.
_MOST_UNANSWERED = 1024
# Enough to outlast a hand-over, and so few that a lasting refusal soon shows.
_REPEATS = 2


class Place:
    def __init__(self) -> None:
        self.unanswered: deque[int] = deque(maxlen=_MOST_UNANSWERED)
        self.is_resuming = False
        # What asks for its dungeon again.
        self._way_back: Message | None = None
        # A practice dungeon or a replay, which goes with its socket.
        self._is_fleeting = False
        # A request to enter or leave that has had no answer yet.
        self._request: Message | None = None
        # How often that has been made again, after an `unavailable`.
        self._repeats = 0
        # Only an earlier socket had the hero. This one has asked to enter somewhere else.
        self._is_displaced = False

    @property
    def is_asking(self) -> bool:
        return self._is_entering or self.is_resuming

    @property
    def is_in_dungeon(self) -> bool:
        return self._way_back is not None

    @property
    def outlives_socket(self) -> bool:
        return self._is_entering or not self._is_fleeting

    @property
    def _is_entering(self) -> bool:
        return self._request is not None and self._request["type"] != "leave"

    def sent(self, message: Mapping[str, Any]) -> bool:
        """Returns whether it gets an answer even if it is lost with its socket."""
        kind = message.get("type")
        if kind == "act" and "seq" in message:
            self.unanswered.append(message["seq"])
        elif kind == "leave" and (self._is_entering or not self.is_in_dungeon):
            # With no telling which dungeon it is meant for, a repeat might give up the wrong run.
            self._way_back = self._request = None
            return False
        elif kind == "leave" or kind in _ENTRIES:
            self._request, self._repeats = dict(message), 0
        else:
            return False
        return True

    def received(self, message: Message) -> list[Message]:
        """Returns what must be sent because of it."""
        match message["type"]:
            case "view":
                self._answered(message.get("ack"))
            case "rejected" | "error" if "seq" in message:
                self._answered(message["seq"])
            case "floor":
                self._arrive(message.get("dungeon"))
            case "ended" | "left":
                self._return_to_lobby()
            case "error" if message.get("code") in ("replaced", "internal"):
                self._return_to_lobby()
            case "error" if message.get("code") == "not_in_dungeon" and self._is_entering:
                pass  # It answers something earlier, such as a `leave` that crossed the run's end.
            case "error":
                self._request = None
                # A refused request leaves a player where they were, across a redirect too.
                if self._is_displaced:
                    return self.first_requests()
        return []

    def repeat_after(self, error: Message) -> Message | None:
        """The `join` or `watch` that `error` refuses only for the moment, if worth making again."""
        is_passing = error["code"] == "unavailable" and "seq" not in error
        if not (is_passing and self._request and self._request["type"] in ("join", "watch")):
            return None
        self._repeats += 1
        return self._request if self._repeats <= _REPEATS else None

    def first_requests(self) -> list[Message]:
        """What a new socket must send."""
        self._is_fleeting = False
        self._is_displaced = self.is_in_dungeon and self._is_entering
        self.is_resuming = self.is_in_dungeon and not self._is_entering
        requests = [self._way_back if self.is_resuming else None, self._request]
        return [request for request in requests if request]

    def _answered(self, seq: Any) -> None:
        if seq in self.unanswered:
            self.unanswered.remove(seq)

    def _arrive(self, dungeon: str | None) -> None:
        if self._request and self._is_entering and not self.is_resuming:
            resume = {"type": "join", "dungeon": dungeon, "resume": True}
            self._way_back = {"join": resume, "watch": self._request}.get(self._request["type"])
            self._is_fleeting, self._request = self._way_back is None, None
        self.is_resuming = self._is_displaced = False

    def _return_to_lobby(self) -> None:
        if self._request and (not self._is_entering or self._request.get("resume")):
            self._request = None
        self._way_back = None
        self.is_resuming = self._is_displaced = self._is_fleeting = False
