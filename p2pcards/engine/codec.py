"""Canonical msgpack: each value has one encoding, and any other bytes are refused."""

from typing import Any, TypeVar

import msgpack
import msgspec

MAX_ITEMS = 1024
"""The longest array."""

T = TypeVar("T")


class Message(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Travels as an array of its fields, after its tag if it has one. Maps and floats are never used.

    With `omit_defaults`, the last fields are left out while they have their defaults, and must be.
    """


class SecretMessage(Message, frozen=True):
    """Holds a secret, so it prints without its fields."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}(…)"

    def __rich_repr__(self) -> list[tuple[str, Any]]:
        return []


class Malformed(ValueError):
    """The bytes are not the canonical encoding of a value of the expected type."""


def encode(value: object) -> bytes:
    packed: bytes = msgpack.packb(value, default=_as_array)
    return packed


def _as_array(value: object) -> object:
    if not isinstance(value, Message):
        return msgspec.to_builtins(value, builtin_types=(bytes,))
    config, fields = value.__struct_config__, msgspec.structs.astuple(value)
    for default in reversed(value.__struct_defaults__) if config.omit_defaults else ():
        if fields[-1] != default:
            break
        fields = fields[:-1]
    return fields if config.tag is None else (config.tag, *fields)


def decode(data: bytes, expected: type[T]) -> T:
    value: T = decode_one_of(data, expected)
    return value


def decode_one_of(data: bytes, expected: object) -> Any:
    """Like `decode`, for a union of tagged messages."""
    try:
        value = msgspec.convert(_unpacked(data), expected, builtin_types=(bytes,))
    except (ValueError, msgspec.ValidationError) as error:
        raise Malformed("not a message of the expected shape") from error
    if encode(value) != data:
        raise Malformed("not canonical")
    return value


def number_at(data: bytes, *path: int) -> int:
    """The integer at these indexes of nested arrays, whatever the shape of the rest: a format's number."""
    value = _unpacked(data)
    for index in path:
        value = value[index] if isinstance(value, list) and index < len(value) else None
    if type(value) is not int:
        raise Malformed("no number there")
    return value


def _unpacked(data: bytes) -> object:
    try:
        return msgpack.unpackb(data, max_array_len=MAX_ITEMS, max_map_len=0, max_ext_len=0)
    except (ValueError, msgpack.UnpackException) as error:
        raise Malformed("not a message") from error
