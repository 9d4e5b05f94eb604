"""Short accounts that the terminal's screens and the commands both print."""

from collections.abc import Mapping

from p2pcards.net.words import fingerprint_words
from p2pcards.node.state import MatchState
from p2pcards.ui.glossary import Glossary
from p2pcards.ui.narrator import Narrator
from p2pcards.ui.texts import Texts
from p2pcards.ui.verdict import checked


def narrator_of(texts: Texts, state: MatchState) -> Narrator:
    return Narrator(texts, state.game, [player.name for player in state.players], state.me)


def rules_page(glossary: Glossary, rules: Mapping[str, str]) -> list[str]:
    """How to play, with the house rules that are in force."""
    changed = [glossary.texts("terminal.house-rule", rule=rule) for rule in glossary.house_rules(rules)]
    return [glossary.title(), *glossary.rules(), *changed]


def ending(texts: Texts, state: MatchState) -> list[str]:
    """How a match came out, or that it can be resumed."""
    narrator, end = narrator_of(texts, state), state.ending
    if end is None:
        return [texts("terminal.ending.left")]
    if end.cheat:
        return [narrator.cheat(end.cheat), texts("terminal.ending.cheated")]
    if end.problem:
        return [texts.problem(end.problem)]
    lines = [texts("terminal.ending.stopped")] if end.kind == "stopped" else []
    if any(result.outcome != "void" for result in state.results):
        lines.append(f"{narrator.winners(state.winners, 'match')} {narrator.scores(state.totals)}.")
    if end.kind == "unsealed":
        lines.append(texts("verdict.unsealed", names=[narrator.names[seat] for seat in end.seats]))
    return [*lines, texts("verdict.fingerprint", words=fingerprint_words(state.fingerprint))]


def proofs_page(texts: Texts, state: MatchState) -> list[str]:
    """What this laptop has checked, and the latest claims."""
    narrator = narrator_of(texts, state)
    claims = [
        claim for event in (state.view.history if state.view else ()) for claim in narrator.proved(event)
    ]
    bots = [
        texts("verdict.bot", name=player.name, runner=narrator.names[player.runner])
        for player in state.players
        if player.bot or player.absent
    ]
    return [
        texts("terminal.proofs", words=fingerprint_words(state.fingerprint)),
        checked(texts, state.checks),
        *bots,
        *(texts("terminal.proved", claim=claim) for claim in claims[-8:]),
    ]
