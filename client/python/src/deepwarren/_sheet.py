"""A `hero` message as arrays. It changes seldom, so they are made once and not on every step."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from deepwarren import _actions as actions
from deepwarren._client import Message
from deepwarren._features import COLUMNS, blank_table
from deepwarren._kinds import GEAR, ITEMS

_RED = ("diamonds", "hearts")


class Sheet:
    def __init__(self, message: Message) -> None:
        stats, cards = message["stats"], message["cards"]
        self.experience: int = message["experience"]
        self.carried: dict[str, Message] = {item["kind"]: item for item in message["items"]}
        # The last columns of the `hero` table.
        self.numbers: tuple[int, ...] = (
            *(stats[name] for name in ("attack", "defense", "dodge", "crit")),
            *(message[name] for name in ("reach", "healing", "throwing", "level")),
            message.get("next_level", self.experience) - self.experience,
            *(cards[name] for name in ("draws", "deck", "table")),
        )
        self.items = _items(self.carried)
        self.cards = _cards(cards)
        self.allows = _allowed(self.carried, cards, message["reach"])

    def has_room_for(self, kind: str) -> bool:
        item = self.carried.get(kind)
        return item is None or item["count"] < item["limit"]


def _items(carried: dict[str, Message]) -> NDArray[np.float32]:
    table = blank_table("items")
    for row, kind in enumerate(ITEMS):
        if item := carried.get(kind):
            table[row] = (1, *(item.get(name, 0) for name in list(COLUMNS["items"])[1:]))
    return table


def _cards(cards: Message) -> NDArray[np.float32]:
    table, shown = blank_table("cards"), cards.get("top")
    for row, stack in zip(range(len(table) - 1), cards["stacks"], strict=False):
        top, red = stack["top"], stack["top"]["suit"] in _RED
        run = shown is not None and shown["rank"] < top["rank"] and (shown["suit"] in _RED) != red
        table[row] = (1, top["rank"], red, run, stack["size"], stack["total"])
    if shown:
        table[-1] = (1, shown["rank"], shown["suit"] in _RED, 0, cards["table"], 0)
    return table


def _allowed(carried: dict[str, Message], cards: Message, reach: int) -> NDArray[np.bool_]:
    """The actions that nothing on the sheet rules out."""
    allows = np.ones(len(actions.ACTIONS), np.bool_)
    allows[actions.DRAW] = cards["draws"] > 0
    allows[actions.PLACE] = "top" in cards
    allows[actions.DRINK] = "healing_draught" in carried
    allows[actions.EQUIP] = [it in carried and not carried[it].get("equipped") for it in GEAR]
    allows[actions.ENCHANT] = [it in carried and "enchant_scroll" in carried for it in GEAR]
    allows[actions.DROP] = [it in carried for it in ITEMS]
    allows[actions.ATTACK] = _within(reach, actions.REACH)
    aimed = {"knife": actions.KNIFE, "firebomb": actions.FIREBOMB, "blink_scroll": actions.BLINK}
    for kind, numbers in aimed.items():
        allows[numbers] = _within(carried.get(kind, {}).get("range", 0), actions.RANGE)
    return allows


@cache
def _within(steps: int, radius: int) -> NDArray[np.bool_]:
    """The cells of a square that are up to so many steps from its centre, and are not it."""
    away = np.abs(np.arange(-radius, radius + 1))
    distance = np.maximum.outer(away, away).ravel()
    return np.asarray((distance > 0) & (distance <= steps))
