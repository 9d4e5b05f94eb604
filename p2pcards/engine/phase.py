"""Where a match stands."""

from enum import Enum, auto


class Phase(Enum):
    OPENING = auto()
    """The first round isn't complete."""
    PREPARING = auto()
    """Between hands. No card has been dealt, and seats may change."""
    PLAYING = auto()
    RECOVERING = auto()
    """The hand goes on without some of its players, once their cards have been redrawn."""
    SEALING = auto()
    SEALED = auto()
