"""The engine with its files: the one place that signs, and that decides what must be on disk first.

A laptop signs along one chain and never rewinds. Whatever it signs is in its resume file before it is
sent. After a restart it signs nothing new until the chain has caught up with that file.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import trio
from msgspec import structs

from p2pcards.crypto.signing import Identity
from p2pcards.engine.chain import Chain, Cheated
from p2pcards.engine.codec import encode
from p2pcards.engine.deck_steps import KeyStep
from p2pcards.engine.records import NOTHING, Entry, Evidence, Opening, Record, Signed, Unfit, sign
from p2pcards.engine.report import Cheat
from p2pcards.engine.sealing import SealStep
from p2pcards.engine.secrets import Secrets
from p2pcards.engine.succession import Successor, runners
from p2pcards.errors import Problem
from p2pcards.net.feed import Feed
from p2pcards.net.seating import Address
from p2pcards.node.machine import Offload
from p2pcards.rules.bot import Answer
from p2pcards.storage.folder import cannot_store
from p2pcards.storage.journal import Journal, Note, SeatSecrets, Sitting
from p2pcards.storage.log import Log

_RETRY = 1.0


class Ledger:
    def __init__(
        self, chain: Chain, log: Log, journal: Journal, sitting: Sitting, notes: list[Note], offload: Offload
    ) -> None:
        self.chain = chain
        self.log = log
        self.identity = Identity(sitting.seed)
        self.me = chain.terms.players[self.identity.key]
        self.sitting = sitting
        self.cheat: Cheat | None = None
        self.evidence: Evidence | None = None
        self.is_closed = False
        self.trouble: Feed[Problem | None] = Feed(None)
        self._journal = journal
        self._offload = offload
        self._signed = {note: note.entry() for note in notes if isinstance(note, Signed)}
        """The latest that this laptop has signed, in order."""
        self._unconfirmed = {signed: entry for signed, entry in self._signed.items() if entry.round > 0}
        """Signed before a restart, and not yet seen in the chain since."""
        self._kept = {(n.lineup, n.hand, n.seat): n.kept for n in notes if isinstance(n, SeatSecrets)}
        self._secrets: dict[tuple[bytes, int, int], Secrets] = {}

    # What this laptop may do

    @property
    def seats(self) -> list[int]:
        """Those that this laptop signs for."""
        return [seat for seat, runner in enumerate(self.chain.runners) if runner == self.me]

    @property
    def knows_its_past(self) -> bool:
        """Whether the chain holds every hand that this laptop saw completed, and its latest lineup."""
        lineups = {entry.lineup for entry in self._signed.values()}
        return self.chain.score.completed >= self.sitting.hands and lineups.issubset(self.chain.lineups)

    @property
    def is_behind(self) -> bool:
        """Whether the chain lacks something that this laptop saw before a restart."""
        return not self.knows_its_past or bool(self._unconfirmed and not self.pledges)

    @property
    def may_play(self) -> bool:
        return not self.is_behind and not self.pledges and not self.cheat

    @property
    def pledges(self) -> list[Signed]:
        """This laptop's entries for first rounds that would follow the current lineup."""
        first_round = self.chain.lineup, 0
        return [signed for signed, entry in self._signed.items() if _round_of(entry) == first_round]

    @property
    def pledged(self) -> Successor | None:
        """The successor that this laptop signed last, while it is not complete."""
        pledges = self.pledges if self.chain.lineup != NOTHING else []
        return self.chain.successor_in(pledges[-1]) if pledges else None

    def unsent(self) -> Signed | None:
        """An entry from before a restart whose round has come again. The same bytes are sent."""
        place = self.chain.lineup, self.chain.round, self.chain.head
        for signed, entry in self._unconfirmed.items():
            if (entry.lineup, entry.round, entry.previous) == place:
                return signed
        return None

    def secrets(self, seat: int) -> Secrets | None:
        """A seat's secrets for the current hand, once it has a key."""
        at = self.chain.lineup, self.chain.score.completed, seat
        if at not in self._secrets and at in self._kept:
            self._secrets[at] = Secrets(self._kept[at])
        return self._secrets.get(at)

    # Changes

    async def recover(self) -> None:
        """Replays the log, and drops the half-written record that a crash may have left."""
        records = self.log.recorded()
        try:
            while not self.cheat and (record := next(records, None)):
                await self._offload(partial(self._accept, record))
            next(records, None)  # so that the log keeps the evidence, if that was the last record
        except Unfit as unfit:
            if not self.knows_its_past:
                raise Problem("resume-log-damaged", path=self.log.path) from unfit
        if not self.knows_its_past and len(self.chain.terms.players) == 1:
            raise Problem("resume-log-behind", path=self.log.path)
        self.log.start_writing()
        self._checkpoint()

    async def take(self, record: Record) -> None:
        """Checks a record and logs it; or logs the evidence, if it proves a cheat. May raise `Unfit`."""
        before = self._milestone()
        await self._offload(partial(self._accept, record))
        await self._write(self.evidence or record, before)

    async def sign(self, seat: int, answer: Answer) -> Signed:
        """Makes the seat's entry for this round. Once this returns, it is safe to send."""
        if not self.may_play or seat not in self.seats or seat not in self.chain.awaited:
            raise RuntimeError("asked to sign out of turn")
        before = self._milestone()
        notes = await self._offload(partial(self._make, seat, answer))
        signed = notes[-1]
        assert isinstance(signed, Signed)
        await self._store(partial(self._journal.append, notes))
        self._signed[signed] = signed.entry()
        self._signed = self._signed_last()
        await self._write(signed, before)
        return signed

    async def pledge(self, successor: Successor | None) -> list[Signed]:
        """Signs a successor's first round, or the match's. Nothing more is signed for the old lineup."""
        if not self.knows_its_past:
            raise Problem("resume-log-behind", path=self.log.path)
        chain = self.chain
        body = encode(successor or chain.terms)
        signers = runners(chain.terms, successor.absent if successor else ())
        pledges = [
            sign(self.identity, Entry(chain.lineup, 0, seat, chain.cited, body))
            for seat, signer in enumerate(signers)
            if signer == self.me
        ]
        await self._store(self.log.sync)
        await self._store(partial(self._journal.append, pledges))
        self._signed |= {pledge: pledge.entry() for pledge in pledges}
        return pledges

    async def remember(self, addresses: dict[bytes, tuple[Address, ...]]) -> None:
        """Notes where the players listen now, to find them after a restart."""
        merged = tuple(sorted((dict(self.sitting.addresses) | addresses).items()))
        if merged != self.sitting.addresses:
            self.sitting = structs.replace(self.sitting, addresses=merged)
            await self._store(self._checkpoint)

    async def close_match(self) -> None:
        """The match is over: the log is made durable, and the secrets are erased."""
        self._kept, self._secrets = {}, {}
        await self._store(self._checkpoint)
        self.is_closed = True

    def drop_resume_file(self) -> None:
        """For a closed match. If this fails, resuming only shows the end once more."""
        with suppress(OSError):
            self._journal.remove()

    def _accept(self, record: Record) -> None:
        try:
            self.chain.accept(record)
        except Cheated as cheated:
            self.cheat, self.evidence = cheated.cheat, cheated.evidence
            return
        if isinstance(record, Opening):
            closed = self.chain.lineups[:-1]
            self._unconfirmed = {s: e for s, e in self._unconfirmed.items() if e.lineup not in closed}
        elif isinstance(record, Signed):
            self._unconfirmed.pop(record, None)

    def _make(self, seat: int, answer: Answer) -> list[Note]:
        chain, step, place = self.chain, self.chain.step, self.chain.place(seat)
        assert step is not None
        secrets = Secrets() if isinstance(step, KeyStep | SealStep) else self.secrets(seat)
        if secrets is None:
            raise Problem("resume-secrets-missing")
        signed = sign(self.identity, chain.entry(seat, step.make(place, secrets, answer)))
        try:
            chain.accept(signed)
        except (Cheated, Unfit) as error:
            # It fails the checks that the others would make. It is never stored or sent.
            raise Problem("own-entry-refused") from error
        at = place.lineup, place.hand, seat
        if isinstance(step, SealStep) or self._kept.get(at) == secrets.kept():
            return [signed]
        self._secrets[at], self._kept[at] = secrets, secrets.kept()
        return [SeatSecrets(*at, secrets.kept()), signed]

    def _signed_last(self) -> dict[Signed, Entry]:
        """What must be remembered even if the log is lost. The last round signed fixes all before it."""
        last = [_round_of(entry) for entry in self._signed.values()][-1:]
        return {s: e for s, e in self._signed.items() if _round_of(e) in last or s in self._unconfirmed}

    def _milestone(self) -> object:
        return self.chain.lineup, self.chain.score.completed, self.chain.is_sealed, self.cheat

    async def _write(self, record: Record, before: object) -> None:
        await self._store(partial(self.log.append, record), slow=False)
        if self._milestone() != before:
            await self._store(self._checkpoint)

    def _checkpoint(self) -> None:
        """Makes the log durable, and then drops from the resume file what is no longer needed."""
        self.log.sync()
        chain = self.chain
        if self.knows_its_past:
            now = chain.lineup, chain.score.completed
            self._kept = {at: kept for at, kept in self._kept.items() if at[:2] == now}
            self._secrets = {at: secrets for at, secrets in self._secrets.items() if at in self._kept}
            self._signed = self._signed_last()
            self.sitting = structs.replace(self.sitting, hands=chain.score.completed)
        secrets = [SeatSecrets(*at, kept) for at, kept in self._kept.items()]
        self._journal.rewrite(self.sitting, [*secrets, *self._signed])

    async def _store(self, write: Callable[[], None], slow: bool = True) -> None:
        """Tries until it works. Meanwhile play is paused, and nothing is sent."""
        while True:
            try:
                if slow:
                    await self._offload(write)
                else:
                    write()
            except OSError as error:
                if self.trouble.latest is None:
                    self.trouble.publish(cannot_store(error, self.log.path, "paused-cannot-store"))
                await trio.sleep(_RETRY)
            else:
                if self.trouble.latest:
                    self.trouble.publish(None)
                return


def _round_of(entry: Entry) -> tuple[bytes, int]:
    return entry.lineup, entry.round
