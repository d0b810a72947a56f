"""Sentences and commands."""

import gymnasium
import pytest
from gymnasium.error import InvalidAction
from gymnasium.utils.env_checker import check_env
from playing import at

from deepwarren import v1

HALL = ["#########", "#@..+..>#", "#########"]


def begun(**options):
    env = v1.TextEnv(**{"map": HALL, **options})
    return env, env.reset(seed=1)[0]


def test_gymnasiums_own_checks_pass():
    check_env(gymnasium.make("DeepwarrenText-v1").unwrapped)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_runs_in_gymnasiums_vectors(closed_after):
    for mode, options in ("sync", {}), ("async", {"shared_memory": False}):
        envs = closed_after(gymnasium.make_vec("DeepwarrenText-v1", 2, mode, options))
        envs.reset(seed=1)
        assert all("Round 1." in it for it in envs.step(("wait", "wait"))[0])


def test_the_hero_its_surroundings_and_what_happened_are_told():
    env, text = begun(monsters=[at("goblin", 3, 1, health=3, state="asleep")], classes="ranger")
    assert "You are the ranger, at 1,1 on floor 1, with 100 of 100 health." in text
    assert "Night shot is ready." in text
    assert "east, 2 free and then closed door" in text
    assert "Goblin #2 (attack 2, defense 0) is 2 east (3,1), with 3 of 17 health, asleep." in text
    assert "The goblin dies." in env.step("use night shot at #2")[0]
    text = env.step("wait")[0]
    assert "Night shot rests for 3 rounds." in text
    assert "goblin" not in text


@pytest.mark.parametrize(
    "command",
    [
        *("attack #2", "Attack the Goblin.", "`attack 3, 1`", "attack goblin #2"),
        *("ATTACK (3,1)\n", "attack east", "attack 2 east", "attack 2 east (3,1)"),
    ],
)
def test_a_target_can_be_named_in_several_ways(command):
    env, _ = begun(monsters=[at("goblin", 3, 1, health=1, state="asleep")], classes="ranger")
    assert "The goblin dies." in env.step(command)[0]


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("throw oil flask at 3,1", "Oil: "),
        ("use scroll of blinking at east", "at 3,1"),
        ("use enchant_scroll on sword", "a sword +1"),
        ("equip hook", "a hook (equipped)"),
        ("drop knife", "You drop the knife."),
        ("use cover", "covering"),
        ("draw", "Stack 6 raises"),
        ("hood", "Your lamp is hooded"),
        ("call out 2,1", "Called out by you"),
        ("e", "at 2,1"),
        ("travel to 2 east and 0 south", "at 3,1"),
    ],
)
def test_each_kind_of_command_does_its_thing(command, told):
    items = ["oil_flask", "blink_scroll", "enchant_scroll", "hook"]
    env, before = begun(items=items, experience=40)
    assert told not in before
    assert told in env.step(command)[0]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("move north", "the wall is in the way"),
        ("move up", '"up" is not a direction'),
        ("descend", "there are no stairs down here"),
        ("drink healing draught", "you are unhurt"),
        ("use rime", 'you have no item or ability "rime"'),
        ("throw knife", "say: throw ITEM at TARGET"),
        ("throw knife at 99999999,1", "99999999,1 is off the map"),
        ("travel to -2,1", "no cell has a negative number; say an offset as: 2 west and 1 north"),
        ("travel to east 2", "say an offset as: 2 west and 1 north"),
        ("attack #7", "you see nobody with the number #7"),
        ("travel to stairs", "you have not seen the stairs"),
        ("place 2 on 1", "there is no card 2 on the table"),
        ("\x1b[2Jdance", 'there is no command "2jdance"'),
        ("", 'there is no command ""'),
        ("wait " * 50, "a command has at most 200 characters"),
    ],
)
def test_a_refusal_gives_its_reason_and_costs_no_round(command, reason):
    text, _, _, _, info = begun()[0].step(command)
    assert text.startswith(f"Refused: {reason}. Nothing has happened.\n")
    assert info == {"depth": 1, "round": 0, "illegal": True, "refusal": reason}


def test_the_fifth_refusal_in_a_row_costs_a_round():
    env, _ = begun()
    assert [env.step("dance")[4]["round"] for _ in range(10)] == [0] * 4 + [1] * 5 + [2]
    with pytest.raises(InvalidAction, match="str"):
        env.step(3)


def test_exploring_and_travelling_are_one_step_each_and_stop_for_danger():
    env, _ = begun(goal="descend")
    text, *_, info = env.step("explore")
    assert (info["round"], "The stairs down: 3 east (7,1)" in text) == (3, True)
    assert "nothing left to explore" in env.step("explore")[0]
    assert env.step("travel to stairs")[4]["round"] == 6
    assert env.step("descend")[1:3] == (2, True)
    env, _ = begun(map=["#@..+.......>#"], monsters=[at("goblin", 11, 0, state="asleep")])
    assert "at 4,0" in env.step("explore")[0]
    assert "danger in sight" in env.step("explore")[0]


def test_a_party_waits_while_one_heros_command_is_refused():
    env = v1.ParallelTextEnv(map=["@@.."])
    env.reset(seed=1)
    texts, *_, infos = env.step({"hero_0": "fly", "hero_1": "east"})
    assert texts["hero_1"].startswith("An ally's command was refused")
    assert ("refusal" in infos["hero_1"], infos["hero_1"]["round"]) == (False, 0)
    texts = env.step({"hero_0": "give knife to hero_1", "hero_1": "wait"})[0]
    assert "hero_0 gives you a knife." in texts["hero_1"]


@pytest.mark.parametrize("pack", ["warren", "classic"])
def test_the_rules_prompt_has_every_row_of_the_catalog(pack):
    env = v1.TextEnv(pack=pack)
    whole, short, catalog = env.rules(), env.rules(whole=False), env.catalog()
    for section in "classes", "abilities", "monsters", "items", "cards", "statuses", "grounds":
        assert all(it["about"] in whole for it in catalog.get(section, {}).values())
    assert catalog["phrases"]["goal"] in short
    assert catalog["monsters"]["goblin"]["about"] not in short
    assert "Your goal: Kill an archer." in v1.TextEnv(pack=pack, goal={"slay": "archer"}).rules()
    assert v1.TASKS["Sneak"].about in v1.TextEnv(task="Sneak").rules()
