"""One copy of a match: the chain and its log. It holds no key, and signs nothing."""

import hashlib
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import NamedTuple

from p2pcards.engine.chain import Chain, Cheated
from p2pcards.engine.records import Entry, Evidence, Record, Signed
from p2pcards.engine.report import Cheat
from p2pcards.node.machine import Offload
from p2pcards.node.replica.voucher import Voucher
from p2pcards.node.replica.writer import Writer
from p2pcards.storage.folder import storing
from p2pcards.storage.log import Log
from p2pcards.storage.log_format import framed
from p2pcards.storage.verify import Progress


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
        self.voucher: Voucher | None = None
        """For all completed hands but the last, which is checked again so that it can be shown."""
        self._next_voucher: Voucher | None = None
        self._records, self._size, self._hashed = 0, 0, hashlib.sha256()

    @property
    def position(self) -> Position:
        return Position(len(self.chain.lineups) - 1, self.chain.mark)

    def signers_after(self, position: Position) -> set[int]:
        """The players who signed an entry when the chain had passed that point."""
        return {player for player, last in self._last_signed.items() if last > position}

    def become(self, other: "Replica", log: Log) -> None:
        """Goes over to another branch, whose records `log` holds."""
        self.chain, self._last_signed, self.log = other.chain, other._last_signed, log
        self.voucher, self._next_voucher = other.voucher, other._next_voucher
        self._records, self._size, self._hashed = other._records, other._size, other._hashed

    def accept(self, record: Record) -> None:
        """As `Chain.accept`. The record is not yet logged."""
        position, completed = self.position, self.chain.score.completed
        self.chain.accept(record)
        if isinstance(record, Signed):
            self._last_signed[self.chain.runners[record.entry().seat]] = position
        self._count(record)
        if self.chain.score.completed > completed:
            log = self._records, self._size, self._hashed.digest()
            latest = Voucher(*log, dict(self._last_signed), self.chain.past())
            self.voucher, self._next_voucher = self._next_voucher, latest

    async def replay(
        self,
        on_record: Callable[[Record], None] = lambda record: None,
        voucher: Voucher | None = None,
        on_progress: Progress = lambda done, total: None,
    ) -> None:
        """Checks what the log already holds. Raises `Unfit` at a record that is torn or damaged."""
        if voucher:
            await self.offload(partial(self._skip, voucher, on_record))
        records = self.log.recorded()
        while not self.cheat and (record := next(records, None)):
            await self.offload(partial(self._judge, record))
            on_record(record)
            on_progress(*self.log.progress)
        next(records, None)  # so that the log keeps the evidence, if that was the last record

    async def begin_as(self, other: "Replica", voucher: Voucher) -> None:
        """For a new one: takes over the start of the other's log, unless that is no longer as vouched."""
        with storing(other.log.path):
            self.log = other.log.copy_of_start(voucher.size)
        await self.offload(partial(self._skip, voucher, lambda record: None))
        self.log.start_writing()

    async def take(self, record: Record) -> None:
        """Checks a record and logs it; or logs the evidence, if it proves a cheat. May raise `Unfit`."""
        await self.offload(partial(self._judge, record))
        await self.write(self.evidence or record)

    async def write(self, accepted: Record) -> None:
        await self.writer.store(partial(self.log.append, accepted), slow=False)
        for follower in self.followers:
            await follower(accepted)

    def _skip(self, voucher: Voucher, on_record: Callable[[Record], None]) -> None:
        hashed = self.log.hashed(voucher.size)
        if hashed.digest() != voucher.digest:
            return

        def vouched_for() -> Iterator[Entry]:
            for record, entry in self.log.skim(voucher.records):
                on_record(record)
                if entry:
                    yield entry

        self.chain.skip(voucher.past, vouched_for())
        self._records, self._size, self._hashed = voucher.records, voucher.size, hashed
        self._last_signed = {player: Position(*last) for player, last in voucher.last_signed.items()}
        self.voucher = self._next_voucher = voucher

    def _count(self, record: Record) -> None:
        data = framed(record)
        self._records, self._size = self._records + 1, self._size + len(data)
        self._hashed.update(data)

    def _judge(self, record: Record) -> None:
        try:
            self.accept(record)
        except Cheated as cheated:
            self.cheat, self.evidence = cheated.cheat, cheated.evidence
