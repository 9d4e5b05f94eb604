"""mDNS through zeroconf, which has a thread of its own. Importing this module is slow: do it when needed."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

import trio
import zeroconf
from zeroconf import DNSOutgoing, DNSPointer, DNSQuestion  # type: ignore[attr-defined]

from p2pcards.net.os.adapters import Adapter, own_hosts
from p2pcards.net.os.adverts import SERVICE, Advert, Sighting, read_record

T = TypeVar("T")

ALL_SERVICES = "_services._dns-sd._udp.local."
PORT = 5353
MAX_SIGHTINGS = 64
_LIFETIME = 10
"""Seconds. Browsers ask often, so a record can be short-lived, and a killed laptop's is soon forgotten."""
_QUERY, _POINTER, _INTERNET = 0, 12, 1


class MdnsFailure(Exception):
    """mDNS can't be used here just now."""


def question(service: str = SERVICE) -> DNSOutgoing:
    message = DNSOutgoing(_QUERY)
    message.add_question(DNSQuestion(service, _POINTER, _INTERNET))
    return message


class Mdns:
    """Announces and listens on a fixed set of adapters; with none, to this laptop's other processes."""

    def __init__(self, service: zeroconf.Zeroconf, adapters: Sequence[Adapter]) -> None:
        self._zeroconf = service
        self._adapters = adapters
        self._announced: dict[Advert, zeroconf.ServiceInfo] = {}

    async def announce(self, adverts: Sequence[Advert]) -> None:
        """Announces these, and withdraws any others."""
        for advert in [advert for advert in self._announced if advert not in adverts]:
            await _call(partial(self._zeroconf.unregister_service, self._announced.pop(advert)))
        for advert in [advert for advert in adverts if advert not in self._announced]:
            # A random name says nothing of the laptop or its owner, and needs no probing for a clash.
            label = secrets.token_hex(8)
            info = self._announced[advert] = zeroconf.ServiceInfo(
                SERVICE,
                f"{label}.{SERVICE}",
                port=advert.port,
                properties=advert.text(),
                server=f"p2pcards-{label}.local.",
                parsed_addresses=list(own_hosts(self._adapters)),
                host_ttl=_LIFETIME,
            )
            await _call(partial(self._zeroconf.register_service, info, cooperating_responders=True))

    def ask(self, service: str = SERVICE) -> None:
        """zeroconf's own browser soon backs off for minutes, and would miss a network that comes back."""
        self._zeroconf.send(question(service))

    async def sightings(self) -> tuple[Sighting, ...]:
        return await _call(self._read_cache)

    def names(self, service: str) -> list[str]:
        """The instances of a service, the most lately heard first."""
        records = self._zeroconf.cache.get_all_by_details(service, _POINTER, _INTERNET)
        newest = sorted(records, key=lambda record: -record.created)
        return [record.alias for record in newest if isinstance(record, DNSPointer)]

    def _read_cache(self) -> tuple[Sighting, ...]:
        found = set()
        for name in self.names(SERVICE)[:MAX_SIGHTINGS]:
            with suppress(zeroconf.BadTypeInNameException):
                info = zeroconf.ServiceInfo(SERVICE, name)
                if info.load_from_cache(self._zeroconf):
                    found.add(
                        read_record(info.properties, info.port, info.parsed_addresses(), self._adapters)
                    )
        return tuple(sorted(filter(None, found)))


@asynccontextmanager
async def open_mdns(adapters: Sequence[Adapter]) -> AsyncIterator[Mdns]:
    """Raises `MdnsFailure`, as do the methods."""
    # One address for each adapter: its IPv4 one, which ranks first, unless it has only IPv6.
    first = {adapter.name: adapter.host for adapter in reversed(adapters)}
    interfaces = list(first.values()) or list(own_hosts(()))
    service = await _call(partial(zeroconf.Zeroconf, interfaces, use_asyncio=False))
    try:
        yield Mdns(service, adapters)
    finally:
        with trio.CancelScope(shield=True), suppress(MdnsFailure):
            await _call(service.close)


async def _call(blocking: Callable[[], T]) -> T:
    try:
        return await trio.to_thread.run_sync(blocking)
    except (OSError, RuntimeError, zeroconf.Error) as error:
        raise MdnsFailure(str(error) or type(error).__name__) from error
