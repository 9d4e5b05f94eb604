"""What the network layer tells the layers above about tables."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from p2pcards.engine.codec import SecretMessage
from p2pcards.engine.terms import Bytes32, Terms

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


class Ticket(SecretMessage, frozen=True):
    """All that a laptop needs to meet the others of its match, now or after a restart."""

    terms: Terms
    secret: Bytes32
    """Known to the company only, and the same all evening. It is never in a log."""
    addresses: tuple[tuple[Bytes32, tuple[Address, ...]], ...]
    """Where each player, by key, was last known to listen."""
