"""The numeric tables of an observation: the hero, its pack and cards, and those around it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from deepwarren._client import Message
from deepwarren._features import COLUMNS, ROWS, Observation, blank_table
from deepwarren._kinds import LOOT, MONSTER_STATES, MONSTERS
from deepwarren._knowledge import Knowledge


def _one_hot(names: tuple[str, ...]) -> dict[str, tuple[bool, ...]]:
    return {name: tuple(name == other for other in names) for name in names}


_SCALES = {name: np.array(list(columns.values()), np.float32) for name, columns in COLUMNS.items()}
_STATES = _one_hot(MONSTER_STATES)
_NO_STATE = (False,) * len(MONSTER_STATES)
_MONSTERS = _one_hot((*MONSTERS, "other"))
_LOOT = _one_hot((*LOOT, "other"))


def tables(heroes: Sequence[Knowledge]) -> Observation:
    monsters, allies, loot = (blank_table(it, len(heroes)) for it in ("monsters", "allies", "loot"))
    for nth, hero in enumerate(heroes):
        if hero.view["actors"]:
            _list_monsters(hero.view, monsters[nth])
        if hero.party:
            _list_allies(hero, allies[nth])
        if "loot" in hero.view:
            _list_loot(hero.view, loot[nth])
    batch = {
        "hero": np.array([_hero(hero) for hero in heroes], np.float32),
        "monsters": monsters,
        "allies": allies,
        "loot": loot,
        "items": np.array([hero.sheet.items for hero in heroes]),
        "cards": np.array([hero.sheet.cards for hero in heroes]),
    }
    for name, table in batch.items():
        table /= _SCALES[name]
        table.clip(-1, 1, out=table)
    return batch


def _hero(hero: Knowledge) -> tuple[float, ...]:
    you, stairs = hero.view["you"], hero.memory.stairs
    return (
        you["health"] / you["max_health"],
        you["health"],
        hero.stands,
        you.get("revivable", 0),
        you.get("burning", 0),
        hero.floor["depth"],
        *((1, stairs[0] - you["x"], stairs[1] - you["y"]) if stairs else (0, 0, 0)),
        *hero.sheet.numbers,
    )


def _nearest(things: list[Message], you: Message, most: int) -> list[tuple[int, int, Message]]:
    x, y = you["x"], you["y"]
    placed = [(it["x"] - x, it["y"] - y, it) for it in things]
    return sorted(placed, key=lambda it: it[0] ** 2 + it[1] ** 2)[:most]


def _list_monsters(view: Message, table: NDArray[np.float32]) -> None:
    monsters = [it for it in view["actors"] if it["kind"] != "hero"]
    for row, (dx, dy, it) in enumerate(_nearest(monsters, view["you"], ROWS["monsters"])):
        stats = it.get("stats", {})
        table[row] = (
            *(1, dx, dy, it["health"] / it["max_health"], it["health"]),
            *(stats.get("attack", 0), stats.get("defense", 0), stats.get("dodge", 0)),
            *(it.get("shield", 0), it.get("burning", 0), it.get("leader", 0)),
            *_STATES.get(it.get("state", ""), _NO_STATE),
            *_MONSTERS.get(it["kind"], _MONSTERS["other"]),
        )


def _list_loot(view: Message, table: NDArray[np.float32]) -> None:
    for row, (dx, dy, it) in enumerate(_nearest(view["loot"], view["you"], ROWS["loot"])):
        table[row] = (1, dx, dy, it["count"], *_LOOT.get(it["kind"], _LOOT["other"]))


def _list_allies(hero: Knowledge, table: NDArray[np.float32]) -> None:
    you, in_sight = hero.view["you"], {it["id"]: it for it in hero.view["actors"]}
    for row, companion in enumerate(hero.party[: ROWS["allies"]]):
        # `party` may be a few rounds old.
        it = in_sight.get(companion["id"], companion)
        below, status = companion["depth"] - hero.floor["depth"], it.get("status", "standing")
        dx, dy = (0, 0) if below else (it["x"] - you["x"], it["y"] - you["y"])
        table[row] = (
            *(1, dx, dy, below, it is not companion, it["health"] / it["max_health"]),
            *(status == "standing", status == "downed"),
        )
