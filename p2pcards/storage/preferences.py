"""What a player has chosen, kept in `settings.json`, which people edit and copy by hand."""

import json
import locale
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct, structs

from p2pcards.engine.terms import Level
from p2pcards.errors import Problem
from p2pcards.storage.disk import Disk

_FORMAT = 1
_LONGEST = 2**20
_KEY = re.compile(r'"([\w-]+)"\s*:\s*')

Pace = Literal["slow", "normal", "fast"]


class LastSetup(Struct, frozen=True):
    seats: int
    rules: dict[str, str] = {}
    hands: int | None = None
    private: bool = False


class Preferences(Struct, frozen=True):
    name: str = ""
    language: str = ""
    pace: Pace = "normal"
    level: Level = "easy"
    """Of the bots, where a screen offers the choice."""
    look: dict[str, bool] = {}
    """The page's switches. One that is missing follows the browser."""
    setups: dict[str, LastSetup] = {}
    """By game."""


class PreferenceFile:
    """A file that can't be read in full is never written. Changes then go to a file beside it."""

    def __init__(
        self, path: Path, disk: Disk, locked: Callable[[Path], AbstractContextManager[bool]]
    ) -> None:
        self._path, self._spare = path, path.with_name(f"{path.stem}-since.json")
        self._disk = disk
        self._locked = locked
        stored, self.problem = self._read(path)
        self.current = _understood(stored | self._read(self._spare)[0] if self.problem else stored)

    def change(self, **changes: object) -> None:
        """Holds for this run even if the folder can't be written to, or another p2pcards is writing."""
        self.current = structs.replace(self.current, **changes)
        with suppress(OSError, Problem), self._locked(self._path) as held:
            for path in (self._path, self._spare) if held else ():
                # Read afresh, to keep what another p2pcards has stored and what only a later one knows.
                stored, problem = self._read(path)
                if problem is None:
                    changed = stored | {"format": _FORMAT} | msgspec.to_builtins(changes)
                    if changed != stored:
                        self._disk.replace(path, json.dumps(changed, indent=2).encode())
                    return

    def _read(self, path: Path) -> tuple[dict[str, Any], Problem | None]:
        """What can be read, and why that may not be all."""
        damaged = Problem("settings-damaged", path=path)
        try:
            text = _decoded(self._disk.read(path, _LONGEST))
        except (FileNotFoundError, NotADirectoryError):
            return {}, None
        except OSError:
            return {}, damaged
        try:
            stored = json.loads(text.strip() or "{}")
        except (ValueError, RecursionError):
            return _salvaged(text), damaged
        if not isinstance(stored, dict):
            return {}, damaged
        if stored.get("format", _FORMAT) != _FORMAT:
            return stored, Problem("settings-newer", path=path)
        return stored, damaged if "\ufffd" in text else None


def _decoded(data: bytes) -> str:
    """Notepad saves UTF-8 with or without a mark, UTF-16, or the system's code page."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        wide = json.detect_encoding(data)
        return data.decode(locale.getencoding() if wide == "utf-8" else wide, errors="replace")


def _salvaged(text: str) -> dict[str, Any]:
    """The keys of a broken object whose values are whole."""
    found: dict[str, Any] = {}
    at = 0
    while key := _KEY.search(text, at):
        at = key.end()
        with suppress(ValueError, RecursionError):
            value, at = json.JSONDecoder().raw_decode(text, at)
            found.setdefault(key[1], value)
    return found


def _understood(stored: dict[str, Any]) -> Preferences:
    """A value that makes no sense costs only itself."""
    understood = {}
    for field in structs.fields(Preferences):
        with suppress(KeyError, ValueError):
            understood[field.name] = msgspec.convert(stored[field.name], field.type)
    if "\ufffd" in understood.get("name", ""):
        del understood["name"]
    return Preferences(**understood)
