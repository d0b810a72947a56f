"""The same environments on a real server."""

import copy
import threading

import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from playing import RICH, at, do, episode, number, row

from deepwarren import Client, LocalServer, ServerError, v1

APART = {"map": ["@>" + "." * 30 + "@>"], "monsters": [at("goblin", 16, 0)], "max_rounds": 60}


@pytest.mark.parametrize(
    "options",
    [
        {"classes": "wizard", "depth": 4, "max_rounds": 200, **RICH},
        {"pack": "classic", "depth": 3, "max_rounds": 200, "experience": 200},
        {"task": "Boss", "split": "held_out"},
        {"task": "Burial"},
        {"classes": ["knight", "ranger", "dwarf"], "depth": 5, "max_rounds": 150, **RICH},
        {"classes": ["knight", "ranger"], **APART},
    ],
)
def test_an_episode_is_the_same_step_for_step_in_process_and_on_a_server(
    server, closed_after, options
):
    here, there = (
        episode(env, 7, 500, np.random.default_rng(1))
        for where in (None, server)
        for env in [closed_after(v1.Env(server=where, observation_keys=v1.KEYS, **options))]
    )
    assert len(here) > 501
    for nth, pair in enumerate(zip(here, there, strict=True)):
        assert data_equivalence(*pair, exact=True), nth


def test_a_vector_is_the_same_there_too(server, closed_after):
    here, there = (
        episode(closed_after(v1.VectorEnv(3, server=it, task="Room")), 7, 80, rng)
        for it in (None, server)
        for rng in [np.random.default_rng(1)]
    )
    assert all(
        data_equivalence(a[:4], b[:4], exact=True) for a, b in zip(here[1:], there[1:], strict=True)
    )


def test_so_are_the_words_and_the_raw_views(server, closed_after):
    commands = ["explore", "attack goblin", "use ram at north", "hood", "hood", "dance", "n"] * 12

    def transcript(where):
        env = closed_after(v1.TextEnv(server=where, messages=True))
        steps = [env.reset(seed=3), *map(env.step, commands)]
        views = [it for step in steps for it in step[-1]["messages"] if it["type"] == "view"]
        return env.rules(), [step[0] for step in steps], [it | {"ack": 0} for it in views]

    assert transcript(None) == transcript(server)


def test_a_policy_plays_beside_a_person_in_a_stored_dungeon(server, closed_after):
    person = closed_after(Client(server, name="Hazel"))
    person.send({"type": "join", "dungeon": "friday", "pack": "warren", "class": "dwarf"})
    next(it for it in person if it["type"] == "view")
    options = {"dungeon": "friday", "name": "Policy", "classes": "wizard", "messages": True}
    env = closed_after(v1.Env(server=server, **options))
    seen = env.reset()[0]
    assert row(seen, "ids").items() >= {"class_0": 2, "ally_0": 4}.items()

    def keep_up():
        for message in person:
            if message["type"] == "chat":
                return
            if message["type"] == "waiting" and "Hazel" in message["for"]:
                person.act({"kind": "wait"})

    person.send({"type": "ping", "depth": 1, "x": 1, "y": 1})
    (thread := threading.Thread(target=keep_up, daemon=True)).start()
    infos = [do(env, name)[4] for name in ["hood", *["wait"] * 30]]
    env._dungeons.driver._parties[0][0].client.send({"type": "chat", "text": "bye"})
    thread.join()
    assert [it["round"] for it in infos] == list(range(31))
    assert "Hazel" in [it.get("from") for info in infos for it in info["messages"]]
    env.close()
    assert env.reset()[1]["round"] == 30
    later = closed_after(v1.Env(server=server, token=env.token(), **options))
    assert later.reset()[1]["round"] == 30


def test_a_servers_own_pack_is_played_by_name(tmp_path, closed_after):
    (tmp_path / "rats.toml").write_text('name = "rats"\nextends = "classic"\n')
    server = closed_after(LocalServer("--pack", tmp_path / "rats.toml")).url
    env = closed_after(v1.Env(server=server, pack="rats"))
    env.reset()
    assert env.catalog()["pack"] == "rats"
    with pytest.raises(ServerError, match="offers warren, classic, rats"):
        closed_after(v1.Env(server=server, pack="mice")).reset()


def test_a_copy_has_no_episode_there_and_leaves_the_original_alone(server, closed_after):
    env = closed_after(v1.Env(server=server))
    first = env.reset(seed=1)[0]
    twin = closed_after(copy.deepcopy(env))
    with pytest.raises(ResetNeeded):
        twin.step(number("wait"))
    with pytest.raises(ValueError, match="on a server"):
        v1.redrawn(env)
    assert data_equivalence(twin.reset(seed=1)[0], first)
    assert do(env, "wait")[4]["round"] == 1


def test_a_bad_action_steps_no_dungeon_there_either(server, closed_after):
    envs = closed_after(v1.VectorEnv(2, server=server, task="Room"))
    envs.reset(seed=1)
    with pytest.raises(InvalidAction):
        envs.step([8, 999])
    assert envs.step([8, 8])[4]["round"].tolist() == [1, 1]


def test_a_guest_keeps_its_hero_until_it_abandons_it_and_a_copy_has_its_own(server, closed_after):
    env = closed_after(v1.Env(server=server, dungeon="guests"))
    env.reset()
    do(env, "wait")
    env.close()
    assert env.reset()[1]["round"] == 1
    with pytest.raises(ValueError, match="only option"):
        env.reset(options={"depth": 3})
    assert env.reset(options={"abandon": True})[1]["round"] == 0
    assert row(closed_after(copy.deepcopy(env)).reset()[0], "allies")["present"]
    assert do(env, "wait")[4]["round"] == 1


def test_a_hero_who_is_down_while_nobody_plays_still_gets_its_steps(server, closed_after):
    killer = at("goblin", 40, 2, stats={"attack": 900, "defense": 0, "dodge": 0, "crit": 0})
    person = closed_after(Client(server))
    rows = ["@" + "#" * 40, "#" * 41, "#" * 39 + "@."]
    terms = {"dungeon": "grave", "map": rows, "monsters": [killer]}
    person.send({"type": "practice", "pack": "warren", **terms})
    next(it for it in person if it["type"] == "view")
    env = closed_after(v1.Env(server=server, dungeon="grave"))
    seen = env.reset()[0]
    while row(seen, "hero")["standing"]:
        seen = do(env, "wait")[0]
    assert do(env, "wait")[2:4] == (False, False)
