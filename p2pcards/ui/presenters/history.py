"""Past matches, and the scoreboard that they add up to."""

from collections.abc import Sequence

from p2pcards.node.names import distinct_names
from p2pcards.storage.archive import KeptLog
from p2pcards.storage.recap import Participant, Recap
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
    left: int
    """Matches that the others finished without this person."""
    walkovers: int
    games: dict[str, ShownTally]


def listed(logs: Sequence[KeptLog]) -> list[KeptLog]:
    """One log for a match, without the branches that this laptop left before they came to anything."""
    paths = {kept.log for kept in logs}
    return [
        kept
        for kept in logs
        if kept.trunk == kept.log or kept.trunk not in paths or (kept.recap and kept.recap.weight)
    ]


def present_past(texts: Texts, kept: KeptLog) -> ShownPast:
    recap, id = kept.recap, kept.log.name
    if recap is None:
        return ShownPast(id, id, texts("past.checking"), False, (), kept.modified)
    names = distinct_names(seat.name for seat in recap.seats)
    title = game_title(texts, recap.game) if recap.game else id
    is_bad = recap.verdict in ("damaged", "cheated", "unreadable")
    outcome = _outcome(texts, recap, names)
    if recap.weight and recap.verdict not in ("valid", "cheated"):
        outcome = texts("past.partly-signed", outcome=outcome)
    if kept.trunk != kept.log:
        outcome = texts("past.branch", outcome=outcome)
    return ShownPast(id, title, outcome, is_bad, names, kept.modified)


def _outcome(texts: Texts, recap: Recap, names: Sequence[str]) -> str:
    if recap.verdict == "cheated" or not recap.weight:
        return texts(f"past.{recap.verdict}")
    if not recap.is_played_out:
        return texts("past.stopped")
    seats = list(zip(names, recap.seats, strict=True))
    if walkovers := [name for name, seat in seats if seat.walkover]:
        return texts("past.walkover", names=walkovers)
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
    """Each person of these logs, which are newest first, under their latest name. The most wins first."""
    records: dict[str, list[tuple[str, Participant]]] = {}
    for game, seats in _results(logs).values():
        for seat in seats:
            if seat.person and (seat.played or seat.left):
                records.setdefault(seat.person, []).append((game, seat))
    names = distinct_names(record[0][1].name for record in records.values())
    standings = map(_standing, names, records.values())
    return sorted(standings, key=lambda one: (-one.wins, one.matches + one.left, one.name))


def uncounted(logs: Sequence[KeptLog]) -> int:
    """How many of the checked logs tell of no match that counts."""
    counted = _results(logs)
    return sum(kept.recap is not None and kept.recap.match not in counted for kept in listed(logs))


def _results(logs: Sequence[KeptLog]) -> dict[str, tuple[str, list[Participant]]]:
    """By match: its game, and how it came out on its heaviest branch. A cheat on any branch loses."""
    branches: dict[str, list[tuple[Recap, bool]]] = {}
    for kept in logs:
        if kept.recap and kept.recap.weight:
            branches.setdefault(kept.recap.match, []).append((kept.recap, kept.trunk == kept.log))
    results = {}
    for match, found in branches.items():
        # Of equals, the branch that this laptop stayed on.
        best, _ = max(found, key=lambda branch: (branch[0].weight, branch[1], branch[0].is_played_out))
        cheats = {n: seat for recap, _ in found for n, seat in enumerate(recap.seats) if seat.cheated}
        results[match] = best.game, [cheats.get(n, seat) for n, seat in enumerate(best.seats)]
    return results


def _standing(name: str, record: Sequence[tuple[str, Participant]]) -> ShownStanding:
    wins: dict[str, list[bool]] = {}
    for game, seat in record:
        if seat.played:
            wins.setdefault(game, []).append(seat.earned)
    return ShownStanding(
        name,
        matches=sum(seat.played for _, seat in record),
        wins=sum(seat.earned for _, seat in record),
        left=sum(seat.left for _, seat in record),
        walkovers=sum(seat.walkover for _, seat in record),
        games={game: ShownTally(len(won), sum(won)) for game, won in sorted(wins.items())},
    )


def scoreboard_lines(texts: Texts, standings: Sequence[ShownStanding]) -> list[str]:
    lines = []
    for one in standings:
        counts = [texts("scores.person", name=one.name, wins=one.wins, count=one.matches)]
        counts += [texts("page.scores.walkovers", count=one.walkovers)] if one.walkovers else []
        counts += [texts("scores.left", count=one.left)] if one.left else []
        lines.append(" · ".join(counts))
        games = [
            texts("page.scores.game", game=game_title(texts, game), wins=tally.wins, matches=tally.matches)
            for game, tally in one.games.items()
        ]
        lines += [f"  {' · '.join(games)}"] if games else []
    return lines or [texts("page.scores.none")]
