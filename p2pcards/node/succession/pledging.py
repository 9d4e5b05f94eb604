"""Which successor a laptop signs, for each right that it may have."""

from collections.abc import Callable

from p2pcards.engine.phase import Phase
from p2pcards.node.company.messages import Wish
from p2pcards.node.succession.facts import Facts, Overdue
from p2pcards.node.succession.standing import May


def wish_to_pledge(rights: May, facts: Facts, overdue: Overdue, wish: Wish | None) -> Wish | None:
    due = next(filter(None, (rule(facts, overdue, wish) for may, rule in _RULES if may in rights)), None)
    if due is None or (facts.is_stopped and not due.final) or facts.me in facts.signers_of(due):
        return None
    return due


def keeps_gate_shut(facts: Facts, overdue: Overdue) -> bool:
    """Whether the next hand should wait for a player who is watching."""
    return bool(facts.returning) and _keeps_gate(facts) and not overdue.gate


def agreed(facts: Facts, overdue: Overdue, wish: Wish | None) -> Wish | None:
    if wish is None:
        return None
    staying = facts.players - {facts.me, *wish.absent}
    level = {player for player, status in facts.statuses.items() if status.hands == facts.mark}
    wishes = [facts.wish_of(player) if player in level else None for player in staying]
    if wish.final and any(other and not other.final for other in wishes):
        # The others play on, so this player ends the match alone.
        return Wish(tuple(sorted(facts.players - {facts.me})), True)
    return wish if all(other == wish for other in wishes) else None


def _again(facts: Facts, overdue: Overdue, wish: Wish | None) -> Wish | None:
    return facts.own_pledge.wish if facts.own_pledge and facts.own_pledge.mark < facts.mark else None


def _along(facts: Facts, overdue: Overdue, wish: Wish | None) -> Wish | None:
    """A late entry may make this laptop drop its wish just as another signs it."""
    theirs = (signed for signed, signers in reversed([*facts.pledges.items()]) if signers - {facts.me})
    return next((signed for signed in theirs if signed in overdue.consents), None)


def _own_return(facts: Facts, overdue: Overdue, wish: Wish | None) -> Wish | None:
    return _seating(facts, facts.me) if facts.phase is Phase.PREPARING else None


def _returner(facts: Facts, overdue: Overdue, wish: Wish | None) -> Wish | None:
    """The gatekeeper goes first. It keeps its entry back, so that the hand can't begin meanwhile."""
    needed = set() if _keeps_gate(facts) else {facts.gatekeeper}
    for player in sorted(facts.absent) if facts.phase is Phase.PREPARING else ():
        if needed | {player} <= facts.signers_of(_seating(facts, player)):
            return _seating(facts, player)
    return None


def _keeps_gate(facts: Facts) -> bool:
    return facts.is_gate_shut and facts.gatekeeper == facts.me


def _seating(facts: Facts, player: int) -> Wish:
    return Wish(tuple(sorted(facts.absent - {player})), False)


_RULES: tuple[tuple[May, Callable[[Facts, Overdue, Wish | None], Wish | None]], ...] = (
    (May.PLEDGE_AGREED, agreed),
    (May.ASK_FOR_SEAT, _own_return),
    (May.SEAT_RETURNER, _returner),
    (May.PLEDGE_AGAIN, _again),
    (May.GO_ALONG, _along),
)
