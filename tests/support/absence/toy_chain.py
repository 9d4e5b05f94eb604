"""A match of three with no cards and no keys: just enough of format 3 for the absence machine to run on.

A hand is a ready round and a move by seat 1. There are two hands, and no seal.
"""

from functools import cache
from hashlib import sha256
from typing import NamedTuple

from p2pcards.engine.phase import Phase
from p2pcards.node.match.sync.messages import Wish

PLAYERS = frozenset(range(3))
HANDS = 2
_OWED = PLAYERS, frozenset({1})


class Record(NamedTuple):
    lineup: bytes
    mark: int
    what: int | Wish
    """An entry's seat, or an opening's successor."""
    signer: int | None = None
    runs: frozenset[tuple[int, int]] = frozenset()
    """In a successor: the new run of each player who has restarted."""


class ToyChain(NamedTuple):
    records: frozenset[Record] = frozenset()
    lineups: tuple[bytes, ...] = (b"first",)
    mark: int = 0
    step: int = 0
    entered: frozenset[int] = frozenset()
    absent: frozenset[int] = frozenset()
    walked_out: frozenset[int] = frozenset()
    dealers: tuple[frozenset[int], ...] = ()
    """Who held the keys of each completed hand."""
    is_stopped: bool = False
    runs: tuple[int, ...] = (0, 0, 0)

    @property
    def lineup(self):
        return self.lineups[-1]

    @property
    def phase(self):
        if self.is_stopped or len(self.dealers) == HANDS:
            return Phase.SEALED
        return Phase.PLAYING if self.step else Phase.PREPARING

    @property
    def awaited(self):
        return frozenset() if self.phase is Phase.SEALED else _OWED[self.step] - self.entered

    def runner(self, seat):
        return min(PLAYERS - self.absent) if seat in self.absent else seat

    def allows(self, wish):
        kept = self.absent if self.step else self.walked_out
        return self.phase is not Phase.SEALED and kept <= {*wish.absent} < PLAYERS

    def fits(self, record):
        if (record.lineup, record.mark) != (self.lineup, self.mark):
            return False
        return self.allows(record.what) if isinstance(record.what, Wish) else record.what in self.awaited

    def signers_after(self, lineup, mark):
        later = self.lineups[self.lineups.index(lineup) + 1 :]
        after = (r for r in self.records if r.lineup in later or (r.lineup == lineup and r.mark > mark))
        return {record.signer for record in after} - {None}

    def opening_after(self, lineup):
        return next(r for r in self.records if r.lineup == lineup and isinstance(r.what, Wish))


@cache
def accept(chain, record):
    assert chain.fits(record)
    chain = chain._replace(records=chain.records | {record})
    if isinstance(wish := record.what, Wish):
        absent = frozenset(wish.absent)
        return chain._replace(
            lineups=(*chain.lineups, sha256(repr((*record[:3], sorted(record.runs))).encode()).digest()[:4]),
            mark=0,
            step=chain.step if wish.plan == "finish" else 0,
            entered=frozenset(),
            absent=absent,
            walked_out=chain.walked_out | absent if chain.step else chain.walked_out,
            is_stopped=wish.plan == "end",
            runs=tuple(dict(record.runs).get(player, run) for player, run in enumerate(chain.runs)),
        )
    chain = chain._replace(entered=chain.entered | {record.what})
    if chain.awaited:
        return chain
    chain = chain._replace(mark=chain.mark + 1, step=(chain.step + 1) % len(_OWED), entered=frozenset())
    if chain.step:
        return chain
    return chain._replace(dealers=(*chain.dealers, PLAYERS - chain.absent), walked_out=frozenset())
