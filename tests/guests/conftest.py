import logging
import threading

import pytest

from hearts_widget import Audience, HeartsWidget
from hearts_widget.guests import limits
from hearts_widget.guests.audience import room

from .client import PATIENCE, Client, Phone, port_of, token_of, wait_until


@pytest.fixture(autouse=True)
def no_clock_runs_out(monkeypatch):
    """A slow machine must not look like a silent client."""
    for name in ("HEARTBEAT_SECONDS", "PENDING_SECONDS"):
        monkeypatch.setattr(limits, name, 10 * PATIENCE)


@pytest.fixture(autouse=True)
def nothing_is_left_or_logged(caplog):
    yield
    names = ("hearts-server", "hearts-guest", "hearts-audience")
    wait_until(lambda: not [each for each in threading.enumerate() if each.name in names])
    records = caplog.get_records("call")
    assert [each.getMessage() for each in records if each.levelno >= logging.WARNING] == []


@pytest.fixture
def table():
    """Makes tables, and closes them afterwards."""
    games = []

    def table(*match, **options):
        seed = {} if match else {"seed": 7}
        games.append(HeartsWidget(*match, **{**seed, "speed": 8, "adviser": "classic", **options}))
        return games[-1]

    yield table
    for game in games:
        game.close()


@pytest.fixture
def game(table):
    return table()


@pytest.fixture
def knock():
    """Opens WebSockets that have shown no token yet."""
    clients = []

    def knock(port, **how):
        clients.append(Client(port, **how))
        return clients[-1]

    yield knock
    for client in clients:
        client.close()


@pytest.fixture
def join(knock):
    def join(invitation, **how):
        client = knock(port_of(invitation), **how).hello(token_of(invitation))
        client.sees()
        return client

    return join


@pytest.fixture
def audience(monkeypatch):
    monkeypatch.setattr(room, "TICK_SECONDS", 0.02)
    audience = Audience()
    yield audience
    audience.close()


@pytest.fixture
def phone():
    """Connects phones to an audience. The same `name` is the same browser."""
    phones = []

    def phone(audience, name=None):
        phones.append(Phone(audience, len(phones) + 1000 if name is None else name))
        return phones[-1]

    yield phone
    for each in phones:
        each.close()
