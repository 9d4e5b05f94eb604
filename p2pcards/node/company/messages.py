"""What the laptops of a match say to each other over the mesh."""

from typing import Annotated

from msgspec import Meta

from p2pcards.engine.codec import Message
from p2pcards.engine.records import Record
from p2pcards.engine.succession import Seats
from p2pcards.engine.terms import Bytes32, Count, SeatNumber
from p2pcards.net.seating import Address

MAX_CHAT = 300
"""Characters in a line."""
CHAT_KEPT = 100
MAX_ADDRESSES = 16
MAX_PATIENCE = 3600
"""Seconds: the most of another laptop's patience that is waited out."""


class News(Message, frozen=True, tag="news"):
    """A record that the sender has just made or accepted."""

    record: Record


class Want(Message, frozen=True, tag="want"):
    """Where the sender stands. It asks for whatever follows."""

    lineup: Bytes32
    round: Count
    head: Bytes32
    have: Seats
    """The seats whose entries for that round it holds."""


class Backlog(Message, frozen=True, tag="backlog"):
    """The answer to a `Want`."""

    records: tuple[Record, ...]
    more: bool


class Wish(Message, frozen=True):
    """Who a successor would go on without, and whether it would end the match."""

    absent: Seats
    final: bool


class Status(Message, frozen=True, tag="status"):
    lineup: Bytes32
    hands: Count
    patience: Annotated[int, Meta(ge=0, le=MAX_PATIENCE)]
    wish: Wish | None = None
    """The successor that the player has agreed to. Nobody signs it until all who stay wish the same."""
    watching: bool = False
    """The player wants a seat again from the next hand."""
    done: bool = False
    left: bool = False
    addresses: Annotated[tuple[Address, ...], Meta(max_length=MAX_ADDRESSES)] = ()


class Chat(Message, frozen=True, tag="chat"):
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT)]


class Saying(Message, frozen=True):
    seat: SeatNumber
    number: Annotated[int, Meta(ge=0)]
    """Rises with everything that the player says, also across restarts."""
    said: Status | Chat


class Notice(Message, frozen=True, tag="notice"):
    """Signed, since it may come by way of another laptop. It never enters the log."""

    saying: Saying
    signature: bytes


class Retold(Message, frozen=True, tag="retold"):
    """Lines of chat that the receiver may have missed."""

    notices: Annotated[tuple[Notice, ...], Meta(max_length=CHAT_KEPT)]


MeshMessage = Retold | News | Want | Backlog | Notice
