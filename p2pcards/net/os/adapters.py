"""This laptop's network adapters, and which of their addresses friends can likely reach."""

import re
import socket
from collections.abc import Sequence
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_interface
from typing import NamedTuple

import ifaddr

from p2pcards.net.address import MAX_ADDRESSES

_TUNNEL = re.compile(
    r"^(tun|tap|utun|wg|ppp|ipsec|zt)|vpn|tunnel|wintun|nordlynx|wireguard|tailscale|zerotier|anyconnect|warp",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(r"^(docker|br-|virbr|veth|vmnet|vboxnet|lx[cd]|bridge)|virtual|vmware", re.IGNORECASE)


class Adapter(NamedTuple):
    """One address of an adapter."""

    name: str
    address: IPv4Interface | IPv6Interface

    @property
    def host(self) -> str:
        return str(self.address.ip)

    @property
    def is_tunnel(self) -> bool:
        return _TUNNEL.search(self.name) is not None

    @property
    def is_virtual(self) -> bool:
        return self.is_tunnel or _VIRTUAL.search(self.name) is not None

    def is_beside(self, host: str) -> bool:
        """Whether `host` is on this adapter's subnet."""
        return ip_address(host) in self.address.network


def find_adapters(interface: str | None) -> tuple[Adapter, ...]:
    """The addresses that other laptops could use, the likeliest first; or only the one asked for."""
    found = [
        Adapter(
            adapter.nice_name,
            ip_interface((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix)),
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    return tuple(a for a in rank(found) if interface in (None, a.host) and _is_ready(a))


def own_hosts(adapters: Sequence[Adapter]) -> tuple[str, ...]:
    return tuple(adapter.host for adapter in adapters)[:MAX_ADDRESSES] or ("127.0.0.1",)


def _is_ready(adapter: Adapter) -> bool:
    """The system also lists addresses that it is still checking for a clash, or that are unplugged."""
    family = socket.AF_INET if adapter.address.version == 4 else socket.AF_INET6
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as trial:
            trial.bind((adapter.host, 0))
    except OSError:
        return False
    return True


def rank(adapters: list[Adapter]) -> tuple[Adapter, ...]:
    def is_shareable(adapter: Adapter) -> bool:
        # A link-local IPv6 address means nothing without a zone, which differs from laptop to laptop.
        ip = adapter.address.ip
        return not (ip.is_loopback or ip.is_unspecified or (ip.version == 6 and ip.is_link_local))

    def unlikeliness(adapter: Adapter) -> tuple[bool, bool, int]:
        ip = adapter.address.ip
        return adapter.is_virtual, ip.is_link_local, ip.version

    return tuple(sorted(filter(is_shareable, adapters), key=unlikeliness))
