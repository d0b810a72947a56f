"""Staged maps, and ways to play on them and read observations."""

import numpy as np

from deepwarren import ACTIONS, FEATURES

GEAR = ["dagger", "spear", "axe", "leather_armour", "mail_armour"]
SUPPLIES = ["knife", "firebomb", "healing_draught", "blink_scroll", "enchant_scroll"]
MONSTERS = {it[0]: it for it in ("goblin", "archer", "brute", "eel", "chief", "king")}
MONSTERS |= {"s": "shaman", "o": "bomber", "h": "champion"}


def stage(*rows, **options):
    """Practice options for a map on which letters are monsters."""
    monsters = [
        {"kind": MONSTERS[glyph], "x": x, "y": y}
        for y, row in enumerate(rows)
        for x, glyph in enumerate(row)
        if glyph in MONSTERS
    ]
    ground = str.maketrans(dict.fromkeys(MONSTERS, ".") | {"e": "="})
    return {"map": [row.translate(ground) for row in rows], "monsters": monsters, **options}


ARENA = stage(
    "###############",
    "#.&;;.+..:.o..#",
    "#;@@/.#.;;&.a.#",
    "#.>~=eT..g..h.#",
    "#/+~=.:.;;.s..#",
    "#..g....b.....#",
    "###############",
    items=GEAR + SUPPLIES * 5,
    experience=200,
)


def do(env, *names):
    """The last step's result."""
    return [env.step(ACTIONS.index(name)) for name in names][-1]


def do_together(env, *names):
    return env.step(dict(zip(env.agents, map(ACTIONS.index, names), strict=True)))


def legal(observation):
    return {ACTIONS[number] for number in observation["action_mask"].nonzero()[0]}


def feature(observation, table, name):
    return observation[table][..., FEATURES[table].index(name)]


def marked(observation, grid, name):
    """The offsets from the hero at which a plane is set."""
    plane = observation[grid][FEATURES[grid].index(name)]
    return {(x - len(plane) // 2, y - len(plane) // 2) for y, x in np.argwhere(plane).tolist()}


def family(name):
    return name.rstrip("-0123456789 ") if name[:4] not in ("move", "clos") else name.split()[0]


_FAMILIES = np.unique([family(name) for name in ACTIONS], return_inverse=True)[1]
_APPETITE = np.array([{"move": 8, "drop": 0.1}.get(name.split()[0], 1) for name in ACTIONS])


def any_legal(observation, rng):
    """Evenly by family, or the hundreds of aimed actions would crowd out the rest."""
    mask = observation["action_mask"]
    sizes = np.bincount(_FAMILIES, mask).clip(1)
    weights = mask * _APPETITE / sizes[_FAMILIES]
    return int(rng.choice(len(mask), p=weights / weights.sum()))


def play(env, seed, steps=10_000):
    """Each result of an episode of random play, that of `reset` first."""
    rng = np.random.default_rng(seed)
    yield (result := env.reset(seed=seed))
    for _ in range(steps):
        yield (result := env.step(any_legal(result[0], rng)))
        if result[2] or result[3]:
            return


def play_together(env, seed, steps=10_000):
    rng = np.random.default_rng(seed)
    yield (result := env.reset(seed=seed))
    for _ in range(steps):
        if not env.agents:
            return
        yield (result := env.step({it: any_legal(result[0][it], rng) for it in env.agents}))
