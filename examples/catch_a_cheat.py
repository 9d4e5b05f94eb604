"""Watch a cheat get caught: `.venv/bin/python examples/catch_a_cheat.py [LOG]`.

Ann and Boris play Go Fish on the real engine, until Boris says "Go fish" with the card in his hand.
Given a file name, it keeps the log there, for `p2pcards verify`.
"""

import io
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from secrets import choice, token_bytes

from p2pcards.crypto.signing import Identity
from p2pcards.engine.chain import Chain, Cheated
from p2pcards.engine.codec import encode
from p2pcards.engine.formats import NEW_FORMAT, new_terms
from p2pcards.engine.records import NOTHING, Entry, Opening, Record, sign
from p2pcards.engine.secrets import Secrets
from p2pcards.engine.spectator import Spectator
from p2pcards.engine.terms import Seat
from p2pcards.games import GoFish
from p2pcards.node.setup import make_setup
from p2pcards.rules.moves import Move
from p2pcards.rules.viewer import Viewer
from p2pcards.storage.log_format import framed, header
from p2pcards.storage.verify import verify_log
from p2pcards.ui.narrator import Narrator
from p2pcards.ui.texts import Texts
from p2pcards.ui.verdict import describe

NAMES, BORIS = ("Ann", "Boris"), 1
TEXTS = Texts("en")
NARRATOR = Narrator(TEXTS, GoFish(), NAMES)


def choose(viewer: Viewer) -> Move:
    """Any legal move. But Boris doesn't part with a card that nobody has seen."""
    prompt, seen = viewer.prompt(), viewer.view().seats[BORIS].known
    assert prompt is not None
    move = choice(prompt.moves)
    if viewer.seat == BORIS and move.verb == "give" and move.cards[0] not in seen:
        card = NARRATOR.card(move.cards[0])
        print(f"\nBoris holds {card}, and nobody else knows. He says “Go fish” all the same.")
        print("That needs a proof that he has none. His laptop does its best, signs it, and sends it.\n")
        return next(offer for offer in prompt.offered if offer.verb == "go-fish")
    return move


def play() -> Iterator[Record]:
    """Yields the records of one hand's log."""
    players = [Identity.generate() for _ in NAMES]
    seats = tuple(Seat(name, players[n].key, False, token_bytes(32)) for n, name in enumerate(NAMES))
    setup = make_setup(GoFish(), table="Friday", rules={}, hands=1, level="easy")
    terms = new_terms(setup, seats, b"", int(time.time()))
    chain, secrets, onlooker = Chain(terms, GoFish()), [Secrets() for _ in NAMES], Spectator()
    first_round = (Entry(NOTHING, 0, seat, NOTHING, encode(terms)) for seat in range(len(seats)))
    record: Record = Opening(tuple(map(sign, players, first_round)))
    while True:
        try:
            chain.accept(record)  # the checks that every laptop makes
        except Cheated as cheated:
            print(f"Ann's laptop refuses it: {NARRATOR.cheat(cheated.cheat)}")
            print("She hasn't seen his hand. His own signed words go into the log as evidence.")
            yield cheated.evidence
            return
        yield record
        for line in filter(None, map(NARRATOR.event, onlooker.look(chain))):
            print(line)
        if chain.step is None:
            print("Boris never had the chance to lie. Run it again.")
            return
        seat, step = chain.awaited[0], chain.step
        answer = None
        if chain.hand and step.needs_answer:
            answer = choose(Viewer(chain.hand, seat, secrets[seat].peek))
        record = sign(players[seat], chain.entry(seat, step.make(chain.place(seat), secrets[seat], answer)))


def main() -> None:
    log = header(NEW_FORMAT) + b"".join(map(framed, play()))
    print("\nAnyone can check that log later, with no secrets:\n")
    print(*describe(TEXTS, verify_log(io.BytesIO(log))), sep="\n")
    for name in sys.argv[1:2]:
        try:
            with Path(name).open("xb") as file:
                file.write(log)
        except OSError as error:
            sys.exit(f"Can't write {name}: {error.strerror}. Give another name.")


if __name__ == "__main__":
    main()
