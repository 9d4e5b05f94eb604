"""The logs in the data folder, and how each match came out. Each is verified once, unless it changes."""

import io
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from p2pcards.crypto.hashing import digest
from p2pcards.engine.codec import encode
from p2pcards.engine.report import Report, Verdict
from p2pcards.errors import Problem
from p2pcards.rules.score import Score
from p2pcards.storage.folder import DataFolder, storing
from p2pcards.storage.verify import Progress, verify_log

_FORMAT = 1


class Participant(Struct, frozen=True):
    name: str
    person: str | None
    """What stays the same from match to match. None for a bot."""
    won: bool
    """Whether the seat did, whoever played it."""
    played: bool
    """Whether the person played a whole hand."""
    earned: bool
    """Whether the seat won, and would have on the hands that the person played."""


class Recap(Struct, frozen=True):
    verdict: Verdict
    game: str = ""
    seats: tuple[Participant, ...] = ()
    is_played_out: bool = False
    match: str = ""
    """The same in every branch of a match that split."""
    weight: tuple[int, ...] = ()
    """Of two branches, the heavier is the match."""


class KeptLog(Struct, frozen=True):
    log: Path
    modified: float
    recap: Recap | None = None
    """None until it has been verified."""


class _Noted(Struct, frozen=True):
    format: int
    modified: float
    recap: Recap


class Archive:
    """Its methods wait for the disk and for proofs, so a screen calls them in a thread."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._known: dict[Path, KeptLog] = {}

    def logs(self) -> list[KeptLog]:
        """The newest first, with the recaps that are at hand."""
        with storing(self._folder.logs):
            listed = self._folder.disk.list(self._folder.logs, ".p2plog")
        for log, modified in listed.items():
            if log not in self._known or self._known[log].modified != modified:
                self._known[log] = KeptLog(log, modified, self._noted(log, modified))
        return [self._known[log] for log in listed]

    def verify(self, kept: KeptLog, progress: Progress | None = None) -> KeptLog:
        try:
            recap = recap_of(verify_log(io.BytesIO(self._folder.disk.read(kept.log)), progress))
        except OSError:
            recap = Recap("unreadable")
        # A game may yet be installed, or a file be let go of.
        if recap.verdict != "unreadable":
            with suppress(OSError):
                noted = msgspec.json.encode(_Noted(_FORMAT, kept.modified, recap))
                self._folder.disk.replace(self._note_of(kept.log), noted)
        self._known[kept.log] = KeptLog(kept.log, kept.modified, recap)
        return self._known[kept.log]

    def _noted(self, log: Path, modified: float) -> Recap | None:
        with suppress(OSError, ValueError):
            noted = msgspec.json.decode(self._folder.disk.read(self._note_of(log)), type=_Noted)
            if (noted.format, noted.modified) == (_FORMAT, modified):
                return noted.recap
        return None

    def _note_of(self, log: Path) -> Path:
        return self._folder.path / "verified" / f"{log.stem}.json"


def recap_of(report: Report) -> Recap:
    terms = report.terms
    if terms is None:
        return Recap(report.verdict)
    winners = report.winners if report.verdict == "valid" and report.is_played_out else ()
    seats = []
    for number, seat in enumerate(terms.seats):
        # A laptop's guests all have its key.
        person = None if seat.bot else seat.key.hex() + (f" {seat.name.casefold()}" if seat.guest else "")
        own = _own_score(report, number)
        played, won = bool(own and own.completed), number in winners
        seats.append(Participant(seat.name, person, won, played, bool(won and own and number in own.winners)))
    absent = report.changes[-1].absent if report.changes else ()
    laptops = {seat.key for number, seat in enumerate(terms.seats) if not seat.bot and number not in absent}
    weight = len(laptops), int(report.is_played_out), len(report.results)
    match = digest("match", encode(terms)).hex()
    return Recap(report.verdict, terms.setup.game, tuple(seats), report.is_played_out, match, weight)


def _own_score(report: Report, seat: int) -> Score | None:
    """Of the hands in which no stand-in had that seat."""
    if report.verdict != "valid" or report.game is None or report.terms is None:
        return None
    score = Score(report.game, len(report.terms.seats), dict(report.terms.setup.rules), None)
    with suppress(Problem):
        for result, dealing in zip(report.results, report.dealings, strict=True):
            if result.outcome != "void" and seat not in dealing.stood_in:
                score.record(result, 0)
    return score
