"""Guests in real browsers, on loopback."""

import json
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hearts_widget import HeartsWidget, Match, Seat
from hearts_widget.guests import InvitationManager

from .guest import LAPTOP, PHONE, Guest, cards_named
from .table import Mouse

MARKUP = "<img src=x onerror=alert(1)>"
LOSE_A_PASS = """() => {
  const socket = sockets.at(-1), send = socket.send.bind(socket);
  socket.send = text => JSON.parse(text).type === "pass" ? socket.close() : send(text);
}"""
SAVE_WIDGET_STATE = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"


@pytest.fixture
def guest(browser):
    guests = []

    def guest(device=LAPTOP):
        guests.append(Guest(browser, device))
        return guests[-1]

    yield guest
    for each in guests:
        each.context.close()
    assert [error for each in guests for error in each.errors] == []


@pytest.fixture
def game():
    with closing(HeartsWidget(seed=7, speed=8, adviser="classic")) as game:
        yield game


def tag(table, name):
    return table.root.locator(".plate", has_text=name).locator(".presence")


def knowable(match, seat, snapshot):
    """The cards that a seat had been dealt, been passed or seen played at that snapshot."""
    (deal,) = match.deals
    if snapshot["phase"] == "passing":
        return set(deal.hands[seat])
    played = 52 - sum(state["cards"] for state in snapshot["seats"])
    return {*deal.hands[seat], *match.view(seat).received, *match.moves[4 : 4 + played]}


def test_a_host_in_lab_two_guests_and_a_computer_play_a_match(lab, notebook, guest, tmp_path):
    saved, go_on = tmp_path / "match.json", tmp_path / "go on"
    book = notebook(
        "from hearts_widget import HeartsWidget\n"
        f"game = HeartsWidget(seed=7, target=1, speed=8, autosave={str(saved)!r})\ngame",
        'display(game.invite("west"))\nimport os, time\n'
        f"while not os.path.exists({str(go_on)!r}): time.sleep(0.02)",
    )
    book.page.emulate_media(reduced_motion="reduce")
    book.run(0)
    host = book.table(0)
    host.press("Menu", "Invite")
    host.dialog.get_by_role("group", name="North").get_by_role("button", name="Invite").click()
    north = host.dialog.get_by_role("textbox", name="Link for North").input_value()
    host.press("Close")

    # Both guests arrive and pass, ahead of the host, while a cell keeps the kernel busy.
    book.panel("content.activeCellIndex = 1")
    book.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    west = book.page.get_by_role("textbox", name="Link for West").input_value()
    urls = {Seat.WEST: west, Seat.NORTH: north}
    laptop, phone = guests = guest(LAPTOP), guest(PHONE)
    players = {Seat.SOUTH: (host, Mouse)}
    for seat, each, name in zip(urls, guests, ("Guest one", MARKUP), strict=True):
        players[seat] = (each.sit(urls[seat], name), each.hands)
        each.table.move(each.hands)
    laptop.sees(lambda seen: not {1, 2} & set(seen["waiting"]))
    assert book.panel("sessionContext.session.kernel.status") == "busy"
    go_on.touch()
    expect(host.root.locator(".plate-name", has_text=MARKUP)).to_be_visible()

    book.evaluate("setattr(game, 'reveal', True)")
    expect(phone.table.notice).to_have_text("The host can see every hand.")
    phone.table.press("Dismiss")

    has_dropped = False
    while (seen := laptop.snapshot)["phase"] != "over":
        seat, tricks = seen["waiting"][0], seen["deal"]["tricks"]
        if seat == Seat.NORTH and len(tricks) > 2 and tricks[-1]["winner"] is None:
            if not has_dropped:
                drop_and_return(phone, urls[seat], [host, laptop.table])
            has_dropped = True
        if seat in players:
            table, hands = players[seat]
            table.move(hands)
        laptop.sees(
            lambda now, seen=seen: now["waiting"] != seen["waiting"] or now["deal"] != seen["deal"]
        )
    assert has_dropped

    match = Match.load(saved)
    assert match.is_over
    for table, _ in players.values():
        expect(table.dialog.locator("li b")).to_have_text(list(map(str, sorted(match.scores))))
    for seat, each in zip(urls, guests, strict=True):
        assert sum("snapshot" in frame for frame in each.frames) >= 52
        assert cards_named(each.frames[0]) == set(match.deals[0].hands[seat])
        for frame in each.frames:
            allowed = knowable(match, seat, frame["snapshot"]) if "snapshot" in frame else set()
            assert cards_named(frame) <= allowed, frame
            assert "seed" not in json.dumps(frame)

    book.command(SAVE_WIDGET_STATE)
    book.command("docmanager:save")
    book.command(SAVE_WIDGET_STATE)
    file = (lab.folder / "notebooks" / book.panel("context.path")).read_text("utf-8")
    assert "application/vnd.jupyter.widget-state+json" in file
    kept = file + saved.read_text("utf-8") + (lab.folder / "lab.log").read_text("utf-8")
    assert [url for url in urls.values() if urlsplit(url).fragment in kept] == []

    book.evaluate("game.close()")
    expect(phone.heading).to_have_text("The table has closed")
    expect(book.page.locator(".hearts-invitation")).to_contain_text("This invitation has ended")


