"""Which successors a laptop goes on to without asking its player."""

from collections.abc import Collection

from p2pcards.node.match.absence.facts import Facts


def follows_unasked(facts: Facts, absent: Collection[int]) -> bool:
    """For a genuine successor that cites this laptop's own head. Any other is weighed as a branch."""
    if facts.me not in absent:
        return True  # It signed this one.
    seated, signers = facts.players - facts.absent, facts.players.difference(absent)
    if not facts.is_unseated or signers.isdisjoint(seated):
        return False
    dropped = seated - signers
    is_heard = any((status := facts.status_of(player)) and not status.done for player in dropped)
    return not is_heard and not (dropped and len(signers) == 1)
