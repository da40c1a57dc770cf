"""A small synchronous Socket.IO client. Its reader is a thread, so it works beside synchronous Playwright."""

import itertools
import json
import re
import socket
import ssl
import threading
import uuid
from contextlib import suppress

import websocket

PATIENCE = 60


class Refused(Exception):
    """The service would not let the client in."""

    def __init__(self, error):
        super().__init__(error)
        self.error = error
        self.code = error["code"]


class Gone(ConnectionError):
    pass


def open_socket(url, **options):
    """A websocket that has had Engine.IO's greeting, and has said nothing."""
    address = re.sub("^http", "ws", url) + "socket.io/?EIO=4&transport=websocket"
    options = {"sslopt": {"cert_reqs": ssl.CERT_NONE}, "http_no_proxy": ["*"], **options}
    wire = websocket.create_connection(address, timeout=PATIENCE, skip_utf8_validation=True, **options)
    if not wire.recv().startswith("0"):
        raise Gone
    return wire


def knock(wire, auth):
    """Shows a key on an open socket, or raises `Refused`."""
    wire.send("40" + json.dumps(auth))
    while (answer := wire.recv()) == "2":
        wire.send("3")
    if answer.startswith("44"):
        raise Refused(json.loads(answer[2:])["data"])
    if not answer.startswith("40"):
        raise Gone


class Client:
    """Connected, and with its first view, once made. After a restart of the service, call `connect` again."""

    def __init__(self, url, key, name=None, *, socket_options=None, **auth):
        self.url = url
        self.auth = {"key": key, **({"name": name} if name else {}), **auth}
        self.events = []
        """Every (event, payload) so far."""
        self.texts = []
        """Every message as it came."""
        self.view = None
        self.connected = False
        self.answers_pings = True
        self._options = socket_options or {}
        self._acks = {}
        self._numbers = itertools.count(1)
        self._changed = threading.Condition()
        self._wire = None
        self.connect()

    def connect(self):
        self.close()
        wire = open_socket(self.url, **self._options)
        try:
            knock(wire, self.auth)
        except BaseException:
            wire.shutdown()
            raise
        self._wire, self.view, self.connected = wire, None, True
        self._reader = threading.Thread(target=self._read, args=[wire], daemon=True)
        self._reader.start()
        self.wait_for(lambda view: True)

    def close(self):
        if wire := self._wire:
            self._wire = None
            with suppress(OSError, AttributeError):
                wire.sock.shutdown(socket.SHUT_RDWR)
            self._reader.join()

    def _read(self, wire):
        with suppress(OSError, websocket.WebSocketException):
            while text := wire.recv():
                if text == "2":
                    if self.answers_pings:
                        wire.send("3")
                    continue
                with self._changed:
                    self._take(text)
                    self._changed.notify_all()
        wire.shutdown()
        with self._changed:
            self.connected = False
            self._changed.notify_all()

    def _take(self, text):
        self.texts.append(text)
        kind, number, body = re.fullmatch(r"(\d\d?)(\d*)(.*)", text, re.DOTALL).groups()
        if kind == "43":
            [self._acks[int(number)]] = json.loads(body)
        elif kind == "42":
            event, payload = json.loads(body)
            self.events.append((event, payload))
            if event == "view":
                self.view = payload

    def _wait(self, found, what):
        with self._changed:
            done = self._changed.wait_for(lambda: found() or not self.connected, PATIENCE)
            if result := found():
                return result
        raise (
            Gone(f"disconnected while waiting for {what}")
            if done
            else TimeoutError(f"no {what}; view: {self.view}")
        )

    def send_text(self, arguments):
        """Sends an event whose arguments are this text, and gives the number to pass to `answer`."""
        number = next(self._numbers)
        try:
            self._wire.send(f"42{number}{arguments}")
        except (OSError, websocket.WebSocketException) as error:
            raise Gone from error
        return number

    def send(self, event, payload):
        return self.send_text(json.dumps([event, payload]))

    def answer(self, number):
        self._wait(lambda: number in self._acks, "acknowledgement")
        return self._acks.pop(number)

    def request(self, event, payload):
        return self.answer(self.send(event, payload))

    def command(self, do, **fields):
        """The acknowledgement. By then `view` shows the result."""
        return self.request("command", {"id": uuid.uuid4().hex, "do": do, **fields})

    def do(self, do, **fields):
        """A command that has to be accepted."""
        ack = self.command(do, **fields)
        assert ack["ok"], ack
        return ack

    def ask(self, ask, **fields):
        ack = self.request("ask", {"ask": ask, **fields})
        assert ack["ok"], ack
        return ack["result"]

    @property
    def encounter(self):
        return self.view["encounter"]

    def wait_for(self, condition):
        """Waits for a view that meets the condition, and gives it."""
        return self._wait(lambda: self.view and condition(self.view) and self.view, "such view")

    def wait_event(self, name):
        """The payload of the latest such event, once there is one."""
        return self._wait(lambda: [payload for event, payload in self.events if event == name], name)[-1]

    def wait_gone(self):
        self._wait(lambda: not self.connected, "disconnection")
