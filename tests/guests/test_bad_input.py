"""Each bad client is refused or dropped, and the others play on with nothing lost."""

import json
import socket
import threading
from contextlib import suppress

import pytest
import websocket

from hearts_widget import Classic
from hearts_widget.guests import limits
from hearts_widget.guests.connection import SYSTEM_BUFFER_BYTES

from .client import PATIENCE, dial, port_of, token_of, wait_until


@pytest.fixture
def west(game, join):
    """West's invitation. Afterwards the match is untouched, and North can still move."""
    bystander = join(game.invite("north"))
    match = game.match
    yield game.invite("west")
    assert game.match == match
    assert game._session.snapshot()["notices"] == []
    bystander.ask("ping")
    bystander.move()
    assert game.match.view("north").passed


def link_of_west(game):
    return game._session.snapshot()["seats"][1]["link"]


def test_a_wrong_token_is_told_nothing(west, knock):
    right = token_of(west)
    for token in ("", "0" * 32, right[:-1], right + "0", "é\ud800", None, 5, [right]):
        client = knock(port_of(west)).hello(token)
        assert client.farewell() == "unknown"
        assert len(client.heard) == 1


@pytest.mark.parametrize(
    "origin", ["https://other.example", "http://127.0.0.1:1", "null", "http://["]
)
def test_a_foreign_origin_is_refused(west, knock, origin):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        knock(port_of(west), origin=origin)


def test_a_foreign_name_for_this_computer_is_refused_and_a_tunnel_is_not(west, knock):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        knock(port_of(west), origin="http://other.example", host="other.example")
    tunnelled = knock(port_of(west), origin="http://localhost:9", host="localhost:9")
    assert tunnelled.hello(token_of(west)).sees()["seat"] == 1


def test_a_guest_cannot_move_for_another_seat(game, west, join):
    guest = join(west)
    souths = list(game.view.hand[:3])
    assert "only for your own seat" in guest.ask("pass", seat=0, cards=souths)["error"]
    assert "error" in guest.ask("pass", cards=souths)
    assert "error" in guest.ask("play", card=guest.snapshot["legal"][0])
    assert guest.snapshot["notices"]


def test_a_card_out_of_turn_is_refused(table, join):
    game = table(passing=False, paused=True)
    match = game.match
    guest = join(game.invite((match.turn + 1) % 4))
    card = guest.snapshot["seats"][guest.snapshot["seat"]]["hand"][0]
    assert "turn" in guest.ask("play", card=card)["error"]
    assert game.match == match


def test_a_guest_cannot_do_what_the_host_does(game, west, join, tmp_path):
    guest = join(west)
    options = game._session.options
    for kind, fields in {
        "options": {"options": {"reveal": True, "autosave": str(tmp_path / "mine.json")}},
        "seat": {"seat": 0, "player": "random"},
        "lift": {"seat": 0},
        "invite": {"seat": 0},
        "revoke": {"seat": 2},
        "links": {},
        "inspect": {},
        "review": {},
        "look": {"cursor": 0},
        "new_match": {},
        "step": {},
        "hint": {},
        "undo": {},
        "statistics": {},
        "__class__": {},
    }.items():
        assert guest.ask(kind, **fields).keys() == {"type", "id", "revision", "error"}
    assert guest.snapshot["hint"] is None
    assert game._session.options == options
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("text", ["{", "", "[]", "7", "[" * 4000, b"\xff\x00"], ids=lambda t: t[:4])
def test_malformed_json_ends_the_connection(west, join, text):
    guest = join(west)
    guest.socket.send_binary(text) if isinstance(text, bytes) else guest.socket.send(text)
    assert guest.farewell() == "malformed"


def test_a_message_may_have_4_kb_and_no_more(west, join):
    guest = join(west)
    ping = json.dumps({"type": "ping", "id": "long"})
    guest.socket.send(ping.ljust(4096))
    while guest.receive()["type"] != "receipt":
        pass
    guest.socket.send(ping.ljust(4097))
    guest.farewell()
    assert sum('"long"' in text for text in guest.heard) == 1


def test_the_rate_allows_a_burst_and_then_a_steady_flow():
    limiter = limits.RateLimiter(0)
    assert all(limiter.allow_message(0) for _ in range(60))
    assert all(limiter.allow_message(count / 16) for count in range(1, 1000))
    assert [limiter.allow_message(1000) for _ in range(61)].count(True) == 60


@pytest.mark.parametrize("kind", ["messages", "pings"])
def test_a_flood_is_dropped(game, west, join, kind):
    guest = join(west)
    with suppress(ConnectionError):
        for _ in range(20 * limits.MESSAGES_IN_A_BURST):
            guest.send(type="heartbeat") if kind == "messages" else guest.socket.ping()
    wait_until(lambda: link_of_west(game) == "away")
    assert guest.farewell() in ("flood", None)  # a reset may overtake the reason


