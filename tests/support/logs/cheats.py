"""The gallery: cheats by seats that hold real keys and sign what they send.

Each forger gets a table and the seat that it awaits, and returns that seat's body, or a whole record.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import structs

from p2pcards.cards import Card, Rank
from p2pcards.crypto.elgamal import Ciphertext, KeyPair
from p2pcards.crypto.group import ORDER, ZERO, G, Point, Scalar
from p2pcards.crypto.keys import prove_key
from p2pcards.crypto.shares import prove_pass, prove_shares
from p2pcards.engine.codec import encode
from p2pcards.engine.deck_steps import Key, Shares
from p2pcards.engine.faces import encrypted, face
from p2pcards.engine.pass_steps import Passed
from p2pcards.engine.records import Evidence, Record
from p2pcards.engine.sealing import Seal
from p2pcards.rules.moves import Move
from tests.support.logs import scenes
from tests.support.logs.scenes import offered

ORDER_TWO = (2**255 - 20).to_bytes(32, "little")
IDENTITY_PLUS_P = (2**255 - 18).to_bytes(32, "little")
ACE = Card.parse("AS")
MUST_PLAY = "You must play a card if you can."


class Trick(NamedTuple):
    scene: Callable
    reason: str
    forge: Callable
    rule: str = ""
    by: int | None = None
    """The culprit, if it isn't the awaited seat."""

    def stage(self):
        """The table, the culprit and the forged record."""
        table = self.scene()
        seat = table.chain.awaited[0]
        forged = self.forge(table, seat)
        record = forged if isinstance(forged, Record) else table.signed(seat, forged)
        return table, seat if self.by is None else self.by, record


def words(data):
    return [data[start : start + 32] for start in range(0, len(data), 32)]


def key_of(pair):
    return lambda table, seat: Key(prove_key(table.chain.place(seat).context("key"), pair(table)))


def cancelling(table):
    """With this key, the table's key would be one whose secret the cheat knows."""
    pair = KeyPair.generate()
    pair.public -= table.secrets[0].pair.public
    return pair


def with_cards(change):
    """Runs the real prover on other cards than the table's."""

    def forge(table, seat):
        step = table.chain.step
        altered = type(step)(step.owed, step.key, change(list(step.cards)), step.shufflers)
        return altered.make(table.chain.place(seat), table.secrets[seat], None)

    return forge


def with_words(change):
    """Alters the 32-byte words of an honest proof."""

    def forge(table, seat):
        body = table.body(seat)
        return type(body)(b"".join(change(words(body.proof))))

    return forge


def made_for(**elsewhere):
    """A true proof of the same statement, made for another place."""
    return lambda table, seat: table.chain.step.make(
        table.chain.place(seat)._replace(**elsewhere), table.secrets[seat], None
    )


def says(verb, cards=None, **said):
    return lambda table, seat: table.body(seat, offered(table, verb, cards, **said))


def altered(forge, **changes):
    """Each change gets the field's honest value."""

    def alter(table, seat):
        body = forge(table, seat)
        return structs.replace(
            body, **{name: change(getattr(body, name)) for name, change in changes.items()}
        )

    return alter


def honest(table, seat):
    return table.body(seat, table.answer(seat))


def unoffered(*args, **fields):
    return lambda table, seat: table.body(seat, Move(*args, **fields))


def lie(scene, rule, verb, cards=None, **said):
    return Trick(scene, "false-claim", says(verb, cards, **said), rule)


def plus(word, point):
    return bytes(Point(word) + point)


def unreduced(word):
    return (int.from_bytes(word, "little") + ORDER).to_bytes(32, "little")


def shares_of_other_cards(table, seat):
    others = encrypted(table.chain.hand.layout.stock[:5])
    return Shares(prove_shares(table.chain.place(seat).context("shares"), table.secrets[seat].pair, others))


def long_form(table, seat):
    short = encode(table.body(seat))
    return b"\xdc\x00\x02" + short[1:]


def move_tags(claims):
    """The tag of the held nine stands in both lists. Trading it for another leaves them none in common."""
    row = words(claims[0])
    held, absent = row[1:6], row[6:10]
    (twice,) = set(held) & set(absent)
    other = next(tag for tag in absent if tag != twice)
    held[held.index(twice)], absent[absent.index(other)] = other, twice
    return (b"".join([row[0], *held, *absent, *row[10:]]),)


def swap_in(mix):
    return b"".join([mix[:32], plus(mix[32:64], G), mix[64:]])


def pass_of(card):
    def forge(table, seat):
        step, hidden = table.chain.step, table.chain.hand.layout.holdings[seat].hidden
        context, receiver = table.chain.place(seat).context("pass"), step.keys[step.receivers[seat]]
        return Passed(prove_pass(context, table.secrets[seat].pair, card(hidden), receiver))

    return forge


def show_after_all(table, seat):
    show = offered(table, "show", rank=Rank.ACE)
    moved = table.chain.step.moves.make(table.chain.place(seat), table.secrets[seat], show)
    return structs.replace(table.body(seat), moved=moved)


