"""libsodium's Ed25519 arithmetic, on 32-byte strings.

These are the functions that `nacl.bindings` wraps. Its wrappers format their error messages on every call,
which makes an addition a sixth slower, and a deal makes thousands of them.
"""

from collections.abc import Callable

from nacl._sodium import ffi, lib  # type: ignore[import-not-found]
from nacl.bindings import crypto_core_ed25519_is_valid_point

WORD = 32  # bytes in a point, and in a scalar

_RESULT = ffi.typeof(f"unsigned char[{WORD}]")
_MIXED_ORDER = bytes.fromhex("95" + "99" * 31)
"""The base point plus the point of order 2."""


class SodiumRefused(Exception):
    """libsodium doesn't compute with these arguments."""


def is_valid_point(point: bytes) -> bool:
    """Whether `point` is canonical, in the prime-order subgroup, and not the identity."""
    return len(point) == WORD and crypto_core_ed25519_is_valid_point(point)


def _operation(function: Callable[..., int]) -> Callable[..., bytes]:
    def call(*words: bytes) -> bytes:
        for word in words:
            if len(word) != WORD:  # C would read past its end
                raise SodiumRefused
        result = ffi.new(_RESULT)
        if function(result, *words):
            raise SodiumRefused
        encoded: bytes = ffi.buffer(result)[:]
        return encoded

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
add: Callable[[bytes, bytes], bytes] = _operation(lib.crypto_core_ed25519_add)
# Takes a scalar other than 0, and a point that passes `is_valid_point`.
multiply: Callable[[bytes, bytes], bytes] = _operation(lib.crypto_scalarmult_ed25519_noclamp)
# Takes a scalar other than 0.
multiply_base: Callable[[bytes], bytes] = _operation(lib.crypto_scalarmult_ed25519_base_noclamp)
