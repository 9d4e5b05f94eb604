"""How a match came out."""

from typing import Literal

from p2pcards.node.state import MatchState
from p2pcards.ui.account import credits
from p2pcards.ui.narrator import Narrator
from p2pcards.ui.presenters.absence import closing_notes
from p2pcards.ui.presenters.shown import Shown


class ShownEnding(Shown, frozen=True):
    kind: Literal["finished", "stopped", "unsealed", "cheated", "failed"]
    cut_short: str
    """Says so, if the match wasn't played out."""
    outcome: str
    """Who won, if it was."""
    winners: tuple[int, ...]
    detail: str
    """What went wrong."""
    notes: list[str]
    log: str


def credited(narrator: Narrator, state: MatchState) -> Narrator:
    """For the totals and the winners, in the words of the log's verdict."""
    hands = zip(state.dealings, state.results, strict=True)
    return credits(narrator, [dealing for dealing, result in hands if result.outcome != "void"])


def present_ending(narrator: Narrator, state: MatchState) -> ShownEnding | None:
    if (ending := state.ending) is None:
        return None
    texts, detail = narrator.texts, ""
    if ending.cheat:
        detail = narrator.cheat(ending.cheat)
    elif ending.problem:
        detail = texts.problem(ending.problem)
    elif ending.kind == "unsealed":
        detail = texts("verdict.unsealed", names=[narrator.names[seat] for seat in ending.seats])
    is_decided = ending.kind in ("finished", "unsealed")
    return ShownEnding(
        kind=ending.kind,
        cut_short=texts.find("ending", ending.kind) or "",
        outcome=credited(narrator, state).winners(state.winners, "match") if is_decided else "",
        winners=state.winners if is_decided else (),
        detail=detail,
        notes=[texts("ending.evidence")]
        if ending.cheat
        else [*closing_notes(texts, state)] * (not ending.problem),
        log=str(state.log),
    )