def two_asks(table, seat):
    asks = (says("ask", rank=rank)(table, seat) for rank in (Rank.SIX, Rank.NINE))
    return Evidence(tuple(table.signed(seat, ask) for ask in asks))


def second_thoughts(table, seat):
    """Seat 1 has sent its time, and sends a better one."""
    return table.signed(1, structs.replace(table.body(1), milliseconds=1))


def takes_back_its_key(table, seat):
    first = table.records[1]
    return Evidence((first, table.signed(0, Key(b""), round=1, previous=first.entry().previous)))


def interrupts(table, seat):
    return table.signed(1, Key(b""))


def interrupted_earlier(table, seat):
    return table.signed(1, Key(b""), round=1, previous=table.chain.lineup)


_ask = says("ask", rank=Rank.SIX)
_give = says("give", "9H")

KEYS = {
    "key-that-cancels-the-others": Trick(scenes.second_key, "bad-key", key_of(cancelling)),
    "key-is-the-identity": Trick(scenes.second_key, "bad-key", key_of(lambda _: KeyPair(ZERO))),
    "key-copied-with-its-proof": Trick(scenes.second_key, "bad-key", lambda t, _: t.records[1].entry().body),
    "key-copied-with-its-secret": Trick(scenes.second_key, "copied-key", key_of(lambda t: t.secrets[0].pair)),
    "key-of-a-stand-in": Trick(scenes.stand_in_key, "bad-key", key_of(lambda _: KeyPair(ZERO)), by=1),
}

DECK = {
    name: Trick(scene, "bad-shuffle", with_cards(change))
    for name, scene, change in [
        ("shuffle-duplicates-a-card", scenes.deck_shuffle, lambda cards: [cards[1], *cards[1:]]),
        ("shuffle-drops-a-card", scenes.cut_shuffle, lambda c: [Ciphertext.open(ZERO * G), *c[1:]]),
        ("shuffle-swaps-in-a-card", scenes.cut_shuffle, lambda c: [Ciphertext.open(face(ACE)), *c[1:]]),
    ]
} | {
    "share-is-wrong": Trick(scenes.cut_shares, "bad-share", with_words(lambda w: [plus(w[0], G), *w[1:]])),
    "shares-are-swapped": Trick(scenes.cut_shares, "bad-share", with_words(lambda w: [w[1], w[0], *w[2:]])),
    "shares-of-other-cards": Trick(scenes.deal, "bad-share", shares_of_other_cards),
}

REPLAYS = {
    f"proof-from-another-{name}": Trick(scenes.cut_shares, "bad-share", made_for(**elsewhere))
    for name, elsewhere in {
        "seat": {"seat": 0},
        "round": {"round": 1},
        "hand": {"hand": 1},
        "table": {"lineup": bytes(32)},
        "fork": {"previous": bytes(32)},
    }.items()
}

ENCODINGS = {
    name: Trick(scene, "bad-encoding", with_words(change))
    for name, scene, change in [
        ("key-of-small-order", scenes.second_key, lambda w: [ORDER_TWO, *w[1:]]),
        ("share-of-mixed-order", scenes.cut_shares, lambda w: [plus(w[0], Point(ORDER_TWO)), *w[1:]]),
        ("card-of-mixed-order", scenes.cut_shuffle, lambda w: [plus(w[0], Point(ORDER_TWO)), *w[1:]]),
        ("point-not-canonical", scenes.cut_shares, lambda w: [IDENTITY_PLUS_P, *w[1:]]),
        ("scalar-not-reduced", scenes.second_key, lambda w: [*w[:-1], unreduced(w[-1])]),
        ("share-missing", scenes.cut_shares, lambda w: w[1:]),
        ("shuffle-a-card-short", scenes.cut_shuffle, lambda w: w[2:]),
        ("proof-too-long", scenes.second_key, lambda w: [*w, bytes(Scalar(1))]),
    ]
} | {
    "msgpack-not-canonical": Trick(scenes.second_key, "malformed", long_form),
    "body-of-another-step": Trick(scenes.second_key, "malformed", lambda t, s: Shares(t.body(s).proof)),
    "claim-missing": Trick(scenes.first_ask, "bad-encoding", altered(_ask, claims=lambda _: ())),
    "mix-uncalled-for": Trick(scenes.first_ask, "bad-encoding", altered(_ask, mix=lambda _: b"\0")),
    "tags-moved-between-lists": Trick(
        scenes.asked_for_nines, "false-claim", altered(says("go-fish"), claims=move_tags), "must-give"
    ),
}

