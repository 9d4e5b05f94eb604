"""The formats of a log, and of all that is signed in it. A reader chooses one before it decodes anything."""

from dataclasses import dataclass

from p2pcards.engine.succession import Successor, Successor1
from p2pcards.errors import Problem


@dataclass(frozen=True)
class Format:
    number: int
    """It stands in a log's header, and first in the terms."""
    successor: type[Successor]


FORMAT_1 = Format(1, Successor1)

FORMATS = {format.number: format for format in (FORMAT_1,)}

NEW_FORMAT = FORMAT_1
"""The one in which new matches are played."""


def format_numbered(number: int) -> Format:
    if number not in FORMATS:
        raise Problem("log-other-format", format=number)
    return FORMATS[number]
