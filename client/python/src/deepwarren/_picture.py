"""What a hero knows, as text."""

from deepwarren._knowledge import Knowledge
from deepwarren._memory import LOOT, REMEMBERED


def picture(hero: Knowledge) -> str:
    view, you = hero.view, hero.view["you"]
    layers = hero.memory.around(you["x"], you["y"])
    cells = [[hero.legend.glyphs[code] for code in row] for row in layers[REMEMBERED].tolist()]
    for row, column in zip(*layers[LOOT].nonzero(), strict=True):
        cells[row][column] = "!"

    marks = [(it, "^" if it["kind"] == "fire" else "*") for it in view.get("hazards", ())]
    for it in view["actors"]:
        initial = it["kind"][:1].upper() if it.get("leader") else it["kind"][:1]
        marks.append((it, initial or "?"))
    radius = len(cells) // 2
    for it, glyph in [*marks, (you, "@")]:
        dx, dy = it["x"] - you["x"], it["y"] - you["y"]
        if max(abs(dx), abs(dy)) <= radius:
            cells[radius + dy][radius + dx] = glyph

    rows = ["".join(row).rstrip() for row in cells]
    indent = min(len(row) - len(row.lstrip()) for row in rows if row)
    floor = "\n".join(row[indent:] for row in rows).strip("\n")
    status = f"floor {hero.floor['depth']}, round {view['round']}"
    status += f", health {you['health']}/{you['max_health']}, experience {hero.sheet.experience}"
    if hero.ended:
        status += f", {hero.ended['outcome']}"
    pack = ", ".join(f"{it['count']} {kind}" for kind, it in hero.sheet.carried.items())
    return f"{floor}\n{status}\n{pack}\n"
