"""One copy of a match: the chain and its log. It holds no key, and signs nothing."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from p2pcards.engine.chain import Chain, Cheated
from p2pcards.engine.records import Evidence, Record, Signed
from p2pcards.engine.report import Cheat
from p2pcards.node.machine import Offload
from p2pcards.node.replica.writer import Writer
from p2pcards.storage.log import Log


class Position(NamedTuple):
    lineup: int
    """Counting from the match's first."""
    mark: int


class Replica:
    def __init__(self, chain: Chain, log: Log, offload: Offload) -> None:
        self.chain = chain
        self.log = log
        self.offload = offload
        self.writer = Writer(log.path, offload)
        self.cheat: Cheat | None = None
        self.evidence: Evidence | None = None
        self.followers: list[Callable[[Record], Awaitable[None]]] = []
        """Each is told of a record once it is in the log."""
        self._last_signed: dict[int, Position] = {}

    @property
    def position(self) -> Position:
        return Position(len(self.chain.lineups) - 1, self.chain.mark)

    def signers_after(self, position: Position) -> set[int]:
        """The players who signed an entry when the chain had passed that point."""
        return {player for player, last in self._last_signed.items() if last > position}

    def become(self, other: "Replica", log: Log) -> None:
        """Goes over to another branch, whose records `log` holds."""
        self.chain, self._last_signed, self.log = other.chain, other._last_signed, log

    def accept(self, record: Record) -> None:
        """As `Chain.accept`. The record is not yet logged."""
        position = self.position
        self.chain.accept(record)
        if isinstance(record, Signed):
            self._last_signed[self.chain.runners[record.entry().seat]] = position

    async def replay(self, on_record: Callable[[Record], None] = lambda record: None) -> None:
        """Checks what the log already holds. Raises `Unfit` at a record that is torn or damaged."""
        records = self.log.recorded()
        while not self.cheat and (record := next(records, None)):
            await self.offload(partial(self._judge, record))
            on_record(record)
        next(records, None)  # so that the log keeps the evidence, if that was the last record

    async def take(self, record: Record) -> None:
        """Checks a record and logs it; or logs the evidence, if it proves a cheat. May raise `Unfit`."""
        await self.offload(partial(self._judge, record))
        await self.write(self.evidence or record)

    async def write(self, accepted: Record) -> None:
        await self.writer.store(partial(self.log.append, accepted), slow=False)
        for follower in self.followers:
            await follower(accepted)

    def _judge(self, record: Record) -> None:
        try:
            self.accept(record)
        except Cheated as cheated:
            self.cheat, self.evidence = cheated.cheat, cheated.evidence
