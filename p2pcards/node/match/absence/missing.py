"""Who a successor would have to go on without."""

from p2pcards.node.match.absence.facts import NOBODY, Facts, Overdue, Players
from p2pcards.node.match.sync.messages import Status


def find_missing(facts: Facts, overdue: Overdue) -> Players:
    """Those who hold up play; and then those who hold up the question about that."""
    if not (holding_up := _holding_up(facts, overdue)) or facts.is_unseated:
        return holding_up
    return holding_up | (overdue.undecided & facts.others - who_answered(facts, overdue))


def who_answered(facts: Facts, overdue: Overdue) -> Players:
    """Who has chosen to wait, or to go on with this player and without all who hold up play."""
    absent = set(absent_without(facts, _holding_up(facts, overdue)))

    def has_answered(status: Status) -> bool:
        wish = status.wish
        return status.waits or bool(wish and absent.issubset(wish.absent) and facts.me not in wish.absent)

    return frozenset(
        player for player in facts.others if (said := facts.status_of(player)) and has_answered(said)
    )


def _holding_up(facts: Facts, overdue: Overdue) -> Players:
    dropped, late = facts.who_is("dropped"), overdue.late & facts.awaited
    parted = facts.others & facts.elsewhere
    gone = facts.who_is("left") | parted | (facts.others & facts.keyless if facts.is_in_hand else NOBODY)
    # Whoever has no stake holds nothing up, until something is wanted of them.
    if not (late or parted or gone - (facts.unstaked - facts.awaited)):
        return NOBODY
    if not facts.is_unseated:
        return gone | late | dropped
    # Only the players themselves can miss each other. A watcher steps in when none of them is left.
    playing = {player for player in facts.others if (said := facts.status_of(player)) and not said.done}
    away = gone | dropped | (facts.others - playing if late else NOBODY)
    return facts.others if away == facts.others else NOBODY


def absent_without(facts: Facts, missing: Players) -> tuple[int, ...]:
    return tuple(sorted(facts.players - {facts.me} - (facts.others - missing)))
