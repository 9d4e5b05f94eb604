"""Opening a company, and leaving it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import trio

from p2pcards.crypto.hashing import digest
from p2pcards.crypto.signing import Identity
from p2pcards.net.link.door import Door
from p2pcards.net.mesh.mesh import open_mesh
from p2pcards.net.seating import Entrance, Ticket
from p2pcards.node.company.company import Company
from p2pcards.node.company.doorway import keep_doorway
from p2pcards.node.company.members import Members
from p2pcards.node.company.stances import Stance

_GOODBYE = 0.5


def company_room(ticket: Ticket, key: bytes) -> bytes:
    """The same for every ticket of an evening, so that any of its resume files leads back to the company."""
    return digest("room/company", ticket.secret, key)[:16]


@asynccontextmanager
async def meet(
    door: Door | None, identity: Identity, own: Stance, ticket: Ticket, entrance: Entrance | None
) -> AsyncIterator[Company]:
    """With no door, the company is one person and their bots."""
    if door is None:
        yield Company(Members(identity, own, ticket), ticket)
        return
    async with open_mesh(door, ticket, company_room) as mesh:
        members = Members(identity, own, ticket, mesh)
        members.entrance.publish(entrance)
        members.say(addresses=door.addresses())
        company = Company(members, ticket)
        try:
            with (
                door.running(partial(members.run, door.addresses, company.review)),
                door.running(partial(keep_doorway, door, company)),
            ):
                yield company
        finally:
            members.say(has_left=True)
            with trio.move_on_after(_GOODBYE, shield=True):
                await mesh.flush()
