"""A phone's side of the guests' link, written from protocol/guests.md on libsodium."""

import base64
import json
import secrets
import socket
from collections import deque
from urllib.parse import urlsplit

from nacl.public import Box, PrivateKey, PublicKey
from wsproto import ConnectionType, WSConnection, events

from p2pcards.ui.phones.seal import PhoneCipher

TIMEOUT = 60


class HungUp(Exception):
    pass


def greeting(hello, key, session, invitation=bytes(16), watches=False, claimed=None):
    lasting, fresh, passing = PublicKey(hello[:32]), PublicKey(hello[32:]), PrivateKey.generate()
    inner = Box(key, lasting).encrypt(session + invitation + bytes([watches]), hello[32:56]).ciphertext
    outer = Box(passing, fresh).encrypt(bytes(claimed or key.public_key) + inner, hello[32:56]).ciphertext
    return bytes(passing.public_key) + outer


class Phone:
    """`wire` is all that crossed the network, and `said` what this side sent."""

    def __init__(self, address, key=None, greets=True, origin=None):
        parts = urlsplit(address)
        self.key = key or PrivateKey.generate()
        self.wire, self.said, self.messages = [], [], []
        self._socket = socket.create_connection((parts.hostname, parts.port), TIMEOUT)
        self._link, self._frames, self._part = WSConnection(ConnectionType.CLIENT), deque(), b""
        headers = [(b"origin", (origin or f"http://{parts.netloc}").encode())]
        self._socket.sendall(self._link.send(events.Request(parts.netloc, "/socket", extra_headers=headers)))
        self.hello = self.frame()
        session = secrets.token_bytes(32)
        self.seal = PhoneCipher(session, is_laptop=False)
        if greets:
            invitation = base64.urlsafe_b64decode(parts.fragment)[32:] or bytes(16)
            self.write(greeting(self.hello, self.key, session, invitation, parts.path == "/tv"))
            self.send("language", code="en")

    def write(self, data):
        self.said.append(data)
        self.wire.append(data)
        self._socket.sendall(self._link.send(events.BytesMessage(data)))

    def send(self, do, **fields):
        self.write(self.seal.close(json.dumps({"do": do, **fields}).encode()))

    def frame(self):
        try:
            while not self._frames:
                self._link.receive_data(self._socket.recv(2**16) or None)
                for event in self._link.events():
                    if isinstance(event, events.CloseConnection | events.RejectConnection):
                        raise ConnectionResetError
                    if isinstance(event, events.BytesMessage):
                        self._part += event.data
                        if event.message_finished:
                            self._frames.append(self._part)
                            self._part = b""
        except ConnectionError as error:
            self.close()
            raise HungUp from error
        self.wire.append(self._frames[0])
        return self._frames.popleft()

    def until(self, wanted):
        """The next message that is wanted."""
        while True:
            if sealed := self.frame():
                self.messages.append(message := json.loads(self.seal.open(sealed)))
                if len(self.messages) % 10 == 0:
                    self.send("ping")
                if wanted(message):
                    return message

    def scene(self, screen, wanted=bool):
        return self.until(lambda message: message.get("screen") == screen and wanted(message))

    def sit(self, name):
        self.until(lambda message: message.get("canSit"))
        self.send("takeseat", name=name)
        self.until(lambda message: message.get("sits"))
        return self

    def close(self):
        self._socket.close()
