"""Past matches, and the scoreboard that they add up to."""

from collections.abc import Sequence

from p2pcards.node.names import distinct_names
from p2pcards.storage.archive import KeptLog, Recap
from p2pcards.ui.glossary import game_title
from p2pcards.ui.presenters.shown import Shown
from p2pcards.ui.texts import Texts


class ShownPast(Shown, frozen=True):
    id: str
    title: str
    outcome: str
    is_bad: bool
    names: tuple[str, ...]
    modified: float


class ShownTally(Shown, frozen=True):
    matches: int
    wins: int


class ShownStanding(Shown, frozen=True):
    name: str
    matches: int
    wins: int
    games: dict[str, ShownTally]


def present_past(texts: Texts, kept: KeptLog) -> ShownPast:
    recap, id = kept.recap, kept.log.name
    if recap is None:
        return ShownPast(id, id, texts("past.checking"), False, (), kept.modified)
    names = distinct_names(seat.name for seat in recap.seats)
    title = game_title(texts, recap.game) if recap.game else id
    is_bad = recap.verdict in ("damaged", "cheated", "unreadable")
    return ShownPast(id, title, _outcome(texts, recap, names), is_bad, names, kept.modified)


def _outcome(texts: Texts, recap: Recap, names: Sequence[str]) -> str:
    if recap.verdict != "valid":
        return texts(f"past.{recap.verdict}")
    if not recap.is_played_out:
        return texts("past.stopped")
    seats = list(zip(names, recap.seats, strict=True))
    won = [
        texts("past.stand-in", name=name) if seat.person and not seat.earned else name
        for name, seat in seats
        if seat.won
    ]
    lost = [name for name, seat in seats if not seat.won]
    if not (won and lost):
        return texts("past.drawn")
    if len(won) > len(lost) == 1 and all(seat.earned or not seat.person for _, seat in seats if seat.won):
        return texts("past.lost", names=lost)
    return texts("past.won", names=won)


def scoreboard(logs: Sequence[KeptLog]) -> list[ShownStanding]:
    """Each person of the valid logs, which are newest first, under their latest name. The most wins first."""
    matches: dict[str, Recap] = {}
    for recap in (kept.recap for kept in logs):
        if recap and recap.verdict == "valid":
            matches[recap.match] = max(matches.get(recap.match, recap), recap, key=lambda s: s.weight)
    names: dict[str, str] = {}
    results: dict[str, dict[str, list[bool]]] = {}
    for recap in matches.values():
        for seat in recap.seats:
            if seat.person and seat.played:
                names.setdefault(seat.person, seat.name)
                results.setdefault(seat.person, {}).setdefault(recap.game, []).append(seat.earned)
    standings = []
    for name, games in zip(distinct_names(names.values()), results.values(), strict=True):
        tallies = {game: ShownTally(len(wins), sum(wins)) for game, wins in sorted(games.items())}
        totals = sum(t.matches for t in tallies.values()), sum(t.wins for t in tallies.values())
        standings.append(ShownStanding(name, *totals, tallies))
    return sorted(standings, key=lambda one: (-one.wins, one.matches, one.name))


def scoreboard_lines(texts: Texts, standings: Sequence[ShownStanding]) -> list[str]:
    lines = []
    for one in standings:
        lines.append(texts("scores.person", name=one.name, wins=one.wins, count=one.matches))
        games = (
            texts("page.scores.game", game=game_title(texts, game), wins=tally.wins, matches=tally.matches)
            for game, tally in one.games.items()
        )
        lines.append(f"  {' · '.join(games)}")
    return lines or [texts("page.scores.none")]
