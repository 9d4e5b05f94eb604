"""Why laptops can't see or reach each other, as far as this one can tell."""

import errno
import os
import secrets
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import trio

from p2pcards.errors import Problem
from p2pcards.net.address import as_typed, dialable
from p2pcards.net.link.frames import Broken
from p2pcards.net.link.handshake import VERSION
from p2pcards.net.link.listing import ask
from p2pcards.net.os.adapters import Adapter
from p2pcards.net.os.adverts import SERVICE, Advert, Sighting
from p2pcards.net.os.system import SystemNetwork
from p2pcards.net.seating import Address

_LISTEN_FOR = 2
_REACH_FOR = 4.5
_REJECTED_WITHIN = 2.0
"""A firewall's "unreachable" comes at once; the system's own only after seconds of asking around."""
_MAX_TABLES = 12
_TELLING = ("reached", "other-version", "refused", "firewall", "isolated", "blocked", "elsewhere")
"""What trying one of a table's addresses may show, the most telling first."""


class Finding(NamedTuple):
    ok: bool | None
    """None for a note or a piece of advice."""
    key: str
    """Its sentence is `doctor.<key>`."""
    values: dict[str, object]


async def examine(interface: str | None) -> list[Finding]:
    """Takes a few seconds. Raises `UsageProblem` if `interface` isn't an address of this laptop."""
    network = SystemNetwork(interface)
    if not network.can_discover:
        return [Finding(None, "loopback", {"interface": interface})]
    if not network.adapters:
        return [Finding(False, "no-network", {})]
    findings = list(examine_adapters(network.adapters))
    if sys.platform == "darwin" and _is_denied_the_local_network(network.adapters[0]):
        return [*findings, Finding(False, "local-network", {})]
    try:
        async with network.listen(0) as listener:
            findings += await _examine_discovery(network, listener.port)
    except Problem as problem:
        findings.append(Finding(False, "cannot-listen", {"cause": problem.values.get("cause", "")}))
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    return [*findings, Finding(None, f"remedy-{system}", {"python": listening_program()})]


def listening_program() -> str:
    """What a firewall knows p2pcards as. A virtual environment's Python only launches the real one."""
    is_built = getattr(sys, "frozen", False)
    return os.path.realpath(sys.executable if is_built else getattr(sys, "_base_executable", sys.executable))


def _is_denied_the_local_network(adapter: Adapter) -> bool:
    """Without that permission, macOS says at once that there is no route for multicast."""
    from p2pcards.net.os.mdns import PORT, question

    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as trial:
            trial.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(adapter.host))
            trial.sendto(question().packets()[0], ("224.0.0.251", PORT))
    except OSError as error:
        return error.errno == errno.EHOSTUNREACH and not adapter.is_tunnel
    return False


def examine_adapters(adapters: Sequence[Adapter]) -> Iterator[Finding]:
    local = [adapter for adapter in adapters if not adapter.is_tunnel]
    if not local:
        yield Finding(False, "no-network", {})
    elif local[0].address.ip.is_link_local:
        yield Finding(None, "self-assigned", {"address": local[0].host})
    else:
        best = local[0]
        yield Finding(
            True, "address", {"adapter": best.name, "address": best.host, "net": str(best.address.network)}
        )
    if others := [f"{adapter.host} ({adapter.name})" for adapter in local if adapter.name != local[0].name]:
        yield Finding(None, "several", {"others": ", ".join(others)})
    if tunnels := dict.fromkeys(adapter.name for adapter in adapters if adapter.is_tunnel):
        yield Finding(None, "vpn", {"adapter": ", ".join(tunnels)})


async def _examine_discovery(network: SystemNetwork, port: int) -> list[Finding]:
    from p2pcards.net.os.mdns import ALL_SERVICES, MdnsFailure, open_mdns

    echo = Advert("match", secrets.token_hex(16), port)
    try:
        async with open_mdns(network.adapters) as mdns:
            await mdns.announce([echo])
            for _ in range(_LISTEN_FOR):
                mdns.ask()
                mdns.ask(ALL_SERVICES)
                await trio.sleep(1.1)
            sightings = await mdns.sightings()
            other_services = set(mdns.names(ALL_SERVICES)) - {SERVICE}
    except MdnsFailure as failure:
        return [Finding(False, "mdns-failed", {"cause": str(failure)})]

    if other_services or any(s.addresses[0].host not in network.hosts.latest for s in sightings):
        findings = [Finding(True, "multicast", {})]
    elif any(sighting.advert == echo for sighting in sightings):
        findings = [Finding(None, "alone", {})]
    else:
        findings = [Finding(False, "multicast-blocked", {})]
    tables: dict[str, Sighting] = {}
    for advert, addresses in (sighting for sighting in sightings if sighting.advert.kind == "table"):
        # Each laptop of a company announces its table.
        known = tables[advert.id].addresses if advert.id in tables else ()
        # To dial oneself passes no firewall, and so shows nothing.
        remote = (address for address in addresses if address.host not in network.hosts.latest)
        tables[advert.id] = Sighting(advert, dialable([*known, *remote]))
    return findings + (
        await _examine_tables(network, list(tables.values())[:_MAX_TABLES])
        or [Finding(None, "no-tables", {})]
    )


async def _examine_tables(network: SystemNetwork, tables: Sequence[Sighting]) -> list[Finding]:
    outcomes: dict[Address, str] = {}

    async def examine_address(address: Address) -> None:
        outcomes[address] = await _try(network, address)

    async with trio.open_nursery() as nursery:
        for address in {address for table in tables for address in table.addresses}:
            nursery.start_soon(examine_address, address)
    findings = []
    for advert, addresses in tables:
        if not addresses:
            findings.append(Finding(None, "table-own", {"table": advert.name}))
            continue
        best = min(addresses, key=lambda address: _TELLING.index(outcomes[address]))
        values: dict[str, object] = {"table": advert.name, "address": as_typed(best)}
        findings.append(Finding(outcomes[best] == "reached", f"table-{outcomes[best]}", values))
    return findings


async def _try(network: SystemNetwork, address: Address) -> str:
    began, no_route = trio.current_time(), False
    try:
        with trio.move_on_after(_REACH_FOR):
            version, listing = await ask(network, address)
            return "refused" if listing is None else "reached" if version == VERSION else "other-version"
    except (ConnectionRefusedError, Broken):
        return "refused"
    except OSError as error:
        no_route = error.errno in (errno.EHOSTUNREACH, errno.EHOSTDOWN)
    rejected = trio.current_time() - began < _REJECTED_WITHIN
    if not any(adapter.is_beside(address.host) for adapter in network.adapters):
        return "elsewhere"
    if rejected or await _answers_directly(address.host):
        return "firewall"
    return "isolated" if no_route else "blocked"


async def _answers_directly(host: str) -> bool:
    """Whether the laptop answers an mDNS question sent to it alone, which shows that packets get there."""
    from p2pcards.net.os.mdns import PORT, question

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with trio.move_on_after(1), suppress(OSError), trio.socket.socket(family, socket.SOCK_DGRAM) as direct:
        await direct.connect((host, PORT))
        await direct.send(question().packets()[0])
        return bool(await direct.recv(9000))
    return False
