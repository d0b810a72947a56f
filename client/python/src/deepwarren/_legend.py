"""Tile glyphs as bytes, and what the server's legend says of each as bits."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]

TRAITS = ("known", "walkable", "opaque", "cover", "wet", "flammable", "door", "stairs")
KNOWN, WALKABLE, OPAQUE, COVER, WET, FLAMMABLE, DOOR, STAIRS = (1 << n for n in range(len(TRAITS)))

STAIRS_GLYPH = ">"
# The legend has no field for these.
_BY_GLYPH = {"+": DOOR, "/": DOOR, STAIRS_GLYPH: STAIRS}
_SPACE_TO_ZERO = bytes.maketrans(b" ", b"\0")


class Legend:
    """An unseen cell's code is 0. A glyph that the legend lacks is taken for an obstacle."""

    def __init__(self, legend: Mapping[str, Mapping[str, Any]]) -> None:
        beyond_ascii = [glyph for glyph in legend if not glyph.isascii()]
        self.glyphs = "".join([" ", *map(chr, range(1, 128)), *beyond_ascii])[:256]
        self._codes = {glyph: code for code, glyph in enumerate(self.glyphs)} | {" ": 0}
        traits = bytearray(256)
        for glyph, code in self._codes.items():
            told = legend.get(glyph, {})
            bits = sum(1 << bit for bit, name in enumerate(TRAITS) if told.get(name) is True)
            traits[code] = code and KNOWN | bits | _BY_GLYPH.get(glyph, 0)
        self._traits = bytes(traits)

    def encode(self, text: str) -> bytes:
        if text.isascii():
            return text.encode().translate(_SPACE_TO_ZERO)
        return bytes(self._codes.get(glyph, ord("?")) for glyph in text)

    def traits(self, codes: Bytes) -> Bytes:
        # Several times faster than indexing a NumPy table with bytes.
        return np.ndarray(codes.shape, np.uint8, codes.tobytes().translate(self._traits))
