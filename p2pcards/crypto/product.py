"""The single value product argument, with the names of Bayer and Groth's section 5.3 (see `shuffle`).

Statement: a commitment c, and a scalar b. Witness: a₁ … aₙ and r, with c = com(a; r) and Π aᵢ = b.

The prover masks the aᵢ with dᵢ, and their running products bᵢ with δᵢ, and shows on the masked values that
each bᵢ₊₁ = bᵢaᵢ₊₁. The paper sends b̃₁ and b̃ₙ and checks that they are ã₁ and eb; here the verifier fills
them in. The challenge is called e, as the shuffle has another x.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from p2pcards.crypto.batch import Equality
from p2pcards.crypto.group import ONE, ZERO, Scalar, Term, random_scalars
from p2pcards.crypto.pedersen import commit, commitment_terms
from p2pcards.crypto.wire import encode, read_points


class ProductProver:
    """One run of the argument, for n ≥ 2. Making it does all the work that needs no witness."""

    def __init__(self, n: int) -> None:
        self.d = d = random_scalars(n)
        self._delta = delta = [d[0], *random_scalars(n - 2), ZERO]
        self._r_d, self._s_1, self._s_x = random_scalars(3)
        self._c_d = commit(d, self._r_d)
        self._c_delta = commit([-delta[i] * d[i + 1] for i in range(n - 1)], self._s_1)

    def commit(self, a: Sequence[Scalar]) -> bytes:
        """c_d, c_δ and c_Δ."""
        d, delta, b = self.d, self._delta, list(accumulate(a, mul))
        cross_terms = [delta[i + 1] - a[i + 1] * delta[i] - b[i] * d[i + 1] for i in range(len(a) - 1)]
        return encode([self._c_d, self._c_delta, commit(cross_terms, self._s_x)])

    def respond(self, e: Scalar, a: Sequence[Scalar], r: Scalar) -> bytes:
        """ã₁ … ãₙ, b̃₂ … b̃ₙ₋₁, r̃ and s̃."""
        masked_a = [e * a_i + d_i for a_i, d_i in zip(a, self.d, strict=True)]
        masked_b = [e * b_i + delta_i for b_i, delta_i in zip(accumulate(a, mul), self._delta, strict=True)]
        return encode([*masked_a, *masked_b[1:-1], e * r + self._r_d, e * self._s_x + self._s_1])


def equalities(
    c: Sequence[Term],
    b: Scalar,
    commitment: bytes,
    e: Scalar,
    masked_a: Sequence[Scalar],
    rest: Sequence[Scalar],
) -> list[Equality]:
    """What the verifier requires. `c` is a sum that is not yet worked out; `rest` is the response after ã."""
    c_d, c_delta, c_cross = read_points(commitment)
    *inner_b, r, s = rest
    masked_b = [masked_a[0], *inner_b, e * b]
    steps = [e * masked_b[i + 1] - masked_b[i] * masked_a[i + 1] for i in range(len(masked_a) - 1)]
    return [
        Equality([*((e * scalar, point) for scalar, point in c), (ONE, c_d)], commitment_terms(masked_a, r)),
        Equality([(e, c_cross), (ONE, c_delta)], commitment_terms(steps, s)),
    ]
