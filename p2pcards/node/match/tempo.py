"""How long things take at a table with people, in seconds."""

from p2pcards.rules.requests import RACE_LIMIT
from p2pcards.storage.preferences import Pace

SLOWNESS: dict[Pace, float] = {"slow": 1.7, "normal": 1.0, "fast": 0.4}
"""What the pauses of bots and between hands are multiplied by. The page's playback.js has the same."""

BOT_MOVE = 1.5
BOT_PASS = 0.6
"""A bot's pause is the same whatever it holds, and however long it thinks."""

BETWEEN_HANDS = 4.0


SIGNAL_AFTER = 0.8, 3.5
"""A race's signal comes at a moment between these, whatever the pace."""
RACE_TIMEOUT = RACE_LIMIT / 1000 + 2
"""With time for a screen to finish moving cards before it shows the signal."""
LONGEST_RACE = SIGNAL_AFTER[1] + RACE_TIMEOUT

WINDOW = 8.0
"""How long a person has to act in a window. It never closes sooner for their having no move."""