# One for each condition of each move of each game.
LIES = {
    "ask-without-the-rank": lie(scenes.first_ask, "hold-rank", "ask", rank=Rank.TWO),
    "false-go-fish": lie(scenes.asked_for_nines, "must-give", "go-fish"),
    "false-go-fish-over-an-open-card": lie(scenes.asked_for_an_open_card, "must-give", "go-fish"),
    "book-withheld": lie(scenes.dealt_a_book, "lay-books", "no-book"),
    "one-given-of-two": lie(scenes.asked_for_all_sixes, "give-all", "give", "6C"),
    "catch-hidden": lie(scenes.drew_the_asked_rank, "show-catch", "no-catch"),
    "authors-ask-without-the-rank": lie(
        lambda: scenes.authors_first_ask("rank"), "hold-rank", "ask", rank=Rank.THREE
    ),
    "authors-card-without-its-rank": lie(
        lambda: scenes.authors_first_ask("card"), "hold-rank", "ask", named=Card.parse("3C")
    ),
    "authors-ask-for-a-held-card": lie(
        lambda: scenes.authors_first_ask("card"), "lack-card", "ask", named=Card.parse("2C")
    ),
    "authors-false-miss": lie(scenes.authors_asked_for_all_twos, "must-give", "miss"),
    "authors-false-miss-of-a-card": lie(scenes.authors_asked_for_a_card, "must-give", "miss"),
    "authors-one-given-of-two": lie(scenes.authors_asked_for_all_twos, "give-all", "give", "2H"),
    "authors-book-withheld": lie(scenes.authors_dealt_a_book, "lay-books", "no-book"),
    "last-in-revoke": lie(scenes.hearts_led, "follow-suit", "play", "AC"),
    "bagpiper-false-cannot-cover": lie(scenes.can_cover, "must-cover", "pick"),
    "bagpiper-false-cannot-trump": lie(scenes.can_trump, "must-cover", "pick"),
    "bagpiper-takes-too-many": lie(scenes.can_cover_the_second, "must-cover", "pick", number=3),
    "bagpiper-takes-too-few": lie(scenes.can_cover_none, "take-until-cover", "pick", number=1),
    "donkey-four-hidden": Trick(scenes.hid_four, "false-claim", honest, "show-four"),
    "eights-needless-draw": lie(scenes.can_match, MUST_PLAY, "draw a card"),
    "eights-match-kept": lie(scenes.drew_a_match, MUST_PLAY, "end the turn"),
}

CARDS = {
    "false-book": Trick(scenes.dealt_a_book, "not-held", says("book", rank=Rank.EIGHT)),
    "card-not-held": Trick(scenes.asked_for_nines, "not-held", says("give", "9S")),
    "false-catch": Trick(scenes.drew_the_asked_rank, "not-held", says("catch", "KS")),
    "mix-swaps-in-a-card": Trick(scenes.asked_for_nines, "bad-mix", altered(_give, mix=swap_in)),
    "card-of-another-rank": Trick(
        scenes.asked_for_nines,
        "not-offered",
        altered(says("give", "9H"), move=lambda said: structs.replace(said, cards=("3C",))),
    ),
    "ask-of-oneself": Trick(scenes.first_ask, "not-offered", unoffered("ask", target=0, rank=Rank.SIX)),
    "last-in-card-not-held": Trick(scenes.hearts_led, "not-held", says("play", "AH")),
    "bagpiper-false-declaration": Trick(scenes.can_cover, "not-held", says("declare", "KS")),
    "bagpiper-set-aside-card-played": Trick(scenes.can_cover_the_second, "not-held", says("cover", "AD")),
    "bagpiper-covers-with-a-new-card": Trick(
        scenes.took_a_cover, "not-offered", unoffered("cover", (Card.parse("AC"),))
    ),
    "donkey-pick-swaps-in-a-card": Trick(scenes.picks, "bad-mix", altered(honest, mix=swap_in)),
    "donkey-pass-of-a-new-card": Trick(scenes.passes, "bad-pass", pass_of(lambda _: encrypted([ACE])[0])),
    "donkey-pass-changed": Trick(scenes.passes, "bad-pass", pass_of(lambda hidden: hidden[1])),
    "donkey-answer-changed": Trick(scenes.hid_four, "broken-promise", show_after_all),
    "donkey-time-changed": Trick(
        scenes.race_times, "broken-promise", altered(honest, milliseconds=lambda _: 1)
    ),
}

TURNS = {
    "two-asks": Trick(scenes.first_ask, "two-entries", two_asks),
    "two-entries-long-after": Trick(scenes.cut_shares, "two-entries", takes_back_its_key, by=0),
    "donkey-second-time": Trick(scenes.race_times, "two-entries", second_thoughts, by=1),
    "out-of-turn": Trick(scenes.first_ask, "out-of-turn", interrupts, by=1),
    "out-of-turn-long-ago": Trick(scenes.cut_shares, "out-of-turn", interrupted_earlier),
    "false-totals": Trick(scenes.seal, "false-result", lambda *_: Seal(0, (13, 0))),
    "false-hand-count": Trick(scenes.seal, "false-result", lambda *_: Seal(1, (0, 0))),
}

GALLERY = KEYS | DECK | REPLAYS | ENCODINGS | LIES | CARDS | TURNS
