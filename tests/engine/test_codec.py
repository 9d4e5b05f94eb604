import pytest

from p2pcards.engine.codec import MAX_ITEMS, Malformed, decode_one_of, encode
from p2pcards.engine.move_steps import Committed, Revealed, Timed
from p2pcards.engine.records import Entry, Evidence, Opening, Record, Signed
from p2pcards.engine.succession import Successor1, Successor2

WORD = bytes(32)
SIGNED = ["entry", b"", bytes(64)]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", int),
        (b"\x01\x01", int),
        (b"\xcc\x01", int),
        (b"\xd0\x01", int),
        (b"\xc3", int),
        (b"\x01", bool),
        (b"\xca\x3f\x80\x00\x00", int),
        (b"\xc5\x00\x01a", bytes),
        (b"\xa4YQ==", bytes),
        (b"\xc4\x01a", str),
        (b"\xd9\x01a", str),
        (b"\xa3\xed\xa0\x80", str),
        (b"\xc1", int),
        (b"\x80", Record),
        (b"\x81\x90\x01", Record),
        (b"\xc7\x00\x05", tuple[int, bytes]),
        (b"\xd6\xff\x00\x00\x00\x00", int),
        (b"\xd7\xff" + b"\xff" * 8, int),
        (b"\xdd\xff\xff\xff\xff", Record),
        (b"\xc6\xff\xff\xff\xff", bytes),
        pytest.param(b"\x91" * 100_000 + b"\x90", Record, id="deep"),
        pytest.param(encode([0] * (MAX_ITEMS + 1)), tuple[int, ...], id="long"),
    ],
)
def test_other_bytes_than_the_one_encoding_are_refused(data, expected):
    with pytest.raises(Malformed):
        decode_one_of(data, expected)


@pytest.mark.parametrize(
    ("expected", "good", "changes"),
    [
        (Signed, SIGNED, [(0, "opening"), (2, bytes(63)), (2, bytes(65)), (3, 0)]),
        (Opening, ["opening", [SIGNED] * 8], [(1, []), (1, [SIGNED] * 9)]),
        (Evidence, ["evidence", [SIGNED] * 2], [(1, []), (1, [SIGNED] * 3)]),
        (
            Entry,
            [WORD, 1, 7, WORD, b""],
            [(0, WORD[1:]), (1, -1), (1, 2**32), (2, -1), (2, 8), (3, WORD * 2)],
        ),
        (Successor1, ["successor", 0, [0] * 8, [0] * 8, False], [(2, [0] * 9), (3, [0] * 9), (3, [8])]),
        (
            Successor2,
            ["successor", 0, 0, [0] * 8, [0] * 8, "end"],
            [(1, -1), (3, [0] * 9), (4, [0] * 9), (4, [8]), (5, True), (5, "wait")],
        ),
        (Timed, ["time", WORD, 10_000], [(1, b""), (2, -1), (2, 10_001)]),
        (Committed, ["commit", WORD], [(1, WORD[1:])]),
        (Revealed, ["reveal", WORD, ["move", ["ask", [], *[None] * 5], [], b"", b""]], [(1, b"")]),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_each_field_has_its_limits(expected, good, changes):
    assert encode(decode_one_of(encode(good), expected)) == encode(good)
    for place, value in changes:
        with pytest.raises(Malformed):
            decode_one_of(encode([*good[:place], value, *good[place + 1 :]]), expected)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (encode({"a": 1}), dict[str, int]),
        (b"\xd4\x05\x00", tuple[int, bytes]),
        (encode(["commit", WORD, 0]), Committed),
    ],
    ids=["map", "extension", "extra field"],
)
def test_what_the_format_never_uses_is_refused_before_it_is_encoded_again(data, expected):
    with pytest.raises(Malformed, match="shape"):
        decode_one_of(data, expected)
