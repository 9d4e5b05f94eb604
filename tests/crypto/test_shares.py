import pytest

from p2pcards.crypto.elgamal import Ciphertext, KeyPair
from p2pcards.crypto.group import IDENTITY
from p2pcards.crypto.keys import check_key, prove_key
from p2pcards.crypto.shares import (
    check_faces,
    check_pass,
    check_shares,
    prove_faces,
    prove_pass,
    prove_shares,
)
from tests.support.crypto.proofs import CONTEXT, FACES, encrypt, refused

PAIR = KeyPair.generate()


def shares_of(pair, cards):
    return check_shares(CONTEXT, pair.public, cards, prove_shares(CONTEXT, pair, cards))


@pytest.mark.parametrize("size", [1, 20])
def test_the_others_shares_leave_cards_under_their_holders_key(size):
    others = [KeyPair.generate() for _ in range(2)]
    table_key = sum((check_key(CONTEXT, prove_key(CONTEXT, pair)) for pair in [PAIR, *others]), IDENTITY)
    cards = encrypt(table_key, FACES[:size])
    for pair in others:
        cards = [
            Ciphertext(card.a, card.b - share)
            for card, share in zip(cards, shares_of(pair, cards), strict=True)
        ]
    assert [card.decrypt(PAIR.secret) for card in cards] == FACES[:size]


def test_the_share_of_an_open_card_is_the_identity():
    assert shares_of(PAIR, [Ciphertext.open(FACES[0])]) == [IDENTITY]


def test_a_proof_of_shares_is_no_proof_of_faces():
    cards = encrypt(PAIR.public, FACES[:2])
    check_faces(CONTEXT, PAIR.public, cards, FACES[:2], prove_faces(CONTEXT, PAIR, cards, FACES[:2]))
    with refused("proof"):
        check_faces(CONTEXT, PAIR.public, cards, FACES[:2], prove_shares(CONTEXT, PAIR, cards)[64:])


@pytest.mark.parametrize(
    "card", [*encrypt(PAIR.public, FACES[:1]), Ciphertext.open(FACES[0])], ids=["hidden", "open"]
)
def test_only_the_receiver_can_read_a_passed_card(card):
    receiver = KeyPair.generate()
    data = prove_pass(CONTEXT, PAIR, card, receiver.public)
    passed = check_pass(CONTEXT, PAIR.public, card, receiver.public, data)
    assert passed.decrypt(receiver.secret) == FACES[0]
    assert FACES[0] not in (passed.b, passed.decrypt(PAIR.secret))
    assert passed.a != card.a