def drop_and_return(guest, url, others):
    table = guest.table
    table.wait_for_turn()
    before = table.cards(), table.labels(table.trick)
    guest.page.goto("about:blank")
    for other in others:
        expect(tag(other, MARKUP)).to_have_text("Away")
    guest.page.goto(url)
    table.wait_for_turn()
    assert (table.cards(), table.labels(table.trick)) == before
    for other in others:
        expect(tag(other, MARKUP)).to_have_attribute("title", "Connected")


@pytest.mark.parametrize("prefix", ["proxy", "proxy/absolute"])
def test_a_guest_plays_through_jupyter_server_proxy(lab, game, guest, prefix):
    invitation = game.invite("west", public_url=f"{lab.url}{prefix}/{{port}}/")
    base, token = invitation.url.split("#")
    visitor = guest()
    visitor.context.request.get(f"{lab.url}lab?token={lab.token}")  # the proxy wants a login
    visitor.sit(invitation.url, "Guest one").move(Mouse)
    visitor.sees(lambda seen: seen["passed"])
    assert game.match.view("west").passed

    sent = [(each.url.split("#")[0], each.all_headers()) for each in visitor.requests]
    assert all(url.startswith((base, "data:")) for url, _ in sent)
    assert not any("referer" in headers for _, headers in sent)
    assert token not in str(sent) + (lab.folder / "lab.log").read_text("utf-8")
    invitation.revoke()
    expect(visitor.heading).to_have_text("This link was revoked")


def test_the_page_reconnects_by_itself_and_explains_a_dead_link(game, guest):
    invitation = game.invite("west")
    phone = guest(PHONE)
    phone.page.goto(invitation.url.split("#")[0])  # as it comes out of a login page
    expect(phone.heading).to_have_text("Open your link once more")
    phone.page.goto(invitation.url[:-32] + "0" * 32)
    expect(phone.heading).to_have_text("This link does not work")
    phone.page.goto(f"{invitation.url}).")
    expect(phone.page.get_by_text("You sit West")).to_be_visible()
    assert Axe().run(phone.page).violations_count == 0
    phone.page.get_by_label("Your name").press("Enter")
    table = phone.table

    # A pass that is lost on the way is taken back, and can be made again.
    phone.page.evaluate(LOSE_A_PASS)
    table.move(phone.hands)
    expect(table.button("Pass left")).to_have_attribute("aria-disabled", "false")
    expect(phone.page).to_have_title("Your turn · Hearts")
    assert phone.page.evaluate("sockets.length") == 2
    assert not game.match.view("west").passed
    table.press("Pass left")
    phone.sees(lambda seen: seen["passed"])


def test_the_host_runs_the_table_from_the_invite_panel(seat, guest):
    host = seat(seed=7)
    table, visitor = host.table, guest()
    with closing(InvitationManager(host.session)):
        table.press("Menu", "Invite")
        west = table.dialog.get_by_role("group", name="West")
        west.get_by_role("button", name="Invite").click()
        table.press("Copy link")
        expect(table.button("Copied")).to_be_visible()
        url = table.dialog.get_by_role("textbox").input_value()
        assert Axe().run(host.page, ".hearts-widget").violations_count == 0

        theirs = visitor.sit(url, "Guest one")
        table.dialog.get_by_label("Guests may ask for hints").check()
        expect(theirs.button("Hint")).to_have_attribute("aria-disabled", "false")

        west.get_by_role("combobox").select_option("classic")
        expect(table.dialog).to_contain_text("Guest one is connected")
        table.press("Go ahead")
        expect(theirs.notice).to_have_text("The host gave Guest one’s seat to a computer.")
        table.press("Close", "Hand back")
        expect(theirs.notice.last).to_have_text("The host handed Guest one’s seat back.")

        table.press("Menu", "Invite", "Revoke")
        expect(visitor.heading).to_have_text("This link was revoked")
        expect(west).to_contain_text("Needs a link")


def test_a_guest_is_refused_a_name_in_use_and_can_leave(game, guest):
    invitation, visitor = game.invite("west"), guest()
    visitor.page.goto(invitation.url)
    visitor.page.get_by_label("Your name").fill("north")
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_role("alert")).to_contain_text("is taken")
    visitor.page.get_by_label("Your name").fill("Guest one")
    visitor.page.keyboard.press("Enter")
    visitor.table.press("Help", "Controls")
    keys = set(visitor.table.dialog.locator("kbd").all_inner_texts())
    assert {"P", "C"} <= keys and keys.isdisjoint("WFHUVX")
    visitor.table.press("Close", "Menu", "Resign")
    expect(visitor.table.dialog).to_contain_text("for everyone at the table")
    visitor.table.press("Keep playing", "Menu", "Leave", "Leave")
    expect(visitor.heading).to_have_text("You have left the table")
    assert not game.match.is_over and "ended" in repr(invitation)
