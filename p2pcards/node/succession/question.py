"""Who is missing, what the player is asked about it, and what their answer comes to."""

from msgspec import Struct, structs

from p2pcards.engine.phase import Phase
from p2pcards.node.company.messages import Wish
from p2pcards.node.state import Choice, Offer
from p2pcards.node.succession.facts import Facts, Overdue, Players


class Decision(Struct, frozen=True):
    choice: Choice
    offer: Offer

    def answers(self, offer: Offer) -> bool:
        """An answer about some players also stands for fewer of them."""
        return self.offer.kind == offer.kind and {*offer.seats} <= {*self.offer.seats}


def find_missing(facts: Facts, overdue: Overdue, wish: Wish | None) -> Players:
    dropped, late = facts.who_is("dropped"), overdue.late & facts.awaited
    gone = facts.who_is("left") | (facts.others & (facts.parted | facts.went_on))
    if facts.is_unseated:
        playing = {
            p for p, status in facts.statuses.items() if status.lineup == facts.lineup and not status.done
        }
        away = gone | dropped | (facts.others - playing if late else frozenset())
        return facts.others if (gone or late) and away == facts.others else frozenset()
    if not (gone or late):
        return frozenset()

    def has_answered(player: int) -> bool:
        theirs = facts.wish_of(player)
        return theirs is not None and (wish is None or theirs.absent == wish.absent)

    return gone | late | dropped | {p for p in overdue.undecided & facts.others if not has_answered(p)}


def question(facts: Facts, missing: Players) -> Offer | None:
    if facts.can_follow and any(facts.presence[player] == "here" for player in facts.went_on):
        return Offer("left-behind", tuple(sorted(facts.went_on)), ("sit-in", "go-on", "end"))
    # In a match that hasn't begun, or is played out, there is nothing to go on with.
    if not missing or facts.phase is Phase.SEALING or (facts.phase is Phase.OPENING and facts.own_pledge):
        return None
    if missing & facts.parted:
        return Offer("parted", tuple(sorted(missing)), ("go-on", "end"))
    return Offer("absent", tuple(sorted(missing)), ("go-on", "wait", "end"))


def answered(offer: Offer, decision: Decision | None, overdue: Overdue) -> Offer | None:
    if decision is None or not decision.answers(offer):
        return offer
    if decision.choice == "wait":
        return offer if overdue.wait else None
    return structs.replace(offer, chosen=decision.choice)


def sensible_choice(facts: Facts, offer: Offer, missing: Players) -> Choice:
    """What `--auto` answers: it stays with the larger group."""
    is_outnumbered = offer.kind == "left-behind" and len(offer.seats) > len(facts.others - missing)
    return "sit-in" if is_outnumbered else "go-on"


def wish_for(facts: Facts, offer: Offer | None, missing: Players) -> Wish | None:
    if offer is None or offer.chosen not in ("go-on", "end"):
        return None
    return Wish(tuple(sorted(facts.players - {facts.me} - (facts.others - missing))), offer.chosen == "end")
