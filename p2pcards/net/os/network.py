"""All that the layer asks of the operating system, so that a simulation can stand in for it."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager, asynccontextmanager
from typing import Protocol

import trio

from p2pcards.errors import Problem
from p2pcards.net.feed import Feed
from p2pcards.net.os.adverts import Advert, Sighting
from p2pcards.net.os.sockets import Connection
from p2pcards.net.os.system import SystemNetwork
from p2pcards.net.seating import Address


class Listener(Protocol):
    @property
    def port(self) -> int: ...

    async def accept(self) -> Connection: ...


class Network(Protocol):
    hosts: Feed[tuple[str, ...]]
    """This laptop's own IP addresses, the likeliest first. Never empty."""
    blindness: Feed[Problem | None]
    """Why other laptops' adverts can't be seen, where that is known."""

    def listen(self, port: int) -> AbstractAsyncContextManager[Listener]:
        """Port 0 takes any free one. Raises `Problem`."""

    async def dial(self, address: Address) -> Connection:
        """Raises `OSError`, or may wait for ever."""

    def announce(self, advert: Advert) -> AbstractContextManager[None]: ...

    def browse(self) -> AbstractContextManager[Feed[tuple[Sighting, ...]]]:
        """What is announced nearby, this laptop's own adverts included. It may be stale, or a lie."""


@asynccontextmanager
async def open_network(interface: str | None) -> AsyncIterator[Network]:
    """The real network, or only the given address of this laptop. A loopback address turns discovery off."""
    network = SystemNetwork(interface)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(network.run)
        yield network
        nursery.cancel_scope.cancel()
