"""The mask is worked out from the hero's view. The dungeon itself is the judge of it."""

import re

import numpy as np
import pytest
from playing import RICH, at, do, legal, row, sample, shown

from deepwarren import v1

CLASSES = ["knight", "wizard", "ranger", "dwarf"]


@pytest.mark.parametrize(
    "options",
    [{"classes": it, "depth": depth, **RICH} for depth, it in enumerate(CLASSES, 2)]
    + [{"pack": "classic", "depth": 2, "items": ["firebomb", "spear", "enchant_scroll"]}]
    + [{"task": it} for it in ("Boss", "Blaze", "Traps", "Breach")],
)
def test_the_dungeon_accepts_every_action_that_the_mask_allows(options):
    envs, rng = v1.VectorEnv(16, max_episode_steps=150, **options), np.random.default_rng(1)
    envs.reset(seed=0)
    for _ in range(1500):
        actions = sample(rng, envs.action_masks())
        illegal = envs.step(actions)[4]["illegal"]
        assert [v1.ACTIONS[it] for it in actions[illegal]] == []


def test_random_play_comes_to_every_kind_of_action():
    envs = v1.VectorEnv(32, classes=CLASSES[:2], depth=2, max_episode_steps=300, **RICH)
    rng, offered = np.random.default_rng(1), np.zeros(len(v1.ACTIONS), np.bool_)
    envs.reset(seed=0)
    for _ in range(1500):
        masks = envs.action_masks().reshape(32, 2, -1)
        offered |= masks.any(axis=(0, 1))
        envs.step(sample(rng, masks))

    def kinds(names):
        return {re.sub(r"_\d+| [nesw]{1,2}$", "", name) for name in names}

    unseen = kinds(v1.ACTIONS) - kinds(np.array(v1.ACTIONS)[offered])
    assert unseen <= {"descend", "item armour"}


def test_in_a_party_only_what_depends_on_the_ally_is_ever_refused():
    env, rng = v1.ParallelEnv(4, depth=3, max_rounds=100, **RICH), np.random.default_rng(1)
    for seed in range(30):
        seen, _ = env.reset(seed=seed)
        while env.agents:
            chosen = {agent: sample(rng, it) for agent, it in env.action_masks().items()}
            before, (seen, *_, infos) = seen, env.step(chosen)
            for agent in (it for it in infos if infos[it]["illegal"]):
                name = v1.ACTIONS[chosen[agent]]
                beside = [
                    it for at, it in shown(before[agent]["actors"]).items() if 1 in np.abs(at)
                ]
                assert name.startswith(("give", "move")), name
                assert 254 in beside


def test_a_lone_heros_plain_actions_are_masked_only_if_the_dungeon_refuses_them():
    env = v1.Env(classes="dwarf", depth=2, render_mode="ansi", max_rounds=300, **RICH)
    batch, rng = env._dungeons.batch, np.random.default_rng(1)
    plain = v1.ACTIONS[: v1.ACTIONS.index("place card_0 stack_0")]
    env.reset(seed=0)
    for _ in range(3000):
        accepted = [batch.refusal(0, batch.interpret(0, it)[0]) is None for it in plain]
        assert env.action_masks()[: len(plain)].tolist() == accepted
        if any(env.step(sample(rng, env.action_masks()))[2:4]):
            env.reset()


def test_a_way_is_aimed_at_the_first_foe_or_else_the_last_cell_in_range():
    foe = at("goblin", 1, 3, state="asleep")
    env = v1.Env(map=["#" * 12, "#@" + "." * 10, *["#." + "#" * 10] * 5], monsters=[foe], **RICH)
    ids = row(env.reset(seed=1)[0], "ids")
    bomb = env.catalog()["items"]["firebomb"]["index"] + 1
    (slot,) = (it for it in ids if it.startswith("item") and ids[it] == bomb)
    aims = {it.split()[1] for it in legal(env) if it.startswith(f"{slot} ")}
    assert aims == {"e", "s", "foe_0"}
    assert set(shown(do(env, f"{slot} e")[0]["hazards"])) == {(6, 0), (7, 0), (8, 0)}
    assert {(0, 1), (0, 2), (0, 3)} <= set(shown(do(env, f"{slot} s")[0]["hazards"]))
