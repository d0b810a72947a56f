"""The Windows archive under Wine, beside the Linux archive and wheel."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from gymnasium.utils.env_checker import data_equivalence
from packages import PICTURES, eventually, move_home, run, running, serving, unpack

from deepwarren import Client, v1

# Windows 10 has this library and Rust needs it, but Debian 12's Wine lacks it.
RANDOM_BYTES = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(PBYTE to, SIZE_T size) { return RtlGenRandom(to, size); }
"""


def episode(server):
    env, rng = v1.Env(server=server, classes="wizard", depth=3), np.random.default_rng(1)
    steps = [env.reset(seed=7)]
    for _ in range(300):
        steps.append(env.step(rng.choice(np.flatnonzero(env.action_masks()))))
        if any(steps[-1][2:4]):
            steps.append(env.reset())
    env.close()
    return steps


def view_after(client, message):
    client.send(message)
    view = next(it for it in client if it["type"] == "view")
    return {key: view[key] for key in ("round", "you", "tiles", "actors")}


def check_seeds(windows, linux):
    flags = ["map", "--pack", "warren", "--seed", "1", "--count", "30", "--format", "json"]
    assert run(*windows("-server"), *flags) == run(*linux("-server"), *flags)
    games = []
    for program, data in [(windows, "w"), (linux, "l")]:
        with serving(*program("-server"), data=data) as url:
            flags = ["play", "--server", url, "--seed", "1", "--games", "3", "--json"]
            played = [run(*program("-bot"), *flags, "--pack", it) for it in ("warren", "classic")]
            games.append([json.loads(line) for text in played for line in text.splitlines()])
            assert data_equivalence(episode(url), episode(None), exact=True)
    assert games[0] == games[1], games
    print("ok: the same floors, episodes and games:", [it["rounds"] for it in games[0]])


def check_kill(windows):
    join = {"type": "join", "dungeon": "friday", "pack": "warren"}
    with serving(*windows("-server"), data="kept") as url:
        ada = Client(url, name="Ada")
        view_after(ada, join)
        for seq in range(1, 21):
            last = view_after(ada, {"type": "act", "seq": seq, "action": {"kind": "wait"}})
        assert "Ada" in run(*windows("-server"), "admin", "--data", "kept", "list")
    run("wineserver", "--wait")
    with serving(*windows("-server"), data="kept") as url:
        ada = Client(url, token=ada.welcome["token"])
        assert view_after(ada, join) == last
        ada.send({"type": "leave", "abandon": True})
        ended = next(it for it in ada if it["type"] == "ended")

        def has_replay():
            with Client(url) as reader:
                reader.send({"type": "replay", "run": ended["run"]})
                return next(iter(reader))["type"] == "replay"

        eventually("a killed server's run went on, and had a replay", has_replay)


def check_window(windows):
    [_, program] = windows("")
    headers = run("x86_64-w64-mingw32-objdump", "--private-headers", "--section-headers", program)
    assert "(Windows GUI)" in headers
    assert ".rsrc" in headers
    with running(*windows(""), "--seed", "1", "--class", "knight", "--listen", "127.0.0.1:0"):

        def find(title):
            search = ["xdotool", "search", "--onlyvisible", "--name", title]
            return subprocess.run(search, capture_output=True, text=True).stdout.strip()

        window = eventually("the window showed a floor", lambda: find("floor 1"))
        picture = PICTURES / "wine.png"

        def colours():
            run("import", "-window", window, picture)
            return int(run("identify", "-format", "%k", picture))

        eventually("it was drawn", lambda: colours() > 20)
        run("xdotool", "windowfocus", window, "key", "Escape")
        eventually("Esc opened the menu", lambda: find("floor 1 - menu"))


with tempfile.TemporaryDirectory() as name:
    home = Path(name)
    move_home(home)
    # Wine's own DirectX 12 gives no device that can draw the game.
    os.environ.update(WINEPREFIX=str(home / "wine"), WINEDEBUG="-all", WGPU_BACKEND="vulkan")
    folders = {system: unpack(system, home) for system in ("windows", "linux")}

    def windows(suffix):
        return ["wine", folders["windows"] / f"deepwarren{suffix}.exe"]

    try:
        run("wineboot", "--init", stderr=subprocess.DEVNULL)
        library = home / "wine/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            run("x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-o", library, input=RANDOM_BYTES)
        check_seeds(windows, lambda suffix: [folders["linux"] / f"deepwarren{suffix}"])
        check_kill(windows)
        check_window(windows)
    finally:
        subprocess.run(["wineserver", "--kill"])
