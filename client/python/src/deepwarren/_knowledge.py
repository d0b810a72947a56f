"""Folds the server's messages into all that one hero's player knows."""

from deepwarren._client import Message
from deepwarren._legend import Legend
from deepwarren._memory import Memory
from deepwarren._sheet import Sheet


class Knowledge:
    """It begins with a `floor`, and is whole once a view has come."""

    sheet: Sheet
    view: Message

    def __init__(self, floor: Message, legend: Legend, map_radius: int) -> None:
        self.legend = legend
        self._map_radius = map_radius
        self.floor = floor
        self.memory = Memory(floor, legend, map_radius)
        self.party: list[Message] = []
        self.ended: Message | None = None
        self._events: list[Message] = []

    @property
    def stands(self) -> bool:
        return bool(self.view["you"]["health"] > 0)

    def learn(self, message: Message) -> None:
        match message["type"]:
            case "view":
                self.view = message
                self.memory.see(message)
                self._events += message["events"]
            case "hero":
                self.sheet = Sheet(message)
            case "party":
                self.party = message["heroes"]
            case "floor":
                self.floor = message
                self.memory = Memory(message, self.legend, self._map_radius)
            case "ended":
                self.ended = message

    def take_events(self) -> list[Message]:
        """What the hero has witnessed since they were last taken."""
        events, self._events = self._events, []
        return events
