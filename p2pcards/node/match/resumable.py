"""The matches that a player could return to."""

from contextlib import suppress

from msgspec import Struct

from p2pcards.crypto.signing import Identity
from p2pcards.engine.terms import Setup
from p2pcards.errors import Problem
from p2pcards.node.names import distinct_names
from p2pcards.storage.folder import DataFolder, storing
from p2pcards.storage.journal import read_journal


class Resumable(Struct, frozen=True):
    id: str
    setup: Setup
    names: tuple[str, ...]
    me: int
    modified: float
    has_company: bool


class Unresumable(Struct, frozen=True):
    id: str
    problem: Problem
    modified: float


def resume_files(folder: DataFolder) -> list[Resumable | Unresumable]:
    """Those that no running p2pcards is sitting at, the newest first."""
    found: list[Resumable | Unresumable] = []
    for path, modified in folder.resume_files().items():
        with suppress(Problem), folder.locked(path) as held:
            try:
                with storing(path):
                    header = read_journal(folder.disk, path)[0] if held else None
            except Problem as problem:
                found.append(Unresumable(path.stem, problem, modified))
                continue
            if header:
                terms, key = header.terms, Identity(header.seed).key
                names = distinct_names(seat.name for seat in terms.seats)
                has_company = sum(not seat.bot for seat in terms.seats) > 1
                found.append(
                    Resumable(path.stem, terms.setup, names, terms.players[key], modified, has_company)
                )
    return found
