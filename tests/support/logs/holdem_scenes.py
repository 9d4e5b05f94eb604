"""Hands of Hold'em in format 3, and the cheats of folding and tabling. A cached scene is never played on."""

from dataclasses import replace
from functools import cache

from msgspec import structs

from p2pcards.crypto.shares import prove_shares
from p2pcards.engine.deck_steps import Key, Ready, ReadyStep, Shares
from p2pcards.engine.faces import face
from p2pcards.engine.release import prove_release
from p2pcards.games import Holdem
from tests.support.logs.cheats import ACE, Trick, altered, words
from tests.support.logs.scenes import offered, to_decision
from tests.support.logs.table import Table

STACK = "KS AS 7C KH AH 2D 3C 8D 9S JH 4S"
"""Seat 0 has kings, seat 1 aces, and seat 2, which has the button and acts first, nothing."""


def say(table, *verbs):
    """Each is the next seat's move. `shove` goes all in."""
    for verb in verbs:
        move = offered(to_decision(table), "raise" if verb == "shove" else verb)
        seat = table.chain.awaited[0]
        table.accept(table.signed(seat, table.body(seat, move.with_number(move.up_to or move.number))))
    return table


def send(table, *seats):
    for seat in seats:
        table.accept(table.honest(seat))
    return table


@cache
def first_bet(hands=1):
    return to_decision(Table(Holdem(), 3, hands=hands, stack=STACK, format=3))


@cache
def river_due():
    """Seat 2 has folded, and the others have checked until now."""
    return say(first_bet().twin(), "fold", "call", *["check"] * 5)


@cache
def two_all_in(hands=1):
    """Seat 2 has folded, and no hand is tabled yet."""
    return say(first_bet(hands).twin(), "fold", "shove", "call")


@cache
def three_all_in():
    return say(first_bet().twin(), "shove", "call", "call")


@cache
def after_a_bust():
    """The start of the second hand. Seat 0 has no chips."""
    return send(two_all_in(2).twin(), 0, 1)


@cache
def river_bet():
    """Seat 1 faces a bet, with no card to come."""
    return say(river_due().twin(), "shove")


@cache
def stand_in_to_release():
    """Seat 2 withheld its hand, and has been folded."""
    return send(three_all_in().twin(), 0, 1).recover(2)


# Cheats


def fold(table, seat):
    return table.body(seat, offered(table, "fold"))


def shifted(index):
    """Another point in the place of one share."""
    return lambda proof: b"".join([*words(proof)[:index], bytes(face(ACE)), *words(proof)[index + 1 :]])


def fold_releasing(places):
    def forge(table, seat):
        cards = table.chain.hand.layout.stock[places]
        shares = prove_release(table.chain.place(seat), table.secrets[seat], cards)
        return structs.replace(fold(table, seat), shown=shares)

    return forge


def fold_as_if_dealing(table, seat):
    context, cards = table.chain.place(seat).context("shares"), table.chain.hand.to_come()
    return structs.replace(fold(table, seat), shown=prove_shares(context, table.secrets[seat].pair, cards))


def tables_an_ace(table, seat):
    """The share that would leave the ace's face on its first card."""
    card = table.chain.step.hidden[seat][0]
    return Shares(bytes(card.b - face(ACE)) + table.body(seat).proof[32:])


def tables_without(**emptied):
    def forge(table, seat):
        return replace(table.chain.step, **emptied).make(table.chain.place(seat), table.secrets[seat], None)

    return forge


def released(table, seat):
    return table.body(seat)


def unasked(scene, seat, body):
    return Trick(scene, "out-of-turn", lambda table, _: table.signed(seat, body), by=seat)


RELEASE_CHEATS = {
    "fold-with-a-false-share": Trick(first_bet, "bad-share", altered(fold, shown=shifted(4))),
    "fold-with-no-shares": Trick(first_bet, "bad-encoding", altered(fold, shown=lambda _: b"")),
    "fold-with-four-shares": Trick(first_bet, "bad-encoding", fold_releasing(slice(4))),
    "fold-with-six-shares": Trick(first_bet, "bad-encoding", fold_releasing(slice(6))),
    "fold-with-shares-of-other-cards": Trick(first_bet, "bad-share", fold_releasing(slice(1, 6))),
    "fold-with-a-dealing-proof": Trick(first_bet, "bad-share", fold_as_if_dealing),
    "fold-with-a-mix": Trick(first_bet, "bad-encoding", altered(fold, mix=lambda _: bytes(32))),
    "fold-with-shares-after-the-river": Trick(river_bet, "bad-encoding", fold_releasing(slice(1))),
    "tabled-false-card": Trick(two_all_in, "bad-share", tables_an_ace),
    "tabled-false-share": Trick(two_all_in, "bad-share", altered(released, proof=shifted(6))),
    "tabled-without-the-board": Trick(two_all_in, "bad-encoding", tables_without(to_come=[])),
    "tabled-without-the-hand": Trick(two_all_in, "bad-encoding", tables_without(hidden={0: []})),
    "stand-in-releases-a-false-share": Trick(
        stand_in_to_release, "bad-share", altered(released, proof=shifted(0)), by=0
    ),
    "shares-after-a-fold": unasked(river_due, 2, Shares(b"")),
    "key-after-a-bust": unasked(after_a_bust, 0, Key(b"")),
    "ready-after-a-bust": unasked(lambda: after_a_bust().twin().reach(ReadyStep), 0, Ready()),
}
