"""The engine: signed records in, public state out. It serves play, resume, replay and verify alike."""

from typing import Any, NoReturn

from p2pcards.engine.codec import Malformed, Message, decode, decode_one_of, encode
from p2pcards.engine.dealer import Dealer, Rounds, exchange_keys
from p2pcards.engine.formats import format_numbered
from p2pcards.engine.phase import Phase
from p2pcards.engine.records import NOTHING, Entry, Evidence, Opening, Record, Signed, Unfit, round_hash
from p2pcards.engine.report import Change, Cheat, Checks
from p2pcards.engine.sealing import Seal, SealStep
from p2pcards.engine.step import Breach, Place, Step
from p2pcards.engine.succession import Plan, Successor, may_be_absent, runners
from p2pcards.engine.terms import Terms
from p2pcards.rules.game import Game
from p2pcards.rules.hand import Hand, result_of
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
        self.phase = Phase.OPENING
        self.score = Score(game, len(terms.seats), dict(terms.setup.rules), terms.setup.hands)
        self.checks = Checks()
        self.lineups = [NOTHING]
        """The id of each lineup so far."""
        self.changes: list[Change] = []
        self.runners = runners(terms, ())
        self.round = 0
        self.head = NOTHING
        """The hash of the last complete round."""
        self.cited = NOTHING
        """The hash that a successor cites: of the last completed hand, or else of the first round."""
        self.trail = Trail()
        self.hand: Hand | None = None
        """The hand in play; or, until the next one has its keys, the one before."""
        self.step: Step[Any, Any] | None = None
        """None before the first round, and after the last."""
        self.entries: dict[int, Signed] = {}
        """Those of the current round, by seat."""
        self._values: dict[int, object] = {}
        self._rounds: Rounds[None] | None = None
        self._key_lineups: dict[int, bytes] = {}

    @property
    def lineup(self) -> bytes:
        return self.lineups[-1]

    @property
    def absent(self) -> tuple[int, ...]:
        return self.changes[-1].absent if self.changes else ()

    @property
    def is_stopped(self) -> bool:
        """Whether the players ended the match early."""
        return bool(self.changes) and self.changes[-1].final

    @property
    def is_sealed(self) -> bool:
        return self.phase is Phase.SEALED

    @property
    def is_at_gate(self) -> bool:
        """Whether the current round is the last before a hand begins."""
        return self.phase is Phase.PREPARING and self.awaited == [self.score.seats - 1]

    @property
    def can_finish(self) -> bool:
        """Whether a hand is in play that could go on without some of its players."""
        return False

    @property
    def mark(self) -> int:
        """How far the lineup has come, by the measure of `cited`."""
        return self.score.completed

    @property
    def awaited(self) -> list[int]:
        return [seat for seat in self.step.owed if seat not in self.entries] if self.step else []

    def place(self, seat: int) -> Place:
        return Place(self.lineup, self.score.completed, self.round, seat, self.head)

    def entry(self, seat: int, body: Message) -> Entry:
        """A seat's entry for the current round."""
        return Entry(self.lineup, self.round, seat, self.head, encode(body))

    def key_lineup(self, seat: int) -> bytes | None:
        """The lineup in which the seat posted the key that it must use now, if it has one."""
        return self._key_lineups.get(seat)

    def successor(self, absent: tuple[int, ...], plan: Plan) -> Successor:
        """The only successor with these players and this plan that could follow the current lineup now."""
        return self.format.successor.of(self.mark, self.score, absent, plan)

    def successor_in(self, signed: Signed) -> Successor:
        """What a pledge says. Nothing has been checked but its shape."""
        try:
            return decode(signed.entry().body, self.format.successor)
        except Malformed as error:
            raise Unfit("bad-opening") from error

    def allows(self, successor: Successor) -> bool:
        """Whether an opening with this body, rightly signed and citing `cited`, would be accepted now."""
        return self._objection(successor) is None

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
        entry = signed.entry()
        if self.step is None or entry.lineup != self.lineup or entry.round == 0:
            raise Unfit("out-of-place")
        self._check_signature(signed, entry.seat, self.runners)
        return entry

    def authenticate_pledge(self, signed: Signed) -> Successor | None:
        """Checks one entry of a first round that would follow the current lineup, whatever hand it cites."""
        entry = signed.entry()
        if entry.lineup != self.lineup or entry.round != 0:
            raise Unfit("out-of-place")
        if self.lineup == NOTHING:
            if entry.body != encode(self.terms):
                raise Unfit("bad-opening")
            successor = None
        else:
            successor = self.successor_in(signed)
            if not may_be_absent(self.terms, successor.absent):
                raise Unfit("bad-opening")
        self._check_signature(signed, entry.seat, runners(self.terms, successor.absent if successor else ()))
        return successor

    def authenticate_opening(self, opening: Opening) -> Successor | None:
        """Checks that every seat signed the same first round, whatever hand it cites."""
        entries = [signed.entry() for signed in opening.entries]
        if [entry.seat for entry in entries] != list(range(len(self.terms.seats))):
            raise Unfit("bad-opening")
        if len({(entry.previous, entry.body) for entry in entries}) != 1:
            raise Unfit("bad-opening")
        return [self.authenticate_pledge(signed) for signed in opening.entries].pop()

    def _open(self, opening: Opening) -> None:
        successor = self.authenticate_opening(opening)
        if opening.entries[0].entry().previous != self.cited:
            raise Unfit("wrong-hand-cited")
        if successor and (objection := self._objection(successor)):
            raise Unfit(objection)
        self.checks.signatures += len(opening.entries)
        self.head = round_hash(list(opening.entries))
        self.lineups.append(self.head)
        if successor:
            self._change_seats(successor)
        else:
            self.cited = self.head
        self.round, self.trail, self._rounds = 0, Trail(), self._play()
        self._begin(next(self._rounds))

    def _objection(self, successor: Successor) -> str | None:
        if self.phase is Phase.OPENING or not may_be_absent(self.terms, successor.absent):
            return "bad-opening"
        if successor != self.successor(successor.absent, successor.plan):
            return "wrong-hand-cited"
        if self.is_sealed or (self.is_stopped and not successor.final):
            return "after-the-end"
        return None

    def _change_seats(self, successor: Successor) -> None:
        in_play = self.hand if self.hand and self.hand.request else None
        someone_left = not set(successor.absent) <= set(self.absent)
        # Honest logs may differ in how much of a broken hand they hold, and must still agree that it is void.
        if (in_play or someone_left) and self.phase is not Phase.SEALING:
            self.hand = in_play or Hand(self.score)
            self.hand.request = None
            self.hand.story.append(result_of(self.hand.number, self.score.record_void()))
        self.changes.append(Change(len(self.score.results), successor.absent, successor.final))
        self.runners = runners(self.terms, successor.absent)

    def _play(self) -> Rounds[None]:
        score = self.score
        while not (score.is_over or self.is_stopped):
            self.phase, self._key_lineups = Phase.PREPARING, {}
            keys = yield from exchange_keys(score.seats)
            self.phase, self.hand = Phase.PLAYING, Hand(score)
            yield from Dealer(self.hand, keys, self.checks).play()
            self.cited = self.head
        self.phase, self._key_lineups = Phase.SEALING, {}
        yield SealStep(range(score.seats), Seal(score.completed, score.totals))
        self.phase = Phase.SEALED

    def _add(self, signed: Signed) -> None:
        seat, value = self._judge(signed, self.checks)
        self.checks.signatures += 1
        self.entries[seat], self._values[seat] = signed, value
        if self.step and self.step.needs_fresh_key:
            self._key_lineups[seat] = self.lineup
        if self.awaited:
            return
        assert self._rounds is not None
        self.head = round_hash([self.entries[seat] for seat in sorted(self.entries)])
        try:
            self._begin(self._rounds.send(self._values))
        except StopIteration:
            self.step, self.entries = None, {}

    def _begin(self, step: Step[Any, Any]) -> None:
        self.round += 1
        self.step, self.entries, self._values = step, {}, {}
        self.trail.add(self.head, list(step.owed))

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
        one, other = self.authenticate(first), self.authenticate(second)
        if one == other:
            raise Unfit("repeated-entry")
        if (one.round, one.seat) != (other.round, other.seat):
            raise Unfit("false-evidence")
        self._blame(one, Breach("two-entries"), first, second)

    def _blame(self, entry: Entry, breach: Breach, *entries: Signed) -> NoReturn:
        hand, signer = len(self.score.results), self.runners[entry.seat]
        raise Cheated(
            Cheat(signer, entry.seat, breach.reason, hand, entry.round, breach.rule), Evidence(entries)
        )

    def _check_signature(self, signed: Signed, seat: int, signers: tuple[int, ...]) -> None:
        if seat >= len(signers):
            raise Unfit("bad-signature")
        signed.check(self.terms.seats[signers[seat]].key)
