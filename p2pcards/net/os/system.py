"""The real network: sockets, adapters that come and go, and mDNS."""

from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from importlib import import_module
from ipaddress import ip_address

import trio

from p2pcards.errors import Problem, UsageProblem
from p2pcards.net.feed import Feed
from p2pcards.net.os import sockets
from p2pcards.net.os.adapters import find_adapters, own_hosts
from p2pcards.net.os.adverts import Advert, Sighting
from p2pcards.net.os.questions import Questions
from p2pcards.net.seating import Address

_POLL_EVERY = 0.5
_TICK = 0.1
_RETRY_AFTER = 2.0


class SystemNetwork:
    def __init__(self, interface: str | None) -> None:
        self._interface = None if interface is None else _own_address(interface)
        self.adapters = find_adapters(self._interface)
        self.hosts = Feed(self._hosts())
        self._adverts: list[Advert] = []
        self.blindness = Feed(self._blindness())
        self._browsers = 0
        self._questions = Questions()
        self._sightings = Feed[tuple[Sighting, ...]](())

    def listen(self, port: int) -> AbstractAsyncContextManager[sockets.TcpListener]:
        return sockets.listen(self._interface, port)

    async def dial(self, address: Address) -> sockets.Connection:
        return await sockets.dial(self._interface, address)

    @contextmanager
    def announce(self, advert: Advert) -> Iterator[None]:
        self._adverts.append(advert)
        try:
            yield
        finally:
            self._adverts.remove(advert)

    @contextmanager
    def browse(self) -> Iterator[Feed[tuple[Sighting, ...]]]:
        self._browsers += 1
        self._questions.begin_again()
        try:
            yield self._sightings
        finally:
            self._browsers -= 1

    @property
    def can_discover(self) -> bool:
        return self._interface is None or not ip_address(self._interface).is_loopback

    async def run(self) -> None:
        if self.can_discover:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._poll_adapters)
                nursery.start_soon(self._keep_discovering)

    def _hosts(self) -> tuple[str, ...]:
        return (self._interface,) if self._interface else own_hosts(self.adapters)

    def _blindness(self) -> Problem | None:
        if not self.can_discover:
            return Problem("blind-loopback", interface=self._interface)
        return None if self.adapters else Problem("blind-no-network")

    def _note_blindness(self, problem: Problem | None) -> None:
        if repr(problem) != repr(self.blindness.latest):
            self.blindness.publish(problem)

    async def _poll_adapters(self) -> None:
        while True:
            await trio.sleep(_POLL_EVERY)
            with suppress(OSError):
                self.adapters = await trio.to_thread.run_sync(find_adapters, self._interface)
            if self._hosts() != self.hosts.latest:
                self.hosts.publish(self._hosts())

    async def _keep_discovering(self) -> None:
        while True:
            await trio.sleep(_TICK)
            if (self._adverts or self._browsers) and (self.adapters or not self._interface):
                mdns = await trio.to_thread.run_sync(import_module, "p2pcards.net.os.mdns")
                try:
                    await self._discover()
                except mdns.MdnsFailure as failure:
                    self._note_blindness(Problem("blind-mdns", cause=str(failure)))
                    await trio.sleep(_RETRY_AFTER)

    async def _discover(self) -> None:
        """Until the adapters change, which zeroconf doesn't notice."""
        from p2pcards.net.os.mdns import open_mdns

        adapters = self.adapters
        async with open_mdns(adapters) as mdns:
            self._note_blindness(self._blindness())
            self._questions.begin_again()
            while adapters == self.adapters:
                if self._browsers and self._questions.is_due(trio.current_time()):
                    mdns.ask()
                await mdns.announce(tuple(self._adverts))
                await trio.sleep(_TICK)
                if self._browsers and (sightings := await mdns.sightings()) != self._sightings.latest:
                    self._sightings.publish(sightings)


def _own_address(interface: str) -> str:
    try:
        ip = ip_address(interface)
    except ValueError:
        ip = None
    if ip is None or not (ip.is_loopback or find_adapters(str(ip))):
        allowed = ", ".join([*(adapter.host for adapter in find_adapters(None)), "127.0.0.1"])
        raise UsageProblem("not-my-address", interface=interface, allowed=allowed)
    return str(ip)
