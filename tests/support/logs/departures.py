"""Format 2: tables at which somebody has just left, and the cheats that a departure makes possible."""

from functools import cache

from msgspec import structs

from p2pcards.cards import Card
from p2pcards.crypto.elgamal import Ciphertext, KeyPair
from p2pcards.crypto.group import ZERO, G, Point
from p2pcards.crypto.keys import prove_key
from p2pcards.crypto.shares import prove_shares, shares_in
from p2pcards.engine.deck_steps import Key, ReadyStep, Shares, ShareStep, ShuffleStep
from p2pcards.engine.faces import face
from p2pcards.engine.move_steps import Committed, RevealStep, Timed, TimeStep
from p2pcards.engine.pass_steps import PassStep
from p2pcards.engine.records import Evidence
from p2pcards.engine.recovery import Sifted, SiftStep, _halves, _paired
from p2pcards.games import Donkey
from tests.support.logs import cheats
from tests.support.logs.cheats import ORDER_TWO, Trick, altered, honest, plus, says, words
from tests.support.logs.scenes import FOUR_ACES, bagpiper, dealt, move
from tests.support.logs.table import Table

NO_FOUR = dealt("AC AD AH KC", "KD KH KS QC", "QD QH QS AS")


def donkey(stack=NO_FOUR, **options):
    return Table(Donkey(), 3, stack=stack, format=2, **options)


@cache
def ready():
    return donkey().reach(ReadyStep)


@cache
def fresh_key():
    """Seat 2 has left after the picks, and seat 0 signs for it."""
    return donkey().reach(PassStep).follow("finish", 2)


@cache
def second_shuffle():
    return fresh_key().twin().reach(ShuffleStep).go_on()


@cache
def second_sift():
    return second_shuffle().twin().reach(SiftStep).go_on()


@cache
def redeal():
    return second_sift().twin().reach(ShareStep).go_on()


@cache
def passes_again():
    return redeal().twin().reach(PassStep)


@cache
def commits_again():
    """Seat 0 has four aces, and has bound itself to deny it. Then seat 2 left."""
    table = donkey(FOUR_ACES).reach(ShareStep).reach(ShuffleStep).reach(ShareStep).go_on(3)
    table.accept(table.signed(0, says("no-show")(table, 0)))
    return table.reach(RevealStep).recover(2)


@cache
def reveals_again():
    return commits_again().twin().reach(RevealStep)


@cache
def times_again():
    return donkey(FOUR_ACES).reach(TimeStep).recover(2)


@cache
def must_cover():
    """Seat 0 took the top card, and proved that it can cover the next. It holds three cards that do."""
    return move(bagpiper("lead 7C", "cover 10C", "add AC", format=2), "pick", number=1)


@cache
def must_cover_redrawn():
    """Only one card can have changed places, with the one that was set aside."""
    return must_cover().twin().recover(0)


def sift(blinded=list, peeled=None, blinder=KeyPair.generate, pair=None):
    """A sift whose three proofs are made by the real prover, each for a statement of the cheat's."""

    def forge(table, seat):
        step, context, key = table.chain.step, table.chain.place(seat).context, blinder()
        halves = _halves(blinded(step.rows))
        blind = prove_shares(context("blind"), key, halves)
        rows = _paired(shares_in(blind, len(halves)))
        layered = peeled(step, rows) if peeled else [rows[at] for at in step.layered]
        peel = prove_shares(context("peel"), pair or table.secrets[seat].pair, layered)
        return Sifted(prove_key(context("blinder"), key), blind, peel)

    return forge


def own_card_as(change):
    """Seat 1's last card is the last row, since the only later seat has left."""
    return lambda rows: [*rows[:-1], change(rows)]


def first_word_plus(point):
    return lambda proof: b"".join([plus(proof[:32], point), *words(proof)[1:]])


def another_blinder(table, seat):
    return structs.replace(honest(table, seat), key=honest(table, seat).key)


