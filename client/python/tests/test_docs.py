"""The code in the guides is the code that runs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from deepwarren import ACTIONS, FEATURES, v1

PACKAGE = Path(__file__).parents[1]
ROOT = PACKAGE.parents[1]
BOT, EXPLORER = PACKAGE / "examples/bot.py", ROOT / "client/sdk/examples/explorer.rs"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def assert_explored_and_killed(output):
    # One place shows under 200 cells.
    assert int(re.search(r"saw (\d+) cells", output)[1]) > 500, output
    assert int(re.search(r"kills'?: (\d+)", output)[1]) > 0, output


def test_the_guide_shows_the_examples_as_they_are_and_each_is_under_forty_lines():
    guide = ROOT / "docs/bots.md"
    examples = [it.read_text("utf-8") for it in (BOT, PACKAGE / "examples/client.py", EXPLORER)]
    assert blocks(guide, "python") + blocks(guide, "rust") == examples
    assert all(len(it.splitlines()) < 40 for it in examples)


def test_the_guides_python_bot_explores_and_kills(server):
    assert_explored_and_killed(output_of(sys.executable, BOT, server))


def test_the_guides_rust_bot_explores_and_kills(server):
    program = Path(
        os.environ.get("DEEPWARREN_EXAMPLES", ROOT / "target/debug/examples"), "explorer"
    )
    if not program.exists():
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"!!!!!!!! {program} IS MISSING; `cargo test --workspace` builds it !!!!!!!!")
    assert_explored_and_killed(output_of(program, server))


def test_the_guides_client_kills_its_goblin(server):
    output = output_of(sys.executable, PACKAGE / "examples/client.py", server)
    assert output == "truncated with 1 killed\n"


@pytest.mark.parametrize(
    "page",
    [PACKAGE / "README.md"]
    + [ROOT / f"docs/{it}.md" for it in ("python", "training", "tasks", "language")],
)
def test_the_examples_of_the_reference_run(page):
    examples = blocks(page, "python")
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize(
    ("page", "features", "actions"),
    [("python", FEATURES, ACTIONS), ("training", v1.FEATURES | {"ids": v1.KEYS}, v1.ACTIONS)],
)
def test_the_reference_names_every_feature_and_numbers_the_actions_rightly(page, features, actions):
    reference = (ROOT / f"docs/{page}.md").read_text("utf-8")
    assert [it for names in features.values() for it in names if f"`{it}`" not in reference] == []
    rows = re.findall(r"^\| (\d+)\S* \| `([^`]+)`", reference, re.M)
    assert rows
    assert [actions[int(number)] for number, _ in rows] == [name for _, name in rows]


def test_the_page_of_tasks_has_each_as_it_is_and_every_achievement():
    page = (ROOT / "docs/tasks.md").read_text("utf-8")
    for it in v1.TASKS.values():
        assert f"| `{it.name}` | {', '.join(it.classes)} | {it.max_rounds:,} | {it.about} |" in page
    assert all(f"| `{name}` |" in page for name in v1.ACHIEVEMENTS)


def test_the_benchmarks_run():
    assert "steps a second" in output_of(sys.executable, PACKAGE / "examples/speed.py", "2", "0.1")
    assert "a CPU-second" in output_of(sys.executable, PACKAGE / "examples/speed_v1.py", "256")


def test_the_package_has_the_licence_and_the_version_of_the_game():
    assert (PACKAGE / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    ours, theirs = (
        re.search(r'^version = "(.+)"', manifest.read_text(), re.M)[1]
        for manifest in (PACKAGE / "pyproject.toml", ROOT / "Cargo.toml")
    )
    assert ours == theirs


def test_every_link_in_the_manual_leads_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
        return {re.sub(r"[^\w\- ]", "", it.lower()).replace(" ", "-") for it in headings}

    pages, linked = [ROOT / "README.md", *ROOT.glob("docs/*.md")], set()
    for page in pages:
        for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {link}"
            if page.name == "README.md":
                linked.add(target)
    assert not set(pages[1:]) - linked, "the README lists every page"
