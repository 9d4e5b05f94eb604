"""What the laptops of a company say to each other, between matches and during them."""

from typing import Annotated

from msgspec import Meta

from p2pcards.engine.codec import Message
from p2pcards.engine.terms import MAX_SEATS, Bytes32, Name, Setup, Terms
from p2pcards.net.address import MAX_ADDRESSES
from p2pcards.net.lobby.messages import Code
from p2pcards.net.seating import Address, Bytes16, Entrance

MAX_MEMBERS = 32
"""All who have come in one evening, those who have left included."""

Keys = Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_MEMBERS)]


class Proposal(Message, frozen=True):
    """A match to play next. People agree by making the same proposal."""

    setup: Setup
    code: Code
    bots: Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
    """As far as the game's seats allow."""


class Voice(Message, frozen=True):
    """One person's part in a stance."""

    name: Name
    is_guest: bool = False
    is_here: bool = True
    proposal: Proposal | None = None
    nonce: Bytes32 = bytes(32)
    """For the person's seat in the proposed match."""
    hurries: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_SEATS)] = ()
    """The nonces of those with whom the person would start at once."""


class Call(Message, frozen=True):
    id: Bytes16
    proposal: Proposal


class Stance(Message, frozen=True):
    """All that one member has to say. Each replaces that member's earlier ones, so none needs to arrive."""

    key: Bytes32
    people: Annotated[tuple[Voice, ...], Meta(max_length=MAX_SEATS + 1)]
    """The laptop's own player, unless it takes no seat, and its guests."""
    latest: Terms
    """Of the member's last match; for a latecomer, of the company's."""
    number: Annotated[int, Meta(ge=0, lt=2**62)] = 0
    is_playing: bool = False
    has_left: bool = False
    members: Keys = ()
    linked: Keys = ()
    addresses: Annotated[tuple[Address, ...], Meta(max_length=MAX_ADDRESSES)] = ()
    call: Call | None = None
    """The roll call that the member makes, or has answered."""


class SignedStance(Message, frozen=True, tag="stance"):
    stance: Stance
    signature: bytes


class WayIn(Message, frozen=True, tag="entrance"):
    """For a member that came back by its resume file, which doesn't have it."""

    entrance: Entrance


CompanyMessage = SignedStance | WayIn
