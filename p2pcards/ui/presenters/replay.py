"""A checked log: its verdict, and the match at one step of its timeline."""

from collections.abc import Sequence

from msgspec import structs

from p2pcards.engine.report import Report, Verdict
from p2pcards.engine.terms import Terms
from p2pcards.rules.events import Event
from p2pcards.rules.view import View
from p2pcards.ui.presenters.board import ShownBoard, Sitter, present_board
from p2pcards.ui.presenters.shown import Scene
from p2pcards.ui.texts import Texts
from p2pcards.ui.verdict import describe, onlooker

MAX_STEPS = 20_000
"""A longer log is checked to its end, but its timeline stops here."""

_HISTORY_KEPT = 100


class Timeline:
    """An onlooker's view after each round in which something could be seen to happen."""

    def __init__(self) -> None:
        self.steps: list[tuple[View, Sequence[Event]]] = []
        self.hand_starts: dict[int, int] = {}
        self.is_cut_short = False

    def record(self, terms: Terms, view: View, events: Sequence[Event]) -> None:
        if all(_is_only_a_claim(event) for event in events):
            return
        self.is_cut_short = len(self.steps) == MAX_STEPS
        if not self.is_cut_short:
            self.hand_starts.setdefault(view.hand_number, len(self.steps))
            lean = structs.replace(view, history=view.history[-_HISTORY_KEPT:], unseen=frozenset())
            self.steps.append((lean, tuple(events)))


def _is_only_a_claim(event: Event) -> bool:
    return bool(event.proved) and not event.cards and event.target is None and event.number is None


class ShownReplay(Scene, frozen=True, tag="replay"):
    name: str
    verdict: Verdict
    lines: list[str]
    step: int
    steps: int
    hand_starts: list[int]
    cut_short: bool
    board: ShownBoard | None


def present_replay(texts: Texts, name: str, report: Report, timeline: Timeline, step: int) -> ShownReplay:
    board, terms = None, report.terms
    if report.game and terms and timeline.steps:
        view, events = timeline.steps[step]
        narrator, sitters = onlooker(texts, report.game, terms), [Sitter(seat.bot) for seat in terms.seats]
        board = present_board(narrator, terms.setup, sitters, report.results, view.totals, view, events)
    place = step, len(timeline.steps), list(timeline.hand_starts.values()), timeline.is_cut_short
    return ShownReplay(name, report.verdict, describe(texts, report), *place, board)
