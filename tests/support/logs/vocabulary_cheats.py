"""Cheats with ranges, face-down piles, windows and blind draws; and the lies of their games."""

from functools import cache

from msgspec import structs

from p2pcards import DECLINE, Move
from p2pcards.crypto.group import G
from p2pcards.crypto.shares import PASS_WORDS, prove_shares
from p2pcards.engine.deck_steps import Shares
from p2pcards.engine.faces import encrypted
from p2pcards.engine.move_steps import Announcement, Moved, MoveStep, WindowStep
from p2pcards.engine.pass_steps import MixStep, PassStep, PickStep, ShowStep
from p2pcards.games import Durak, Hearts, Holdem1, IDoubtIt, OldMaid
from tests.support.games.positions import cards
from tests.support.logs.cheats import Trick, altered, honest, lie, swap_in, unoffered
from tests.support.logs.departures import first_word_plus
from tests.support.logs.scenes import dealt, offered, to_decision
from tests.support.logs.table import Table


def make(table, move):
    seat = table.chain.awaited[0]
    table.accept(table.signed(seat, table.body(seat, move)))
    return table


def play(table, *codes):
    for code in codes:
        make(table, offered(to_decision(table), "play", code))
    return table


def suit(letter, ranks="2 3 4 5 6 7 8 9 10 J Q K A"):
    return " ".join(rank + letter for rank in ranks.split())


@cache
def hearts_dealt():
    return Table(Hearts(), 4, stack=dealt(*map(suit, "CHDS")), format=2).reach(PickStep)


@cache
def hearts_picked():
    """Each seat has a suit, and passes its ace, king and queen to the left. Seat 0 gets the spades."""
    table = hearts_dealt().twin()
    for letter in "CHDS":
        make(table, Move("pass", tuple(cards(suit(letter, "Q K A")))))
    return table


@cache
def hearts_asked_for_the_two():
    return hearts_picked().twin().reach(MoveStep)


@cache
def hearts_clubs_led():
    """Seat 1 has three clubs, and otherwise hearts."""
    return play(hearts_asked_for_the_two().twin(), "2C")


@cache
def hearts_void_in_clubs():
    """Seat 2 has three hearts, and otherwise diamonds."""
    return play(hearts_clubs_led().twin(), "AC")


@cache
def hearts_second_lead():
    return play(hearts_void_in_clubs().twin(), "2D", "2S")


@cache
def hearts_must_follow():
    """Seat 1 has led a club again, the others have discarded, and seat 0 still has clubs."""
    return play(hearts_second_lead().twin(), "KC", "3D", "3S")


@cache
def old_maid_dealt_a_pair():
    return Table(OldMaid(), 2, stack=dealt("2H 2D", "3H 3D"), format=2).reach(MoveStep)


@cache
def blind_mix():
    return old_maid_dealt_a_pair().twin().reach(MixStep)


@cache
def blind_place():
    return blind_mix().twin().go_on()


@cache
def blind_pass():
    return blind_place().twin().go_on()


@cache
def durak_asked_for_the_six():
    hands = dealt("6S 7C 7D 8H 9H 10H", "8C 9D JH QH KH AH", then="AS")
    return Table(Durak(), 2, stack=hands, format=2).reach(MoveStep)


@cache
def throw_in():
    """A seven was beaten by an eight, and seat 0 has bound itself to throwing in its other seven."""
    table = to_decision(durak_asked_for_the_six().twin())
    make(make(table, offered(table, "attack", "7C")), offered(table, "beat", "8C"))
    return make(table, offered(table, "attack", "7D"))


@cache
def first_claim():
    return to_decision(Table(IDoubtIt(), 3, stack=dealt("AC 2C", "2D 3D", "3H 4H"), format=2))


@cache
def called():
    """Seat 0 has put down an ace, seat 1 a two and a three, and seats 0 and 2 have both called that."""
    table = first_claim().twin()
    for codes, calls in ("AC", False), ("2D 3D", True):
        make(table, offered(table, "claim").with_cards(cards(codes)))
        while isinstance(table.chain.step, WindowStep):
            make(table, offered(table, "call") if calls else DECLINE)
    return table


@cache
def must_show():
    return called().twin().reach(ShowStep)


@cache
def pile_taken():
    return must_show().twin().reach(PassStep)


@cache
def first_bet():
    return to_decision(Table(Holdem1(), 2, format=2))


