"""The client in a cluster, whose nodes the test plays by hand."""

import json
import queue
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from websockets.sync.server import serve

from deepwarren import Client, DisconnectedError, ServerError, _link, _search, _socket
from deepwarren._address import redirect_url

PATIENCE = 60
JOIN = {"type": "join", "dungeon": "friday"}
RESUME = JOIN | {"resume": True}
ARRIVAL = [{"type": "floor", "dungeon": "friday"}, {"type": "view", "ack": 0}]


class Visit:
    """One welcomed socket, from the node's side."""

    def __init__(self, connection):
        self.connection = connection
        self.hello = self.hear()
        self.say({"type": "welcome", "name": "Ada", "token": "moss", "features": ["cluster"]})

    def hear(self):
        return json.loads(self.connection.recv(PATIENCE))

    def say(self, *messages):
        for message in messages:
            self.connection.send(json.dumps(message))

    def answer(self, request, *messages):
        assert self.hear() == request
        self.say(*messages)
        return self


class Node:
    def __init__(self):
        self._visits, self._stopped = queue.Queue(), threading.Event()
        self._server = serve(self._host, "127.0.0.1", 0, close_timeout=0.1)
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}/ws"
        self.redirect = {"type": "redirect", "url": self.url}
        self._thread = threading.Thread(target=self._server.serve_forever)
        self._thread.start()

    def visit(self):
        return self._visits.get(timeout=PATIENCE)

    def close(self):
        self._stopped.set()
        self._server.shutdown()
        self._thread.join()

    def _host(self, connection):
        self._visits.put(Visit(connection))
        self._stopped.wait()


@pytest.fixture
def nodes(closed_after):
    return closed_after(Node()), closed_after(Node())


@pytest.fixture
def ada(nodes, closed_after):
    return closed_after(Client(nodes[0].url, name="Ada"))


@contextmanager
def reading(client):
    """Reads up to a view while the test plays the nodes, and gives a word for each message."""

    def read():
        while "view" not in heard:
            try:
                message = client.receive(PATIENCE)
                heard.append(message.get("kind") or message.get("code") or message["type"])
            except ServerError as error:
                heard.append(error.code)

    heard = []
    with ThreadPoolExecutor() as pool:
        done = pool.submit(read)
        yield heard
        done.result()


def settle(client, node, entry=JOIN):
    client.send(entry)
    with reading(client):
        return node.visit().answer(entry, *ARRIVAL)


def error(code):
    return {"type": "error", "code": code, "message": "no"}


def test_a_redirected_join_just_succeeds_and_the_token_goes_along(nodes, ada):
    given, owner = nodes
    ada.send(JOIN)
    with reading(ada) as heard:
        given.visit().answer(JOIN, owner.redirect)
        visit = owner.visit().answer(JOIN, *ARRIVAL)
    assert (heard, visit.hello["token"]) == (["floor", "view"], "moss")


def test_the_late_refusal_of_a_leave_does_not_lose_the_join_after_it(nodes, ada):
    given, owner = nodes
    ada.send(JOIN)
    with reading(ada) as heard:
        given.visit().answer(JOIN, error("not_in_dungeon"), owner.redirect)
        owner.visit().answer(JOIN, *ARRIVAL)
    assert heard == ["not_in_dungeon", "floor", "view"]


def test_a_join_that_fails_at_the_other_node_leaves_the_player_where_they_were(nodes, ada):
    given, other = nodes
    home, elsewhere = settle(ada, given), {"type": "join", "dungeon": "monday"}
    ada.send(elsewhere)
    with reading(ada) as heard:
        home.answer(elsewhere, other.redirect)
        other.visit().answer(elsewhere, error("dungeon_full")).answer(RESUME, given.redirect)
        given.visit().answer(RESUME, *ARRIVAL)
    assert heard == ["dungeon_full", "floor", "view"]


def test_a_hand_over_cancels_the_pending_action_and_resumes(nodes, ada):
    given, heir = nodes
    old = settle(ada, given)
    old.say(heir.redirect)
    old.connection.close(1001)
    ada.act({"kind": "wait"})
    with reading(ada) as heard:
        heir.visit().answer(RESUME, *ARRIVAL)
    assert heard == ["reconnecting", "cancelled", "reconnected", "floor", "view"]
    assert ada.act({"kind": "wait"}) == 1


