"""Prints the licences of all that the programs for one target are built from."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PROGRAMS = ["deepwarren", "deepwarren-server", "deepwarren-bot"]
FONTS = {
    "The font Jersey 15": "server/src/web/assets/font/OFL.txt",
    "The font Fusion Pixel": "client/core/font/OFL.txt",
}
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|notice|copyright", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def main(target: str) -> None:
    packages = [f"--package={name}" for name in PROGRAMS]
    tree = cargo("tree", *packages, f"--target={target}", "--edges=normal", "--prefix=none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    users: dict[str, list[str]] = defaultdict(list)
    for font, file in FONTS.items():
        users[Path(file).read_text("utf-8")].append(font)
    for crate in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if crate["source"] is None or (crate["name"], f"v{crate['version']}") not in used:
            continue
        # Deeper ones are those of the C libraries that a crate carries.
        files = sorted(Path(crate["manifest_path"]).parent.rglob("*"))
        found = [it for it in files if it.is_file() and LICENCE_FILE.match(it.name)]
        texts = {it.read_text("utf-8", "replace") for it in found if it.suffix != ".rs"}
        authors = ", ".join(crate["authors"]) or "its authors"
        for text in sorted(texts) or [f"Under {crate['license']}, by {authors}."]:
            users[text].append(f"{crate['name']} {crate['version']} ({crate['license']})")
    for text, names in users.items():
        section = "\n".join(["=" * 80, *names, "", text.strip(), "", ""])
        sys.stdout.buffer.write(section.encode())


if __name__ == "__main__":
    main(sys.argv[1])
