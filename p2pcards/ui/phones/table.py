"""The table as a guest or a watcher gets it: with nothing that is the laptop's own to know or to decide."""

from pathlib import Path

from msgspec import structs

from p2pcards.errors import Problem
from p2pcards.node.match.chair import Chair
from p2pcards.node.match.state import MatchState
from p2pcards.ui.presenters.table import ShownTable
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.table import TableScreen

_OWN = ("rest", "play")


class PhoneTable(TableScreen):
    def __init__(self, chair: Chair, state: MatchState, sitting: int) -> None:
        # The laptop's problems name its files.
        ending = state.ending
        if ending and ending.problem and ending.problem.key != "never-started":
            ending = structs.replace(ending, problem=Problem("laptop-failed"))
        trouble = state.trouble and Problem("laptop-paused")
        shared = structs.replace(state, log=Path(), offer=None, trouble=trouble, ending=ending)
        super().__init__(chair, shared, sitting)

    def draw(self, texts: Texts) -> ShownTable:
        table = super().draw(texts)
        notes = [
            n if n.action and n.action.choice in _OWN else structs.replace(n, action=None)
            for n in table.notes
        ]
        return structs.replace(table, notes=notes, gestures=[g for g in table.gestures if g.choice in _OWN])
