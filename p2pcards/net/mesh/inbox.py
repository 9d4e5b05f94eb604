"""What the mesh has heard and the node has yet to take: bounded for each peer, and handed out in turn."""

from collections import Counter, deque

import trio
from msgspec import Struct

from p2pcards.net.link.link import OVERHEAD

MAX_WAITING = 2**20
"""Bytes from one peer. Past it, that peer's link isn't read."""


class Linked(Struct, frozen=True):
    """There is a new link to this player. What was sent on an earlier one may have been lost."""

    key: bytes


class Received(Struct, frozen=True):
    key: bytes
    data: bytes


def _weight(event: Linked | Received) -> int:
    return OVERHEAD + (len(event.data) if isinstance(event, Received) else 0)


class Inbox:
    def __init__(self) -> None:
        self._queues: dict[bytes, deque[Linked | Received]] = {}
        """Never empty ones. The first is the next to be served."""
        self._waiting = Counter[bytes]()
        self._arrived = trio.lowlevel.ParkingLot()
        self._taken = trio.lowlevel.ParkingLot()

    def put(self, event: Linked | Received) -> None:
        queue = self._queues.setdefault(event.key, deque())
        # In a full queue one notice serves for any number of links in a row, so redialling can't fill memory.
        if not (isinstance(event, Linked) and self._waiting[event.key] >= MAX_WAITING and queue[-1] == event):
            queue.append(event)
            self._waiting[event.key] += _weight(event)
            self._arrived.unpark_all()

    async def room_for(self, key: bytes) -> None:
        while self._waiting[key] >= MAX_WAITING:
            await self._taken.park()

    async def take(self) -> Linked | Received:
        await trio.lowlevel.checkpoint()
        while not self._queues:
            await self._arrived.park()
        key = next(iter(self._queues))
        queue = self._queues.pop(key)
        event = queue.popleft()
        if queue:
            self._queues[key] = queue
        self._waiting[key] -= _weight(event)
        self._taken.unpark_all()
        return event
