"""Telling a player who comes back late how a match ended, after its screen has been left."""

from collections import deque
from functools import partial

import trio
from msgspec import structs

from p2pcards.net.mesh.mesh import Linked
from p2pcards.net.station import Station
from p2pcards.node.company.messages import Notice, Trace, Want
from p2pcards.node.company.peers import Peers
from p2pcards.node.company.presence import Presence
from p2pcards.node.match import Match
from p2pcards.node.replica.exchange import Exchange, Reader
from p2pcards.node.sitting import ticket_of

_MATCHES_KEPT = 3


class Afterwords:
    """They last until the program ends. They only answer: nobody is dialled, and no file stays open."""

    def __init__(self) -> None:
        self._scopes: deque[trio.CancelScope] = deque()

    def keep(self, station: Station, match: Match) -> None:
        match.ledger.replica.log.keep_in_memory()
        self._scopes.append(trio.CancelScope())
        station.door.nursery.start_soon(partial(_answer, station, match, self._scopes[-1]))
        if len(self._scopes) > _MATCHES_KEPT:
            self._scopes.popleft().cancel()


async def _answer(station: Station, match: Match, scope: trio.CancelScope) -> None:
    ledger, status = match.ledger, structs.replace(match.presence.status, left=False)
    with scope:
        async with station.mesh(ticket_of(ledger.sitting), dials=False) as mesh:
            peers = Peers(mesh, station.addresses)
            presence = Presence(ledger.chain.terms, ledger.identity, ledger.sitting.starts + 1, peers, status)
            exchange = Exchange(ledger.replica, peers, Reader())
            with station.door.running(presence.beat):
                while True:
                    peer, message = await peers.receive()
                    match message:
                        case Linked():
                            presence.announce()
                        case Notice():
                            presence.hear(message, peer)
                        case Want() | Trace():
                            exchange.answer(peer, message)
