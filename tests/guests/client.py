"""A guest's browser, as far as the server can tell. It only ever connects to loopback."""

import http.client
import json
import socket
import time
from contextlib import suppress
from urllib.parse import urlsplit

import websocket

LOOPBACK = "127.0.0.1"
# Only a failing test waits this long.
PATIENCE = 60


def port_of(invitation):
    return urlsplit(invitation.url).port


def token_of(invitation):
    return urlsplit(invitation.url).fragment


def dial(port):
    return socket.create_connection((LOOPBACK, port), PATIENCE)


def fetch(port, path="/", method="GET", headers=None):
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=PATIENCE)
    try:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.headers, response.read()
    finally:
        connection.close()


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def is_free(port):
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.005)


class Client:
    def __init__(self, port, path="/socket", **handshake):
        self.socket = websocket.create_connection(
            f"ws://{LOOPBACK}:{port}{path}", PATIENCE, socket=dial(port), **handshake
        )
        self.snapshot = None
        self.heard = []

    def hello(self, token):
        self.send(type="hello", token=token)
        return self

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        """The next message, or None once the server has hung up."""
        try:
            text = self.socket.recv()
        except (ConnectionError, websocket.WebSocketConnectionClosedException):
            return None
        if not text:
            return None
        self.heard.append(text)
        message = json.loads(text)
        if message["type"] == "heartbeat":
            with suppress(ConnectionError):
                self.send(**message)
        self.snapshot = message.get("snapshot", self.snapshot)
        return message

    def sees(self, condition=bool):
        while self.snapshot is None or not condition(self.snapshot):
            assert self.receive(), f"hung up after {self.heard[-1:]}"
        return self.snapshot

    def ask(self, kind, **fields):
        """Sends an intent about the latest snapshot, and waits for its receipt."""
        self.send(**{"type": kind, "id": "it", "revision": self.sees()["revision"], **fields})
        while (message := self.receive())["type"] != "receipt":
            pass
        return message

    def move(self):
        seen = self.sees(lambda snapshot: snapshot["your_turn"])
        if seen["phase"] == "passing":
            return self.ask("pass", cards=seen["legal"][:3])
        return self.ask("play", card=seen["legal"][0])

    def farewell(self):
        """Reads until the server hangs up, and returns the reason that it gave, if any."""
        why = None
        while message := self.receive():
            why = message.get("why", why)
        return why

    def close(self):
        self.socket.shutdown()


class Phone(Client):
    def __init__(self, audience, name):
        super().__init__(port_of(audience))
        self.question = self.ballot = None
        self.send(type="hello", token=token_of(audience), phone=f"{name:032x}")

    def receive(self):
        message = super().receive()
        if message and message["type"] in ("question", "ballot"):
            setattr(self, message["type"], message)
        return message

    def has(self, condition=lambda ballot: True, **fields):
        """Reads until the latest ballot meets the condition, and has these fields."""
        while not (self.ballot and condition(self.ballot) and self.ballot | fields == self.ballot):
            assert self.receive(), f"hung up after {self.heard[-1:]}"
        return self.ballot

    @property
    def position(self):
        self.has(stage="open")
        return self.question["exercise"]["position"]

    def vote(self, cards, poll=None):
        """Votes in the open poll, or the one given, and waits for the answer."""
        poll = poll or self.has(stage="open")["poll"]
        self.ballot = None
        self.send(type="vote", poll=poll, cards=cards.split() if isinstance(cards, str) else cards)
        return self.has()

    def verdict(self):
        return self.has(lambda ballot: ballot["mark"])["mark"]
