"""The terms of a match: what every seat signs in the first round."""

import unicodedata
from typing import Annotated, Literal

from msgspec import Meta

from p2pcards.crypto.signing import is_valid_key
from p2pcards.engine.codec import Message

MAX_SEATS = 8
MAX_NAME = 40
"""Characters in the name of a player or a table."""
MAX_HANDS = 10_000

Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Word = Annotated[str, Meta(min_length=1, max_length=64)]
Count = Annotated[int, Meta(ge=0, lt=2**32)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Level = Literal["easy", "smart"]


class Setup(Message, frozen=True):
    """What the host chooses."""

    table: Name
    game: Word
    version: Count
    """Of the game's rules."""
    rules: tuple[tuple[Word, Word], ...]
    """Every option with its value, sorted by option."""
    hands: Annotated[int, Meta(ge=1, le=MAX_HANDS)] | None
    """None where the game decides when the match is over."""
    level: Level
    """Of the bots."""


class Seat(Message, frozen=True):
    """A player; or a bot, whose entries are signed by the player who runs it, with that player's key."""

    name: Name
    key: Bytes32
    bot: bool
    nonce: Bytes32


class Terms(Message, frozen=True):
    format: Count
    setup: Setup
    seats: Annotated[tuple[Seat, ...], Meta(min_length=2, max_length=MAX_SEATS)]

    @property
    def players(self) -> dict[bytes, int]:
        """Each person's seat, by key."""
        return {seat.key: number for number, seat in enumerate(self.seats) if not seat.bot}

    def is_well_formed(self) -> bool:
        """Whether all text is plain, each player has a key of its own, and each bot has a player's."""
        players, setup = self.players, self.setup
        texts = setup.table, setup.game, *map("".join, setup.rules), *(seat.name for seat in self.seats)
        return (
            all(map(is_plain, texts))
            and len(players) == sum(not seat.bot for seat in self.seats)
            and all(seat.key in players for seat in self.seats)
            and all(map(is_valid_key, players))
        )


# Listed by number, not by Unicode category, so that every version of Python agrees.
_NOT_PLAIN = frozenset(
    map(chr, [*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)])
)


def is_plain(text: str) -> bool:
    """Whether text is free of the characters that could steer a terminal or reorder a line."""
    return _NOT_PLAIN.isdisjoint(text)


def tidy(text: str, limit: int = MAX_NAME) -> str:
    """What a person typed, made plain and cut to `limit` characters. It may come out empty."""
    whole = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
    spaced = "".join(" " if character in _NOT_PLAIN else character for character in whole)
    return " ".join(spaced.split())[:limit].rstrip()
