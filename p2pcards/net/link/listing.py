"""Asking a laptop, in the clear, which table it has open. This exchange is the same in every version."""

from typing import Annotated

from msgspec import Meta

from p2pcards.engine.codec import Message
from p2pcards.engine.terms import MAX_SEATS, Name, Word, is_plain
from p2pcards.net.link.frames import Broken, Wire, parse
from p2pcards.net.link.handshake import MAX_HANDSHAKE_FRAME, preamble, read_preamble
from p2pcards.net.os.network import Network
from p2pcards.net.seating import Address, Bytes16

ASKING = 0
"""In place of a version."""

SeatCount = Annotated[int, Meta(ge=2, le=MAX_SEATS)]


class Listing(Message, frozen=True):
    id: Bytes16
    table: Name
    game: Word
    seats: SeatCount
    taken: int
    """All of them while a match is in play."""
    private: bool


async def ask(network: Network, address: Address) -> tuple[int, Listing | None]:
    """The laptop's version, and its open table if any. Raises `OSError` or `Broken`, or may wait for ever."""
    wire = Wire((await network.dial(address)).stream)
    try:
        await wire.write(preamble(ASKING))
        version = await read_preamble(wire)
        body = await wire.read_frame(MAX_HANDSHAKE_FRAME)
    finally:
        await wire.close()
    if not body:
        return version, None
    listing: Listing = parse(body, Listing)
    if not (is_plain(listing.table + listing.game) and 1 <= listing.taken <= listing.seats):
        raise Broken("impossible listing")
    return version, listing
