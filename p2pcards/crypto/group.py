"""The prime-order subgroup of Ed25519, written additively, and its scalars.

Arithmetic is total: libsodium refuses to multiply the identity, or by zero, so those cases are answered here.
"""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Literal

from p2pcards.crypto import parallel, sodium
from p2pcards.crypto.hashing import digest
from p2pcards.crypto.sodium import WORD, SodiumRefused
from p2pcards.errors import Problem

ORDER = 2**252 + 27742317777372353535851937790883648493

_IDENTITY = (1).to_bytes(WORD, "little")
_BASE = bytes.fromhex("58" + "66" * 31)
_ATTEMPTS = 256
"""At hashing to a point. Each fails with a chance of about a half."""

Reason = Literal["length", "point", "scalar", "key", "proof", "tags"]


if not sodium.is_sound():  # On import, so that no proof is ever made or checked with it.
    raise Problem("sodium-unfit")


class Refused(Exception):
    """Bytes from a peer are malformed, or don't prove what they should."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Scalar:
    """An integer modulo the group's order. It may be a secret, so its repr doesn't show it."""

    __slots__ = ("_value",)

    def __init__(self, value: int) -> None:
        self._value = value % ORDER

    @staticmethod
    def random() -> "Scalar":
        return Scalar(secrets.randbelow(ORDER))

    @staticmethod
    def decode(data: bytes) -> "Scalar":
        if len(data) != WORD:
            raise Refused("length")
        value = int.from_bytes(data, "little")
        if value >= ORDER:
            raise Refused("scalar")
        return Scalar(value)

    def __bytes__(self) -> bytes:
        return self._value.to_bytes(WORD, "little")

    def __add__(self, other: "Scalar") -> "Scalar":
        return Scalar(self._value + other._value)

    def __sub__(self, other: "Scalar") -> "Scalar":
        return Scalar(self._value - other._value)

    def __neg__(self) -> "Scalar":
        return Scalar(-self._value)

    def __mul__(self, other: "Scalar") -> "Scalar":
        if not isinstance(other, Scalar):
            return NotImplemented
        return Scalar(self._value * other._value)

    def __bool__(self) -> bool:
        return self._value != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scalar) and self._value == other._value

    def __hash__(self) -> int:
        return hash(self._value)

    def __repr__(self) -> str:
        return "Scalar(…)"


class Point:
    """An element of the group. The constructor trusts its bytes: a peer's go through `decode`."""

    __slots__ = ("_encoded",)

    def __init__(self, encoded: bytes) -> None:
        self._encoded = encoded

    @staticmethod
    def decode(data: bytes) -> "Point":
        if len(data) != WORD:
            raise Refused("length")
        if data != _IDENTITY and not sodium.is_valid_point(data):
            raise Refused("point")
        return Point(data)

    def __bytes__(self) -> bytes:
        return self._encoded

    def __add__(self, other: "Point") -> "Point":
        if self._encoded == _IDENTITY:
            return other
        if other._encoded == _IDENTITY:
            return self
        return Point(sodium.add(self._encoded, other._encoded))

    def __neg__(self) -> "Point":
        if self._encoded == _IDENTITY:
            return self
        return Point(self._encoded[:-1] + bytes([self._encoded[-1] ^ 0x80]))  # the top bit is the sign of x

    def __sub__(self, other: "Point") -> "Point":
        return self + -other

    def __rmul__(self, scalar: Scalar) -> "Point":
        if not isinstance(scalar, Scalar):
            return NotImplemented
        if not scalar or self._encoded == _IDENTITY:
            return IDENTITY
        if self._encoded == _BASE:
            return Point(sodium.multiply_base(bytes(scalar)))
        return Point(sodium.multiply(bytes(scalar), self._encoded))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point) and self._encoded == other._encoded

    def __hash__(self) -> int:
        return hash(self._encoded)

    def __repr__(self) -> str:
        return f"Point({self._encoded.hex()})"


class Unchecked:
    """A peer's bytes that should be a point. All that can be done with them validates them first.

    libsodium's multiplication validates its point exactly as `Point.decode` does, which is half of its cost.
    So a point that will be multiplied anyway is not validated a second time.
    """

    __slots__ = ("_data", "_point")

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._point: Point | None = None

    def checked(self) -> Point:
        if self._point is None:
            self._point = Point.decode(self._data)
        return self._point

    def __rmul__(self, scalar: Scalar) -> Point:
        try:
            product = sodium.multiply(bytes(scalar), self._data)
        except SodiumRefused:  # an invalid point, or just the identity or a zero scalar
            return scalar * self.checked()
        self._point = Point(self._data)
        return Point(product)


ZERO = Scalar(0)
ONE = Scalar(1)
IDENTITY = Point(_IDENTITY)
G = Point(_BASE)

Term = tuple[Scalar, Point | Unchecked]


def combine(terms: Iterable[Term]) -> Point:
    """The sum of scalar · point over the terms."""

    def partial_sum(chunk: Sequence[Term]) -> Point:
        return sum((scalar * point for scalar, point in chunk), IDENTITY)

    # Free terms are left out, so that the chunks take equally long.
    costly = [(scalar, point) for scalar, point in terms if point is not IDENTITY]
    return sum(parallel.in_chunks(partial_sum, costly), IDENTITY)


def dot(scalars: Iterable[Scalar], points: Iterable[Point | Unchecked]) -> Point:
    """Σ scalarᵢ · pointᵢ, over lists of equal length."""
    return combine(zip(scalars, points, strict=True))


def random_scalars(size: int) -> list[Scalar]:
    return [Scalar.random() for _ in range(size)]


@cache
def hash_to_point(label: str, data: bytes) -> Point:
    """A point whose logarithm nobody knows, by try-and-increment. Its time depends on `data`: no secrets."""
    candidates = (digest(f"point/{label}", data, attempt.to_bytes(4, "big")) for attempt in range(_ATTEMPTS))
    for point in map(_clear_cofactor, candidates):
        if point != IDENTITY:
            return point
    raise Problem("sodium-unfit")  # Its addition refuses points outside the subgroup, which are needed here.


def _clear_cofactor(encoded: bytes) -> Point:
    """Eight times the curve point with this canonical encoding, or the identity if there is none."""
    with suppress(SodiumRefused):
        if sodium.add(encoded, _IDENTITY) == encoded:
            for _ in range(3):
                encoded = sodium.add(encoded, encoded)
            return Point(encoded)
    return IDENTITY
