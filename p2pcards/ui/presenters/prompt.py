"""What is asked of the player."""

from typing import Literal

from p2pcards.rules.view import View
from p2pcards.ui.narrator import Narrator
from p2pcards.ui.presenters.shown import Aside, Shown
from p2pcards.ui.presenters.steps import ShownStep, paths_of


class ShownMove(Shown, frozen=True):
    verb: str
    label: str
    path: tuple[ShownStep, ...]
    takes: list[str]
    """The cards that it would take from a pile."""


class ShownPrompt(Shown, frozen=True):
    turn: str
    kind: Literal["choose", "pass", "race"]
    text: str
    moves: list[ShownMove]
    why_not: dict[str, str]
    """For each card of the hand, what to say if it is tried in vain."""


class ShownHint(Aside, frozen=True, tag="hint"):
    """The move that the bot would make, by its position in the prompt."""

    turn: str
    move: int


def present_prompt(narrator: Narrator, view: View | None, turn: str) -> ShownPrompt | None:
    if view is None or view.prompt is None:
        return None
    paths = zip(view.moves, paths_of(view.moves), strict=True)
    moves = [
        ShownMove(move.verb, narrator.move(move, view), path, list(map(str, narrator.taken(move, view))))
        for move, path in paths
    ]
    why_not = {str(card): narrator.why_not(view, card) for card in view.hand}
    return ShownPrompt(turn, view.prompt.kind, narrator.prompt(view), moves, why_not)
