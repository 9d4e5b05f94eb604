"""A shuffle, with proof that the new cards are the old ones in some order and nothing else.

Statement: the key X, the old cards C₁ … Cₙ and the new cards C′₁ … C′ₙ, for n ≥ 2.
Witness: a permutation π and scalars ρᵢ, with C′ᵢ = C_π(i) + (ρᵢG, ρᵢX).

Bayer and Groth, "Efficient zero-knowledge argument for correctness of a shuffle", Eurocrypt 2012, section 3,
with one row (m = 1). The prover commits to each π(i) and, given the challenge x, to each x^π(i). Challenges y
and z then define tⱼ = yj + xʲ − z, and the two commitments yield one to each aᵢ = t_π(i). `product` shows
that Π aᵢ = Π tⱼ, so the aᵢ are indeed the tⱼ, in an order that was chosen before x. `multiexp` shows that
Σ aᵢC′ᵢ is a re-encryption of Σ tⱼCⱼ. The two share their challenge, e.

The paper gives `multiexp` the exponents x^π(i). With the aᵢ instead, one opening serves both arguments, and
soundness follows as before: if the plaintext of card j changed by Δⱼ, then Σ tⱼΔⱼ is a polynomial in x, y and
z whose coefficient of xʲ is Δⱼ.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, repeat
from math import prod
from operator import mul

from p2pcards.crypto import batch, multiexp, parallel, product
from p2pcards.crypto.elgamal import Ciphertext
from p2pcards.crypto.group import ONE, ZERO, Point, Scalar, Term, random_scalars
from p2pcards.crypto.pedersen import commit, commit_to_order, commitment_to_ones
from p2pcards.crypto.transcript import Transcript
from p2pcards.crypto.wire import encode, read_points, read_scalars, split


@dataclass(repr=False, eq=False, slots=True)
class Prepared:
    """The secrets of one shuffle, and all the work on them that needs no cards."""

    key: Point
    order: tuple[int, ...]
    rho: list[Scalar]
    masks: list[Ciphertext]
    r: Scalar
    c_order: Point
    provers: list[tuple[product.ProductProver, multiexp.MultiexpProver]]  # emptied by its one use


def random_order(size: int) -> list[int]:
    """A uniform permutation of 0 … size − 1, from the operating system's randomness."""
    return secrets.SystemRandom().sample(range(size), size)


def prepare_shuffle(key: Point, size: int, order: Sequence[int] | None = None) -> Prepared:
    """Get ready to shuffle `size` cards under `key`. New card i will be old card `order[i]`."""
    order = tuple(random_order(size) if order is None else order)
    if size < 2 or len(order) != size:
        raise ValueError("a shuffle takes two cards or more, and an order of the same size")
    rho, r = random_scalars(size), Scalar.random()
    masks = parallel.each(lambda rho_i: Ciphertext.mask(key, rho_i), rho)
    product_prover = product.ProductProver(size)
    provers = product_prover, multiexp.MultiexpProver(key, product_prover.d)
    return Prepared(key, order, rho, masks, r, commit_to_order(order, r), [provers])


def shuffled_cards(prepared: Prepared, cards: Sequence[Ciphertext]) -> list[Ciphertext]:
    return parallel.each(lambda i: cards[prepared.order[i]] + prepared.masks[i], range(len(cards)))


def prove_shuffle(context: bytes, prepared: Prepared, cards: Sequence[Ciphertext]) -> bytes:
    """The new cards, then the argument."""
    order, n = prepared.order, len(cards)
    if n != len(order):
        raise ValueError("this shuffle was prepared for another number of cards")
    try:
        product_prover, multiexp_prover = prepared.provers.pop()  # atomic, should two threads race
    except IndexError:
        raise ValueError("a prepared shuffle serves once: a second proof would reveal its order") from None

    shuffled = shuffled_cards(prepared, cards)
    new_cards, c_order = encode(shuffled), bytes(prepared.c_order)
    transcript, powers = _after_order(context, prepared.key, cards, new_cards, c_order)

    s = Scalar.random()
    c_powers = bytes(commit([powers[old] for old in order], s))
    transcript, y, _, t = _after_powers(transcript, c_powers, powers)

    a = [t[old] for old in order]
    commitments = product_prover.commit(a), multiexp_prover.commit(shuffled)
    _, e = _after_commitments(transcript, *commitments)

    rho = -sum(map(mul, prepared.rho, a), ZERO)
    responses = product_prover.respond(e, a, y * prepared.r + s), multiexp_prover.respond(e, rho)
    return b"".join([new_cards, c_order, c_powers, *commitments, *responses])


def check_shuffle(context: bytes, key: Point, cards: Sequence[Ciphertext], data: bytes) -> list[Ciphertext]:
    """The new cards."""
    n = len(cards)
    if n < 2:
        raise ValueError("a shuffle takes two cards or more")
    new_cards, c_order, c_powers, of_product, of_multiexp, responses = split(
        data, 2 * n, 1, 1, 3, 2, 2 * n + 1
    )
    transcript, powers = _after_order(context, key, cards, new_cards, c_order)
    transcript, y, z, t = _after_powers(transcript, c_powers, powers)
    transcript, e = _after_commitments(transcript, of_product, of_multiexp)

    *halves, order_point, powers_point = read_points(new_cards + c_order + c_powers)
    shuffled = list(zip(halves[::2], halves[1::2], strict=True))
    *scalars, tau = read_scalars(responses)
    masked_a, rest = scalars[:n], scalars[n:]
    c: list[Term] = [(y, order_point), (ONE, powers_point), (-z, commitment_to_ones(n))]
    target = list(zip(t, cards, strict=True))
    batch.check_all(
        transcript.then(responses),
        [
            *product.equalities(c, prod(t, start=ONE), of_product, e, masked_a, rest),
            *multiexp.equalities(key, shuffled, target, of_multiexp, e, masked_a, tau),
        ],
    )
    return [Ciphertext(a.checked(), b.checked()) for a, b in shuffled]


def _after_order(
    context: bytes, key: Point, cards: Sequence[Ciphertext], new_cards: bytes, c_order: bytes
) -> tuple[Transcript, list[Scalar]]:
    """The transcript up to the challenge x, and x¹ … xⁿ."""
    transcript = Transcript.begin("shuffle", context, bytes(key), encode(cards), new_cards).then(c_order)
    return transcript, list(accumulate(repeat(transcript.challenge("x"), len(cards)), mul))


def _after_powers(
    transcript: Transcript, c_powers: bytes, powers: Sequence[Scalar]
) -> tuple[Transcript, Scalar, Scalar, list[Scalar]]:
    """The transcript up to the challenges y and z, those two, and t₁ … tₙ."""
    transcript = transcript.then(c_powers)
    y, z = transcript.challenge("y"), transcript.challenge("z")
    return transcript, y, z, [y * Scalar(j) + power - z for j, power in enumerate(powers, start=1)]


def _after_commitments(
    transcript: Transcript, of_product: bytes, of_multiexp: bytes
) -> tuple[Transcript, Scalar]:
    transcript = transcript.then(of_product, of_multiexp)
    return transcript, transcript.challenge("e")
