"""The records of a log: signed entries, the first rounds of lineups, and evidence."""

from typing import Annotated

from msgspec import Meta, structs

from p2pcards.crypto.hashing import digest
from p2pcards.crypto.signing import Identity, is_signed
from p2pcards.engine.codec import Malformed, Message, decode, encode
from p2pcards.engine.terms import MAX_SEATS, Bytes32, Count, SeatNumber

MAX_ENTRY = 64 * 1024
NOTHING = bytes(32)
"""The lineup and the previous hash that a match's very first round names."""

Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]


class Unfit(Exception):
    """A record that doesn't belong here. It proves nothing against anyone.

    `reason` is a key under `problem` in the language files.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Entry(Message, frozen=True):
    """In round 0, which opens a lineup, `lineup` is the one before it and `previous` the round it cites."""

    lineup: Bytes32
    round: Count
    seat: SeatNumber
    previous: Bytes32
    body: bytes
    """Encoded on its own, so that a body that can't be read still has an author."""


class Signed(Message, frozen=True, tag="entry"):
    content: bytes
    signature: Signature

    def check_size(self) -> None:
        # Here and not in the field's type, so that a laptop never sends an entry that the others can't read.
        if len(self.content) > MAX_ENTRY:
            raise Unfit("bad-record")

    def entry(self) -> Entry:
        """What it says. Nothing has been checked yet."""
        self.check_size()
        try:
            return decode(self.content, Entry)
        except Malformed as error:
            raise Unfit("bad-record") from error

    def check(self, key: bytes) -> None:
        if not is_signed(key, "entry", self.content, self.signature):
            raise Unfit("bad-signature")


class Leave(Message, frozen=True, tag="leave"):
    """A player's word that it has left for good. It counts only on a chain that has the round it cites."""

    player: SeatNumber
    lineup: Bytes32
    round: Count
    """The last that the leaver saw complete."""
    head: Bytes32
    """That round's hash."""
    signature: Signature

    @property
    def content(self) -> bytes:
        return encode((self.player, self.lineup, self.round, self.head))


class Opening(Message, frozen=True, tag="opening", omit_defaults=True):
    """A lineup's whole first round, in seat order."""

    entries: Annotated[tuple[Signed, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    kept: Annotated[tuple[Signed, ...], Meta(max_length=MAX_SEATS)] = ()
    """The entries whose hash the successor names."""
    leaves: Annotated[tuple[Leave, ...], Meta(max_length=MAX_SEATS)] = ()
    """One for each player whom it names as having left."""


class Evidence(Message, frozen=True, tag="evidence"):
    """One entry that is invalid where it says that it stands, or two for the same place."""

    entries: Annotated[tuple[Signed, ...], Meta(min_length=1, max_length=2)]


Record = Signed | Opening | Evidence


def sign(identity: Identity, entry: Entry) -> Signed:
    content = encode(entry)
    return Signed(content, identity.sign("entry", content))


def sign_leave(identity: Identity, player: int, lineup: bytes, round: int, head: bytes) -> Leave:
    leave = Leave(player, lineup, round, head, b"")
    return structs.replace(leave, signature=identity.sign("leave", leave.content))


def round_hash(entries: list[Signed]) -> bytes:
    """Of a round's entries in seat order. Signatures stay out, since a signer can vary its own."""
    return digest("round", *(signed.content for signed in entries))
