import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nacl import bindings

from p2pcards.crypto import sodium
from p2pcards.crypto.elgamal import KeyPair
from p2pcards.crypto.group import IDENTITY, ONE, ORDER, ZERO, G, Point, Scalar, Unchecked, dot, hash_to_point
from p2pcards.crypto.hashing import digest
from tests.support.crypto.proofs import BAD_POINTS, FACES, encrypt, refused, word

scalars = st.builds(Scalar, st.sampled_from([0, 1, -1]) | st.integers(0, ORDER))
points = st.sampled_from([IDENTITY, G, -G, *FACES[:3]])
quick = settings(derandomize=True, deadline=None, max_examples=60)


@quick
@given(scalars, scalars, points, points)
def test_arithmetic_is_total_and_linear(a, b, p, q):
    assert (a + b) * p == a * p + b * p
    assert (a - b) * p == a * p - b * p
    assert a * (p + q) == a * p + a * q
    assert (a * b) * p == a * (b * p)
    assert -a * p == -(a * p)
    assert p - p == ZERO * p == IDENTITY
    assert dot([a, b] * 4, [p, Unchecked(bytes(q))] * 4) == Scalar(4) * (a * p + b * q)


@quick
@given(scalars, points)
def test_encodings_round_trip(a, p):
    assert Scalar.decode(bytes(a)) == a
    assert {Point.decode(bytes(a * p))} == {a * p}


def test_arithmetic_agrees_with_pynacl():
    a, p, q = Scalar.random(), *FACES[:2]
    assert bytes(a * G) == bindings.crypto_scalarmult_ed25519_noclamp(bytes(a), bytes(G))
    assert bytes(a * p) == bindings.crypto_scalarmult_ed25519_noclamp(bytes(a), bytes(p))
    assert bytes(p - q) == bindings.crypto_core_ed25519_sub(bytes(p), bytes(q))


@pytest.mark.parametrize("name", BAD_POINTS)
def test_a_bad_point_escapes_by_no_route(name):
    bad = BAD_POINTS[name]
    with refused("point"):
        Point.decode(bad)
    for scalar in ZERO, ONE, Scalar(8):
        unchecked = Unchecked(bad)
        with refused("point"):
            dot([scalar], [unchecked])
        with refused("point"):
            unchecked.checked()


def test_a_multiplied_point_is_not_validated_again(monkeypatch):
    monkeypatch.delattr(sodium, "is_valid_point")
    unchecked = Unchecked(bytes(FACES[0]))
    assert ONE * unchecked == unchecked.checked() == FACES[0]


@pytest.mark.parametrize("size", [0, 31, 33])
def test_only_whole_words_are_read(size):
    data = (bytes(G) + b"\0")[:size]
    for decode in Point.decode, Scalar.decode, lambda data: ONE * Unchecked(data):
        with refused("length"):
            decode(data)
    assert not sodium.is_valid_point(data)


def test_the_largest_scalar_is_one_below_the_order():
    assert Scalar.decode(word(ORDER - 1)) == -ONE
    with refused("scalar"):
        Scalar.decode(word(ORDER))


def test_hashed_points_are_in_the_group_and_depend_on_label_and_data():
    hashed = [hash_to_point(label, bytes([byte])) for label in ("a", "b") for byte in range(20)]
    assert len({Point.decode(bytes(point)) for point in hashed} - {IDENTITY}) == 40


def test_hashing_skips_candidates_that_are_not_canonical_or_of_small_order(monkeypatch):
    candidates = iter(
        [*(BAD_POINTS[name] for name in ("y = p + 3", "off the curve", "small order, 1T")), bytes(G)]
    )
    monkeypatch.setattr("p2pcards.crypto.group.digest", lambda *_: next(candidates))
    assert hash_to_point.__wrapped__("a", b"") == Scalar(8) * G


def test_labelled_parts_do_not_run_together():
    inputs = [("a", b"bc"), ("ab", b"c"), ("a", b"b", b"c"), ("a", b"bc", b"")]
    assert len({digest(*parts) for parts in inputs}) == len(inputs)


def test_key_layers_come_off_in_any_order():
    first, second = KeyPair.generate(), KeyPair.generate()
    (card,) = encrypt(first.public + second.public, FACES[:1])
    assert card.decrypt(first.secret) != FACES[0]
    assert card.decrypt(first.secret) - second.secret * card.a == FACES[0]
    assert card.decrypt(second.secret) - first.secret * card.a == FACES[0]


def test_a_scalar_does_not_show_in_its_repr():
    assert repr(Scalar.random()) == repr(ZERO)
