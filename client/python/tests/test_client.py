"""The bot client: addresses, errors and staying connected."""

import pickle
import socket
import time

import pytest
from staging import do, do_together

from deepwarren import Client, DisconnectedError, LocalServer, ServerError
from deepwarren._address import socket_url


@pytest.mark.parametrize(
    ("pasted", "url"),
    [
        ("example.org", "ws://example.org:7777/ws"),
        ("  example.org:9000\n", "ws://example.org:9000/ws"),
        ("127.0.0.1:7777/ws", "ws://127.0.0.1:7777/ws"),
        ("[::1]:8000", "ws://[::1]:8000/ws"),
        ("[::1]", "ws://[::1]:7777/ws"),
        ("::1", "ws://[::1]:7777/ws"),
        ("ws://example.org:1", "ws://example.org:1/ws"),
        ("WSS://example.org/game/socket", "wss://example.org/game/socket"),
        ("http://example.org:7777/", "ws://example.org:7777/ws"),
        ("https://example.org/warren/?tab=1#top", "wss://example.org/warren/ws"),
    ],
)
def test_whatever_a_person_would_paste_becomes_the_socket_url(pasted, url):
    assert socket_url(pasted) == url


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "names no host"),
        ("ftp://example.org", "scheme 'ftp'"),
        ("example.org:seven", "Port"),
        ("example.org:99999", "Port"),
        ("two words", "spaces"),
    ],
)
def test_text_that_is_no_address_is_refused_with_the_cause(pasted, cause):
    with pytest.raises(ValueError, match=cause):
        socket_url(pasted)


def test_a_port_where_nothing_listens_is_named():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(DisconnectedError, match=f"cannot reach ws://{address}/ws"):
            Client(address)


def test_a_path_that_is_no_socket_gives_the_http_status(server):
    with pytest.raises(DisconnectedError, match="404"):
        Client(server + "/elsewhere")


def test_a_name_is_claimed_and_its_token_brings_it_back(server):
    with Client(server, name="Ada") as first:
        token = first.welcome["token"]
    with pytest.raises(ServerError, match="Ada is taken") as refusal:
        Client(server, name="Ada")
    assert pickle.loads(pickle.dumps(refusal.value)).code == "name_taken"
    with Client(server, token=token) as again:
        assert again.welcome["name"] == "Ada"


def test_an_error_is_raised_and_leaves_the_connection_open(server):
    with Client(server) as client:
        client.send({"type": "practice", "depth": 99})
        with pytest.raises(ServerError, match="bad_message"):
            client.receive()
        client.send({"type": "practice", "max_rounds": 1})
        assert client.act({"kind": "wait"}, round=0) == 1
        assert [it["type"] for it in client] == ["floor", "hero", "party", "view", "view", "ended"]


@pytest.mark.parametrize("seconds", [0, 0.05])
def test_silence_times_out(server, seconds):
    with Client(server) as client, pytest.raises(TimeoutError, match="sent nothing"):
        client.receive(seconds)


def test_a_server_that_stops_is_heard_out_and_its_reason_given():
    with LocalServer() as local, Client(local.url) as client:
        local.close()
        assert client.receive()["kind"] == "stopping"
        with pytest.raises(DisconnectedError, match="stopping"):
            client.receive()
        assert not client.is_open
        with pytest.raises(DisconnectedError, match="stopping"):
            client.act({"kind": "wait"})


def test_environments_outlast_a_pause_of_many_heartbeats(solo, party, closed_after):
    url = closed_after(LocalServer("--heartbeat-seconds", "0.5", "--password", "open")).url
    alone, together = solo(server=url, password="open"), party(server=url, password="open")
    alone.reset()
    together.reset()
    time.sleep(3)
    assert do(alone, "wait")[4]["round"] == 1
    assert do_together(together, "wait", "wait")[4]["hero_1"]["round"] == 1
