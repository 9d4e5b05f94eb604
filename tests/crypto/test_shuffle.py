import random
import secrets
from collections import Counter
from dataclasses import replace

import pytest

from p2pcards.crypto import batch
from p2pcards.crypto.elgamal import Ciphertext, KeyPair
from p2pcards.crypto.group import IDENTITY, ONE, ZERO, Scalar
from p2pcards.crypto.shuffle import check_shuffle, prepare_shuffle, prove_shuffle, random_order
from tests.support.crypto.proofs import CONTEXT, FACES, encrypt, refused, true_case, words_of

PAIR = KeyPair.generate()
KEY = PAIR.public


def shuffled(cards, order=None, key=KEY):
    data = prove_shuffle(CONTEXT, prepare_shuffle(key, len(cards), order), cards)
    return check_shuffle(CONTEXT, key, cards, data)


def faces_of(cards):
    return [card.decrypt(PAIR.secret) for card in cards]


@pytest.mark.parametrize("size", range(2, 53))
def test_every_size_shuffles_into_the_order_asked_for(size):
    order = random.Random(size).sample(range(size), size)
    assert faces_of(shuffled([*map(Ciphertext.open, FACES[:size])], order)) == [FACES[old] for old in order]


def test_a_whole_deck_keeps_its_faces_and_nothing_else():
    cards = encrypt(KEY, FACES)
    new_cards = shuffled(cards)
    assert faces_of(new_cards) != FACES
    assert set(faces_of(new_cards)) == set(FACES)
    assert len({point for card in cards + new_cards for point in (card.a, card.b)}) == 4 * 52


def test_each_card_has_its_own_mask():
    assert len({card.a for card in shuffled([*map(Ciphertext.open, FACES[:5])])}) == 5


def test_the_same_order_twice_gives_no_word_in_common():
    cards = encrypt(KEY, FACES[:4])
    data = b"".join(prove_shuffle(CONTEXT, prepare_shuffle(KEY, 4, [2, 0, 3, 1]), cards) for _ in range(2))
    words = words_of(data)
    assert len(set(words)) == len(words)


def test_equal_cards_and_the_identity_as_key_are_no_special_case():
    assert faces_of(shuffled(encrypt(KEY, FACES[:1]) * 3)) == FACES[:1] * 3
    cards = shuffled(encrypt(IDENTITY, FACES[:2]), [1, 0], IDENTITY)
    assert [card.b for card in cards] == [FACES[1], FACES[0]]


def test_a_shuffle_with_no_randomness_is_valid(monkeypatch):
    monkeypatch.setattr(Scalar, "random", lambda: ZERO)
    cards = [*map(Ciphertext.open, FACES[:3])]
    assert shuffled(cards, [2, 0, 1]) == [cards[2], cards[0], cards[1]]


def test_an_order_that_repeats_a_card_gives_a_proof_that_fails():
    with refused("proof"):
        shuffled(encrypt(KEY, FACES[:3]), [0, 0, 2])


def test_responses_cannot_be_fitted_to_the_batching_weights(monkeypatch):
    """r̃ and s̃ both multiply H, in different equations, so errors in them cancel under known weights."""
    case, weights = true_case("shuffle"), []
    with monkeypatch.context() as patch:
        patch.setattr(batch, "check_all", lambda transcript, _: weights.extend(transcript.weights(2)))
        case.check()
    for r_error, s_error in (weights[1], -weights[0]), (ONE, -ONE):
        forged = case
        for index, error in (case.words - 3, r_error), (case.words - 2, s_error):
            forged = forged.changed(index, lambda old, error=error: bytes(Scalar.decode(old) + error))
        with refused("proof"):
            forged.check()


def test_the_old_cards_are_bound_in_their_order():
    case = true_case("shuffle")
    with refused("proof"):
        replace(case, statement=case.statement | {"cards": case.statement["cards"][::-1]}).check()


def test_a_preparation_serves_once_and_shows_no_secret():
    cards, prepared = encrypt(KEY, FACES[:3]), prepare_shuffle(KEY, 3, [2, 0, 1])
    assert "2, 0, 1" not in repr(prepared)
    prove_shuffle(CONTEXT, prepared, cards)
    with pytest.raises(ValueError, match="serves once"):
        prove_shuffle(CONTEXT, prepared, cards)


def test_our_own_mistakes_are_not_blamed_on_a_peer():
    with pytest.raises(ValueError, match="two cards or more"):
        prepare_shuffle(KEY, 1)
    with pytest.raises(ValueError, match="same size"):
        prepare_shuffle(KEY, 3, [1, 0])
    with pytest.raises(ValueError, match="another number"):
        prove_shuffle(CONTEXT, prepare_shuffle(KEY, 3), encrypt(KEY, FACES[:2]))
    with pytest.raises(ValueError, match="two cards or more"):
        check_shuffle(CONTEXT, KEY, encrypt(KEY, FACES[:1]), b"")


def test_random_orders_are_uniform(monkeypatch):
    source = random.Random(1)
    monkeypatch.setattr(secrets, "SystemRandom", lambda: source)
    counts = Counter(tuple(random_order(4)) for _ in range(24_000))
    assert len(counts) == 24
    # Chi-squared with 23 degrees of freedom passes 49.7 once in a thousand times.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 49.7


def test_the_default_order_comes_from_the_operating_system(monkeypatch):
    monkeypatch.setattr(secrets, "SystemRandom", lambda: random.Random(7))
    assert prepare_shuffle(KEY, 12).order == prepare_shuffle(KEY, 12).order
    monkeypatch.undo()
    assert random_order(52) != random_order(52)
