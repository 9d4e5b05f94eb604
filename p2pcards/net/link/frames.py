"""Frames on a byte stream: each after its length, and sealed once the handshake has made keys."""

from typing import Any

import trio
from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from p2pcards.engine.codec import Malformed, decode_one_of

_LENGTH_SIZE = 4
_SEAL_SIZE = sodium.crypto_secretstream_xchacha20poly1305_ABYTES
_READ_SIZE = 4096
HEADER_SIZE = sodium.crypto_secretstream_xchacha20poly1305_HEADERBYTES


class Broken(Exception):
    """The connection ended, or the other side sent what the protocol doesn't allow."""


def frame(body: bytes) -> bytes:
    return len(body).to_bytes(_LENGTH_SIZE, "big") + body


def parse(body: bytes, expected: object) -> Any:
    try:
        return decode_one_of(body, expected)
    except Malformed as error:
        raise Broken("malformed message") from error


class Wire:
    """A stream, read in exact amounts. It never holds much more than the caller asked for."""

    def __init__(self, stream: trio.abc.Stream) -> None:
        self._stream = stream
        self._buffer = bytearray()
        self.heard = trio.current_time()
        """When the last byte came."""

    async def write(self, data: bytes) -> None:
        try:
            await self._stream.send_all(data)
        except (trio.BrokenResourceError, trio.ClosedResourceError) as error:
            raise Broken("connection lost") from error

    async def read(self, size: int) -> bytes:
        while len(self._buffer) < size:
            try:
                chunk = await self._stream.receive_some(max(size - len(self._buffer), _READ_SIZE))
            except (trio.BrokenResourceError, trio.ClosedResourceError) as error:
                raise Broken("connection lost") from error
            if not chunk:
                raise Broken("connection closed")
            self._buffer += chunk
            self.heard = trio.current_time()
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data

    async def read_frame(self, limit: int) -> bytes:
        length = int.from_bytes(await self.read(_LENGTH_SIZE), "big")
        if length > limit:
            raise Broken("frame too long")
        return await self.read(length)

    async def close(self) -> None:
        await trio.aclose_forcefully(self._stream)


class Sealer:
    """The sending half of a secretstream. Its `header` goes first."""

    def __init__(self, key: bytes) -> None:
        self._state = sodium.crypto_secretstream_xchacha20poly1305_state()
        self.header = sodium.crypto_secretstream_xchacha20poly1305_init_push(self._state, key)

    def frame(self, plain: bytes) -> bytes:
        return frame(sodium.crypto_secretstream_xchacha20poly1305_push(self._state, plain))


class Opener:
    """The receiving half. A frame that was altered, repeated, dropped or moved doesn't open."""

    def __init__(self, key: bytes, header: bytes) -> None:
        if len(header) != HEADER_SIZE:
            raise Broken("bad header")
        self._state = sodium.crypto_secretstream_xchacha20poly1305_state()
        sodium.crypto_secretstream_xchacha20poly1305_init_pull(self._state, header, key)

    async def read(self, wire: Wire, limit: int) -> bytes:
        sealed = await wire.read_frame(limit + _SEAL_SIZE)
        try:
            plain, tag = sodium.crypto_secretstream_xchacha20poly1305_pull(self._state, sealed)
        except CryptoError as error:
            raise Broken("frame doesn't open") from error
        if tag != sodium.crypto_secretstream_xchacha20poly1305_TAG_MESSAGE:
            raise Broken("unknown tag")
        return plain
