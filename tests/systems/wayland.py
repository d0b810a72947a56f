"""The Linux archive's window under sway, with no XWayland.

sway's outputs are two windows of an unseen X server. Its headless backend has no keyboard,
and the tools that bring one bring a layout of their own.
"""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from packages import PICTURES, eventually, move_home, run, running, serving, unpack

from deepwarren import Client

CONFIG = """
xwayland disable
input * xkb_layout fr
output X11-1 resolution 1400x900 position 0 0
output X11-2 resolution 1920x1200 position 1400 0 scale 2
for_window [app_id=deepwarren] floating enable
"""
# X's numbers for the keys that a US layout calls so. A French one types A with Q.
F11, ENTER, CONTROL, Q, T, V = 95, 36, 37, 24, 28, 55
# sway will not run as root.
AS_USER = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] * (os.geteuid() == 0)


def sway(*command):
    return json.loads(run("swaymsg", "--raw", *command))


def game():
    def nodes(node):
        yield node
        for child in node["nodes"] + node["floating_nodes"]:
            yield from nodes(child)

    return next((it for it in nodes(sway("-t", "get_tree")) if it.get("app_id")), {"name": ""})


def size():
    return [game()["window_rect"][it] for it in ("width", "height")]


def press(*keys):
    run("xdotool", "key", *map(str, keys))


def check(url):
    friend = Client(url, name="Bo")
    friend.send({"type": "join", "dungeon": "friday", "pack": "classic"})
    eventually("the window showed a floor", lambda: "floor 1" in game()["name"])
    assert (game()["app_id"], game()["shell"]) == ("deepwarren", "xdg_shell")
    for output, whole in [("X11-2", [960, 600]), ("X11-1", [1400, 900])]:
        sway(f"move container to output {output}; focus output {output}")
        before = size()
        press(F11)
        eventually(f"F11 filled {output}", lambda whole=whole: size() == whole)
        time.sleep(3)
        run("grim", "-o", output, PICTURES / f"wayland-{output}.png")
        press(F11)
        eventually("it had its size back", lambda before=before: size() == before)
    with running("wl-copy", "--foreground", " côté"):
        eventually("text was copied", lambda: "côté" in run("sh", "-c", "wl-paste || true"))
        press(T, Q, f"{CONTROL}+{V}", ENTER)
        said = next(it for it in friend if it["type"] == "chat")["text"]
    assert said == "acôté", said
    print("ok: a French key and a paste said", said)


with tempfile.TemporaryDirectory() as name:
    home = Path(name)
    move_home(home)
    folder, sockets = unpack("linux", home), home / "run"
    sockets.mkdir(0o700)
    (home / "sway").write_text(CONFIG)
    (home / "xauth").write_bytes(Path(os.environ["XAUTHORITY"]).read_bytes())
    if AS_USER:
        run("chown", "-R", "65534", home)
    os.environ.update(XDG_RUNTIME_DIR=str(sockets), XAUTHORITY=str(home / "xauth"))
    nested = {"WLR_BACKENDS": "x11", "WLR_X11_OUTPUTS": "2", "WLR_RENDERER": "pixman"}
    quiet = {"env": os.environ | nested, "stderr": subprocess.DEVNULL}
    with (
        running(*AS_USER, "sway", "--config", "sway", **quiet),
        serving(folder / "deepwarren-server", data="data") as url,
    ):
        [control] = eventually("sway was up", lambda: list(sockets.glob("sway-ipc.*")))
        os.environ.update(SWAYSOCK=str(control), WAYLAND_DISPLAY="wayland-1")
        run("xdotool", "mousemove", "200", "200")
        without_x = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
        flags = ["--server", url, "--name", "Ada", "--dungeon", "friday", "--pack", "classic"]
        with running(folder / "deepwarren", *flags, "--listen", "127.0.0.1:0", env=without_x):
            check(url)
