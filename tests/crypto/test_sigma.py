from itertools import product

import pytest

from p2pcards.crypto import sigma
from p2pcards.crypto.group import G, Scalar
from p2pcards.crypto.sigma import Equation, Witness
from p2pcards.crypto.transcript import Transcript
from tests.support.crypto.proofs import FACES, refused

TRANSCRIPT = Transcript.begin("test", b"")
X, S = Scalar.random(), Scalar.random()
P = FACES[0]
TRUE = [Equation(X * G, x=G), Equation(S * G + X * P, s=G, x=P)]


def clause(size, true):
    return [
        TRUE if branch == true else [TRUE[0], Equation(FACES[branch], s=G, x=P)] for branch in range(size)
    ]


def prove_and_check(statement, branches):
    proof = sigma.prove(TRANSCRIPT, statement, [Witness({"x": X, "s": S}, branch) for branch in branches])
    sigma.check(TRANSCRIPT, statement, proof)
    return proof


def test_any_branch_of_each_clause_will_do():
    for first, second in product(range(3), range(2)):
        proof = prove_and_check([clause(3, first), clause(2, second), [TRUE]], [first, second, 0])
        assert len(proof) == 32 * (1 + (2 + 3 * 2) + (1 + 2 * 2) + 2)


@pytest.mark.parametrize("true", [(0, None), (None, 0)])
def test_every_clause_needs_a_true_branch(true):
    for branches in product(range(2), repeat=2):
        with refused("proof"):
            prove_and_check([clause(2, branch) for branch in true], branches)


def test_a_relations_equations_share_their_secrets():
    with refused("proof"):
        prove_and_check([[[Equation(X * G, x=G), Equation(S * P, x=P)]]], [0])
