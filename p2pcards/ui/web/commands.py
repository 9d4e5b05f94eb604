"""What the page may ask of its node. Anything else is refused."""

from typing import Annotated

from msgspec import Meta, Struct

from p2pcards.engine.terms import Count, Level, SeatNumber, Word
from p2pcards.node.state import Choice, Gesture
from p2pcards.storage.preferences import Pace

Typed = Annotated[str, Meta(max_length=1000)]


class _Command(Struct, frozen=True, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    pass


# On any screen


class Language(_Command, frozen=True):
    code: Word


class Prefer(_Command, frozen=True):
    """Changes the stored settings that it names."""

    look: Annotated[dict[Word, bool], Meta(max_length=8)] = {}
    pace: Pace | None = None
    level: Level | None = None


class Examine(_Command, frozen=True):
    """Looks for what keeps laptops apart."""


class Leave(_Command, frozen=True):
    """Goes back to the first screen."""


class Quit(_Command, frozen=True):
    pass


# On the first screen


class Rename(_Command, frozen=True):
    name: Typed


class Open(_Command, frozen=True):
    """Hosts a table, or with `alone` plays against bots."""

    game: Word
    seats: int
    alone: bool
    table: Typed = ""
    rules: dict[Word, Word] = {}
    hands: int | None = None
    private: bool = False


class Enter(_Command, frozen=True):
    """Joins a nearby table by its id, or else whatever was typed: an address, a code, or both."""

    typed: Typed = ""
    table: Typed | None = None


class Dismiss(_Command, frozen=True):
    notice: Word


class Return(_Command, frozen=True):
    id: Typed


class Forget(_Command, frozen=True):
    id: Typed


class More(_Command, frozen=True):
    """Lists earlier past matches."""


class Watch(_Command, frozen=True):
    """Replays a past match, or with no `log` the one that has just ended."""

    log: Typed | None = None


# In a lobby


class AddBot(_Command, frozen=True):
    pass


class Remove(_Command, frozen=True):
    """The name guards against a click that was aimed at the seat's previous holder."""

    seat: SeatNumber
    name: Typed


class MoveUp(_Command, frozen=True):
    seat: SeatNumber


class Readmit(_Command, frozen=True):
    pass


class Begin(_Command, frozen=True):
    pass


# At the table


class Act(_Command, frozen=True):
    """`move` counts among the legal moves of the prompt that `turn` names."""

    turn: Word
    move: Count
    cards: Annotated[list[Word], Meta(max_length=52)] = []
    number: int | None = None
    """These two are for a move that leaves them to the player."""


class React(_Command, frozen=True):
    """`milliseconds` is None when the page showed no signal."""

    hand: Count
    milliseconds: Count | None


class Hint(_Command, frozen=True):
    pass


class Skip(_Command, frozen=True):
    pass


class Scores(_Command, frozen=True):
    """Asks for the score sheet, with the story of this hand."""

    hand: Count


class Decide(_Command, frozen=True):
    choice: Choice | Gesture


class Say(_Command, frozen=True):
    text: Typed


# Between matches


class Again(_Command, frozen=True):
    """Proposes a game, or with none a rematch."""

    game: Word | None = None


class Agree(_Command, frozen=True):
    """With no `proposal`, takes back the player's own."""

    proposal: Word | None


class Hurry(_Command, frozen=True):
    """Starts without those who haven't agreed."""


# In a replay


class Back(_Command, frozen=True):
    """To the table from which the replay was opened."""


class Seek(_Command, frozen=True):
    step: Count


Command = (
    Language | Prefer | Examine | Leave | Quit
    | Rename | Open | Enter | Dismiss | Return | Forget | More | Watch
    | AddBot | Remove | MoveUp | Readmit | Begin
    | Act | React | Hint | Skip | Scores | Decide | Say
    | Again | Agree | Hurry
    | Back | Seek
)  # fmt: skip
