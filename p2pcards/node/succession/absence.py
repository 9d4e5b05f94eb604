"""Who is awaited, who is missing, and what the player wants done about it."""

import trio

from p2pcards.engine.deck_steps import KeyStep
from p2pcards.engine.records import NOTHING, Opening
from p2pcards.engine.succession import Successor
from p2pcards.node.company.company import Company
from p2pcards.node.company.messages import Wish
from p2pcards.node.seats.ledger import Ledger
from p2pcards.node.state import Choice, Offer
from p2pcards.node.succession.pledges import Pledges
from p2pcards.node.tempo import BETWEEN_HANDS, LONGEST_RACE, WAIT_FOR_RETURN
from p2pcards.rules.requests import Race

_SLEPT = 5.0
"""A gap this long between two reviews means that this laptop was the one that stood still."""


class Absence:
    def __init__(
        self, ledger: Ledger, company: Company, pledges: Pledges, patience: float, auto: bool
    ) -> None:
        self.offer: Offer | None = None
        self.missing: set[int] = set()
        self.parted: set[int] = set()
        """Players who have gone on in a way that this laptop can't follow."""
        self.went_on: tuple[Opening, Successor] | None = None
        """A successor that the others completed without this player."""
        self.since = self._reviewed = trio.current_time()
        """When the wait for the current round began."""
        self._ledger, self._chain = ledger, ledger.chain
        self._company = company
        self._pledges = pledges
        self._patience = patience
        self._auto = auto
        self._position: tuple[bytes, int, Successor | None] = (NOTHING, 0, None)
        self._choice: Choice | None = None
        self._chosen_for: Offer | None = None
        self._chosen_at = 0.0
        self._undecided: set[int] = set()

    @property
    def players(self) -> set[int]:
        return set(self._chain.terms.players.values())

    @property
    def is_watching(self) -> bool:
        """Whether a bot has this player's seat."""
        return self._ledger.me in self._chain.absent

    @property
    def others(self) -> set[int]:
        """The other players at the lineup; or at the successor that this laptop has signed."""
        pledged = None if self.is_watching else self._ledger.pledged
        return self.players - {self._ledger.me, *(pledged.absent if pledged else self._chain.absent)}

    @property
    def awaited(self) -> set[int]:
        """The other players without whom nothing goes on."""
        if self._ledger.pledges and not self.is_watching:
            return self.others - self._pledges.signers(self._ledger.pledged)
        if self._chain.lineup == NOTHING or self._ledger.is_behind:
            return self.others
        return {self._chain.runners[seat] for seat in self._chain.awaited} - {self._ledger.me}

    @property
    def wish(self) -> Wish | None:
        if self.offer is None or self.offer.chosen not in ("go-on", "end"):
            return None
        staying = {self._ledger.me} | (self.others - self.missing)
        return Wish(tuple(sorted(self.players - staying)), self.offer.chosen == "end")

    def decide(self, choice: Choice) -> None:
        if self.offer and choice in self.offer.choices:
            self._choice, self._chosen_for, self._chosen_at = choice, self.offer, trio.current_time()

    def withdraw_offer(self) -> None:
        """For a match that hasn't begun, or is played out: there is nothing to go on with."""
        if self.offer and self.offer.kind != "left-behind":
            self.offer = None

    def review(self) -> None:
        now = trio.current_time()
        position = self._chain.lineup, self._chain.round, self._ledger.pledged
        if position[0] != self._position[0]:
            self.parted, self.went_on, self._choice = set(), None, None
        if position != self._position or now - self._reviewed > _SLEPT:
            self._position, self.since, self._undecided = position, now, set()
        self._reviewed = now
        self.missing = self._find_missing(now)
        self.offer = self._make_offer(now)
        if self._auto and self.offer and not self.offer.chosen:
            self.decide(self._sensible_choice(self.offer))
            self.offer = self._make_offer(now)

    def _find_missing(self, now: float) -> set[int]:
        presence = {seat: self._company.presence(seat) for seat in self.others}
        dropped = {seat for seat in presence if presence[seat] == "dropped"}
        gone = {seat for seat in presence if presence[seat] == "left" or seat in self.parted}
        gone |= self.others & self._without_me()
        late = {seat for seat in self.awaited if now >= self._deadline(seat in dropped)}
        if self.is_watching:
            away = gone | {seat for seat in self.others if late and not self._is_playing_here(seat)}
            return self.others if (gone or late) and away | dropped == self.others else set()
        missing = gone | late
        if not missing:
            return missing
        return missing | dropped | self._find_undecided(now, self.others - missing - dropped)

    def _is_playing_here(self, seat: int) -> bool:
        status = self._company.status_of(seat)
        return status is not None and status.lineup == self._chain.lineup and not status.done

    def _deadline(self, dropped: bool) -> float:
        """The pauses that belong to play don't count against a player who is there."""
        hand, pause = self._chain.hand, 0.0
        if isinstance(self._chain.step, KeyStep) and hand:
            pause = max(BETWEEN_HANDS, WAIT_FOR_RETURN)
        elif hand and isinstance(hand.request, Race):
            pause = LONGEST_RACE
        return self.since + self._patience + (0 if dropped else pause)

    def _find_undecided(self, now: float, staying: set[int]) -> set[int]:
        """Those who, after their own patience and then this player's, still don't wish the same."""
        wish, undecided = self.wish, set()
        for seat in staying:
            status = self._company.status_of(seat)
            theirs = status.wish if status and status.lineup == self._chain.lineup else None
            if theirs and (wish is None or theirs.absent == wish.absent):
                continue
            asked_at = max(self._chosen_at, self.since + (status.patience if status else 0))
            if seat in self._undecided or (wish and now >= asked_at + self._patience):
                undecided.add(seat)
        self._undecided = undecided
        return undecided

    def _without_me(self) -> set[int]:
        return self.players - set(self.went_on[1].absent) if self.went_on else set()

    def _make_offer(self, now: float) -> Offer | None:
        ahead, seats = self._without_me(), tuple(sorted(self.missing))
        can_follow = self.went_on and self.went_on[1].hands == self._chain.score.completed
        if can_follow and any(self._company.presence(seat) == "here" for seat in ahead):
            offer = Offer("left-behind", tuple(sorted(ahead)), ("sit-in", "go-on", "end"))
        elif self.missing & self.parted:
            offer = Offer("parted", seats, ("go-on", "end"))
        elif self.missing:
            offer = Offer("absent", seats, ("go-on", "wait", "end"))
        else:
            self._choice = None
            return None
        asked = self._chosen_for
        if not (self._choice and asked and asked.kind == offer.kind and {*offer.seats} <= {*asked.seats}):
            return offer
        if self._choice == "wait":
            return offer if now >= self._chosen_at + self._patience else None
        return Offer(offer.kind, offer.seats, offer.choices, self._choice)

    def _sensible_choice(self, offer: Offer) -> Choice:
        """What `--auto` answers: it stays with the larger group."""
        if offer.kind != "left-behind":
            return "go-on"
        behind = 1 + len(self.others - self.missing)
        return "sit-in" if len(offer.seats) >= behind else "go-on"
