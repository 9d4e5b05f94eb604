"""Addresses, as people type them and as peers report them."""

import re
import unicodedata
from collections.abc import Iterable
from ipaddress import ip_address

from p2pcards.errors import UsageProblem
from p2pcards.net.seating import Address

USUAL_PORT = 47800
MAX_ADDRESSES = 8
"""The most that are told, kept or tried for one laptop."""

# A Russian keyboard's number pad types a comma for the dot.
_FOUR = r"[0-9]+(?:\ ?[.,]\ ?[0-9]+){3}"
_TYPED = re.compile(
    rf"""(?:(?P<scheme>https?)\ ?:\ ?//\ ?)?
    (?: (?P<four>{_FOUR}) | \[(?P<six>[^\]\ ]{{2,64}})\] | (?P<bare>(?:[0-9a-f]*:){{2,7}}[0-9a-f]+)
      | (?P<name>[a-z0-9_-]{{1,63}}(?:\.[a-z0-9_-]{{1,63}}){{0,4}}) )
    (?: (?: \ ?:\ ? | (?(four)\ |(?!)) ) (?P<port>[0-9]+) )?
    /? (?:\ ?[.,])? (?:\ |$)""",
    re.VERBOSE | re.IGNORECASE,
)


def split_address(text: str) -> tuple[Address | None, str]:
    """The address that the text starts with, if any, and the rest of the text."""
    plain = " ".join(unicodedata.normalize("NFKC", text).split())
    if match := _TYPED.match(plain):
        host, port = (
            match["six"] or match["bare"] or match["name"],
            int((match["port"] or "")[:9] or USUAL_PORT),
        )
        if match["four"]:
            host = ".".join(part.lstrip("0") or "0" for part in re.findall("[0-9]+", match["four"]))
        # A word alone is a table's name or part of a code.
        is_marked = match["port"] or match["scheme"] or host.lower().endswith(".local")
        is_name = match["name"] and is_marked and re.search("[A-Za-z]", host)
        if 1 <= port <= 65535 and (is_name or is_unicast(host)):
            return Address(host, port), plain[match.end() :]
    return None, plain


def parse_address(text: str) -> Address | None:
    """Anything but an address, such as a table's name, gives None."""
    address, rest = split_address(text)
    return None if rest else address


def address_if_meant(text: str) -> Address | None:
    """As `parse_address`, but a mistyped address is refused, lest it be taken for a name or a code."""
    address = parse_address(text)
    if address is None and re.match(r"https?:|[0-9]+\.[0-9]+\.[0-9]+\.[0-9]", text.strip()):
        raise UsageProblem("address-form", address=text)
    return address


def as_typed(address: Address) -> str:
    """The shortest way to type it."""
    return str(address).removesuffix(f":{USUAL_PORT}")


def is_unicast(host: str) -> bool:
    """Whether `host` is the IP address of one machine."""
    try:
        ip = ip_address(host)
    except ValueError:
        return False
    return host.isascii() and host.isprintable() and not (ip.is_multicast or ip.is_unspecified)


def dialable(addresses: Iterable[Address]) -> tuple[Address, ...]:
    """The first few distinct IP addresses. A peer never gets to make this laptop look up a name."""
    return tuple(dict.fromkeys(a for a in addresses if is_unicast(a.host)))[:MAX_ADDRESSES]
