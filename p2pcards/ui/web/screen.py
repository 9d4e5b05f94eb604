"""A screen is what every tab shows. It is drawn afresh for each, in the language of the moment."""

from abc import ABC, abstractmethod
from typing import BinaryIO

from msgspec import Struct

from p2pcards.node.start import Start
from p2pcards.ui.presenters.shown import Scene, ShownBusy
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.commands import Command


class Dropped(Struct, frozen=True):
    """A log that was dropped on the page. Whoever ends up with it closes `file`."""

    name: str
    file: BinaryIO


Destination = Start | Dropped
"""Where the player wants to go next."""


class WebScreen(ABC):
    takes_logs = False
    """Whether a dropped log may replace this screen."""

    @abstractmethod
    def draw(self, texts: Texts) -> Scene: ...

    def obey(self, command: Command, texts: Texts) -> Destination | None:
        """Carries out a command. One that was meant for another screen is stale, and does nothing."""
        return None


class Busy(WebScreen):
    def __init__(self, doing: str, done: int = 0, total: int = 0) -> None:
        self._shown = ShownBusy(doing, done, total)

    def draw(self, texts: Texts) -> ShownBusy:
        return self._shown
