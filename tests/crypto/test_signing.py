import hashlib

import pytest

from p2pcards.crypto.group import IDENTITY, ZERO, G, Scalar
from p2pcards.crypto.hashing import labelled
from p2pcards.crypto.signing import Identity, is_signed, is_valid_key
from tests.support.crypto.proofs import BAD_POINTS, plus_torsion


def test_a_signature_binds_key_label_and_message():
    signer = Identity.generate()
    signature = signer.sign("log", b"move")
    assert is_valid_key(signer.key)
    assert is_signed(Identity(signer.seed).key, "log", b"move", signature)
    assert not is_signed(Identity.generate().key, "log", b"move", signature)
    assert not is_signed(signer.key, "link", b"move", signature)
    assert not is_signed(signer.key, "log", b"mode", signature)
    assert not is_signed(signer.key[:-1], "log", b"move", signature)
    assert not is_signed(signer.key, "log", b"move", signature + b"\0")


@pytest.mark.parametrize(
    "key", [*BAD_POINTS.values(), bytes(IDENTITY), b""], ids=[*BAD_POINTS, "identity", "empty"]
)
def test_a_key_is_a_point_of_prime_order(key):
    assert not is_valid_key(key)


def test_a_signers_own_odd_choices_of_r_are_refused():
    """Other Ed25519 verifiers accept these, so the specification has to name them."""
    secret, nonce = Scalar.random(), Scalar.random()
    key = bytes(secret * G)

    def accepted(nonce, r):
        wide = hashlib.sha512(r + key + labelled("log", b"move")).digest()
        return is_signed(
            key, "log", b"move", r + bytes(nonce + Scalar(int.from_bytes(wide, "little")) * secret)
        )

    assert accepted(nonce, bytes(nonce * G))
    assert not accepted(ZERO, bytes(IDENTITY))
    assert not accepted(nonce, plus_torsion(bytes(nonce * G), 4))
