"""A phone's link to its laptop, sealed against anyone who listens, even with the same QR code in hand."""

from typing import NamedTuple

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey
from nacl.secret import SecretBox

LEAST_SCENE, LEAST_COMMAND = 16 * 1024, 512
"""Messages are padded to a power of two from these up, since a length could hint at a hand."""

_KEY, _NONCE, _TAG, _INVITATION = 32, 24, 16, 16
_GREETING = _KEY + _TAG + _KEY + _TAG + _KEY + _INVITATION + 1
_FROM_PHONE, _FROM_LAPTOP = b"\0", b"\1"


class Forged(Exception):
    """A message doesn't open, or isn't what is due."""


class Greeting(NamedTuple):
    key: bytes
    """The browser's lasting one, proven."""
    invitation: bytes
    watches: bool
    seal: "PhoneCipher"


class PhoneCipher:
    """Each direction counts its messages, so one that is repeated, dropped or sent back doesn't open."""

    def __init__(self, key: bytes, is_laptop: bool = True) -> None:
        self._box = SecretBox(key)
        self._ours, self._theirs = (_FROM_LAPTOP, _FROM_PHONE) if is_laptop else (_FROM_PHONE, _FROM_LAPTOP)
        self._least = LEAST_SCENE if is_laptop else LEAST_COMMAND
        self._sent = self._received = 0

    def close(self, json: bytes) -> bytes:
        padded = json.ljust(max(self._least, 1 << (len(json) - 1).bit_length()))
        self._sent += 1
        return self._box.encrypt(padded, _nonce(self._ours, self._sent)).ciphertext

    def open(self, sealed: bytes) -> bytes:
        self._received += 1
        try:
            return self._box.decrypt(sealed, _nonce(self._theirs, self._received))
        except CryptoError as error:
            raise Forged from error


class Handshake:
    """The laptop's side. `hello` goes first."""

    def __init__(self, secret: bytes) -> None:
        self._lasting, self._fresh = PrivateKey(secret), PrivateKey.generate()
        self.hello = bytes(self._lasting.public_key) + bytes(self._fresh.public_key)

    def read(self, greeting: bytes) -> Greeting:
        if len(greeting) != _GREETING:
            raise Forged
        nonce = bytes(self._fresh.public_key)[:_NONCE]
        try:
            outer = Box(self._fresh, PublicKey(greeting[:_KEY])).decrypt(greeting[_KEY:], nonce)
            inner = Box(self._lasting, PublicKey(outer[:_KEY])).decrypt(outer[_KEY:], nonce)
        except CryptoError as error:
            raise Forged from error
        return Greeting(outer[:_KEY], inner[_KEY:-1], inner[-1] != 0, PhoneCipher(inner[:_KEY]))


def public_key(secret: bytes) -> bytes:
    return bytes(PrivateKey(secret).public_key)


def _nonce(direction: bytes, count: int) -> bytes:
    return direction + count.to_bytes(_NONCE - 1, "big")
