"""From a bare connection to a channel: encrypted, bound to a room's secret and to both sides' keys.

It follows the shape of SIGMA-I: an ephemeral exchange, then each side's key and signature, sealed. A
signature covers both ephemeral keys, so it is no use on another connection; it travels under keys that only
the two ends have, so nobody between them can put another name to it. The dialler proves itself first, so a
stranger to the room learns nothing of the listener.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from p2pcards.crypto.hashing import digest
from p2pcards.crypto.signing import Identity, is_signed, is_valid_key
from p2pcards.engine.codec import Message, encode
from p2pcards.engine.terms import Bytes32
from p2pcards.net.address import MAX_ADDRESSES, dialable
from p2pcards.net.link.frames import HEADER_SIZE, Broken, Opener, Sealer, Wire, frame, parse
from p2pcards.net.seating import Address, Bytes16

MAGIC = b"p2pcards"
VERSION = 3
MAX_HANDSHAKE_FRAME = 1024

Role = Literal["dialler", "listener"]


class Stranger(Broken):
    """The other side is some other program."""


class OtherVersion(Broken):
    def __init__(self, version: int) -> None:
        super().__init__(version)
        self.version = version


class NoRoom(Broken):
    """The listener has no such room."""


class NotAdmitted(Broken):
    """The listener didn't accept the secret or the key."""


class Knock(Message, frozen=True):
    room: Bytes16
    ephemeral: Bytes32


class Answer(Message, frozen=True):
    ephemeral: Bytes32
    salt: Bytes16 | None
    """A private table's."""


class Proof(Message, frozen=True):
    key: Bytes32
    signature: bytes
    addresses: Annotated[tuple[Address, ...], Meta(min_length=1, max_length=MAX_ADDRESSES)]
    """Where the sender listens."""


class Me(NamedTuple):
    identity: Identity
    addresses: tuple[Address, ...]


@dataclass(frozen=True)
class Channel:
    wire: Wire
    sealer: Sealer
    opener: Opener
    key: bytes
    """The other side's, proven."""
    addresses: tuple[Address, ...]
    """Where the other side listens: first as seen from here, then as it says."""


def preamble(version: int) -> bytes:
    return MAGIC + version.to_bytes(2, "big")


async def read_preamble(wire: Wire) -> int:
    """The other side's version."""
    if (start := await wire.read(len(MAGIC))) != MAGIC:
        raise Stranger(start)
    return int.from_bytes(await wire.read(2), "big")


async def shake_as_dialler(
    wire: Wire,
    host: str,
    me: Me,
    room: bytes,
    secret_for: Callable[[bytes | None], Awaitable[bytes]],
    admits: Callable[[bytes], bool],
) -> Channel:
    """`secret_for` gets the listener's salt; `admits` says whether the listener's key is a welcome one."""
    public, private = sodium.crypto_kx_keypair()
    knock = Knock(room, public)
    await wire.write(preamble(VERSION) + frame(encode(knock)))
    if (version := await read_preamble(wire)) != VERSION:
        raise OtherVersion(version)
    if not (body := await wire.read_frame(MAX_HANDSHAKE_FRAME)):
        raise NoRoom
    answer: Answer = parse(body, Answer)
    keys = _Keys("dialler", knock, answer, private, await secret_for(answer.salt))
    await wire.write(keys.prove(me, b""))
    if not (header := await wire.read_frame(HEADER_SIZE)):
        raise NotAdmitted
    return await keys.check(wire, header, host, me.identity.key, admits)


async def shake_as_listener(
    wire: Wire,
    host: str,
    me: Me,
    knock: Knock,
    secret: bytes,
    salt: bytes | None,
    admits: Callable[[bytes], bool],
) -> Channel:
    """Carries on after the preambles and the knock."""
    public, private = sodium.crypto_kx_keypair()
    answer = Answer(public, salt)
    keys = _Keys("listener", knock, answer, private, secret)
    await wire.write(frame(encode(answer)))
    try:
        channel = await keys.check(wire, await wire.read_frame(HEADER_SIZE), host, b"", admits)
    except Broken as error:
        raise NotAdmitted from error
    await wire.write(keys.prove(me, channel.key))
    return channel


class _Keys:
    """One side's keys for one connection, and the proofs made and checked under them."""

    def __init__(self, role: Role, knock: Knock, answer: Answer, private: bytes, secret: bytes) -> None:
        self._role = role
        self._other: Role = "listener" if role == "dialler" else "dialler"
        self._transcript = digest("link/transcript", preamble(VERSION), encode(knock), encode(answer))
        try:
            if role == "dialler":
                shared = sodium.crypto_kx_client_session_keys(knock.ephemeral, private, answer.ephemeral)
            else:
                shared = sodium.crypto_kx_server_session_keys(answer.ephemeral, private, knock.ephemeral)
        except CryptoError as error:
            raise Broken("ephemeral key of small order") from error
        self._receiving, sending = (digest("link/key", key, secret, self._transcript) for key in shared)
        self._sealer = Sealer(sending)

    def prove(self, me: Me, dialler: bytes) -> bytes:
        """`dialler` is the dialler's key in the listener's proof, and empty in the dialler's own."""
        key = me.identity.key
        signature = me.identity.sign(f"link/{self._role}", self._transcript + dialler + key)
        return frame(self._sealer.header) + self._sealer.frame(encode(Proof(key, signature, me.addresses)))

    async def check(
        self, wire: Wire, header: bytes, host: str, dialler: bytes, admits: Callable[[bytes], bool]
    ) -> Channel:
        opener = Opener(self._receiving, header)
        proof: Proof = parse(await opener.read(wire, MAX_HANDSHAKE_FRAME), Proof)
        signed = self._transcript + dialler + proof.key
        if not (
            is_valid_key(proof.key) and is_signed(proof.key, f"link/{self._other}", signed, proof.signature)
        ):
            raise Broken("bad signature")
        if not admits(proof.key):
            raise Broken("unwelcome key")
        seen = Address(host, proof.addresses[0].port)
        return Channel(wire, self._sealer, opener, proof.key, dialable([seen, *proof.addresses]))
