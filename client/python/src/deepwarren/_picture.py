"""What a hero knows, as text or as coloured cells."""

import numpy as np

from deepwarren._knowledge import Knowledge
from deepwarren._legend import Bytes
from deepwarren._memory import LOOT, REMEMBERED, VISIBLE

# For the kinds whose initial is another's.
_LETTERS = {"scout": "c", "bomber": "o", "champion": "h"}
_CELL_PIXELS = 8
_TILES = {
    " ": (0, 0, 0),
    "#": (150, 140, 125),
    "T": (30, 90, 45),
    ",": (120, 90, 55),
    ";": (70, 130, 60),
    "&": (45, 160, 60),
    "~": (70, 140, 200),
    "=": (30, 60, 150),
    ":": (110, 105, 105),
    "+": (170, 110, 50),
    "/": (125, 90, 60),
    ">": (250, 210, 90),
}
_FLOOR = (70, 68, 90)
_FIGURES = {"@": (255, 255, 255), "h": (150, 215, 250), "!": (150, 225, 110)}
_FIGURES |= {"^": (255, 150, 30), "*": (200, 60, 160)}
_MONSTER = (255, 70, 60)


def picture(hero: Knowledge) -> str:
    cells = _tiles(hero)
    for (row, column), glyph in _figures(hero).items():
        cells[row][column] = glyph
    rows = ["".join(row).rstrip() for row in cells]
    indent = min(len(row) - len(row.lstrip()) for row in rows if row)
    floor = "\n".join(row[indent:] for row in rows).strip("\n")
    view, you = hero.view, hero.view["you"]
    status = f"floor {hero.floor['depth']}, round {view['round']}"
    status += f", health {you['health']}/{you['max_health']}, experience {hero.sheet.experience}"
    if hero.ended:
        status += f", {hero.ended['outcome']}"
    pack = ", ".join(f"{it['count']} {kind}" for kind, it in hero.sheet.carried.items())
    return f"{floor}\n{status}\n{pack}\n"


def pixels(hero: Knowledge) -> Bytes:
    """What is only remembered is half as bright."""
    cells = np.array([[_TILES.get(it, _FLOOR) for it in row] for row in _tiles(hero)], np.uint8)
    cells[_layers(hero)[VISIBLE] == 0] //= 2
    image: Bytes = cells.repeat(_CELL_PIXELS, 0).repeat(_CELL_PIXELS, 1)
    for place, glyph in _figures(hero).items():
        inside = tuple(slice(it * _CELL_PIXELS + 1, (it + 1) * _CELL_PIXELS - 1) for it in place)
        image[inside] = _FIGURES.get(glyph, _MONSTER)
    return image


def _layers(hero: Knowledge) -> Bytes:
    return hero.memory.around(hero.view["you"]["x"], hero.view["you"]["y"])


def _tiles(hero: Knowledge) -> list[list[str]]:
    rows = _layers(hero)[REMEMBERED].tolist()
    return [[hero.legend.glyphs[code] for code in row] for row in rows]


def _figures(hero: Knowledge) -> dict[tuple[int, int], str]:
    """By row and column."""
    view, you, loot = hero.view, hero.view["you"], _layers(hero)[LOOT]
    figures = {(int(row), int(column)): "!" for row, column in np.argwhere(loot)}
    marks = [(it, "^" if it["kind"] == "fire" else "*") for it in view.get("hazards", ())]
    for it in view["actors"]:
        letter = _LETTERS.get(it["kind"], it["kind"][:1]) or "?"
        marks.append((it, letter.upper() if it.get("leader") else letter))
    radius = len(loot) // 2
    for it, glyph in [*marks, (you, "@")]:
        dx, dy = it["x"] - you["x"], it["y"] - you["y"]
        if max(abs(dx), abs(dy)) <= radius:
            figures[radius + dy, radius + dx] = glyph
    return figures
