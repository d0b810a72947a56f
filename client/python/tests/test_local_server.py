"""The server that an environment starts for itself."""

import signal
import subprocess
import sys
import time

import gymnasium
import pytest

from deepwarren import Client, DeepwarrenEnv, DeepwarrenError, DisconnectedError, LocalServer


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Lists the data folders of the servers started in this test."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return lambda: list(tmp_path.glob("deepwarren-*"))


def test_an_environment_starts_a_server_and_closing_it_leaves_nothing(scratch, monkeypatch):
    monkeypatch.setenv("DEEPWARREN_PASSWORD", "meant for a hosted server")
    env = gymnasium.make("Deepwarren-v0")
    env.reset()
    assert len(scratch()) == 1
    env.close()
    assert scratch() == []


@pytest.mark.parametrize("ending", ["pass", "1 / 0", f"os.kill(os.getpid(), {signal.SIGKILL:d})"])
def test_the_server_goes_however_its_program_ends(scratch, ending):
    script = f"import os, deepwarren; s = deepwarren.LocalServer(); print(s.url); {ending}"
    url = subprocess.run([sys.executable, "-uc", script], capture_output=True, text=True).stdout
    deadline = time.monotonic() + 30
    while scratch() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert scratch() == []
    with pytest.raises(DisconnectedError, match="cannot reach"):
        Client(url)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_worker_processes_each_have_a_server_and_leave_nothing(scratch):
    envs = gymnasium.make_vec("Deepwarren-v0", 2, vectorization_mode="async")
    envs.reset(seed=1)
    assert envs.step([8, 8])[4]["round"].tolist() == [1, 1]
    assert len(scratch()) == 2
    envs.close()
    assert scratch() == []


def test_a_missing_server_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DeepwarrenError, match="deepwarren-server is not on PATH; install it"):
        DeepwarrenEnv()


def test_a_server_that_cannot_start_gives_its_own_reason(scratch):
    with pytest.raises(DeepwarrenError, match=r"did not start: .*no-such-rules\.toml"):
        LocalServer("--rules", "no-such-rules.toml")
    assert scratch() == []
