"""One floor as a hero has learned it."""

import numpy as np

from deepwarren._client import Message
from deepwarren._legend import STAIRS_GLYPH, Bytes, Legend

LAYERS = REMEMBERED, VISIBLE, TRODDEN, LOOT = range(4)


class Memory:
    """`REMEMBERED` and `VISIBLE` hold glyph codes, and the other layers 0 or 1."""

    def __init__(self, floor: Message, legend: Legend, radius: int) -> None:
        self._legend = legend
        # A margin this wide makes the square around any hero a plain slice.
        self._radius = radius
        shape = (len(LAYERS), floor["height"] + 2 * radius, floor["width"] + 2 * radius)
        self._layers = np.zeros(shape, np.uint8)
        self._remembered, self._visible, self._trodden, self._loot = self._layers
        self._box = (slice(0), slice(0))
        self._has_loot = False
        self.stairs: tuple[int, int] | None = None
        self._record(floor["remembered"])

    def see(self, view: Message) -> None:
        self._record(view["tiles"])
        margin, you = self._radius, view["you"]
        self._trodden[you["y"] + margin, you["x"] + margin] = 1
        for loot in view.get("loot", ()):
            self._loot[loot["y"] + margin, loot["x"] + margin] = 1
            self._has_loot = True

    def around(self, x: int, y: int) -> Bytes:
        side = 2 * self._radius + 1
        return self._layers[:, y : y + side, x : x + side]

    def count_known(self) -> int:
        return int(np.count_nonzero(self._remembered))

    def _record(self, tiles: Message) -> None:
        self._visible[self._box] = 0
        text = "".join(tiles["rows"])
        if not text:
            return
        height = len(tiles["rows"])
        width = len(text) // height
        codes: Bytes = np.ndarray((height, width), np.uint8, self._legend.encode(text))
        top, left = tiles["y"] + self._radius, tiles["x"] + self._radius
        self._box = box = (slice(top, top + height), slice(left, left + width))
        self._visible[box] = codes
        shown = codes.astype(np.bool_)
        np.copyto(self._remembered[box], codes, where=shown)
        if self._has_loot:
            self._loot[box][shown] = 0
        if STAIRS_GLYPH in text:
            row, column = divmod(text.index(STAIRS_GLYPH), width)
            self.stairs = (tiles["x"] + column, tiles["y"] + row)
