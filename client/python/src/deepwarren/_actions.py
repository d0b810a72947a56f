"""The discrete action space: each number's name, and the action that it sends."""

from typing import NamedTuple

from deepwarren._client import Message
from deepwarren._kinds import GEAR, ITEMS

DIRECTIONS = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}
# The longest reach and range under the standard rules.
REACH = 2
RANGE = 7


class _Choice(NamedTuple):
    name: str
    action: Message
    aim: tuple[int, int] | None = None


_CHOICES: list[_Choice] = []


def _add(*choices: _Choice) -> slice:
    _CHOICES.extend(choices)
    return slice(len(_CHOICES) - len(choices), len(_CHOICES))


def _plain(kind: str, **fields: str | int) -> _Choice:
    return _Choice(" ".join([kind, *map(str, fields.values())]), {"kind": kind, **fields})


def _aimed(radius: int, kind: str, **fields: str) -> slice:
    """One for each cell of a square in reading order, so that a policy can treat it as an image."""
    name, action, _ = _plain(kind, **fields)
    span = range(-radius, radius + 1)
    return _add(*(_Choice(f"{name} {dx} {dy}", action, (dx, dy)) for dy in span for dx in span))


MOVE = _add(*(_plain("move", dir=way) for way in DIRECTIONS))
WAIT = _add(_plain("wait")).start
DESCEND = _add(_plain("descend")).start
PICK_UP = _add(_plain("pick_up")).start
DRAW = _add(_plain("draw")).start
PLACE = _add(*(_plain("place", stack=stack) for stack in range(1, 7)))
CLOSE = _add(*(_plain("close", dir=way) for way in DIRECTIONS))
DRINK = _add(_plain("use", item="healing_draught")).start
EQUIP = _add(*(_plain("equip", item=gear) for gear in GEAR))
ENCHANT = _add(*(_plain("use", item="enchant_scroll", on=gear) for gear in GEAR))
DROP = _add(*(_plain("drop", item=item) for item in ITEMS))
ATTACK = _aimed(REACH, "attack")
KNIFE = _aimed(RANGE, "throw", item="knife")
FIREBOMB = _aimed(RANGE, "throw", item="firebomb")
BLINK = _aimed(RANGE, "use", item="blink_scroll")

ACTIONS = tuple(choice.name for choice in _CHOICES)
# These take no round.
FREE = range(DRAW, PLACE.stop)


def wire_action(number: int, view: Message) -> Message:
    _, action, aim = _CHOICES[number]
    if aim is None:
        return action
    you = view["you"]
    x, y = you["x"] + aim[0], you["y"] + aim[1]
    if action["kind"] != "attack":
        return {**action, "at": {"x": x, "y": y}}
    # With nobody there it names the hero itself, which the server refuses.
    target = next((it for it in view["actors"] if it["x"] == x and it["y"] == y), you)
    return {**action, "target": target["id"]}
