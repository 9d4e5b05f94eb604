"""Finding the other branches of a match, and following each for as long as someone is on it."""

from collections import defaultdict
from collections.abc import Mapping

import trio

from p2pcards.engine.records import Opening, Record, round_hash
from p2pcards.node.match.sync.messages import MAX_TRACED, Backlog, Trace
from p2pcards.node.match.sync.peers import Peers
from p2pcards.node.match.sync.replica import Replica
from p2pcards.node.match.sync.rival import Rival
from p2pcards.node.rate import Rate

_TRACE_EVERY = 1.0
_UNCLAIMED_FOR = 5.0
"""An opening may come before the status of those who signed it."""
_NEW_RIVALS = 3, 15.0
"""From one peer, in so many seconds. Each costs a replay of the log."""


class Rivals:
    def __init__(self, ours: Replica, peers: Peers) -> None:
        self.all: dict[bytes, Rival] = {}
        """At most one from each peer."""
        self._ours = ours
        self._peers = peers
        self._rates = defaultdict[bytes, Rate](lambda: Rate(*_NEW_RIVALS))
        self._met_at: dict[bytes, float] = {}
        self._first: dict[bytes, tuple[bytes, bytes]] = {}
        """By peer: our lineup, and the id of the first rival that the peer showed it."""
        self._here: set[bytes] = set()
        self._trace_at = 0.0

    @property
    def is_busy(self) -> bool:
        """Whether news of a branch is about to come. A peer can keep a lineup waiting so only once."""
        return any(map(self._is_awaited, self.all.values()))

    @property
    def progress(self) -> tuple[int, int] | None:
        """Of the first branch that is awaited or goes on from this laptop's lineup, if there is one."""
        lineup = self._ours.chain.lineup
        ahead = (r for r in self.all.values() if self._is_awaited(r) or r.parent == lineup)
        return next((r.progress for r in ahead if r.source in self._here and not r.is_void), None)

    def meet(self, fork: Opening, peer: bytes) -> None:
        """An opening that this laptop doesn't follow. Raises `Unfit` unless it is rightly signed."""
        chain, id = self._ours.chain, round_hash(list(fork.entries))
        parent = fork.entries[0].entry().lineup
        if id in chain.lineups or parent not in chain.lineups[1:] or peer in self.all:
            return
        # Two peers on one branch need one replica; but they may have parted again since the fork.
        if any(rival.id == id and not rival.exchange.has_caught_up for rival in self.all.values()):
            return
        chain.authenticate_opening(fork, parent)
        if self._rates[peer].allows():
            self.all[peer] = Rival(self._ours, fork, peer, self._peers)
            self._met_at[peer] = trio.current_time()
            if self._first.get(peer, (b"",))[0] != chain.lineup:
                self._first[peer] = chain.lineup, id

    def track(self, lineups: Mapping[bytes, bytes], here: set[bytes]) -> None:
        """`lineups` has the one that each peer named last."""
        now, ours = trio.current_time(), self._ours.chain.lineups
        self._here = here
        for peer, rival in list(self.all.items()):
            is_fetching = rival.is_replaying or (not rival.exchange.has_caught_up and peer in here)
            if lineups.get(peer) in rival.lineups or (is_fetching and lineups.get(peer) not in ours):
                self._met_at[peer] = now
            if rival.id in ours or now > self._met_at[peer] + _UNCLAIMED_FOR:
                del self.all[peer]
        if now < self._trace_at:
            return
        self._trace_at = now + _TRACE_EVERY
        known = {*ours, *(lineup for rival in self.all.values() for lineup in rival.lineups)}
        for peer in sorted(here):
            if peer in self.all and not self.all[peer].is_replaying:
                self.all[peer].exchange.ask(peer)
            elif lineups[peer] not in known:
                self._peers.send(peer, Trace(tuple(ours[-MAX_TRACED:])))

    async def work(self) -> bool:
        for rival in self.all.values():
            if await rival.work():
                return True
        return False

    async def hear(self, peer: bytes, said: Record | Backlog) -> None:
        if rival := self.all.get(peer):
            await (rival.take_backlog(said) if isinstance(said, Backlog) else rival.take(said))

    def _is_awaited(self, rival: Rival) -> bool:
        return rival.is_replaying and self._first[rival.source] == (self._ours.chain.lineup, rival.id)
