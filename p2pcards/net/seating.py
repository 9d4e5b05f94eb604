"""What the network layer tells the layers above about tables and lobbies."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from p2pcards.engine.codec import Message, SecretMessage
from p2pcards.engine.terms import Bytes32, Name, Setup, Terms

MAX_BARRED = 64

Bytes16 = Annotated[bytes, Meta(min_length=16, max_length=16)]


class Address(NamedTuple):
    host: Annotated[str, Meta(max_length=255)]
    port: Annotated[int, Meta(ge=1, le=65535)]

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class NearbyTable(Struct, frozen=True):
    """A table that is announced on this network."""

    id: str
    table: str
    game: str
    seats: int
    taken: int
    private: bool
    addresses: tuple[Address, ...]
    """The likeliest first."""
    patience: int = 0
    """In seconds, as announced. 0 if it isn't."""

    @property
    def is_in_play(self) -> bool:
        return self.taken == self.seats


class Seated(Message, frozen=True):
    name: Name
    key: Bytes32
    bot: bool
    away: bool = False
    """The laptop's link is lost, and its seat is kept."""
    guest: bool = False
    """A person with only a browser, whom the laptop with this key carries."""


class Carried(Message, frozen=True):
    """A seat that a laptop asks for, for a person with only a browser."""

    name: Name
    nonce: Bytes32


class LobbyState(Struct, frozen=True):
    id: bytes
    setup: Setup
    seats: int
    seated: tuple[Seated, ...]
    me: int | None
    """None for a host that takes no seat."""
    hosting: bool
    addresses: tuple[Address, ...]
    """Where the host can be joined."""
    code: str | None = None
    """A private table's words, for its host to pass on."""
    other_version: bool = False
    """For the host: a laptop with another version of the protocol has tried to join."""
    removed: tuple[str, ...] = ()
    """For the host: who can't come back until they are readmitted."""
    key: bytes = b""
    """This laptop's."""
    is_cut_off: bool = False
    """For a guest: the link is lost, and the host is being called again."""


class Entrance(SecretMessage, frozen=True):
    """What it takes to keep a table open to latecomers, on its host's conditions."""

    table: Bytes16
    code: Annotated[str, Meta(pattern=r"^[a-z ]{1,100}\Z")] | None = None
    salt: Bytes16 | None = None
    secret: Annotated[bytes, Meta(max_length=32)] = b""
    barred: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_BARRED)] = ()


class Ticket(SecretMessage, frozen=True):
    """All that a laptop needs to meet the others of its match, now or after a restart."""

    terms: Terms
    secret: Bytes32
    """Known to the company only, and the same all evening. It is never in a log."""
    addresses: tuple[tuple[Bytes32, tuple[Address, ...]], ...]
    """Where each player, by key, was last known to listen."""
