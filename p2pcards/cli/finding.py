"""Finding the table that `join` means."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import trio

from p2pcards.engine.terms import tidy
from p2pcards.errors import Problem
from p2pcards.net.feed import Feed
from p2pcards.net.link.frames import Broken
from p2pcards.net.link.listing import ask
from p2pcards.net.os.network import Network
from p2pcards.net.seating import Address, NearbyTable

_USUAL_WAIT = 15.0
_SETTLE = 1.5
"""Seconds for other tables to answer, before the first is taken for the only one."""
_ASK_FOR = 3.0
_ASK_AGAIN_AFTER = 0.5


@dataclass(frozen=True)
class Search:
    table: str
    """A name, an address, or nothing."""
    code: str | None
    wait: float | None

    def fitting(self, tables: Sequence[NearbyTable]) -> list[NearbyTable]:
        return [table for table in self._meant(tables) if not table.is_in_play]

    def _meant(self, tables: Sequence[NearbyTable]) -> list[NearbyTable]:
        if self.table:
            return [table for table in tables if tidy(table.table).casefold() == tidy(self.table).casefold()]
        return [table for table in tables if table.private == bool(self.code)]

    async def among(self, nearby: Feed[tuple[NearbyTable, ...]]) -> list[NearbyTable]:
        """The tables that might be meant: at least one."""
        found: list[NearbyTable] = []
        with trio.move_on_after(_USUAL_WAIT if self.wait is None else self.wait):
            found = self.fitting(await nearby.until(self.fitting))
            await trio.sleep(_SETTLE / 3 if self.table else _SETTLE)
        # On a poor network a table drops off the list for a moment, and is still there to join.
        if found := self.fitting(nearby.latest) or found:
            return found
        if self._meant(nearby.latest):
            raise Problem("table-in-play")
        others = [tidy(table.table) for table in nearby.latest]
        if not others:
            raise Problem("no-table-nearby")
        if self.table:
            raise Problem("no-such-table", table=tidy(self.table), tables=others)
        raise Problem("only-open-tables" if self.code else "only-private-tables", tables=others)


async def wait_for_table(network: Network, address: Address, seconds: float) -> None:
    """Until a table is open there, or the time is up. Joining then says what is wrong."""
    with trio.move_on_after(seconds):
        while True:
            with trio.move_on_after(_ASK_FOR), suppress(OSError, Broken):
                _, listing = await ask(network, address)
                if listing and listing.taken < listing.seats:
                    return
            await trio.sleep(_ASK_AGAIN_AFTER)
