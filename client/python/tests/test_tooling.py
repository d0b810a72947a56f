"""What training libraries do to an environment: copy it, fork it, film it and abandon it."""

import copy
import os
import pickle
import socket
import subprocess
import sys
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from staging import do, stage
from websockets.sync.server import serve

from deepwarren import ACTIONS, Client, DeepwarrenVectorEnv, DisconnectedError
from deepwarren._kinds import MONSTERS
from deepwarren._socket import Socket

WAIT = ACTIONS.index("wait")


def test_the_items_can_go_by_a_key_that_is_no_method_of_a_dict(solo, party):
    usual, other = solo(), solo(items_key="inventory")
    seen, renamed = usual.reset(seed=1)[0], other.reset(seed=1)[0]
    assert renamed in other.observation_space
    assert np.array_equal(renamed["inventory"], seen["items"])
    assert not any(hasattr(dict, key) for key in party(items_key="inventory").reset()[0]["hero_0"])
    with pytest.raises(ValueError, match="items_key"):
        solo(items_key="loot")


def test_a_copy_has_the_same_settings_and_an_episode_of_its_own(solo, party, server, closed_after):
    vector = closed_after(DeepwarrenVectorEnv(2, server=server, depth=3))
    for env in solo(depth=3), party(depth=3), vector:
        early = closed_after(pickle.loads(pickle.dumps(env)))
        first = env.reset(seed=4)[0]
        late = closed_after(copy.deepcopy(env))
        assert all(data_equivalence(it.reset(seed=4)[0], first) for it in (early, late))


def test_a_vector_cuts_episodes_short_as_a_sync_one_does(server, closed_after):
    options = {"server": server, "max_episode_steps": 3, "max_rounds": 9}
    own, sync = (
        closed_after(gymnasium.make_vec("Deepwarren-v0", 2, mode, **options))
        for mode in ("vector_entry_point", "sync")
    )
    own.reset(seed=1)
    sync.reset(seed=1)
    steps = [(own.step([WAIT] * 2)[:4], sync.step([WAIT] * 2)[:4]) for _ in range(8)]
    assert all(data_equivalence(*pair) for pair in steps)
    assert [nth for nth, (mine, _) in enumerate(steps) if mine[3].all()] == [2, 6]


def test_the_picture_in_pixels_has_the_hero_in_the_middle_and_a_monster_in_red(solo, party):
    env = solo(**stage("@.g"), render_mode="rgb_array", map_radius=8)
    env.reset()
    image = env.render()
    assert (image.shape, image.dtype) == ((136, 136, 3), np.uint8)
    assert [image[68, x].tolist() for x in (68, 84)] == [[255, 255, 255], [255, 70, 60]]
    together = party(render_mode="rgb_array", map_radius=8)
    together.reset()
    assert together.render().shape == (136, 272, 3)


def test_each_kind_of_monster_has_a_letter_of_its_own(solo):
    monsters = [
        {"kind": kind, "x": 1 + nth % 5, "y": nth // 5} for nth, kind in enumerate(MONSTERS)
    ]
    env = solo(map=["@~~~~~", ".~~~~~"], monsters=monsters, render_mode="ansi")
    env.reset()
    assert env.render().startswith("@gascb\n.oeCHK\n")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_plays_its_own_dungeon_and_leaves_its_parents_alone(solo):
    env = solo()
    env.reset(seed=1)
    do(env, "wait")
    if (child := os.fork()) == 0:
        status = 1
        try:
            with pytest.raises(ResetNeeded, match="parent"):
                do(env, "wait")
            env.reset(seed=2, options={"depth": 3})
            assert do(env, "wait")[4]["depth"] == 3
            env.close()
            status = 0
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0
    info = do(env, "wait")[4]
    assert (info["depth"], info["round"]) == (1, 2)


def test_a_program_that_never_closes_its_environments_ends_in_silence():
    program = """
import resource, time, atexit
atexit.register(time.sleep, 1)
resource.setrlimit(resource.RLIMIT_NOFILE, (128, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
import deepwarren
envs = deepwarren.DeepwarrenVectorEnv(60)
envs.reset()
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_no_part_of_a_fragmented_binary_message_is_taken_for_text():
    def greet(connection):
        connection.send([b"\x00", b'{"type":"tail"}'])
        connection.send(['{"type":', '"whole"}'])

    with serve(greet, "127.0.0.1", 0) as peer:
        threading.Thread(target=peer.serve_forever, daemon=True).start()
        connection = Socket(f"ws://127.0.0.1:{peer.socket.getsockname()[1]}")
        assert connection.receive(30) == '{"type":"whole"}'
        connection.close()


def test_no_error_shows_the_login_of_an_address(server):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        closed = f"ws://127.0.0.1:{reserved.getsockname()[1]}"
        for address in server, server + "/elsewhere", closed, "ftp://host", "ws://host:seven":
            with pytest.raises((DisconnectedError, TimeoutError, ValueError)) as failure:
                Client(address.replace("//", "//ada:sesame@") + "#invite=sesame").receive(0)
            assert "ada" not in str(failure.value)
            assert "sesame" not in str(failure.value)
            assert address.split("//")[1].split("/")[0] in str(failure.value)
