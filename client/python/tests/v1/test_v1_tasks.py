"""The tasks, and the command that scores a policy on them."""

import dataclasses
import json
import re
import subprocess
import sys

import gymnasium
import pytest
from solutions import SCRIPTS, win_rate

from deepwarren import v1
from deepwarren.score import _wilson_interval, score

PAIRS = [name for name, task in v1.TASKS.items() if len(task.classes) == 2]


def test_twelve_or_more_are_registered_and_four_are_for_two_classes():
    registered = [it.name for it in gymnasium.registry.values() if it.namespace == "Deepwarren"]
    assert registered == list(v1.TASKS)
    assert len(registered) >= 12
    assert sum(len(set(v1.TASKS[it].classes)) == 2 for it in PAIRS) >= 4


@pytest.mark.parametrize("task", v1.TASKS)
def test_no_held_out_dungeon_is_one_for_training(task):
    def dungeons(split):
        env = v1.Env(task=task, split=split)
        for seed in range(100):
            env.reset(seed=seed)
        requests = [env._dungeons.batch.request(seed, b"{}") for seed in range(1500)]
        return {json.dumps(it | {"seed": None} if "map" in it else it) for it in requests}

    train, held_out = dungeons("train"), dungeons("held_out")
    assert not train & held_out
    assert min(len(train), len(held_out)) >= 25


def test_a_tasks_dungeons_never_change():
    request = v1.Env(task="Room", split="held_out")._dungeons.batch.request(1, b"{}")
    assert request["map"][3:6] == ["#....@..#", "#.......#", "#...##..#"]
    assert (request["loot"], request["seed"]) == ([{"kind": "crown", "x": 5, "y": 9}], "held-out-1")


@pytest.mark.parametrize("task", v1.TASKS)
def test_idling_scores_nothing_and_a_bot_or_a_script_does_well(task):
    assert score("idle", task, episodes=3 if task == "Run" else 40).mean == 0
    if task in SCRIPTS:
        assert win_rate(task, SCRIPTS[task], 30) >= 0.5
    else:
        assert score("tactician", task, episodes=3 if task == "Run" else 10).mean >= 0.5


@pytest.mark.parametrize("task", PAIRS)
def test_neither_of_a_pair_wins_while_the_other_idles(task):
    one, other = SCRIPTS[task]
    for scripts in [one, lambda _: None], [lambda _: None, other]:
        assert win_rate(task, scripts, 30) == 0


@pytest.mark.parametrize("task", ["Breach", "Burial", "Mummer", "Tracker"])
def test_the_script_loses_without_its_private_sense(task):
    assert win_rate(task, SCRIPTS[task], 30, senses=False) == 0


def test_the_whole_run_pays_one_for_each_achievement():
    env, paid = v1.TextEnv(task="Run", max_rounds=400), 0
    text, info = env.reset(seed=1)
    while "outcome" not in info:
        foe = re.search(r"#\d+", text)
        fight = foe and f"{'travel to' if 'refusal' in info else 'attack'} {foe[0]}"
        text, reward, *_, info = env.step(fight or "explore")
        paid += reward
    assert paid == len(info["achievements"])
    assert "kill" in info["achievements"]


def test_one_of_a_tasks_rewards_can_be_changed_and_the_rest_kept():
    env = v1.Env(task="Run", rewards=dataclasses.replace(v1.TASKS["Run"].rewards, illegal=-0.25))
    env.reset(seed=1)
    assert [env.step(v1.ACTIONS.index("ability_0"))[1] for _ in range(2)] == [1, -0.25]


def test_the_tactician_reaches_nearly_every_achievement():
    shares = score("tactician", "Run", episodes=12).achievements
    assert {name for name, share in shares.items() if share == 0} <= {"call_out", "kill_hooded"}


def test_at_each_end_of_wilsons_interval_the_result_is_just_significant():
    mean, *ends = _wilson_interval(81, 263)
    errors = [(mean - end) / (end * (1 - end) / 263) ** 0.5 for end in ends]
    assert errors == pytest.approx([1.96, -1.96], abs=1e-3)


def run(folder, *arguments):
    command = [sys.executable, "-m", "deepwarren.score", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_the_command_scores_a_users_policy_in_numbers_or_in_words(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def sit(task, hero): return lambda observation: 8\n"
        "def talk(task, hero): return lambda text: 'explore'\n"
    )
    table = run(tmp_path, "mine:sit", "bump", "--task", "Room", "--episodes", "20").stdout
    assert table.splitlines()[::2] == [
        "| Task | mine:sit | bump |",
        "| Room | 0% (0-16) | 100% (84-100) |",
    ]
    told = run(tmp_path, "mine:talk", "--text", "--json", "--task", "Dark", "--episodes", "5")
    assert json.loads(told.stdout).items() >= {"policy": "mine:talk", "mean": 1}.items()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nobody:here"], "No module named 'nobody'"),
        (["json"], "not a function"),
        (["idle", "--episodes", "1"], "at least 2"),
        (["idle", "--text"], "read no --text"),
    ],
)
def test_the_command_names_what_is_wrong(tmp_path, arguments, cause):
    ran = run(tmp_path, *arguments)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert cause in ran.stderr
