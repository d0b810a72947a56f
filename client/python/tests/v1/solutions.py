"""Short scripts that win the puzzles among the tasks. Each hero goes by its own messages alone."""

import math

from deepwarren import v1


class Hero:
    """`senses=False` plays the same script blind to what only its class perceives."""

    def __init__(self, senses=True):
        self.senses = senses
        self.memory = {}

    def choose(self, script, messages):
        self.memory |= {it["type"]: it for it in messages}
        self.view = self.memory["view"]
        self.here = cell(self.view["you"])
        return script(self) or "wait"

    def is_ready(self, slot):
        return self.memory["hero"]["abilities"][slot]["ready_in"] == 0

    def foes(self):
        foes = [it for it in self.view["actors"] if it["kind"] != "hero"]
        return sorted(foes, key=lambda it: steps(self.here, cell(it)))

    def echoes(self, kind):
        if not self.senses and kind != "call_out":
            return []
        return [cell(it) for it in self.view.get("echoes", []) if it["kind"] == kind]

    def called(self):
        mine = self.view["you"]["id"]
        calls = [it for it in self.view.get("echoes", []) if it["kind"] == "call_out"]
        for call in calls:
            if call["hero"] != mine:
                self.memory["called"] = cell(call)
        return self.memory.get("called")

    def call_out(self, at):
        if at and self.memory.get("called_in") != self.view["round"]:
            self.memory["called_in"] = self.view["round"]
            return f"call out {at}"
        return None

    def floor(self):
        return self.cells(".")

    def cells(self, glyph):
        tiles = self.view["tiles"]
        rows = enumerate(tiles["rows"], tiles["y"])
        return [(x, y) for y, row in rows for x, it in enumerate(row, tiles["x"]) if it == glyph]

    def come_within(self, reach, at):
        """A journey to the nearest cell of its own side from which `at` is in reach, if needed."""
        if steps(self.here, at) <= reach:
            return None
        floor, side = set(self.floor()), [self.here]
        for x, y in side:
            near = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & floor
            side += sorted(near)
            floor -= near
        taken = [cell(it) for it in self.view["actors"]]
        best = min((it for it in side if it not in taken), key=lambda it: max(reach, steps(it, at)))
        return "wait" if best == self.here else f"travel to {best}"


def cell(thing):
    return thing["x"], thing["y"]


def steps(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def first(things):
    return next(iter(things), None)


def use(hero, slot, name, at, reach):
    if at is None:
        return None
    return hero.come_within(reach, at) or (hero.is_ready(slot) and f"use {name} at {at}")


def dig_towards(hero, target):
    """Straight through the wall between the room and `target`."""
    x, y = target
    stands = [(x + 2 * dx, y + 2 * dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    stand = first(it for it in stands if it in hero.floor()) or target
    wall = ((x + stand[0]) // 2, (y + stand[1]) // 2)
    if hero.here == stand:
        return hero.is_ready(0) and f"use breach at {wall}"
    dx, dy = ((to > at) - (to < at) for to, at in zip(stand, hero.here, strict=True))
    return "move " + ["n", "", "s"][dy + 1] + ["w", "", "e"][dx + 1]


def breach(hero):
    if hero.view.get("loot"):
        return "travel to crown"
    if wall := first(hero.echoes("hollow")):
        x, y = wall
        stand = first(it for it in hero.floor() if abs(it[0] - x) + abs(it[1] - y) == 1)
        hero.memory["hollow"] = (2 * x - stand[0], 2 * y - stand[1])
    if "hollow" in hero.memory:
        return dig_towards(hero, hero.memory["hollow"])
    return f"travel to {max(hero.floor(), key=lambda it: steps(it, hero.here))}"


def sneak(hero):
    if not hero.view["you"].get("hooded"):
        return "hood"
    known = hero.memory.setdefault("floor", {})
    tiles = hero.view["tiles"]
    for y, row in enumerate(tiles["rows"], tiles["y"]):
        known |= {(x, y): it for x, it in enumerate(row, tiles["x"]) if it != " "}
    shunned = hero.memory.setdefault("shunned", set())
    shunned |= {cell(it) for it in hero.view.get("grounds", []) + hero.foes()}
    crown, ways = first(map(cell, hero.view.get("loot", []))), {hero.here: ""}
    queue = [hero.here]
    for x, y in queue:
        for dx, dy in ((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            to, way = (x + dx, y + dy), ["n", "", "s"][dy + 1] + ["w", "", "e"][dx + 1]
            if to == crown or (to not in known and not crown and ways[x, y]):
                return f"move {ways[x, y] or way}"
            if known.get(to, "#") in "./" and to not in ways and to not in shunned:
                ways[to] = ways[x, y] or way
                queue.append(to)
    return None


def burn_nearest(hero):
    return use(hero, 0, "borrow flame", first(map(cell, hero.foes())), 4) or "explore"


def burn_hedge(hero):
    if not (called := hero.called()):
        return None
    hedge, stand = (min(hero.cells(it), key=lambda at: math.dist(at, called)) for it in "&.")
    return hero.come_within(0, stand) or use(hero, 0, "borrow flame", hedge, 6)


def feel(hero):
    return hero.call_out(first(hero.echoes("body")))


def bury(hero):
    return hero.called() and dig_towards(hero, hero.called())


def unmask(hero):
    mummers = (cell(it) for it in hero.foes() if it["kind"] == "mummer" and hero.senses)
    return hero.call_out(first(mummers))


def burn_called(hero):
    return use(hero, 0, "borrow flame", hero.called(), 6)


def track(hero):
    return hero.call_out(first(hero.echoes("footsteps")))


def is_brittle(foe):
    return "brittle" in foe.get("statuses", [])


def freeze(hero):
    return use(hero, 1, "rime", first(map(cell, hero.foes())), 4)


def whistle(hero):
    return use(hero, 1, "whistler", first(map(cell, filter(is_brittle, hero.foes()))), 8)


SCRIPTS = {
    "Sneak": [sneak],
    "Breach": [breach],
    "Blaze": [burn_nearest],
    "Burial": [feel, bury],
    "Mummer": [unmask, burn_called],
    "Tracker": [track, burn_hedge],
    "Shatter": [freeze, whistle],
}


def win_rate(task, scripts, episodes, senses=True):
    env, wins = v1.ParallelTextEnv(task=task, split="held_out", messages=True), 0
    for seed in range(episodes):
        _, infos = env.reset(seed=seed)
        heroes = {agent: (Hero(senses), it) for agent, it in zip(env.agents, scripts, strict=True)}
        while env.agents:
            commands = {
                agent: hero.choose(script, infos[agent]["messages"])
                for agent, (hero, script) in heroes.items()
            }
            infos = env.step(commands)[4]
        wins += infos["hero_0"]["is_success"]
    return wins / episodes
