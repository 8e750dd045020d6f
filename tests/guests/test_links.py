"""Invitations: what they admit to, when they end, and where their secrets never go."""

import gzip
import json
import logging
import re
import subprocess
import sys

import pytest
from ipywidgets import Widget

from hearts_widget import Seat
from hearts_widget.widget.invitation_card import InvitationCard

from .client import fetch, free_port, is_free, port_of, token_of, wait_until


def links(game, kind="links", **fields):
    return game._session.handle({"type": kind, "id": "1", **fields})


def cards_heard_by(guest):
    """Every card in any message, but for the game's own list of what scores."""
    heard = (
        json.loads(text, object_hook=lambda part: part | {"game": None}) for text in guest.heard
    )
    return set(re.findall(r'"([2-9TJQKA][CDHS])"', json.dumps(list(heard))))


def test_a_link_shows_its_own_seat_and_no_other_even_with_reveal(table, join):
    game = table(reveal=True)
    invitation = game.invite("west")
    assert invitation.seat is Seat.WEST
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[0-9a-f]{32}", invitation.url)

    guest = join(invitation)
    assert (guest.snapshot["role"], guest.snapshot["seat"]) == ("guest", 1)
    assert guest.snapshot["people"]["host_sees_all"]
    cards = cards_heard_by(guest)
    assert cards == set(game.match.view("west").hand)


def test_a_watcher_gets_no_card_until_it_is_played(table, join):
    game = table(reveal=True)
    watcher = join(game.invite(None))
    watcher.ask("pass", cards=list(game.view.hand[:3]))
    assert not game.match.moves

    game.pass_cards(game.view.hand[:3])
    watcher.sees(lambda seen: seen["phase"] == "playing")
    cards = cards_heard_by(watcher)
    assert cards <= set(game.match.moves[4:])


def test_four_guests_pass_at_once_from_the_same_position(game, join):
    guests = [join(game.invite(seat)) for seat in Seat]
    assert len({port_of(game.invite(seat)) for seat in Seat}) == 1
    for guest in guests:
        guest.ask("ping")
    revisions = [guest.snapshot["revision"] for guest in guests]
    for guest, revision in reversed(list(zip(guests, revisions, strict=True))):
        guest.ask("pass", cards=guest.snapshot["legal"][:3], revision=revision)
    assert not game.match.view("south").is_passing


def test_a_guest_who_drops_comes_back_to_the_same_position(game, join):
    invitation = game.invite("west")
    other = join(game.invite("north"))
    guest = join(invitation)
    guest.ask("name", name="Guest one")
    guest.move()
    guest.close()
    other.sees(lambda seen: seen["seats"][1]["name"] == "Guest one")
    other.sees(lambda seen: seen["seats"][1]["link"] == "away")

    again = join(invitation).snapshot
    assert again["passed"] == guest.snapshot["passed"] != []
    assert again["seats"][1] == guest.snapshot["seats"][1]
    assert not again["people"]["needs_name"]
    other.sees(lambda seen: seen["seats"][1]["link"] == "connected")


def test_inviting_again_gives_the_same_link_and_the_seat_back(game, join):
    invitation = game.invite("west")
    guest = join(invitation)
    game.players = "classic"
    assert game.invite("W") is invitation
    assert game.players[1] == "guest"
    guest.move()
    assert game.match.view("west").passed


def test_revoking_ends_one_link_and_leaves_the_others(game, join, knock):
    west, north = game.invite("west"), game.invite("north")
    port, token = port_of(west), token_of(west)
    guest, other = join(west), join(north)
    west.revoke()
    west.revoke()

    assert guest.farewell() == "revoked"
    assert knock(port).hello(token).farewell() == "unknown"
    with pytest.raises(ValueError, match="has ended"):
        _ = west.url
    assert repr(west) == "<Invitation for West: ended>"
    other.move()
    assert game.match.view("north").passed

    fresh = game.invite("west")
    west.revoke()
    assert token_of(fresh) != token
    assert join(fresh).snapshot["seat"] == 1


def test_tables_share_a_port_and_the_last_one_frees_it(table, join):
    first, second = table(), table(seed=8)
    one, two = first.invite("west"), second.invite("west")
    port = port_of(one)
    assert port_of(two) == port
    guest, other = join(one), join(two)
    assert guest.snapshot["legal"] != other.snapshot["legal"]

    first.close()
    assert guest.farewell() == "closed"
    other.move()
    second.close()
    assert is_free(port)
    assert other.farewell() == "closed"
    with pytest.raises(ValueError, match="closed"):
        first.invite("west")


def test_an_observer_may_close_the_table_on_a_guests_move(game, join):
    invitation = game.invite("west")
    port, guest = port_of(invitation), join(invitation)
    game.observe(lambda change: game.close(), "match")
    guest.send(type="pass", revision=guest.snapshot["revision"], cards=guest.snapshot["legal"][:3])
    assert guest.farewell() == "closed"
    wait_until(lambda: is_free(port))


