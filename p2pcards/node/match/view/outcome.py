"""What a match that has just ended is worth, by the rules that the scoreboard applies to its log."""

from p2pcards.engine.chain import Chain
from p2pcards.engine.report import Report
from p2pcards.storage.recap import recap_of


def walkovers(chain: Chain) -> tuple[int, ...]:
    """The winners behind whose win no opponent stands. The chain must have reached its seal."""
    score = chain.score
    sealed_by = set(chain.runners).difference(chain.runners[seat] for seat in chain.awaited)
    report = Report(
        "partly-signed",
        terms=chain.terms,
        game=score.game,
        results=tuple(score.results),
        winners=score.winners,
        changes=tuple(chain.changes),
        dealings=tuple(chain.dealings),
        is_played_out=score.is_over,
        has_ended=True,
        sealed_by=tuple(sealed_by),
    )
    return tuple(number for number, seat in enumerate(recap_of(report).seats) if seat.walkover)
