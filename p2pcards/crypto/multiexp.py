"""The multi-exponentiation argument of Bayer and Groth's section 4 (see `shuffle`), for one row.

Statement: the key X, ciphertexts C′₁ … C′ₙ and C, and the commitment c of `product`.
Witness: a₁ … aₙ, r and ρ, with c = com(a; r) and C = (ρG, ρX) + Σ aᵢC′ᵢ.

With one row this is Schnorr's protocol for that relation. (The paper also blinds the plaintext of E₀, but
with one row it reveals that blinding value, so it is 0 here.) The part that opens c, as ã = ea + d, is the
same as in `product`, and is made and checked there alone.
"""

from collections.abc import Sequence

from p2pcards.crypto.batch import Equality
from p2pcards.crypto.elgamal import Ciphertext
from p2pcards.crypto.group import ONE, G, Point, Scalar, Unchecked, dot
from p2pcards.crypto.wire import read_points


class MultiexpProver:
    """One run of the argument, with the masks d of `product`."""

    def __init__(self, key: Point, d: Sequence[Scalar]) -> None:
        self._d = d
        self._tau_0 = Scalar.random()
        self._mask = Ciphertext.mask(key, self._tau_0)

    def commit(self, shuffled: Sequence[Ciphertext]) -> bytes:
        """The ciphertext E₀ = (τ₀G, τ₀X) + Σ dᵢC′ᵢ."""
        a = dot(self._d, (card.a for card in shuffled))
        b = dot(self._d, (card.b for card in shuffled))
        return bytes(self._mask + Ciphertext(a, b))

    def respond(self, e: Scalar, rho: Scalar) -> bytes:
        """τ."""
        return bytes(e * rho + self._tau_0)


def equalities(
    key: Point,
    shuffled: Sequence[tuple[Unchecked, Unchecked]],
    target: Sequence[tuple[Scalar, Ciphertext]],
    commitment: bytes,
    e: Scalar,
    masked_a: Sequence[Scalar],
    tau: Scalar,
) -> list[Equality]:
    """Both halves of eC + E₀ = (τG, τX) + Σ ãᵢC′ᵢ. `target` is C, as a sum that is not yet worked out."""
    e_0_a, e_0_b = read_points(commitment)
    scaled = [(e * scalar, card) for scalar, card in target]
    new_a, new_b = zip(*shuffled, strict=True)
    return [
        Equality(
            [*((scalar, card.a) for scalar, card in scaled), (ONE, e_0_a)],
            [(tau, G), *zip(masked_a, new_a, strict=True)],
        ),
        Equality(
            [*((scalar, card.b) for scalar, card in scaled), (ONE, e_0_b)],
            [(tau, key), *zip(masked_a, new_b, strict=True)],
        ),
    ]
