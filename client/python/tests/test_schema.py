"""Real traffic in both directions, against the schema that the server serves."""

import json
from urllib.request import ProxyHandler, build_opener

import pytest
from jsonschema import Draft202012Validator
from staging import ARENA, do, play, play_together, stage

from deepwarren import ACTIONS, Client, ServerError
from deepwarren._socket import Socket

SENT, RECEIVED = "ClientMessage", "ServerMessage"


@pytest.fixture(scope="module")
def validators(server):
    url = server.replace("ws://", "http://").removesuffix("ws") + "schema.json"
    with build_opener(ProxyHandler({})).open(url) as response:
        schema = json.load(response)
    Draft202012Validator.check_schema(schema)
    one_way = {it: schema | {"anyOf": [{"$ref": f"#/$defs/{it}"}]} for it in (SENT, RECEIVED)}
    return {direction: Draft202012Validator(it) for direction, it in one_way.items()}


@pytest.fixture
def traffic(monkeypatch, validators):
    """Records each frame, and gives a function that validates them all and names their kinds."""
    frames, send, receive = set(), Socket.send, Socket.receive

    def recorded_send(socket, text):
        frames.add((SENT, text))
        send(socket, text)

    def recorded_receive(socket, timeout):
        frames.add((RECEIVED, text := receive(socket, timeout)))
        return text

    def validate():
        kinds = {SENT: set(), RECEIVED: set()}
        for direction, text in frames:
            validators[direction].validate(message := json.loads(text))
            parts = [*message.get("events", ()), message.get("action", {})]
            kinds[direction] |= {message["type"], message.get("outcome")}
            kinds[direction] |= {part.get("kind") for part in parts}
        return kinds[SENT], kinds[RECEIVED]

    monkeypatch.setattr(Socket, "send", recorded_send)
    monkeypatch.setattr(Socket, "receive", recorded_receive)
    return validate


def test_whole_games_alone_and_together_fit_the_schema(traffic, solo, party, ruled_by):
    list(play(solo(**ARENA | {"depth": 3}), 1))
    list(play(solo(max_rounds=20), 1))
    list(play_together(party(**ARENA | {"depth": 5}, max_rounds=40), 1))
    royal = stage("@>.k", depth=5, items=["spear"], experience=500)
    winner = solo(server=ruled_by("hero.attack = 900"), **royal)
    winner.reset(seed=1, options=stage("@>"))
    do(winner, "draw", "place 1", "drop knife", "pick_up", "move e", "descend")
    winner.reset(seed=1, options=stage("/@k", depth=6))
    do(winner, "close w", "attack 1 0", "move e")

    sent, received = traffic()
    assert sent >= {"hello", "practice", "join"} | {name.split()[0] for name in ACTIONS}
    assert received >= {"welcome", "floor", "hero", "party", "view", "waiting", "rejected"}
    assert received >= {"won", "died", "truncated", "attack", "downed", "missile", "placed", "used"}


def test_a_stored_game_with_chat_and_errors_fits_the_schema(traffic, server):
    def ask(client, answer, **message):
        client.send(message)
        while client.receive(30)["type"] != answer:
            pass

    with Client(server, name="Brook") as brook, Client(server) as guest:
        ask(brook, "view", type="join", dungeon="schema")
        ask(guest, "view", type="join", dungeon="schema")
        ask(brook, "chat", type="chat", text="<b>héllo</b>")
        ask(brook, "ping", type="ping", depth=1, x=3, y=4)
        ask(brook, "dungeons", type="list")
        ask(guest, "left", type="leave")
        with pytest.raises(ServerError, match="not_in_dungeon"):
            ask(guest, "nothing", type="cancel")
        ask(brook, "rejected", type="act", seq=1, round=0, action={"kind": "descend"})
        ask(brook, "ended", type="leave", abandon=True)
    assert traffic()[1] >= {"chat", "ping", "dungeons", "left", "error", "abandoned"}


@pytest.mark.parametrize(
    ("direction", "good", "spoiled"),
    [
        (SENT, {"type": "hello", "protocol": 1}, {"protocol": "1"}),
        (SENT, {"type": "hello", "protocol": 1}, {"type": "welcome"}),
        (SENT, {"type": "act", "seq": 1, "action": {"kind": "wait"}}, {"seq": -1}),
        (SENT, {"type": "act", "seq": 1, "action": {"kind": "wait"}}, {"action": {"kind": "fly"}}),
        (SENT, {"type": "act", "seq": 1, "action": {"kind": "wait"}}, {"action": {"kind": "move"}}),
        (SENT, {"type": "practice", "map": ["@"]}, {"map": "@"}),
        (RECEIVED, {"type": "chat", "from": "Ada", "text": "hi"}, {"text": None}),
        (RECEIVED, {"type": "left"}, {"type": "view"}),
        (RECEIVED, {"type": "left"}, {"type": "cancel"}),
        (RECEIVED, {"type": "error", "code": "banned", "message": ""}, {"code": 7}),
    ],
)
def test_the_schema_rejects_a_spoiled_message(validators, direction, good, spoiled):
    assert validators[direction].is_valid(good)
    assert not validators[direction].is_valid(good | spoiled)
