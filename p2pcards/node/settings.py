"""How a player wants their laptop to behave."""

from dataclasses import dataclass
from pathlib import Path

from p2pcards.storage.folder import DataFolder


@dataclass(frozen=True)
class Settings:
    folder: DataFolder
    name: str
    auto: bool = False
    """A bot plays the player's seat, and accepts offers to go on."""
    paced: bool = True
    """Whether bots and new hands pause, so that a person can follow."""
    patience: float = 60.0
    offline_patience: float | None = None
    """How long a laptop that reaches nobody waits before it may go on alone. None is the patience."""
    interface: str | None = None
    port: int | None = 0
    """For other laptops. 0 is any free one, and None the usual one if that is free."""
    log: Path | None = None
    """For the first match. Any other's goes to the data folder."""
    phones: bool = False
    """Whether the guests' door is opened unasked."""
    signpost: str = ""
    """A web page for a browser that is given the address meant for laptops."""
