"""Another branch of the match, which some of its laptops play. It is checked as this laptop's own is."""

from collections.abc import Iterator
from contextlib import suppress

from p2pcards.engine.chain import Chain
from p2pcards.engine.records import NOTHING, Opening, Record, Unfit, round_hash
from p2pcards.node.company.messages import Backlog
from p2pcards.node.company.peers import Peers
from p2pcards.node.replica.exchange import Exchange, Reader
from p2pcards.node.replica.replica import Position, Replica
from p2pcards.storage.log import Log


class Rival(Reader):
    """It begins as a replay of our own log, up to what `fork` cites. The rest comes from `source`."""

    passes_on = False

    def __init__(self, ours: Replica, fork: Opening, source: bytes, peers: Peers) -> None:
        chain = Chain(ours.chain.terms, ours.chain.score.game)
        self.id = round_hash(list(fork.entries))
        self.source = source
        self.replica = Replica(chain, Log.in_memory(ours.log.path, chain.format), ours.offload)
        self.exchange = Exchange(self.replica, peers, self)
        self.forked_at: Position | None = None
        """Once the fork has been accepted."""
        self.hands_shared = 0
        """How many results came before the fork."""
        self.is_void = False
        """Whether the fork has turned out not to fit."""
        self._fork = fork
        self._parent, self._cited = fork.entries[0].entry().lineup, fork.entries[0].entry().previous
        self._trunk: Iterator[Record] | None = ours.log.since(NOTHING, 0)

    @property
    def is_replaying(self) -> bool:
        return self._trunk is not None

    @property
    def lineups(self) -> list[bytes]:
        """Those from the fork on."""
        return self.replica.chain.lineups[self.forked_at.lineup + 1 :] if self.forked_at else [self.id]

    @property
    def founders(self) -> set[int]:
        """Those who signed the fork."""
        chain = self.replica.chain
        return set(chain.terms.players.values()) - set(chain.successor_in(self._fork.entries[0]).absent)

    def follows(self, opening: Opening, origin: bytes | None) -> bool:
        return self.forked_at is not None

    async def work(self) -> bool:
        """True if there was something to do."""
        if self._trunk is None:
            return await self._cross() or await self.exchange.take_what_is_due()
        try:
            record = None if self._is_at_fork() else next(self._trunk, None)
            if record is None or (isinstance(record, Opening) and self.replica.chain.lineup == self._parent):
                self._trunk = None
                await self._cross()
                self.exchange.ask(self.source)
            else:
                await self.replica.take(record)
        except Unfit:
            self._trunk, self.is_void = None, True
        return True

    async def take(self, record: Record) -> None:
        if self._trunk is None:
            await self.exchange.take(record, self.source, is_news=False)
            await self._cross()

    async def take_backlog(self, backlog: Backlog) -> None:
        if self._trunk is None:
            await self.exchange.take_backlog(self.source, backlog, self.take)

    def _is_at_fork(self) -> bool:
        return (self.replica.chain.lineup, self.replica.chain.cited) == (self._parent, self._cited)

    async def _cross(self) -> bool:
        if self.is_void or not self._is_at_fork():
            return False
        position, self.hands_shared = self.replica.position, len(self.replica.chain.score.results)
        self.is_void = True
        with suppress(Unfit):
            await self.replica.take(self._fork)
            self.forked_at, self.is_void = position, False
        return True