def announces(**changes):
    return altered(honest, move=lambda said: structs.replace(said, **changes))


def raises_to(number):
    return lambda table, seat: table.body(seat, offered(table, "raise").with_number(number))


def reveals(code):
    def forge(table, seat):
        moved = table.chain.step.moves.make(
            table.chain.place(seat), table.secrets[seat], offered(table, "attack", code)
        )
        return structs.replace(table.body(seat), moved=moved)

    return forge


def out_of_the_hand(table, seat):
    """The step's real prover, run on cards of the seat's hand instead of those that are due."""
    step, hidden = table.chain.step, encrypted(table.chain.hand.layout.holdings[seat].hidden)
    if isinstance(step, ShowStep):
        context = table.chain.place(seat).context("shares")
        return Shares(prove_shares(context, table.secrets[seat].pair, hidden[: len(step.cards)]))
    due = step.cards[seat]
    other = next(card for card in hidden if card not in due)
    changed = type(step)(step.keys, {seat: [*due[:-1], other]}, step.receivers, step.is_blind)
    return changed.make(table.chain.place(seat), table.secrets[seat], None)


def passes_reordered(proof):
    first, second, third = (proof[32 * PASS_WORDS * at :][: 32 * PASS_WORDS] for at in range(3))
    return first + third + second


VOCABULARY_LIES = {
    "hearts-two-of-clubs-hidden": lie(hearts_asked_for_the_two, "must-show", "lack"),
    "hearts-revoke": lie(hearts_must_follow, "follow-suit", "play", "QS"),
    "hearts-points-on-the-first-trick": lie(hearts_void_in_clubs, "no-points-first", "play", "AH"),
    "hearts-led-too-soon": lie(hearts_second_lead, "not-broken", "play", "2H"),
    "old-maid-pair-withheld": lie(old_maid_dealt_a_pair, "lay-pairs", "no-pair"),
    "durak-lowest-trump-hidden": lie(durak_asked_for_the_six, "must-show", "lack"),
}

VOCABULARY_CHEATS = VOCABULARY_LIES | {
    "move-in-place-of-a-pick": Trick(
        hearts_dealt, "not-offered", lambda *_: Moved(Announcement.of(Move("react")), (), b"", b"")
    ),
    "third-pass-changed": Trick(hearts_picked, "bad-pass", out_of_the_hand),
    "passes-reordered": Trick(hearts_picked, "bad-pass", altered(honest, proof=passes_reordered)),
    "pass-missing": Trick(
        hearts_picked, "bad-encoding", altered(honest, proof=lambda p: p[: -32 * PASS_WORDS])
    ),
    "blind-mix-swaps-in-a-card": Trick(blind_mix, "bad-mix", altered(honest, mix=swap_in)),
    "blind-place-beyond-the-hand": Trick(blind_place, "not-offered", unoffered("place", number=51)),
    "blind-draw-steered": Trick(blind_pass, "bad-pass", out_of_the_hand),
    "window-move-changed": Trick(throw_in, "broken-promise", reveals("8H")),
    "window-opened-by-the-second": Trick(called, "out-of-turn", lambda t, _: t.signed(0, Shares(b"")), by=0),
    "face-down-five-cards": Trick(first_claim, "not-offered", announces(number=5)),
    "face-down-no-card": Trick(first_claim, "not-offered", announces(number=0)),
    "face-down-as-another-rank": Trick(first_claim, "not-offered", announces(rank="2")),
    "face-down-mix-swaps-in-a-card": Trick(first_claim, "bad-mix", altered(honest, mix=swap_in)),
    "face-down-with-a-proof-uncalled-for": Trick(
        first_claim, "bad-encoding", altered(honest, shown=lambda _: b"\0")
    ),
    "face-down-other-cards-shown": Trick(must_show, "bad-show", out_of_the_hand),
    "face-down-share-is-wrong": Trick(must_show, "bad-show", altered(honest, proof=first_word_plus(G))),
    "face-down-other-card-handed-over": Trick(pile_taken, "bad-pass", out_of_the_hand),
    "raise-too-small": Trick(first_bet, "not-offered", raises_to(39)),
    "raise-beyond-the-stack": Trick(first_bet, "not-offered", raises_to(1001)),
    "raise-with-no-number": Trick(first_bet, "not-offered", raises_to(None)),
}
