"""All that a chain needs to know of a match's completed hands, to go on from the end of the last.

It proves nothing. It is for a laptop that has checked those hands, and can tell that its log is unchanged.
"""

from msgspec import Struct

from p2pcards.engine.report import Change, Checks, Dealing
from p2pcards.rules.game import Result


class Past(Struct, frozen=True, array_like=True):
    results: tuple[Result, ...]
    dealer: int | None
    """Of the next hand."""
    dealings: tuple[Dealing, ...]
    changes: tuple[Change, ...]
    checks: Checks
    lineups: tuple[bytes, ...]
    round: int
    """The number of the last complete round."""
    head: bytes
    nonces: dict[int, bytes] = {}
