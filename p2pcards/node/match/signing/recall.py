"""What a restarted laptop remembers, set against its log."""

from enum import Enum, auto


class Recall(Enum):
    """How much the chain holds of what this laptop saw before it restarted."""

    LACKS_HANDS = auto()
    """Or a lineup."""
    LACKS_ENTRIES = auto()
    WHOLE = auto()