def signs_again(record, seat):
    """A second entry for the turn of the record at this index, which was signed for this seat."""

    def forge(table, _):
        first = table.records[record]
        entry = first.entry()
        assert entry.seat == seat and entry.lineup != table.chain.lineup
        place = {"lineup": entry.lineup, "round": entry.round, "previous": entry.previous}
        return Evidence((first, table.signed_by(seat, seat, Key(b""), **place)))

    return forge


_ACE = face(Card.parse("AS"))

SIFTS = {
    "sift-by-zero": Trick(second_sift, "bad-sift", sift(blinder=lambda: KeyPair(ZERO))),
    "sift-names-another-blinder": Trick(second_sift, "bad-sift", another_blinder),
    "sift-changes-a-held-face": Trick(
        second_sift, "bad-sift", sift(own_card_as(lambda rows: rows[-1] + Ciphertext.open(_ACE)))
    ),
    "sift-claims-a-card-of-the-deck": Trick(second_sift, "bad-sift", sift(own_card_as(lambda rows: rows[0]))),
    "sift-reorders-the-deck": Trick(second_sift, "bad-sift", sift(lambda r: [r[1], r[0], *r[2:]])),
    "sift-peels-before-blinding": Trick(
        second_sift, "bad-sift", sift(peeled=lambda step, _: [step.rows[at] for at in step.layered])
    ),
    "sift-peels-with-another-key": Trick(second_sift, "bad-sift", sift(pair=KeyPair.generate())),
    "sift-share-is-wrong": Trick(second_sift, "bad-sift", altered(honest, peel=first_word_plus(G))),
    "sift-from-another-lineup": Trick(second_sift, "bad-sift", cheats.made_for(lineup=bytes(32))),
    "sift-leaves-out-a-card": Trick(
        second_sift, "bad-encoding", sift(peeled=lambda step, rows: [rows[at] for at in step.layered[:-1]])
    ),
    "sift-point-of-mixed-order": Trick(
        second_sift, "bad-encoding", altered(honest, blind=first_word_plus(Point(ORDER_TWO)))
    ),
}

GALLERY_2 = SIFTS | {
    "shares-before-all-are-ready": Trick(ready, "malformed", lambda *_: Shares(b"")),
    "fresh-key-is-the-leavers": Trick(
        fresh_key, "copied-key", cheats.key_of(lambda t: t.secrets[2].pair), by=0
    ),
    "fresh-key-is-a-stayers": Trick(
        fresh_key, "copied-key", cheats.key_of(lambda t: t.secrets[0].pair), by=0
    ),
    "fresh-key-cancels-a-stayers": Trick(fresh_key, "bad-key", cheats.key_of(cheats.cancelling), by=0),
    "redraw-duplicates-a-card": Trick(
        second_shuffle, "bad-shuffle", cheats.with_cards(lambda c: [c[1], *c[1:]])
    ),
    "redraw-share-is-wrong": Trick(redeal, "bad-share", altered(honest, proof=first_word_plus(G))),
    "pick-changed-after-a-departure": Trick(
        passes_again, "bad-pass", cheats.pass_of(lambda hidden: hidden[1])
    ),
    "commits-again-after-a-departure": Trick(
        commits_again, "out-of-turn", lambda table, _: table.signed(1, Committed(bytes(32))), by=1
    ),
    "answer-changed-after-a-departure": Trick(reveals_again, "broken-promise", cheats.show_after_all),
    "time-changed-after-a-departure": Trick(
        times_again, "broken-promise", altered(honest, milliseconds=lambda _: 1)
    ),
    "stand-in-races": Trick(
        times_again, "out-of-turn", lambda table, _: table.signed(2, Timed(bytes(32), 1)), by=0
    ),
    "rest-taken-with-no-redraw": Trick(must_cover, "not-offered", cheats.unoffered("pick", number=2)),
    "rest-taken-despite-a-cover": Trick(must_cover_redrawn, "false-claim", says("pick"), "must-cover", by=1),
    "two-entries-before-a-successor": Trick(fresh_key, "two-entries", signs_again(2, seat=1), by=1),
    "two-entries-by-the-leaver": Trick(fresh_key, "two-entries", signs_again(3, seat=2), by=2),
}
