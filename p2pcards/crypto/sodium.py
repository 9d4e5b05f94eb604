"""libsodium's Ed25519 arithmetic, on 32-byte strings."""

from collections.abc import Callable

from nacl import bindings
from nacl.exceptions import CryptoError

WORD = 32  # bytes in a point, and in a scalar

_MIXED_ORDER = bytes.fromhex("95" + "99" * 31)
"""The base point plus the point of order 2."""


class SodiumRefused(Exception):
    """libsodium doesn't compute with these arguments."""


def is_valid_point(point: bytes) -> bool:
    """Whether `point` is canonical, in the prime-order subgroup, and not the identity."""
    return len(point) == WORD and bindings.crypto_core_ed25519_is_valid_point(point)


def _operation(function: Callable[..., bytes]) -> Callable[..., bytes]:
    def call(*words: bytes) -> bytes:
        try:
            return function(*words)
        except CryptoError as error:
            raise SodiumRefused from error

    return call


def is_sound() -> bool:
    """Whether points outside the prime-order subgroup are refused, as every proof assumes.

    Older releases of libsodium let some through, and a false claim about a hand can then pass.
    """
    try:
        multiply((1).to_bytes(WORD, "little"), _MIXED_ORDER)
    except SodiumRefused:
        return not is_valid_point(_MIXED_ORDER)
    return False


# Takes any two points of the curve, even of small order or with a non-canonical encoding.
add: Callable[[bytes, bytes], bytes] = _operation(bindings.crypto_core_ed25519_add)
# Takes a scalar other than 0, and a point that passes `is_valid_point`.
multiply: Callable[[bytes, bytes], bytes] = _operation(bindings.crypto_scalarmult_ed25519_noclamp)
# Takes a scalar other than 0.
multiply_base: Callable[[bytes], bytes] = _operation(bindings.crypto_scalarmult_ed25519_base_noclamp)
