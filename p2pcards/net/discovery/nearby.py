"""The tables nearby. An advert is only a hint: a table is listed while its host answers for it."""

from contextlib import suppress
from math import inf

import trio

from p2pcards.net.feed import Feed
from p2pcards.net.link.frames import Broken
from p2pcards.net.link.listing import Listing, ask
from p2pcards.net.os.network import Network
from p2pcards.net.seating import Address, NearbyTable

MAX_PROBED = 32
"""Addresses that are asked at one time."""
_ASK_EVERY = 1.0
_ASK_FOR = 1.5
_STALE_AFTER = 3.5

_Place = tuple[str, Address]
"""A table's id, and an address at which it is announced."""


class Nearby:
    def __init__(self, network: Network) -> None:
        self.tables = Feed[tuple[NearbyTable, ...]](())
        self._network = network
        self._places: dict[_Place, trio.CancelScope] = {}
        self._answers: dict[_Place, Listing] = {}
        self._patience: dict[str, int] = {}
        """By table. The listing can't say it, since that is the same in every version."""
        self._turns = trio.Semaphore(MAX_PROBED)

    async def run(self) -> None:
        with self._network.browse() as feed, feed.follow() as changes:
            async with trio.open_nursery() as nursery:
                async for sightings in changes:
                    places = [
                        (s.advert.id, a) for s in sightings if s.advert.kind == "table" for a in s.addresses
                    ]
                    self._patience = {s.advert.id: s.advert.patience for s in sightings}
                    before, self._places = self._places, {}
                    for place in dict.fromkeys(places):
                        if (scope := before.pop(place, None)) is None:
                            scope = trio.CancelScope()
                            nursery.start_soon(self._probe, place, scope)
                        self._places[place] = scope
                    for place, scope in before.items():
                        scope.cancel()
                        self._answers.pop(place, None)
                    self._publish()

    async def _probe(self, place: _Place, scope: trio.CancelScope) -> None:
        id, address = place
        listing, stale_at = None, -inf
        with scope:
            while True:
                async with self._turns:
                    next_at = trio.current_time() + _ASK_EVERY
                    with trio.move_on_after(_ASK_FOR), suppress(OSError, Broken):
                        try:
                            _, listing = await ask(self._network, address)
                        except ConnectionRefusedError:
                            listing = None
                        stale_at = trio.current_time() + _STALE_AFTER
                await trio.lowlevel.checkpoint_if_cancelled()
                if listing is not None and listing.id.hex() == id and trio.current_time() < stale_at:
                    self._answers[place] = listing
                else:
                    self._answers.pop(place, None)
                self._publish()
                await trio.sleep_until(next_at)

    def _publish(self) -> None:
        answering: dict[str, list[Address]] = {}
        for id, address in self._places:
            if (id, address) in self._answers:
                answering.setdefault(id, []).append(address)
        tables = []
        for id, addresses in answering.items():
            said = self._answers[id, addresses[0]]
            about = said.table, said.game, said.seats, said.taken, said.private
            tables.append(NearbyTable(id, *about, tuple(addresses), self._patience.get(id, 0)))
        listed = tuple(sorted(tables, key=lambda table: (table.table.casefold(), table.id)))
        if listed != self.tables.latest:
            self.tables.publish(listed)
