"""How much of the laptop one device, and one connection, may take."""

from collections.abc import Iterator
from contextlib import contextmanager

import trio

from p2pcards.node.rate import Rate

MAX_CONNECTIONS, MAX_FROM_ONE = 192, 96
"""A browser opens about six to load the page."""
MAX_LINKS_FROM_ONE = 24
CHANGES = 60, 10.0
"""So many in so many seconds: links, and commands after which every screen must be looked at."""
BYTES = 64 * 1024, 3.0
"""From one connection."""


class Excess(Exception):
    pass


class Device:
    """All that comes from one address. Keys cost nothing, so a limit for each browser would be none."""

    def __init__(self) -> None:
        self.connections = 0
        self._links = 0
        self._changes = Rate(*CHANGES)
        self._changed_at = float("-inf")

    @property
    def can_be_forgotten(self) -> bool:
        return not self.connections and trio.current_time() > self._changed_at + CHANGES[1]

    def count_change(self) -> None:
        if not self._changes.allows():
            raise Excess
        self._changed_at = trio.current_time()

    @contextmanager
    def linked(self) -> Iterator[None]:
        if self._links >= MAX_LINKS_FROM_ONE:
            raise Excess
        self.count_change()
        self._links += 1
        try:
            yield
        finally:
            self._links -= 1


class Metered:
    """A stream that ends if it brings too much. Hypercorn goes on storing a message that it has refused."""

    def __init__(self, stream: trio.abc.Stream, life: trio.CancelScope) -> None:
        self._stream, self._life = stream, life
        self._left, self._until = 0, float("-inf")

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    async def receive_some(self, most: int) -> bytes | bytearray:
        data = await self._stream.receive_some(most)
        if trio.current_time() >= self._until:
            self._left, self._until = BYTES[0], trio.current_time() + BYTES[1]
        self._left -= len(data)
        if self._left < 0:
            self._life.cancel()
            return b""
        return data