def test_a_silent_owner_and_a_database_outage_are_waited_out(nodes, ada, monkeypatch):
    given, _ = nodes
    monkeypatch.setattr(_link, "HANDSHAKE_SECONDS", 1)
    settle(ada, given).connection.close(1012)
    with socket.create_server(("127.0.0.1", 0)) as frozen, reading(ada) as heard:
        url = f"ws://127.0.0.1:{frozen.getsockname()[1]}/ws"
        given.visit().answer(RESUME, {"type": "redirect", "url": url})
        given.visit().answer(RESUME, error("unavailable"))
        given.visit().answer(RESUME, *ARRIVAL)
    assert heard[-3:] == ["reconnected", "floor", "view"]


def test_a_spectator_turns_to_a_known_node_when_the_given_one_is_dead(nodes, ada):
    (given, owner), watch = nodes, {"type": "watch", "dungeon": "friday"}
    ada.send(watch)
    with reading(ada):
        given.visit().answer(watch, owner.redirect)
        visit = owner.visit().answer(watch, *ARRIVAL)
    given.close()
    visit.connection.close(1012)
    with reading(ada) as heard:
        owner.visit().answer(watch, error("not_found"))
        owner.visit().answer(watch, *ARRIVAL)
    assert heard[-1] == "view"


def test_a_spectator_gives_the_players_their_time_however_long_the_outage(nodes, ada, monkeypatch):
    given, watch = nodes[0], {"type": "watch", "dungeon": "friday"}
    clock = SimpleNamespace(skipped=0, monotonic=lambda: time.monotonic() + clock.skipped)
    monkeypatch.setattr(_search, "time", clock)
    monkeypatch.setattr(_link, "time", SimpleNamespace(monotonic=clock.monotonic, sleep=time.sleep))
    settle(ada, given, watch).connection.close(1012)
    with ThreadPoolExecutor() as pool:
        messages = pool.submit(lambda: [ada.receive(PATIENCE) for _ in range(10)])
        for seconds in (20, 0, 20):
            visit = given.visit().answer(watch)
            clock.skipped += seconds
            visit.say(error("not_found"))
        assert "not_found" in str(messages.exception())
    assert not ada.is_open


def test_a_node_that_answers_no_ping_is_given_up(nodes, ada, monkeypatch):
    given, _ = nodes
    settle(ada, given).connection.protocol.receive_data = lambda _: None
    monkeypatch.setattr(_socket, "QUIET_SECONDS", 0.1)
    assert "fell silent" in ada.receive(PATIENCE)["text"]


def test_a_join_that_is_held_and_then_unavailable_just_gets_its_answer(nodes, ada, monkeypatch):
    monkeypatch.setattr(_socket, "QUIET_SECONDS", 0.1)
    visit = nodes[0].visit()
    ada.send(JOIN)
    with reading(ada) as heard:
        visit.answer(JOIN)
        with monkeypatch.context() as held:
            held.setattr(visit.connection.protocol, "receive_data", lambda _: None)
            time.sleep(4 * _socket.PULSE_SECONDS)
        visit.say(error("unavailable"))
        visit.answer(JOIN, *ARRIVAL)
    assert heard == ["floor", "view"]


def test_a_dungeon_that_stays_unavailable_is_reported_after_three_tries(nodes, ada):
    visit = nodes[0].visit()
    ada.send(JOIN)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(ada.receive, PATIENCE)
        for _ in range(3):
            visit.answer(JOIN, error("unavailable"))
        assert answer.exception().code == "unavailable"
    assert ada.is_open


def test_a_loop_of_redirects_is_given_up(nodes, ada, monkeypatch):
    given, _ = nodes
    monkeypatch.setattr(_search, "PATIENCE_SECONDS", 0)
    ada.send(JOIN)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(ada.receive, PATIENCE)
        for _ in range(4):
            given.visit().answer(JOIN, given.redirect)
        assert "keep redirecting" in str(answer.exception())
    assert not ada.is_open


@pytest.mark.parametrize(("entry", "code"), [(JOIN, 4000), ({"type": "practice"}, 1012)])
def test_there_is_no_coming_back_from_a_kick_or_to_a_practice_dungeon(nodes, ada, entry, code):
    settle(ada, nodes[0], entry).connection.close(code)
    with pytest.raises(DisconnectedError, match=str(code)):
        ada.receive(PATIENCE)
    assert not ada.is_open


def test_a_redirect_must_be_a_websocket_url_and_keep_encryption(nodes, ada):
    assert redirect_url("ws://a.test/ws", "wss://b.test") == "wss://b.test/ws"
    with pytest.raises(ValueError, match="not encrypted"):
        redirect_url("wss://a.test/ws", "WS://b.test/ws")
    ada.send(JOIN)
    nodes[0].visit().answer(JOIN, {"type": "redirect", "url": nodes[1].url.replace("ws:", "http:")})
    with pytest.raises(DisconnectedError, match="not a ws://"):
        ada.receive(PATIENCE)
