"""Catches the two mistakes in a game that would otherwise show as a hang or as nothing at all."""

from inspect import GEN_CREATED, getgeneratorstate
from typing import Any

from p2pcards.rules.requests import Play

_LOOK_LIMIT = 200_000


class Watchdog:
    def __init__(self) -> None:
        self.plays: list[tuple[str, Play[Any]]] = []
        """The table's methods that were called since the last request, with what each returned."""
        self._looks = 0

    def look(self) -> None:
        """The game read or changed the table. Counting, unlike a clock, ends the same on every laptop."""
        self._looks += 1
        if self._looks > _LOOK_LIMIT:
            raise RuntimeError("it loops for ever without asking anyone for a move")

    def forgotten(self) -> str | None:
        """Starts afresh, and says so if a call was never run."""
        plays, self.plays, self._looks = self.plays, [], 0
        for method, play in plays:
            if not play.gi_suspended and getgeneratorstate(play) == GEN_CREATED:  # type: ignore[attr-defined]
                return f"it called table.{method} without `yield from`"
        return None
