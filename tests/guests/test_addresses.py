"""Addresses and public URLs. Whatever a test asks for, only loopback is ever bound."""

import socket
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import websocket
from hypothesis import given
from hypothesis import strategies as st

from hearts_widget.guests import addresses, server
from hearts_widget.guests.addresses import is_own_origin, parse_address

from .client import LOOPBACK, free_port, is_free, port_of, token_of

# Addresses set aside for documentation.
WIFI, BRIDGE = "192.0.2.7", "198.51.100.1"


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    """The addresses that servers asked for. Each is given loopback instead."""
    asked, listen = [], server.listen

    def listen_on_loopback(address, port):
        asked.append(address)
        return listen(LOOPBACK, port)

    monkeypatch.setattr(server, "listen", listen_on_loopback)
    pretend_route(monkeypatch, WIFI)
    return asked


def pretend_route(monkeypatch, address):
    """The system's answer to which address leads outwards, with no real socket."""
    probe = MagicMock(**{"getsockname.return_value": (address, 1)})
    probe.connect.side_effect = None if address else OSError("Network is unreachable")
    probe.__enter__.return_value = probe
    system = SimpleNamespace(socket=lambda *_: probe, AF_INET=None, SOCK_DGRAM=None)
    monkeypatch.setattr(addresses, "socket", system)


def test_it_listens_on_loopback_and_quietly_unless_asked(game, asked, capsys):
    assert asked == []
    game.invite("west")
    assert asked == [LOOPBACK]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("address", "host", "words"),
    [
        ("0.0.0.0", WIFI, "on any of its networks"),
        (f" {BRIDGE} ", BRIDGE, f"at {BRIDGE}"),
        ("[2001:DB8::7]", "[2001:db8::7]", "at 2001:db8::7"),
    ],
)
def test_another_address_says_what_it_exposes(game, asked, capsys, address, host, words):
    invitation = game.invite("west", address=address)
    assert asked == [address.strip(" []").lower()]
    assert invitation.url.startswith(f"http://{host}:")
    said = capsys.readouterr().out
    assert words in said
    assert f"port {port_of(invitation)}" in said
    assert "not encrypted" in said
    assert game.invite("north").url.startswith(f"http://{host}:")


@pytest.mark.parametrize("is_fixed", [False, True], ids=["any port", "a fixed port"])
def test_the_panel_moves_every_link_to_the_network_and_back(game, join, asked, is_fixed):
    invitation = game.invite("west", port=free_port() if is_fixed else None)
    port, guest = port_of(invitation), join(invitation)

    answer = game._session.handle({"type": "links", "reach": "network"})["answer"]
    assert guest.farewell() == "moved"
    assert "not encrypted" in answer["exposure"]
    assert answer["links"][0]["url"] == invitation.url
    assert WIFI in invitation.url
    assert port_of(invitation) == port if is_fixed else is_free(port)

    answer = game._session.handle({"type": "links", "reach": "computer"})["answer"]
    assert answer["exposure"] is None
    assert asked == [LOOPBACK, "0.0.0.0", LOOPBACK]
    join(invitation).move()


def test_a_move_that_fails_leaves_the_links_where_they_were(game, join, monkeypatch):
    invitation = game.invite("west")
    url = invitation.url
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(OSError, match=f"port {port} at 127.0.0.1: .*(use|usage)"):
            game.invite("north", port=port)
    pretend_route(monkeypatch, None)
    with pytest.raises(OSError, match="no route"):
        game.invite("north", address="0.0.0.0", port=port_of(invitation))
    assert (invitation.url, game.players[2]) == (url, "classic")
    join(invitation).move()


def test_a_public_url_is_the_start_of_each_link_and_a_welcome_origin(game, knock, capsys):
    port = free_port()
    invitation = game.invite("west", port=port, public_url=" HTTPS://hub.example/a b/{port} ")
    assert invitation.url == f"https://hub.example/a%20b/{port}/#{token_of(invitation)}"
    said = capsys.readouterr().out
    assert f"Anyone who can open https://hub.example/a%20b/{port}/ " in said
    assert "not encrypted" not in said

    assert knock(port, origin="https://hub.example").hello(token_of(invitation)).sees()["seat"] == 1
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        knock(port, origin="http://hub.example")


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"address": "my-laptop"}, "public_url"),
        ({"address": ""}, "IP addresses"),
        ({"address": 0}, "IP addresses"),
        ({"port": 70000}, "port must be"),
        ({"port": "8000"}, "port must be"),
        ({"public_url": "/proxy/{port}/"}, "whole web address"),
        ({"public_url": "javascript://hub.example/"}, "whole web address"),
        ({"public_url": "https://hub.example:{prot}/"}, "whole web address"),
        ({"public_url": "https://hub.example/?token=secret"}, "no query"),
        ({"public_url": "https://me:secret@hub.example/"}, "password"),
        ({"public_url": "https://hub.example/" + "a" * 500}, "500 characters"),
    ],
)
def test_a_bad_keyword_is_named_and_changes_nothing(game, asked, keywords, words):
    with pytest.raises(ValueError, match=words) as caught:
        game.invite("west", **keywords)
    assert "secret" not in str(caught.value)
    assert (asked, game.players) == ([], "classic")


@pytest.mark.parametrize(
    ("origin", "host", "is_own"),
    [
        ("http://127.0.0.1:8000", "127.0.0.1:8000", True),
        ("http://localhost:9999", "localhost:9999", True),  # the near end of a tunnel
        ("http://[::1]:9999", "[::1]:9999", True),
        ("https://hub.example:443", "127.0.0.1:8000", True),
        ("http://localhost:8888", "localhost:8000", False),
        ("http://rebound.example:8000", "rebound.example:8000", False),
        ("https://hub.example.other.example", "127.0.0.1:8000", False),
        ("null", "127.0.0.1:8000", False),
    ],
)
def test_which_origins_are_its_own(origin, host, is_own):
    assert is_own_origin(origin, host, ["https://hub.example/proxy/8000/"]) is is_own


@given(st.sampled_from(["", "http://", "https://hub.example"]), st.text(max_size=30))
def test_any_text_is_a_base_url_or_a_value_error(start, rest):
    assert not is_own_origin(start + rest, "\0", [])
    try:
        reach = parse_address(None, None, start + rest)
    except ValueError:
        return
    assert reach.base_url().endswith("/")
    assert parse_address(None, None, reach.public_url) == reach
