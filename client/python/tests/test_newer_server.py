"""A server of the future, played by rewriting the real one's messages as they arrive."""

import pytest
from staging import do, do_together, feature, legal, marked, stage

from deepwarren import Client


@pytest.fixture
def rewrite(monkeypatch):
    """Takes a function from one message to the list of those that the client gets instead."""

    def install(change):
        receive, queues = Client.receive, {}

        def receive_changed(client, timeout=None):
            queue = queues.setdefault(client, [])
            while not queue:
                queue += change(receive(client, timeout))
            return queue.pop(0)

        monkeypatch.setattr(Client, "receive", receive_changed)

    return install


def repainting(glyphs, legend):
    def change(message):
        if message["type"] == "welcome":
            message["legend"] |= legend
        if message["type"] == "view":
            tiles = message["tiles"]
            tiles["rows"] = [row.translate(str.maketrans(glyphs)) for row in tiles["rows"]]
        return [message]

    return change


def test_unknown_messages_events_and_kinds_are_coped_with(solo, rewrite):
    def change(message):
        if message["type"] == "hero":
            message["items"].append({"kind": "wand", "count": 1, "limit": 1, "usage": "zap"})
        if message["type"] == "view":
            message["actors"][0] |= {"kind": "dragon", "state": "brooding"}
            message["events"].append({"kind": "earthquake"})
            message["loot"] = [{"kind": "wand", "x": 0, "y": 0, "count": 1}]
            message["hazards"] = [{"kind": "acid", "x": 1, "y": 0}]
        return [{"type": "weather"}, message | {"mood": "grim"}]

    rewrite(change)
    env = solo(**stage("@.=g"), render_mode="ansi")
    env.reset()
    observation, *_, info = do(env, "wait")
    assert observation in env.observation_space
    assert (
        feature(observation, "monsters", "other")[0]
        == feature(observation, "loot", "other")[0]
        == 1
    )
    assert marked(observation, "view", "marked") == {(1, 0)}
    assert "pick_up" not in legal(observation), "the pack has no room for a second wand"
    assert {"kind": "earthquake"} in info["events"]
    assert env.render().startswith("@*=d\n")


@pytest.mark.parametrize("unlisted", ["%", "☃"])
def test_a_new_glyph_means_what_the_legend_says_and_else_is_an_obstacle(solo, rewrite, unlisted):
    bog = {"name": "bog", "walkable": True, "opaque": False, "wet": True}
    rewrite(repainting({",": "≈", ";": unlisted}, {"≈": bog}))
    env = solo(**stage(",@;"), render_mode="ansi")
    observation, _ = env.reset()
    assert marked(observation, "view", "wet") == {(-1, 0)}
    assert {"move w", "move e"} & legal(observation) == {"move w"}
    assert env.render().startswith("≈@")


def test_an_action_that_the_mask_allows_and_the_server_refuses_is_a_wait(solo, party, rewrite):
    rewrite(repainting({"#": "."}, {}))
    alone, together = solo(**stage("#@")), party(**stage("#@@#"))
    assert "move w" in legal(alone.reset()[0])
    info = do(alone, "move w")[4]
    assert (info["illegal"], info["round"]) == (True, 1)
    together.reset()
    infos = do_together(together, "move w", "move e")[4]
    assert [(it["illegal"], it["round"]) for it in infos.values()] == [(True, 1)] * 2


def test_an_ending_that_the_view_did_not_foretell_is_found_on_the_next_step(solo, rewrite):
    def change(message):
        if message["type"] == "view":
            message["round"] = 0
        return [message | {"outcome": "escaped"} if message["type"] == "ended" else message]

    rewrite(change)
    env = solo(**stage("@."), max_rounds=1)
    env.reset()
    *_, terminated, _, info = do(env, "wait", "wait")
    assert (terminated, info["outcome"]) == (True, "escaped")
