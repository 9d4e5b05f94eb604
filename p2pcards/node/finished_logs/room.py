"""The room in which a finished log is given. Only those who have the match's terms can name it."""

from typing import NamedTuple

from p2pcards.crypto.hashing import digest
from p2pcards.engine.codec import encode
from p2pcards.engine.terms import Terms


class LogRoom(NamedTuple):
    id: bytes
    secret: bytes


def log_room(terms: Terms) -> LogRoom:
    match = digest("match", encode(terms))
    return LogRoom(digest("room/log", match)[:16], match)
