"""The state machine of absence: facts in, an action out. It has no I/O and no clock."""

from enum import Enum, auto

from msgspec import Struct, structs

from p2pcards.engine.phase import Phase
from p2pcards.node.company.messages import Wish
from p2pcards.node.state import Choice, Offer
from p2pcards.node.succession import pledging, question
from p2pcards.node.succession.facts import Facts, Overdue, Players, Recall
from p2pcards.node.succession.question import Decision
from p2pcards.node.succession.standing import RIGHTS, Cue, May, Standing, settle


class Deed(Enum):
    PLAY = auto()
    PLEDGE_TERMS = auto()
    FOLLOW = auto()
    """The successor that the others completed."""
    END_UNSEALED = auto()
    END_UNOPENED = auto()
    END_LOST = auto()


Action = Deed | Wish | None
"""A wish is to be pledged."""


class Succession(Struct, frozen=True):
    """One laptop's state. Each method returns the next."""

    is_auto: bool
    standing: Standing = Standing.LOST
    lineup: bytes = b""
    decision: Decision | None = None
    offer: Offer | None = None
    wish: Wish | None = None
    action: Action = None

    @property
    def rights(self) -> May:
        return RIGHTS[self.standing]

    def decide(self, choice: Choice) -> "Succession":
        if self.offer is None or choice not in self.offer.choices:
            return self
        return structs.replace(self, decision=Decision(choice, self.offer))

    def review(self, facts: Facts, overdue: Overdue) -> "Succession":
        missing = question.find_missing(facts, overdue, self.wish)
        asked = question.question(facts, missing)
        decision = self.decision if asked and self.lineup == facts.lineup else None
        if asked and self.is_auto and not (decision and decision.answers(asked)):
            decision = Decision(question.sensible_choice(facts, asked, missing), asked)
        offer = asked and question.answered(asked, decision, overdue)
        wish = question.wish_for(facts, offer, missing)
        standing = settle(self.standing, _cues(facts, offer, wish))
        action = _ending(standing, facts, overdue, offer, wish, missing) or _action(
            standing, facts, overdue, offer, wish
        )
        return Succession(self.is_auto, standing, facts.lineup, decision, offer, wish, action)


def _cues(facts: Facts, offer: Offer | None, wish: Wish | None) -> dict[Cue, bool]:
    pledge = facts.own_pledge
    marks = [facts.mark, *(status.hands for p, status in facts.statuses.items() if p in facts.others)]
    return {
        Cue.ENDED: facts.has_ended,
        Cue.PAST_FOUND: facts.recall is not Recall.LACKS_HANDS,
        Cue.BEHIND: facts.recall is not Recall.WHOLE or not facts.has_news,
        Cue.UNOPENED: facts.phase is Phase.OPENING,
        Cue.UNSEATED: facts.is_unseated,
        Cue.SIGNED: pledge is not None,
        Cue.PASSED: pledge is not None and max(marks) > pledge.mark,
        Cue.LEFT_OUT: offer is not None and offer.kind == "left-behind",
        Cue.CHOSE: wish is not None,
    }


def _ending(
    standing: Standing,
    facts: Facts,
    overdue: Overdue,
    offer: Offer | None,
    wish: Wish | None,
    missing: Players,
) -> Deed | None:
    if standing is Standing.OVER:
        return None
    is_forsaken = facts.recall is not Recall.WHOLE and not facts.others and overdue.patience
    if is_forsaken or (standing is Standing.LOST and pledging.agreed(facts, overdue, wish)):
        return Deed.END_LOST
    if not (overdue.last_call and facts.awaited and facts.awaited <= missing):
        return None
    if facts.phase is Phase.SEALING and offer is None:
        return Deed.END_UNSEALED
    return Deed.END_UNOPENED if standing is Standing.OPENING else None


def _action(
    standing: Standing, facts: Facts, overdue: Overdue, offer: Offer | None, wish: Wish | None
) -> Action:
    rights = RIGHTS[standing]
    if rights and offer and offer.chosen == "sit-in":
        return Deed.FOLLOW
    if May.PLEDGE_TERMS in rights and facts.own_pledge is None:
        return Deed.PLEDGE_TERMS
    if due := pledging.wish_to_pledge(rights, facts, overdue, wish):
        return due
    return Deed.PLAY if May.SIGN_ENTRIES in rights and not pledging.keeps_gate_shut(facts, overdue) else None
