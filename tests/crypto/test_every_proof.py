"""What holds for every kind of proof."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from p2pcards.crypto import parallel
from p2pcards.crypto.elgamal import Ciphertext, KeyPair
from p2pcards.crypto.group import ONE, ZERO, G, Point, Refused
from tests.support.crypto.proofs import BAD_POINTS, CHECKS, plus_torsion, refused, true_case, word, words_of

pytestmark = pytest.mark.parametrize("kind", CHECKS)


def variations(value):
    """Each way to change one point in a statement's argument."""
    if isinstance(value, Point):
        yield value + G
    elif isinstance(value, Ciphertext):
        yield Ciphertext(value.a + G, value.b)
        yield Ciphertext(value.a, value.b + G)
    else:
        for index, item in enumerate(value):
            yield from ([*value[:index], other, *value[index + 1 :]] for other in variations(item))


def test_a_true_statement_passes_here_and_in_no_other_context(kind):
    case = true_case(kind)
    case.check()
    with refused("proof"):
        replace(case, context=case.context + b"\0").check()


def test_open_cards_and_the_base_point_are_no_special_case(kind):
    usual = len(true_case(kind).data)
    for case in true_case(kind, lambda: ZERO), true_case(kind, lambda: ONE, KeyPair(ONE)):
        case.check()
        assert len(case.data) == usual


def test_no_two_proofs_share_a_scalar(kind):
    pair = KeyPair.generate()
    cases = [true_case(kind, lambda: ONE, pair) for _ in range(2)]
    scalars = [scalar for case in cases for scalar in words_of(case.data)[case.points :]]
    assert len(set(scalars)) == len(scalars)


def test_threads_change_no_verdict(kind):
    with ThreadPoolExecutor(2) as pool, parallel.using(pool.map):
        case = true_case(kind)
        result = case.check()
        with pytest.raises(Refused):
            case.changed(0, lambda _: word(2**256 - 1)).check()
    assert case.check() == result


def test_any_altered_word_is_refused(kind):
    case = true_case(kind)
    for index in range(case.words):
        with refused("proof"):
            case.altered(index).check()


def test_any_altered_statement_is_refused(kind):
    case = true_case(kind)
    for name, value in case.statement.items():
        for other in variations(value):
            with refused("proof"):
                replace(case, statement=case.statement | {name: other}).check()


def test_any_other_length_is_refused(kind):
    case = true_case(kind)
    for data in b"", case.data[:-1], case.data[:-32], case.data[32:], case.data + b"\0", case.data + word(0):
        with refused("length"):
            replace(case, data=data).check()


def test_each_scalar_must_be_reduced(kind):
    case = true_case(kind)
    for index in range(case.points, case.words):
        with refused("scalar"):
            case.unreduced(index).check()


def test_each_point_must_be_canonical_and_in_the_subgroup(kind):
    case = true_case(kind)
    for index in range(case.points):
        for bad in BAD_POINTS.values():
            with refused("point"):
                case.changed(index, lambda _, bad=bad: bad).check()
        with refused("point"):
            case.changed(index, lambda old: plus_torsion(old, 4)).check()


def test_all_zero_messages_are_refused(kind):
    case = true_case(kind)
    with pytest.raises(Refused):
        replace(case, data=word(1) * case.points + word(0) * (case.words - case.points)).check()
