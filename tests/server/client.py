"""A client written from docs/protocol.md, over real sockets."""

import http.client
import itertools
import json
import secrets
import socket

from websockets.sync.client import connect

_ids = itertools.count()


class Client:
    def __init__(self, server, token=None):
        self.server = server
        self.token = token or secrets.token_hex(32)
        self.heard = []
        self.patience = 20

    def http(self, path, body=None, headers=None, method=None):
        """The status, the headers and the body, decoded if it is JSON."""
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=20)
        data = json.dumps(body) if isinstance(body, dict) else body
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        connection.request(method or ("GET" if body is None else "POST"), path, data, headers)
        response = connection.getresponse()
        content = response.read()
        connection.close()
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, response.headers, json.loads(content) if is_json else content

    def create(self, **wanted):
        status, _, body = self.http("/api/tables", wanted)
        assert status == 201, body
        return body["code"]

    def solo(self, **settings):
        code = self.create(
            people=[{"animal": "fox"}], bots=["random"], start=True, settings=settings
        )
        self.join(code)
        return code

    def open(self, name="127.0.0.1", sock=None, **options):
        """`name` is only what goes in the Host header."""
        sock = sock or socket.create_connection(("127.0.0.1", self.server.port))
        url = f"ws://{name}:{self.server.port}/ws"
        self.socket = connect(url, sock=sock, close_timeout=1, **options).__enter__()

    def join(self, code, **options):
        self.open(**options)
        self.socket.send(json.dumps({"type": "hello", "token": self.token, "table": code}))
        return self.hear()

    def hear(self):
        message = json.loads(self.socket.recv(timeout=self.patience))
        self.heard.append(message)
        if message["type"] == "update":
            self.update = message
        return message

    def hear_until(self, is_wanted):
        while not is_wanted(message := self.hear()):
            pass
        return message

    def send(self, kind, **fields):
        """Sends a command, and returns its answer."""
        if kind in ("start", "next_round", "to_lobby", "move", "say", "hint"):
            fields.setdefault("step", self.update["table"]["step"])
        fields.setdefault("id", f"id{next(_ids)}")
        self.socket.send(json.dumps({"type": kind, **fields}))
        return self.hear_until(lambda message: message.get("ack") == fields["id"])

    @property
    def game(self):
        return self.update["table"]["game"]

    @property
    def moves(self):
        return [move for hand in self.update["you"]["hands"] for move in hand["moves"]]

    def finish_round(self):
        while not self.game["result"]:
            self.send("move", move=self.moves[0]) if self.moves else self.hear()
