"""What must hold for any bytes on a phone's link: nothing is raised, and no forgery gets in or is obeyed."""

import json
from types import SimpleNamespace

import trio
from nacl.public import Box, PrivateKey, PublicKey

from p2pcards.engine.terms import tidy
from p2pcards.node.guests.guests import Guests
from p2pcards.ui.phones.limits import Device
from p2pcards.ui.phones.seal import PhoneCipher
from p2pcards.ui.phones.viewer import serve_phone
from tests.support.screens.phone import greeting

KEY, SESSION = PrivateKey(bytes(range(32))), bytes(32)
RAW_GREETING, BOXED_GREETING, FORGED, SEALED, SEALED_UNINVITED, SEALED_WATCHING = MODES = range(6)


def check(data):
    """The first byte says what the rest is: a greeting, its outer box's contents, a forgery, or commands."""
    if data:
        trio.run(_visit, data[0] % len(MODES), data[1:])


def seeds():
    commands = [
        *({"do": do} for do in ("ping", "asktojoin", "giveupseat", "hint", "skip", "hurry", "quit")),
        {"do": "language", "code": "ru"},
        {"do": "takeseat", "name": "Аня <b>"},
        {"do": "claimseat", "number": 1},
        {"do": "act", "turn": "1-1", "move": 0, "cards": ["AS"], "number": 3},
        {"do": "react", "hand": 0, "milliseconds": 300},
        {"do": "scores", "hand": 0},
        {"do": "decide", "choice": "rest"},
        {"do": "say", "text": "Hello", "number": 7},
        {"do": "again", "game": "go-fish"},
        {"do": "agree", "proposal": None},
    ]
    lines = [json.dumps(command, ensure_ascii=False).encode() for command in commands]
    for mode in MODES[:SEALED]:
        yield from (bytes([mode]) + body for body in (bytes(145), bytes(range(145)), bytes(range(97))))
    for mode in MODES[SEALED:]:
        yield from (bytes([mode]) + line + b"\n" + line for line in lines)
    yield bytes([SEALED]) + b"\n".join(lines)
    yield bytes([SEALED]) + b'{"do": "language", "code": "\xff"}\n' * 2
    yield bytes([SEALED]) + (b'{"code": ' + b"[" * 4000 + b"\n") * 2


class _Socket:
    """Answers the laptop's hello with the given messages, and then hangs up."""

    def __init__(self, answer):
        self._answer, self._messages, self.sent = answer, None, []

    async def accept(self):
        pass

    async def send_bytes(self, data):
        self._messages = self._messages or self._answer(data)
        self.sent.append(data)

    async def receive(self):
        await trio.lowlevel.checkpoint()
        return {"bytes": next(self._messages, None)}


def _messages(mode, data, hello, invitation):
    seal = PhoneCipher(SESSION, is_laptop=False)
    if mode == RAW_GREETING:
        yield data
    elif mode == BOXED_GREETING:
        yield bytes(KEY.public_key) + Box(KEY, PublicKey(hello[32:])).encrypt(data, hello[32:56]).ciphertext
    else:
        invitation = bytes(16) if mode == SEALED_UNINVITED else invitation
        yield greeting(hello, KEY, SESSION, invitation, mode == SEALED_WATCHING)
    if mode == FORGED:
        yield data
    yield from map(seal.close, [b"{}", b"{}"] if mode <= FORGED else data.split(b"\n"))


async def _visit(mode, data):
    guests = Guests(folder=None)
    guests.open()
    socket = _Socket(lambda hello: _messages(mode, data, hello, guests.keys.to_play))
    with trio.CancelScope() as life:
        await serve_phone(socket, SimpleNamespace(guests=guests, name="Ann"), life, Device())

    assert life.cancel_called and len(guests.visitors) == (mode >= SEALED)
    for visitor in guests.visitors:
        assert visitor.links == 0 and (mode == SEALED or not visitor.sits)
        assert visitor.name and visitor.name == tidy(visitor.name)
    seal = PhoneCipher(SESSION, is_laptop=False)
    for sealed in filter(None, socket.sent[1:]):
        assert mode >= SEALED and "type" in json.loads(seal.open(sealed))