def test_a_seats_newest_connections_win(west, join):
    oldest, *others = [join(west) for _ in range(limits.CONNECTIONS_A_SEAT + 1)]
    assert oldest.farewell() == "replaced"
    assert [other.ask("ping")["type"] for other in others] == ["receipt"] * 4


@pytest.mark.parametrize("limit", ["WATCHERS_A_TABLE", "CONNECTIONS_A_SERVER"])
def test_too_many_watchers_are_refused_but_a_player_is_not(
    game, west, join, knock, monkeypatch, limit
):
    monkeypatch.setattr(limits, limit, 3 if limit == "WATCHERS_A_TABLE" else 4)
    watching = game.invite(None)
    watchers = [join(watching) for _ in range(3)]
    assert knock(port_of(watching)).hello(token_of(watching)).farewell() == "full"
    assert join(west).snapshot["people"]["watchers"] == len(watchers)


def test_idle_strangers_give_way_to_a_guest(west, join):
    idlers = [dial(port_of(west)) for _ in range(limits.PENDING_CONNECTIONS)]
    try:
        assert join(west).snapshot["seat"] == 1
        assert idlers[0].recv(1) == b""
    finally:
        for idler in idlers:
            idler.close()


def test_a_stranger_who_says_nothing_or_nonsense_is_dropped(west, monkeypatch):
    with dial(port_of(west)) as stranger:
        stranger.sendall(b"\x16\x03\x01 not HTTP\r\n\r\n")
        assert b"400" in stranger.recv(100)
    monkeypatch.setattr(limits, "PENDING_SECONDS", 0.05)
    with dial(port_of(west)) as stranger:
        assert stranger.recv(1) == b""


def test_a_client_that_never_reads_is_dropped(game, west, join):
    deaf = join(west)
    deaf.socket.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    reader = join(game.invite("north"))
    for count in range(3000):
        game.names = (f"Host {count}", *game.names[1:])
        reader.ask("ping") if count % 100 == 0 else reader.receive()
        if link_of_west(game) == "away":
            break
    assert link_of_west(game) == "away"


def test_a_guests_socket_is_reached_through_tornados_undocumented_attributes(game, join):
    join(game.invite("west")).ask("ping")
    (connection,) = game._invitations._hosting.server._registry._admitted
    option = connection.stream.socket.getsockopt
    assert option(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    # Linux reports twice the size that was set.
    assert option(socket.SOL_SOCKET, socket.SO_SNDBUF) / SYSTEM_BUFFER_BYTES in (1, 2)


def test_a_client_that_goes_silent_is_dropped_and_one_that_answers_stays(game, west, join):
    silent, alive = join(west), join(west)
    server = game._invitations._hosting.server
    _bystander, *connections = server._registry._admitted
    for _ in range(limits.HEARTBEATS_MISSED + 1):
        for connection in connections:
            server._run_on_loop(connection._send_heartbeat)
        alive.ask("ping")
    assert silent.farewell() == "silent"
    assert sum("heartbeat" in text for text in alive.heard) == limits.HEARTBEATS_MISSED + 1


def test_a_name_stays_one_line_of_text(game, join):
    guest = join(game.invite("west"))
    guest.ask("name", name="<b>{0}</b>\n%s\x00\ud800")
    assert guest.snapshot["seats"][1]["name"].startswith("<b>{0}</b> %s")
    assert "<b>{0}" not in game._repr_mimebundle_()[0]["text/html"]
    guest.ask("name", name="x" * 3000)
    assert len(guest.snapshot["seats"][1]["name"]) <= 40


def test_a_stuck_hint_or_a_locked_table_stalls_nobody_else(table, join):
    is_thinking, may_answer = threading.Event(), threading.Event()

    class Slow(Classic):
        def pass_cards(self, view):
            is_thinking.set()
            may_answer.wait(PATIENCE)
            return super().pass_cards(view)

    slow, other = table(adviser=Slow(), guest_hints=True), table()
    asker, neighbour = join(slow.invite("west")), join(slow.invite("north"))
    asker.ask("ping")
    asker.send(type="hint", revision=asker.snapshot["revision"])
    assert is_thinking.wait(PATIENCE)
    neighbour.move()
    with slow._session._table._lock:
        neighbour.send(type="ping")
        join(other.invite("west")).move()
    assert other.match.view("west").passed
    assert slow.match.view("north").passed

    may_answer.set()
    assert len(asker.sees(lambda seen: seen["hint"])["hint"]["cards"]) == 3
    neighbour.ask("ping")
    assert neighbour.snapshot["hint"] is None
