"""What a node shows its player."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from p2pcards.cards import Card
from p2pcards.engine.report import Cheat, Checks
from p2pcards.engine.terms import Setup
from p2pcards.errors import Problem
from p2pcards.rules.events import Event
from p2pcards.rules.game import Game, Result
from p2pcards.rules.view import View

Choice = Literal["go-on", "wait", "end", "sit-in"]
Stage = Literal["opening", "catching-up", "shuffling", "playing", "between-hands", "sealing", "over"]


class Player(Struct, frozen=True):
    name: str
    """No two are equal: namesakes are numbered."""
    key: bytes
    bot: bool
    """A bot from the start."""
    absent: bool
    """A person for whom a bot now sits in."""
    runner: int
    """The seat of the person whose laptop plays this seat."""
    presence: Literal["here", "dropped", "left"]
    """Of that laptop."""


class Offer(Struct, frozen=True):
    """A question about going on, which `Match.decide` answers. It goes away if play resumes.

    - `absent`: `seats` are missing or idle.
    - `left-behind`: `seats` went on without this player, who can sit in from their next hand.
    - `parted`: `seats` went on from another point than this laptop, so that there is no way back to them.
    """

    kind: Literal["absent", "left-behind", "parted"]
    seats: tuple[int, ...]
    choices: tuple[Choice, ...]
    chosen: Choice | None = None
    """Set while the answer waits for the other players' answers."""


class Ending(Struct, frozen=True):
    """`stopped`: the players ended it early. `unsealed`: it was played out, but `seats` never sealed it."""

    kind: Literal["finished", "stopped", "unsealed", "cheated", "failed"]
    seats: tuple[int, ...] = ()
    cheat: Cheat | None = None
    problem: Problem | None = None


class ChatLine(Struct, frozen=True, rename="camel"):
    number: int
    """Counts up on this laptop, so that a screen can tell which lines are new."""
    seat: int
    text: str
    is_pending: bool = False
    """The player's own, which no other laptop is known to have yet."""


class Reflexes(Struct, frozen=True):
    """What a screen shows of passing and racing, beyond the view."""

    flashing: bool = False
    """Whether a race's signal is up, for its racers and everyone else."""
    signalled: float | None = None
    """When the player's own time began to run, on trio's clock."""
    jumped: bool = False
    """Whether the player has reacted with no signal."""
    passed: Card | None = None
    """Chosen to be passed, and still in the hand."""


class MatchState(Struct, frozen=True):
    setup: Setup
    game: Game
    me: int
    players: tuple[Player, ...]
    stage: Stage
    progress: tuple[int, int]
    """While shuffling: steps done, and steps in all."""
    view: View | None
    """None until the first hand starts. `view.prompt` is set only when the player must act."""
    events: tuple[Event, ...]
    """What happened since the previous state. They are the end of `view.history`."""
    turn: int
    """Names the prompt. `Match.move` ignores a move that is sent for another turn."""
    can_react: bool
    """Whether the react key is live, as it is while a race may start."""
    awaited: tuple[int, ...]
    results: tuple[Result, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    checks: Checks
    fingerprint: bytes
    """To compare aloud: the lineup's id during play, and the log's fingerprint once the match is over."""
    offer: Offer | None
    trouble: Problem | None
    """Why play is paused on this laptop, such as a full disk. It goes on by itself once that is mended."""
    chat: tuple[ChatLine, ...]
    """The most recent lines."""
    ending: Ending | None
    log: Path
    reflexes: Reflexes = Reflexes()


class Unfinished(Struct, frozen=True):
    """A match that can be resumed."""

    id: str
    setup: Setup
    names: tuple[str, ...]
    me: int
    modified: float


class PastMatch(Struct, frozen=True):
    """A log in the data folder, described from its first entry alone: it hasn't been verified."""

    log: Path
    setup: Setup
    names: tuple[str, ...]
    modified: float
