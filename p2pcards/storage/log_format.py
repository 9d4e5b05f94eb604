"""The bytes of a log file: a header, and then each record after its length."""

from collections.abc import Callable, Iterator

from p2pcards.engine.codec import Malformed, decode_one_of, encode
from p2pcards.engine.formats import Format, format_numbered
from p2pcards.engine.records import Record, Unfit
from p2pcards.errors import Problem

MAGIC = b"p2pcards log\n"
HEADER_SIZE = len(MAGIC) + 1
MAX_RECORD = 192 * 1024

Read = Callable[[int], bytes]
"""Reads so many bytes, or fewer at the end."""


class Torn(Unfit):
    """The file stops in the middle of a record."""

    def __init__(self) -> None:
        super().__init__("log-cut-short")


def header(format: Format) -> bytes:
    return MAGIC + bytes([format.number])


def framed(record: Record) -> bytes:
    data = encode(record)
    return len(data).to_bytes(4, "big") + data


def read_header(read: Read) -> Format:
    start = read(HEADER_SIZE)
    if len(start) < HEADER_SIZE or not start.startswith(MAGIC):
        raise Problem("not-a-log")
    return format_numbered(start[-1])


def read_records(read: Read) -> Iterator[tuple[Record, int]]:
    """Each record, with the number of bytes that it takes up. Raises `Unfit` at one that can't be read."""
    while prefix := read(4):
        if len(prefix) < 4:
            raise Torn
        length = int.from_bytes(prefix, "big")
        if length > MAX_RECORD:
            raise Unfit("bad-record")
        data = read(length)
        if len(data) < length:
            raise Torn
        try:
            record: Record = decode_one_of(data, Record)
        except Malformed as error:
            raise Unfit("bad-record") from error
        yield record, 4 + length
