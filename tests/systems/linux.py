"""The Linux archive and wheel work outside the checkout, and ask little of the system."""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path

import gymnasium
from packages import ROOT, move_home, run, serving, unpack

import deepwarren

run("sha256sum", "--check", "SHA256SUMS", cwd=ROOT / "target/dist")
with tempfile.TemporaryDirectory(prefix="a home ") as name:
    home = Path(name)
    move_home(home)
    folder = unpack("linux", home)
    # With the folder on PATH, nothing in it may take the place of a system's command.
    assert not [it for it in folder.iterdir() if shutil.which(it.name, path=os.defpath)]
    run(folder / "install.sh")
    run("desktop-file-validate", home / ".local/share/applications/deepwarren.desktop")
    assert "SIL OPEN FONT LICENSE" in (folder / "THIRD-PARTY.txt").read_text().upper()
    programs = home / ".local/bin"
    for program in sorted(programs.iterdir()):
        needs = run("objdump", "--private-headers", program)
        glibc = max(int(it) for it in re.findall(r"GLIBC_2\.(\d+)", needs))
        libraries = set(re.findall(r"NEEDED\s+(\w+)", needs))
        print(run(program, "--version").strip(), f"needs glibc 2.{glibc}:", *sorted(libraries))
        assert glibc <= 31
        assert libraries <= {"ld", "libc", "libdl", "libm", "libpthread"}
    with serving(programs / "deepwarren-server", data="data") as url:
        flags = ["--server", url, "--pack", "warren", "--seed", "1", "--json"]
        game = json.loads(run(programs / "deepwarren-bot", "play", *flags))
        assert game["rounds"] > 100, game
    assert ROOT / "client" not in Path(deepwarren.__file__).parents
    assert gymnasium.make("Deepwarren-v1").reset(seed=1)[1]["round"] == 0
