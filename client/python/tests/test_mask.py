"""The action mask against the server's own verdicts, on every action in every state reached."""

import pytest
from staging import (
    ARENA,
    GEAR,
    SUPPLIES,
    do_together,
    family,
    legal,
    marked,
    play_together,
    stage,
)

from deepwarren import ACTIONS
from deepwarren._actions import DIRECTIONS, FREE, wire_action


def refused(seat, numbers):
    """Offers each action and takes it back. An idle second hero holds the lockstep round up."""
    client = seat._client
    asked = {client.act(wire_action(it, seat.hero.view)): ACTIONS[it] for it in numbers}
    client.send({"type": "cancel"})
    names = set()
    while asked:
        answer = client.receive(30)
        assert answer["type"] in ("rejected", "waiting")
        if answer["type"] == "rejected":
            name = asked.pop(answer["seq"])
            if answer["code"] not in ("superseded", "cancelled"):
                names.add(name)
    return names


def check(env, observations, nth=0):
    seats, observation = env._seats.all, observations[f"hero_{nth}"]
    if not env.agents or not any(it.hero.stands for it in seats if it is not seats[nth]):
        return None
    # A legal card action would happen at once; random play tries those.
    numbers = [
        it for it in range(len(ACTIONS)) if not (it in FREE and observation["action_mask"][it])
    ]
    allowed = legal(observation) - (set() if seats[nth].hero.stands else {"wait"})
    assert refused(seats[nth], numbers) == set(ACTIONS) - allowed
    return allowed


def test_the_mask_is_exact_in_random_play_with_every_item(party):
    env, tried = party(**ARENA), set()
    for seed in range(4):
        for observations, *_, infos in play_together(env, seed, 30):
            assert not any(info["illegal"] for info in infos.values())
            tried |= check(env, observations, seed % 2) or set()
    # The champion guards the stairs.
    assert set(map(family, tried)) >= set(map(family, ACTIONS)) - {"descend"}


@pytest.mark.parametrize("options", [{"sight": 1}, {"sight": 3}, {"sight": 20}, {"depth": 6}])
def test_the_mask_is_exact_whatever_the_sight_and_the_floor(party, options):
    env = party(**ARENA | options)
    for observations, *_ in play_together(env, 5, 12):
        check(env, observations)


@pytest.mark.parametrize(
    ("scene", "first", "name", "is_legal"),
    [
        (stage("@>", "##", "@."), ["move e"], "descend", True),
        (stage("@>", "##", "@.", depth=6), ["move e"], "descend", False),
        (stage("@>===c", "######", "@....."), ["move e"], "descend", False),
        (stage("@e", "##", "@."), [], "move e", True),
        (stage("@@"), [], "move e", True),
        (stage("g@@"), [], "move e", False),
        (stage(".@@", items=["firebomb"]), ["throw firebomb -1 0"], "move e", False),
        (stage("@.g#@", items=["spear"]), [], "attack 2 0", False),
        (stage("@=g#@", items=["spear"]), ["equip spear"], "attack 2 0", True),
        (stage("@/#@"), [], "close e", True),
        (stage("@+#@"), [], "close e", False),
        (stage("@.#@"), [], "use healing_draught", False),
        (stage("@.#@", items=GEAR + SUPPLIES), ["drop axe"], "pick_up", True),
    ],
)
def test_the_mask_is_exact_in_each_corner_of_the_rules(party, scene, first, name, is_legal):
    env = party(**scene)
    observations, _ = env.reset(seed=1)
    for action in first:
        observations = do_together(env, action, "wait")[0]
    assert (name in check(env, observations)) == is_legal


def way_to_loot_or_the_unknown(observation):
    known, walkable, loot = (marked(observation, "map", it) for it in ("known", "walkable", "loot"))
    queue = [(0, 0, None)]
    for x, y, first in queue:
        for way, (dx, dy) in DIRECTIONS.items():
            if (cell := (x + dx, y + dy)) in loot or cell not in known:
                return first or way
            if cell in walkable:
                walkable.remove(cell)
                queue.append((*cell, first or way))


def test_loot_that_does_not_fit_cannot_be_picked_up(party, ruled_by):
    # No loot can be staged, so the hero searches a floor that is strewn with knives.
    knives = "[supplies.knife]\nkit = 3\ncarry = 3\nfinds = [20, 0, 0, 0, 0, 0]"
    env = party(server=ruled_by("hero.defense = 99\n" + knives), max_rounds=500)
    observations, _ = env.reset(seed=1)
    while (0, 0) not in marked(observations["hero_0"], "view", "loot"):
        way = way_to_loot_or_the_unknown(observations["hero_0"])
        observations = do_together(env, f"move {way}", "wait")[0]
    assert "pick_up" not in check(env, observations)
    assert "pick_up" in check(env, do_together(env, "drop knife", "wait")[0])


def test_the_mask_is_exact_as_heroes_fall_and_lie_beside_each_other(party, ruled_by):
    url = ruled_by("hero.health = 1\nhero.revive_rounds = 3")
    env = party(3, server=url, **stage("g@@#@"), experience=12)
    env.reset(seed=1)
    observations = do_together(env, "wait", "wait", "wait")[0]
    while "drop knife" in legal(observations["hero_0"]):
        observations = do_together(env, "wait", "wait", "wait")[0]
    assert check(env, observations, 0) == {"draw"}
    assert "move w" not in check(env, observations, 1)
    for _ in range(4):
        check(env, do_together(env, "wait", "wait", "wait")[0])


def test_what_is_out_of_sight_changes_neither_the_mask_nor_the_observation(solo):
    hidden, bare = (solo(**stage(row)).reset(seed=1)[0] for row in ("#@.+gk>", "#@.+..."))
    assert all((hidden[name] == bare[name]).all() for name in bare)


def test_a_downed_ally_can_be_revived_even_beside_an_enemy(party):
    env = party(3, **stage("@@#@", "b.##"), depth=6)
    observations, _ = env.reset(seed=1)
    while all("drop knife" in legal(it) for it in observations.values()):
        observations = do_together(env, "wait", "wait", "wait")[0]
    assert check(env, observations, 0) & {"move e"} or check(env, observations, 1) & {"move w"}
