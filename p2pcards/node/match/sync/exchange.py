"""Records between laptops: passing them on, catching up, and noticing a fork."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from itertools import takewhile

import trio

from p2pcards.engine.codec import encode
from p2pcards.engine.records import Evidence, Leave, Opening, Record, Signed, Unfit
from p2pcards.node.match.sync.messages import Backlog, News, Trace, Want
from p2pcards.node.match.sync.peers import Peers
from p2pcards.node.match.sync.pledges import Pledges
from p2pcards.node.match.sync.replica import Replica
from p2pcards.node.rate import Rate
from p2pcards.storage.log import Log

EARLY_ROUNDS = 16
"""How far ahead an entry may be and still be kept. One that is dropped is asked for again."""
WANTS_ANSWERED = 20
"""For each peer, in a second. An answer costs far more than the asking."""
_ASK_AFTER = 1.0
_BACKLOG_BYTES = 64 * 1024
_MOST_TO_COME = 2**31 - 1
_FORK_ROUNDS = 8


class Reader:
    """Whoever a replica is kept for. An onlooker, like this one, takes all that fits."""

    passes_on = True
    """Whether the peers are told of what it takes."""

    def takes_entries(self) -> bool:
        return True

    def follows(self, opening: Opening, origin: bytes | None) -> bool:
        """Whether to go on to this lineup. May raise `Unfit`."""
        return True

    def notice(self) -> None:
        """The chain has moved."""


class Exchange:
    def __init__(self, replica: Replica, peers: Peers, reader: Reader) -> None:
        self.pledges = Pledges(replica)
        self.has_caught_up = False
        """Whether some peer has had nothing more to send."""
        self.progress = 0, 0
        """Of catching up: the bytes taken, and those with the bytes that a peer says are to come."""
        self._replica = replica
        self._peers = peers
        self._reader = reader
        self._early: dict[tuple[bytes, int, int], Signed] = {}
        self._fork_search: dict[bytes, int] = {}
        self._want_rates = defaultdict[bytes, Rate](lambda: Rate(WANTS_ANSWERED, 1.0))
        self._ask_at = trio.current_time()

    # Outwards

    def spread(self, record: Record, origin: bytes | None = None) -> None:
        self._ask_at = trio.current_time() + _ASK_AFTER
        self._pass_on(record, origin)
        self._reader.notice()

    def _pass_on(self, record: Record | Leave, origin: bytes | None) -> None:
        if self._reader.passes_on:
            self._peers.broadcast(News(record), but={origin})

    def ask(self, peer: bytes) -> None:
        self._peers.send(peer, self._want())

    def ask_if_stalled(self) -> None:
        if trio.current_time() >= self._ask_at:
            self._ask_at = trio.current_time() + _ASK_AFTER
            self._peers.broadcast(self._want())

    def answer(self, peer: bytes, want: Want | Trace) -> None:
        if self._want_rates[peer].allows():
            # A log that was damaged behind this laptop's back can't be served, but play needs only its end.
            with suppress(Unfit):
                if isinstance(want, Want):
                    self._answer(peer, want)
                else:
                    self._show_fork(peer, want)

    def _show_fork(self, peer: bytes, trace: Trace) -> None:
        if opening := self._replica.log.fork_from(trace.lineups):
            self._peers.send(peer, News(opening))

    def _answer(self, peer: bytes, want: Want) -> None:
        chain, log = self._replica.chain, self._replica.log
        reached = want.lineup == chain.lineup and 0 < want.round <= chain.round
        if reached and not chain.trail.follows(want.round, want.head):
            self._search_fork(peer, want)
            return
        backlog = backlog_for(log, want)
        if want.lineup == chain.lineup and not backlog.more:
            for leave in self.pledges.leaves.values():
                self._peers.send(peer, News(leave))
            for pledge in self.pledges.held:
                self._peers.send(peer, News(pledge.signed))
            if self._replica.evidence:
                self._peers.send(peer, News(self._replica.evidence))
        self._peers.send(peer, backlog)

    def _want(self) -> Want:
        chain = self._replica.chain
        return Want(chain.lineup, chain.round, chain.head, tuple(sorted(chain.entries)))

    def _search_fork(self, peer: bytes, want: Want) -> None:
        """The peer has another past, so someone signed twice. It gets ours, further back at each asking."""
        end = min(self._fork_search.get(peer) or want.round, want.round)
        start = max(end - _FORK_ROUNDS, 1)
        self._fork_search[peer] = start if start > 1 else 0
        records = self._replica.log.since(want.lineup, start)
        for record in takewhile(lambda r: isinstance(r, Signed) and r.entry().round < end, records):
            self._peers.send(peer, News(record))

    # Inwards

    async def take_backlog(
        self, peer: bytes, backlog: Backlog, take: Callable[[Record], Awaitable[None]] | None = None
    ) -> None:
        before = self._want()
        for record in backlog.records:
            await (take(record) if take else self.take(record, peer, is_news=False))
        if not backlog.more:
            self.has_caught_up, self.progress = True, (0, 0)
        elif self._want() != before:
            taken = self.progress[0] + _BACKLOG_BYTES
            self.progress = taken, taken + backlog.more
            self.ask(peer)

    async def take(self, record: Record, origin: bytes | None = None, is_news: bool = True) -> None:
        """Whatever doesn't fit is dropped, and blames nobody."""
        if self._replica.cheat or self._replica.chain.is_sealed:
            return
        with suppress(Unfit):
            match record:
                case Opening() if self._reader.follows(record, origin):
                    await self.log(record, origin)
                case Signed() if record.entry().round == 0:
                    if self.pledges.add(record):
                        self._pass_on(record, origin)
                case Evidence((signed,)) | (Signed() as signed):
                    # Evidence is always taken, or a cheat could have two laptops keep different entries.
                    placed = self._place(signed)
                    if placed and (isinstance(placed, Evidence) or self._reader.takes_entries()):
                        await self.log(placed, origin, is_news)
                case Evidence():
                    await self.log(record, origin)

    def take_leave(self, leave: Leave, origin: bytes | None = None) -> None:
        with suppress(Unfit):
            if self.pledges.add_leave(leave):
                self._pass_on(leave, origin)

    async def take_what_is_due(self) -> bool:
        """Takes an entry that was waiting for its round. True if there was one."""
        chain = self._replica.chain
        due = next((at for at in self._early if at[0] != chain.lineup or at[1] <= chain.round), None)
        if due:
            await self.take(self._early.pop(due))
        return due is not None

    async def log(self, record: Record, origin: bytes | None = None, is_news: bool = True) -> None:
        await self._replica.take(record)
        if self._replica.evidence:
            self.spread(self._replica.evidence)
        elif is_news:
            self.spread(record, origin)
        else:
            self._reader.notice()

    def _place(self, signed: Signed) -> Record | None:
        """The record for the engine: the entry, or evidence if another stands in its place."""
        chain, entry = self._replica.chain, signed.entry()
        at = entry.lineup, entry.round, entry.seat
        if entry.lineup in chain.lineups[:-1] and (held := self._replica.log.find(*at)):
            return None if held.content == signed.content else Evidence((held, signed))
        if entry.lineup != chain.lineup or entry.round > chain.round + EARLY_ROUNDS:
            return None
        if entry.round > chain.round:
            held = self._early.get(at)
        elif entry.round == chain.round:
            held = chain.entries.get(entry.seat)
        else:
            held = self._replica.log.find(*at)
        if held:
            return None if held.content == signed.content else Evidence((held, signed))
        if entry.round <= chain.round:
            return signed
        chain.authenticate(signed)
        self._early[at] = signed
        return None


def backlog_for(log: Log, want: Want) -> Backlog:
    lacking = (record for record in log.since(want.lineup, want.round) if not _is_held(record, want))
    records = _first_part(lacking)
    more = 0
    if next(lacking, None) is not None:
        more = min(max(log.bytes_since(want.lineup, want.round) - _BACKLOG_BYTES, 1), _MOST_TO_COME)
    return Backlog(records, more)


def _is_held(record: Record, want: Want) -> bool:
    if not isinstance(record, Signed):
        return False
    entry = record.entry()
    return (entry.lineup, entry.round) == (want.lineup, want.round) and entry.seat in want.have


def _first_part(records: Iterator[Record]) -> tuple[Record, ...]:
    part: list[Record] = []
    size = 0
    while size < _BACKLOG_BYTES and (record := next(records, None)):
        part.append(record)
        size += len(encode(record))
    return tuple(part)
