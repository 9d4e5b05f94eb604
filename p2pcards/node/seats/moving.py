"""Putting another branch of a match in its log's place, so that a crash at any point loses neither."""

from contextlib import suppress
from pathlib import Path

from p2pcards.storage.disk import Disk

_SHAREABLE = 0o666


def set_aside(disk: Disk, log: Path, lineup: bytes) -> None:
    """Keeps a copy of the branch that is being left."""
    disk.replace(branch_path(log, lineup), disk.read(log), _SHAREABLE)


def branch_path(log: Path, lineup: bytes) -> Path:
    return log.with_name(f"{log.stem}-branch-{lineup[:4].hex()}.p2plog")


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
        disk.replace(log, data, _SHAREABLE)
    disk.remove(staged)


def _staged(log: Path, lineup: bytes) -> Path:
    return log.with_name(f"{log.name}.{lineup[:4].hex()}.part")
