"""What the player is asked when someone is missing or has gone on apart. The advice is the first choice."""

from collections.abc import Iterator

from p2pcards.engine.phase import Phase
from p2pcards.engine.succession import Plan
from p2pcards.node.match.absence.facts import Facts, Overdue, Players
from p2pcards.node.match.absence.missing import absent_without
from p2pcards.node.match.signing.recall import Recall
from p2pcards.node.match.state import Branch, Choice, Offer, OfferKind, WhyRedeal
from p2pcards.node.match.sync.messages import Wish

PLANS: dict[Choice, Plan] = {"finish": "finish", "go-on": "redeal", "end": "end"}


def questions(facts: Facts, overdue: Overdue, missing: Players, accepted: int) -> Iterator[Offer]:
    """The most pressing first. `accepted` is how many hands dealt alone the player has agreed to."""
    on_offer = (branch for branch in facts.branches if _is_offered(facts, branch))
    if branch := min(on_offer, key=lambda branch: (-len(branch.side), branch.id), default=None):
        yield _about_branch(facts, overdue, missing, branch)
    # Going on without the missing would sign the totals too, so they are accepted first.
    if facts.is_unseated and facts.hands_alone > accepted and facts.phase is not Phase.SEALING:
        yield Offer("accept", _listed(facts.others), ("sit-in", "stay"))
    # In a match that is played out, there is nothing to go on with.
    elif missing and facts.phase is not Phase.SEALING:
        yield _about_missing(facts, overdue, missing)


def our_side(facts: Facts, branch: Branch) -> Players:
    return facts.players - facts.absent - {*branch.side, *branch.followers}


def _is_offered(facts: Facts, branch: Branch) -> bool:
    if not branch.is_fair:
        return False
    ours = our_side(facts, branch)
    if branch.against is None:
        # Players who aren't in this lineup can't close it.
        return not (ours and facts.absent.issuperset(branch.side))
    # A side that has ended the match early has no seats to offer.
    return not branch.is_stopped and (len(ours), branch.id) < (len(branch.side), branch.against)


def _about_branch(facts: Facts, overdue: Overdue, missing: Players, branch: Branch) -> Offer:
    if branch.against is not None:
        return Offer("split", branch.side, ("sit-in", "stay"), branch=branch)
    kind: OfferKind = "ended" if branch.is_over else "left-behind"
    if facts.is_unseated:
        return Offer(kind, branch.side, ("sit-in", "stay"), branch=branch)
    staying = len(our_side(facts, branch) - facts.who_is("dropped") - facts.who_is("left"))
    go_on = _going_on(facts, overdue, missing) if facts.phase is not Phase.SEALING else ()
    # Ending early takes more than half, or one player could end it for another who wants to play.
    needs_majority = branch.is_stopped and not facts.others <= {*branch.side}
    leads = len(branch.side) >= staying + needs_majority
    choices: tuple[Choice, ...] = ("sit-in", *go_on) if leads else (*go_on, "sit-in")
    ending = _possible(facts, missing, "end") if not branch.is_over else ()
    return Offer(kind, branch.side, (*choices, *ending), branch=branch)


def _about_missing(facts: Facts, overdue: Overdue, missing: Players) -> Offer:
    kind: OfferKind
    choices: tuple[Choice, ...]
    go_on, end = _going_on(facts, overdue, missing), _possible(facts, missing, "end")
    if facts.reaches_nobody:
        kind, choices = "offline", ("wait", *go_on, *end)
    elif facts.is_unseated and not (go_on or end):
        kind, choices = "deserted", ("wait",)
    elif missing <= facts.elsewhere:
        kind, choices = "parted", (*go_on, *end)
    elif not (hoped_for := missing - facts.leavers - facts.keyless):
        kind, choices = "absent", (*go_on, *end)
    elif any(_would_lose(facts, player) for player in hoped_for):
        kind, choices = "absent", ("wait", *go_on, *end)
    else:
        kind, choices = "absent", (*go_on, "wait", *end)
    costs = tuple(sorted(seat for player in missing for seat in facts.stakes.get(player, ())))
    why_redeal = _why_redeal(facts, missing) if len(go_on) > 1 else ""
    return Offer(kind, _listed(missing), choices, costs=costs, why_redeal=why_redeal)


def _would_lose(facts: Facts, player: int) -> bool:
    """Whether going on takes a hand from a player who didn't walk away from it, or chips from one who did."""
    return bool(facts.stakes.get(player)) and (facts.forfeits or facts.whereabouts[player] != "left")


def _why_redeal(facts: Facts, missing: Players) -> WhyRedeal:
    if facts.would_know_all(absent_without(facts, missing)):
        return "two-left"
    # Where leavers forfeit, a new deal would give them their chips back, and take a winner's hand.
    adds_up = facts.was_recovered and not facts.forfeits
    return "second-recovery" if adds_up and missing - facts.unstaked else ""


def _going_on(facts: Facts, overdue: Overdue, missing: Players) -> tuple[Choice, ...]:
    # A match needs every signature to begin, so no successor can take the place of one.
    if facts.phase is Phase.OPENING and facts.recall is Recall.WHOLE:
        return ()
    is_alone = facts.others <= missing
    if is_alone and facts.who_is("dropped") - facts.elsewhere and not overdue.offline:
        return ()
    if not facts.is_in_hand:
        return _possible(facts, missing, "go-on")
    finish, redeal = _possible(facts, missing, "finish"), _possible(facts, missing, "go-on")
    return (*redeal, *finish) if _why_redeal(facts, missing) else (*finish, *redeal)


def _possible(facts: Facts, missing: Players, choice: Choice) -> tuple[Choice, ...]:
    # A laptop with no chain yet is let choose, and is then told that it needs its log.
    wish = Wish(absent_without(facts, missing), PLANS[choice])
    return (choice,) if facts.may_sign(wish) or facts.phase is Phase.OPENING else ()


def _listed(players: Players) -> tuple[int, ...]:
    return tuple(sorted(players))
