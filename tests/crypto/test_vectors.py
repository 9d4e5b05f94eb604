"""The frozen vectors. An accepted proof pins every label and every item that its challenges hash."""

import pytest

from p2pcards.crypto.signing import is_signed
from tests.support.crypto.proof_vectors import hash_vectors, load, point_vectors, read_case, to_json
from tests.support.crypto.proofs import refused


def named(vectors):
    return pytest.mark.parametrize("vector", load(vectors), ids=lambda vector: vector["name"])


def test_points():
    vectors = load("points")
    assert point_vectors() == vectors
    assert len({*vectors["cards"].values(), *vectors["generators"]}) == 52 + 53


def test_hashes():
    assert hash_vectors() == load("hashes")


@named("signatures")
def test_signatures(vector):
    key, message, signature = (bytes.fromhex(vector[name]) for name in ("key", "message", "signature"))
    assert is_signed(key, vector["label"], message, signature) == vector["accepted"]


@named("proofs")
def test_proofs(vector):
    case = read_case(vector)
    if vector["refused"]:
        with refused(vector["refused"]):
            case.check()
    else:
        assert to_json(case.check()) == vector["result"]
