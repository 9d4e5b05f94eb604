"""Putting another branch of a match in its log's place, so that a crash at any point loses neither."""

from contextlib import suppress
from pathlib import Path

from p2pcards.storage.disk import Disk

SHAREABLE = 0o666


def set_aside(disk: Disk, log: Path, head: bytes) -> None:
    """Keeps a copy of the branch that is being left, named for its last complete round."""
    disk.replace(log.with_name(f"{log.stem}-branch-{head[:4].hex()}.p2plog"), disk.read(log), SHAREABLE)


def stage(disk: Disk, log: Path, lineup: bytes, data: bytes) -> None:
    """The move takes effect once the resume file names `lineup`."""
    disk.replace(_staged(log, lineup), data)


def complete(disk: Disk, log: Path, lineup: bytes) -> None:
    """May be done again at any time. The log must be closed."""
    staged = _staged(log, lineup)
    if not disk.exists(staged):
        return
    data, present = disk.read(staged), b""
    with suppress(FileNotFoundError):
        present = disk.read(log, len(data))
    if present != data:
        disk.replace(log, data, SHAREABLE)
    disk.remove(staged)


def _staged(log: Path, lineup: bytes) -> Path:
    return log.with_name(f"{log.name}.{lineup[:4].hex()}.part")
