"""Taking a seat's layer off cards: to deal them, to show them, or to pass one face down.

Chaum and Pedersen, "Wallet databases with observers", Crypto 1992. One proof serves many cards: X = xG fixes
x, and Σ wᵢDᵢ = x Σ wᵢAᵢ, under weights hashed from every Aᵢ and Dᵢ, stands for each Dᵢ = xAᵢ.
"""

from collections.abc import Sequence

from p2pcards.crypto import parallel, sigma
from p2pcards.crypto.elgamal import Ciphertext, KeyPair
from p2pcards.crypto.group import G, Point, Scalar, Unchecked, dot
from p2pcards.crypto.sigma import Clause, Equation, Witness
from p2pcards.crypto.sodium import WORD
from p2pcards.crypto.transcript import Transcript
from p2pcards.crypto.wire import encode, read_points, split

PASS_WORDS = 2 + sigma.size((1, 2))


def prove_shares(context: bytes, pair: KeyPair, cards: Sequence[Ciphertext]) -> bytes:
    """The seat's share Dᵢ of each card, then the proof.

    Statement: X, the cards (Aᵢ, Bᵢ) and the shares. Witness: x, with X = xG and each Dᵢ = xAᵢ.
    """
    shares = encode(parallel.each(lambda card: pair.secret * card.a, cards))
    transcript = _begin("shares", context, pair.public, cards, shares)
    return shares + _prove_layer(transcript, pair, cards)


def shares_in(proof: bytes, cards: int) -> list[Point]:
    """Those in a proof of one's own. Another's go through `check_shares`."""
    return [Point(proof[at * WORD : (at + 1) * WORD]) for at in range(cards)]


def check_shares(context: bytes, key: Point, cards: Sequence[Ciphertext], data: bytes) -> list[Point]:
    encoded, proof = split(data, len(cards), sigma.size((1, 1)))
    shares = read_points(encoded)
    _check_layer(_begin("shares", context, key, cards, encoded), key, cards, shares, proof)
    return [share.checked() for share in shares]


def prove_faces(context: bytes, pair: KeyPair, cards: Sequence[Ciphertext], faces: Sequence[Point]) -> bytes:
    """Prove what cards under the seat's key alone are. The shares follow from the faces, so none is sent.

    Statement: X, the cards (Aᵢ, Bᵢ) and the faces Mᵢ. Witness: x, with X = xG and each Bᵢ − Mᵢ = xAᵢ.
    """
    return _prove_layer(_begin("faces", context, pair.public, cards, encode(faces)), pair, cards)


def check_faces(
    context: bytes, key: Point, cards: Sequence[Ciphertext], faces: Sequence[Point], data: bytes
) -> None:
    shares = [card.b - face for card, face in zip(cards, faces, strict=True)]
    _check_layer(_begin("faces", context, key, cards, encode(faces)), key, cards, shares, data)


def prove_pass(context: bytes, pair: KeyPair, card: Ciphertext, receiver: Point) -> bytes:
    """The same card under the receiver's key instead of the seat's, then the proof.

    Statement: X, the card (A, B), the receiver's key Y and the new card (A′, B′).
    Witness: x and s, with X = xG, A′ = sG and B′ − B = sY − xA.
    A giver who needn't know s could take A′ from some other card, and have the receiver decrypt that.
    """
    s = Scalar.random()
    passed = Ciphertext.open(card.decrypt(pair.secret)) + Ciphertext.mask(receiver, s)
    statement = _pass_statement(context, pair.public, card, receiver, passed)
    return bytes(passed) + sigma.prove(*statement, [Witness({"x": pair.secret, "s": s})])


def check_pass(context: bytes, key: Point, card: Ciphertext, receiver: Point, data: bytes) -> Ciphertext:
    a, b, proof = split(data, 1, 1, sigma.size((1, 2)))
    passed = Ciphertext(Point.decode(a), Point.decode(b))
    sigma.check(*_pass_statement(context, key, card, receiver, passed), proof)
    return passed


def _begin(kind: str, context: bytes, key: Point, cards: Sequence[Ciphertext], points: bytes) -> Transcript:
    return Transcript.begin(kind, context, bytes(key), encode(cards), points)


def _prove_layer(transcript: Transcript, pair: KeyPair, cards: Sequence[Ciphertext]) -> bytes:
    a = dot(transcript.weights(len(cards)), (card.a for card in cards))
    return sigma.prove(
        transcript, _same_logarithm(pair.public, a, pair.secret * a), [Witness({"x": pair.secret})]
    )


def _check_layer(
    transcript: Transcript,
    key: Point,
    cards: Sequence[Ciphertext],
    shares: Sequence[Point | Unchecked],
    proof: bytes,
) -> None:
    weights = transcript.weights(len(cards))
    a = dot(weights, (card.a for card in cards))
    sigma.check(transcript, _same_logarithm(key, a, dot(weights, shares)), proof)


def _same_logarithm(key: Point, a: Point, share: Point) -> list[Clause]:
    relation = [
        Equation(key, x=G),
        Equation(share, x=a),
    ]
    return [[relation]]


def _pass_statement(
    context: bytes, key: Point, card: Ciphertext, receiver: Point, passed: Ciphertext
) -> tuple[Transcript, list[Clause]]:
    transcript = Transcript.begin("pass", context, bytes(key), bytes(card), bytes(receiver), bytes(passed))
    relation = [
        Equation(key, x=G),
        Equation(passed.a, s=G),
        Equation(passed.b - card.b, s=receiver, x=-card.a),
    ]
    return transcript, [[relation]]
