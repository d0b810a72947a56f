"""The archives in target/dist, unpacked outside the checkout, and ways to run what they hold."""

import contextlib
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PICTURES = ROOT / "target/packaging"
PATIENCE = 120


def unpack(system, folder):
    [archive] = (ROOT / "target/dist").glob(f"deepwarren-*-{system}-*")
    shutil.unpack_archive(archive, folder / system)
    [top] = (folder / system).iterdir()
    return top


def move_home(folder):
    """From here on, no program sees this user's files or desktop."""
    for name in list(os.environ):
        if name.startswith(("XDG_", "DEEPWARREN_", "WAYLAND_")):
            del os.environ[name]
    os.environ["HOME"] = str(folder)
    os.chdir(folder)


def run(*command, **options):
    return subprocess.check_output(command, text=True, timeout=10 * PATIENCE, **options)


def eventually(what, look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.1)
    print("ok:", what)
    return found


@contextlib.contextmanager
def running(*command, **options):
    """It is killed afterwards."""
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def serving(*command, data, listen="127.0.0.1:0"):
    flags = ["--listen", listen, "--data", data]
    with running(*command, *flags, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield re.search(r"ws://\S+", server.stdout.readline())[0]