def test_an_autosave_continues_with_new_links(table, join, knock, tmp_path):
    path, port = tmp_path / "match.json", free_port()
    game = table(autosave=path)
    old = game.invite("west", port=port)
    token, guest = token_of(old), join(old)
    guest.move()
    game.close()

    new = table(autosave=path).invite("west", port=port)
    assert knock(port).hello(token).farewell() == "unknown"
    assert join(new).snapshot["passed"] == guest.snapshot["passed"] != []


def test_a_token_is_in_no_save_log_output_or_widget_state(table, join, tmp_path, caplog, capsys):
    caplog.set_level(logging.DEBUG)
    game = table(autosave=tmp_path / "match.json")
    invitation = game.invite("west", public_url="http://127.0.0.1:{port}/")
    join(invitation).move()
    assert links(game)["answer"]["links"][0]["url"] == invitation.url
    game.export_html(tmp_path / "replay.html")

    kept = [
        repr(invitation),
        repr(vars(invitation)),
        json.dumps(invitation._repr_mimebundle_()),
        json.dumps(game._repr_mimebundle_()),
        json.dumps(Widget.get_manager_state()),
        caplog.text,
        *capsys.readouterr(),
        *(file.read_text("utf-8") for file in tmp_path.iterdir()),
    ]
    assert [text[:80] for text in kept if token_of(invitation) in text] == []


def test_the_panel_invites_and_revokes(game, join):
    assert links(game)["answer"] == {"links": [], "reach": "computer", "exposure": None}
    links(game, "invite", seat=2)
    north, watching = links(game, "invite", seat=None)["answer"]["links"]
    assert (north["seat"], watching["seat"]) == (2, None)
    assert north["url"] == game.invite("north").url
    assert north["qr"].startswith("data:image/svg+xml")

    guest = join(game.invite("north"))
    assert links(game, "revoke", seat=2)["answer"]["links"] == [watching]
    assert guest.farewell() == "revoked"


def test_an_invitations_output_asks_for_its_link_and_can_revoke_it(game, join):
    invitation, sent = game.invite("west"), []
    guest, card = join(invitation), InvitationCard(invitation)
    card.send = sent.append
    card._receive(card, {"type": "link"}, [])
    assert sent[-1]["link"]["url"] == invitation.url
    card._receive(card, {"type": "revoke"}, [])
    assert guest.farewell() == "revoked"
    assert {"link": None} in sent


@pytest.mark.parametrize("fields", [{}, {"seat": 4}, {"seat": True}, {"seat": [1]}])
def test_the_panel_must_name_a_seat(game, fields):
    assert ("is not a seat" if fields else 'has no "seat"') in links(game, "invite", **fields)[
        "error"
    ]
    assert links(game)["answer"]["links"] == []


def test_the_server_offers_three_files_under_any_prefix_and_nothing_else(game):
    port = port_of(game.invite("west"))
    for prefix in ("/", "/services/hearts/"):
        status, headers, page = fetch(port, prefix)
        assert (status, headers["Referrer-Policy"]) == (200, "no-referrer")
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert b'src="guest.js"' in page
        assert fetch(port, f"{prefix}guest.js")[0] == 200
        assert fetch(port, f"{prefix}widget.js")[2].decode() == str(game._esm)
    for path in ("/CREDITS.txt", "/../table_widget.py", "/%2e%2e/cli.py", "/widget.js/x"):
        assert fetch(port, path)[0] == 404
    assert fetch(port, method="POST")[0] == 405


def test_a_script_is_compressed_only_for_a_browser_that_asks(game):
    port, script = port_of(game.invite("west")), str(game._esm).encode()
    _, headers, body = fetch(port, "/widget.js", headers={"Accept-Encoding": "gzip"})
    assert (headers["Content-Encoding"], headers["Vary"]) == ("gzip", "Accept-Encoding")
    assert gzip.decompress(body) == script and len(body) < len(script)
    _, headers, body = fetch(port, "/widget.js")
    assert (headers["Content-Encoding"], body) == (None, script)


def test_where_no_server_can_run_invite_says_so(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "emscripten")
        with pytest.raises(RuntimeError, match="JupyterLite"):
            game.invite("west")
        assert "JupyterLite" in links(game, "invite", seat=1)["error"]
    assert game.players == "classic"


def test_nothing_of_the_server_is_loaded_or_outlives_python():
    script = (
        "import sys; from hearts_widget import HeartsWidget; game = HeartsWidget(seed=1);"
        "assert not {'tornado.web', 'segno'} & set(sys.modules); game.invite('west')"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


def test_invite_in_colab_says_why_it_cannot_work(game, monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", object())
    with pytest.raises(RuntimeError, match="cannot work in Colab"):
        game.invite("west")
    assert game.players == "classic"
