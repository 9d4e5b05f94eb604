"""What a player has chosen, kept in `settings.json`, which people edit and copy by hand."""

import json
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct, structs

from p2pcards.engine.terms import Level, tidy
from p2pcards.errors import Problem
from p2pcards.storage.disk import Disk

_FORMAT = 1
_LONGEST = 2**20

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
    """A file that can't be read, or is a later release's, is never written. Changes go to one beside it."""

    def __init__(
        self, path: Path, disk: Disk, locked: Callable[[Path], AbstractContextManager[bool]]
    ) -> None:
        self.path = path
        self._paths = path, path.with_name(f"{path.stem}-since.json")
        self._disk = disk
        self._locked = locked
        self.current = Preferences()
        self.problems: list[Problem] = []
        """What couldn't be read or understood."""
        for source in self._paths:
            stored, problem = self._read(source)
            self._take(stored, source)
            if problem is None:
                break
            self.problems.append(problem)

    def change(self, **changes: object) -> None:
        """Holds for this run even if the folder can't be written to, or another p2pcards is writing."""
        self.current = structs.replace(self.current, **changes)
        with suppress(OSError, Problem), self._locked(self.path) as held:
            for path in self._paths if held else ():
                # Read afresh, to keep what another p2pcards has stored and what only a later one knows.
                stored, problem = self._read(path)
                if problem is None:
                    changed = stored | {"format": _FORMAT} | msgspec.to_builtins(changes)
                    if changed != stored:
                        target = path.resolve() if path.is_symlink() else path
                        self._disk.replace(target, json.dumps(changed, indent=2).encode())
                    return

    def _read(self, path: Path) -> tuple[dict[str, Any], Problem | None]:
        try:
            stored = msgspec.convert(json.loads(self._disk.read(path, _LONGEST) or b"{}"), dict[str, Any])
        except (FileNotFoundError, NotADirectoryError):
            return {}, None
        except UnicodeError:
            return {}, Problem("settings-encoding", path=path)
        except (OSError, ValueError, RecursionError) as error:
            return {}, Problem("settings-damaged", path=path, cause=getattr(error, "strerror", str(error)))
        stored = {key.lower(): value for key, value in stored.items()}
        is_newer = isinstance(format := stored.get("format"), int) and format > _FORMAT
        return stored, Problem("settings-newer", path=path) if is_newer else None

    def _take(self, stored: dict[str, Any], path: Path) -> None:
        """A value that makes no sense costs only itself."""
        for field in structs.fields(Preferences):
            if field.name in stored:
                try:
                    value = msgspec.convert(_plain(field.name, stored[field.name]), field.type, strict=False)
                    self.current = structs.replace(self.current, **{field.name: value})
                except ValueError:
                    self.problems.append(not_understood(path, field.name, stored[field.name]))


def not_understood(path: Path, setting: str, value: object) -> Problem:
    written = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return Problem("settings-value", path=path, setting=setting, value=tidy(written, 60))


def _plain(setting: str, value: object) -> object:
    """A word in lower case, and a language without its region: `ru` for `ru-RU`."""
    if setting == "name" or not isinstance(value, str):
        return value
    word = value.strip().lower()
    return re.split(r"[-_.]", word)[0] if setting == "language" else word
