"""The engine: signed records in, public state out. It serves play, resume, replay and verify alike."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NoReturn

from p2pcards.engine.codec import Malformed, Message, decode_one_of, encode
from p2pcards.engine.formats import format_numbered
from p2pcards.engine.past import Past
from p2pcards.engine.phase import Phase
from p2pcards.engine.records import NOTHING, Entry, Evidence, Opening, Record, Signed, Unfit, round_hash
from p2pcards.engine.report import Change, Cheat, Checks, Dealing
from p2pcards.engine.step import Breach, Place, Step
from p2pcards.engine.succession import Plan, Successor, may_be_absent, runners
from p2pcards.engine.terms import Terms
from p2pcards.rules.game import Game
from p2pcards.rules.hand import Hand
from p2pcards.rules.score import Score


class Cheated(Exception):
    """A record proves that a seat broke the protocol. The state is as it was before that record."""

    def __init__(self, cheat: Cheat, evidence: Evidence) -> None:
        super().__init__(cheat)
        self.cheat = cheat
        self.evidence = evidence


class Trail:
    """For each round of a lineup, the hash that its entries must name and the seats that owe one."""

    _SIZE = 33

    def __init__(self) -> None:
        self._rounds = bytearray(self._SIZE)

    def add(self, previous: bytes, owed: list[int]) -> None:
        self._rounds += previous + bytes([sum(1 << seat for seat in owed)])

    def follows(self, round: int, previous: bytes) -> bool:
        return self._rounds[round * self._SIZE : round * self._SIZE + 32] == previous

    def owes(self, round: int, seat: int) -> bool:
        return bool(self._rounds[round * self._SIZE + 32] >> seat & 1)


class Chain:
    """One match, from its terms on. `terms` must be well formed and suit `game`."""

    def __init__(self, terms: Terms, game: Game) -> None:
        self.terms = terms
        self.format = format_numbered(terms.format)
        self.score = Score(game, len(terms.seats), dict(terms.setup.rules), terms.setup.hands)
        self.checks = Checks()
        self.lineups = [NOTHING]
        """The id of each lineup so far."""
        self.round = 0
        self.head = NOTHING
        """The hash of the last complete round."""
        self.trail = Trail()
        self.entries: dict[int, Signed] = {}
        """Those of the current round, by seat."""
        self._values: dict[int, object] = {}
        self._course = self.format.course(terms, self.score, self.checks)
        self._signers: dict[bytes, tuple[int, ...]] = {}
        """The runners of each lineup whose entries can still be evidence."""

    # Where the match stands

    @property
    def lineup(self) -> bytes:
        return self.lineups[-1]

    @property
    def phase(self) -> Phase:
        return self._course.phase

    @property
    def step(self) -> Step[Any, Any] | None:
        """None before the first round, and after the last."""
        return self._course.step

    @property
    def hand(self) -> Hand | None:
        """The hand in play; or, until the next one begins, the one before."""
        return self._course.hand

    @property
    def runners(self) -> tuple[int, ...]:
        """For each seat, the player who signs for it."""
        return self._course.runners

    @property
    def absent(self) -> tuple[int, ...]:
        return self._course.absent

    @property
    def changes(self) -> Sequence[Change]:
        return self._course.changes

    @property
    def dealings(self) -> Sequence[Dealing]:
        """One for each of the score's results."""
        return self._course.dealings

    @property
    def is_stopped(self) -> bool:
        """Whether the players ended the match early."""
        return self._course.is_stopped

    @property
    def is_sealed(self) -> bool:
        return self.phase is Phase.SEALED

    @property
    def is_at_gate(self) -> bool:
        """Whether the current round is the last before a hand begins."""
        return self._course.is_at_gate

    @property
    def awaited(self) -> list[int]:
        return [seat for seat in self.step.owed if seat not in self.entries] if self.step else []

    @property
    def is_preempted(self) -> bool:
        """Whether a window is open, and some seat has said that it acts. The others then decline at once."""
        return self.step is not None and any(map(self.step.preempts, self._values.values()))

    def key_lineup(self, seat: int) -> bytes | None:
        """The lineup in which the seat posted the key that it must use now, if it has one.

        While a hand is being recovered, the cards of a seat with a fresh key are not yet under that key.
        """
        return self._course.key_lineups.get(seat)

    def place(self, seat: int) -> Place:
        return Place(self.lineup, self.score.completed, self.round, seat, self.head)

    def entry(self, seat: int, body: Message) -> Entry:
        """A seat's entry for the current round."""
        return Entry(self.lineup, self.round, seat, self.head, encode(body))

    # What could follow this lineup

    @property
    def cited(self) -> bytes:
        """The hash that a successor cites if it is signed now."""
        return self._course.cited

    @property
    def mark(self) -> int:
        """How far the lineup has come. `cited` changes whenever this does."""
        return self._course.mark

    @property
    def can_finish(self) -> bool:
        """Whether a hand is in play that could go on without some of its players."""
        return self._course.can_finish

    def stand_in_would_know_all(self, absent: Collection[int]) -> bool:
        """Whether finishing the hand without these would tell one of two stayers the other's cards."""
        lost, stayers = self._course.lost(absent), set(self.terms.players.values()).difference(absent)
        if not (self.hand and self.can_finish and lost and len(stayers) == 2):
            return False
        holders = {holder for holder, _ in self.hand.face_down()}
        return None not in holders and not holders.isdisjoint(lost)

    def successor(self, absent: tuple[int, ...], plan: Plan) -> Successor:
        """The only successor with these players and this plan that could follow the current lineup now."""
        return self._course.successor(absent, plan)

    def successor_in(self, signed: Signed) -> Successor:
        """What a pledge says. Nothing has been checked but its shape."""
        try:
            successor: Successor = decode_one_of(signed.entry().body, self.format.successor)
        except Malformed as error:
            raise Unfit("bad-opening") from error
        return successor

    def allows(self, successor: Successor) -> bool:
        """Whether an opening with this body, rightly signed and citing `cited`, would be accepted now."""
        return self.step is not None and self._objection(successor) is None

    # Going on from an earlier run

    def past(self) -> Past:
        """Only just after the record that completed a hand."""
        score, course = self.score, self._course
        hands = tuple(score.results), score.dealer, tuple(course.dealings), tuple(course.changes)
        return Past(*hands, replace(self.checks), tuple(self.lineups), self.round - 1, self.head)

    def skip(self, past: Past, entries: Iterable[Entry]) -> None:
        """For a new chain: takes in, unchecked, the very entries after which another chain had this past."""
        self.lineups, self.round, self.head = list(past.lineups), past.round, past.head
        vars(self.checks).update(vars(past.checks))
        self._course.skip(past)
        signers = [runners(self.terms, ()), *(runners(self.terms, change.absent) for change in past.changes)]
        self._signers = dict(zip(past.lineups[1:], signers, strict=True))
        if not self.format.keeps_evidence:
            self._signers = {self.lineup: self.runners}
        own = (entry for entry in entries if entry.lineup == self.lineup)
        for previous, of_round in groupby(own, lambda entry: entry.previous):
            self.trail.add(previous, [entry.seat for entry in of_round])
        self._begin_round()

    # Judging records

    def accept(self, record: Record) -> None:
        """Takes in the next record. Raises `Unfit` or `Cheated`, and then changes nothing."""
        if self.is_sealed:
            raise Unfit("after-the-end")
        match record:
            case Opening():
                self._open(record)
            case Signed():
                self._add(record)
            case Evidence((first, second)):
                self._compare(first, second)
            case Evidence((signed,)):
                self._judge(signed, Checks())
                raise Unfit("false-evidence")

    def authenticate(self, signed: Signed) -> Entry:
        """The entry, if a seat of the current lineup signed it for one of that lineup's rounds."""
        return self._authenticate_in([self.lineup] if self.step else [], signed)

    def authenticate_pledge(self, signed: Signed, parent: bytes | None = None) -> Successor | None:
        """Checks one entry of a first round to follow the current lineup, or `parent`, whatever it cites."""
        entry = signed.entry()
        if entry.lineup != (parent or self.lineup) or entry.round != 0:
            raise Unfit("out-of-place")
        if entry.lineup == NOTHING:
            if entry.body != encode(self.terms):
                raise Unfit("bad-opening")
            successor = None
        else:
            successor = self.successor_in(signed)
            if not may_be_absent(self.terms, successor.absent):
                raise Unfit("bad-opening")
        self._check_signature(signed, entry.seat, runners(self.terms, successor.absent if successor else ()))
        return successor

    def authenticate_opening(self, opening: Opening, parent: bytes | None = None) -> Successor | None:
        """Checks that every seat signed the same first round, whatever it cites."""
        entries = [signed.entry() for signed in opening.entries]
        if [entry.seat for entry in entries] != list(range(len(self.terms.seats))):
            raise Unfit("bad-opening")
        if len({(entry.previous, entry.body) for entry in entries}) != 1:
            raise Unfit("bad-opening")
        return [self.authenticate_pledge(signed, parent) for signed in opening.entries].pop()

    def _open(self, opening: Opening) -> None:
        successor = self.authenticate_opening(opening)
        if opening.entries[0].entry().previous != self.cited:
            raise Unfit(self._course.miscited)
        if successor and (objection := self._objection(successor)):
            raise Unfit(objection)
        self.checks.signatures += len(opening.entries)
        self.head = round_hash(list(opening.entries))
        self.lineups.append(self.head)
        self._course.open(self.lineup, successor)
        if not self.format.keeps_evidence:
            self._signers.clear()
        self._signers[self.lineup] = self.runners
        self.round, self.trail = 0, Trail()
        self._begin_round()

    def _objection(self, successor: Successor) -> str | None:
        if not may_be_absent(self.terms, successor.absent):
            return "bad-opening"
        if successor != self.successor(successor.absent, successor.plan):
            return self._course.miscited
        return self._course.objection(successor)

    def _add(self, signed: Signed) -> None:
        seat, value = self._judge(signed, self.checks)
        self.checks.signatures += 1
        self.entries[seat], self._values[seat] = signed, value
        if not self.awaited:
            self.head = round_hash([self.entries[seat] for seat in sorted(self.entries)])
            self._course.advance(self._values, self.head)
            self._begin_round()

    def _begin_round(self) -> None:
        self.entries, self._values = {}, {}
        if self.step:
            self.round += 1
            self.trail.add(self.head, list(self.step.owed))

    def _judge(self, signed: Signed, checks: Checks) -> tuple[int, object]:
        """The entry's seat and what it contributes, if it is the first valid one that the seat owes now."""
        entry = self.authenticate(signed)
        # Only in the state that an entry itself names can it be held against its signer.
        if not self.trail.follows(entry.round, entry.previous):
            raise Unfit("out-of-place")
        if not self.trail.owes(entry.round, entry.seat):
            self._blame(entry, Breach("out-of-turn"), signed)
        if entry.round != self.round:
            raise Unfit("out-of-place")
        if entry.seat in self.entries:
            self._compare(self.entries[entry.seat], signed)
        assert self.step is not None
        try:
            body = decode_one_of(entry.body, self.step.body)
        except Malformed:
            self._blame(entry, Breach("malformed"), signed)
        try:
            return entry.seat, self.step.check(self.place(entry.seat), body, checks)
        except Breach as breach:
            self._blame(entry, breach, signed)

    def _compare(self, first: Signed, second: Signed) -> NoReturn:
        one, other = self._authenticate_in(self._signers, first), self._authenticate_in(self._signers, second)
        if one == other:
            raise Unfit("repeated-entry")
        # A round that a successor repeats is another turn, since it is in another lineup.
        if (one.lineup, one.round, one.seat) != (other.lineup, other.round, other.seat):
            raise Unfit("false-evidence")
        self._blame(one, Breach("two-entries"), first, second)

    def _authenticate_in(self, lineups: Collection[bytes], signed: Signed) -> Entry:
        entry = signed.entry()
        if entry.lineup not in lineups or entry.round == 0:
            raise Unfit("out-of-place")
        self._check_signature(signed, entry.seat, self._signers[entry.lineup])
        return entry

    def _blame(self, entry: Entry, breach: Breach, *entries: Signed) -> NoReturn:
        hand, signer = len(self.score.results), self._signers[entry.lineup][entry.seat]
        raise Cheated(
            Cheat(signer, entry.seat, breach.reason, hand, entry.round, breach.rule), Evidence(entries)
        )

    def _check_signature(self, signed: Signed, seat: int, signers: tuple[int, ...]) -> None:
        if seat >= len(signers):
            raise Unfit("bad-signature")
        signed.check(self.terms.seats[signers[seat]].key)
