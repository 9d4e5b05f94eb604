"""When this laptop signs a successor, and when it follows one.

Signing freezes the old lineup, so players first exchange wishes, which bind nobody, and sign only once all
who stay wish the same. A returning player is seated while the next hand's keys are being exchanged.
"""

import trio

from p2pcards.engine.deck_steps import KeyStep
from p2pcards.engine.records import Opening
from p2pcards.engine.succession import Successor
from p2pcards.node.company.company import Company
from p2pcards.node.company.messages import Wish
from p2pcards.node.seats.ledger import Ledger
from p2pcards.node.succession.absence import Absence
from p2pcards.node.succession.pledges import Pledges
from p2pcards.node.tempo import WAIT_FOR_RETURN

_CONSENT_LASTS = 30.0
"""A late entry may make this laptop drop its wish just as another signs it. Then it still goes along."""


class Handover:
    def __init__(self, ledger: Ledger, company: Company, pledges: Pledges, absence: Absence) -> None:
        self._ledger, self._chain = ledger, ledger.chain
        self._company = company
        self._pledges = pledges
        self._absence = absence
        self._consents: dict[tuple[bytes, Wish], float] = {}

    @property
    def holds_back(self) -> bool:
        """Whether entries for the old lineup must wait, so that none can disturb the signed successor.

        They are let in again once a player that it needs has seen a later hand, and so will never sign it.
        """
        pledged, absence = self._ledger.pledged, self._absence
        if pledged is None or absence.is_watching or pledged.hands != self._chain.score.completed:
            return False
        statuses = map(self._company.status_of, absence.others)
        return not any(s and s.hands > pledged.hands for s in statuses)

    @property
    def expects_return(self) -> bool:
        """Whether the last seat's key should wait for a player who is watching."""
        statuses = map(self._company.status_of, self._chain.absent)
        watched = any(s and s.watching and s.lineup in self._chain.lineups for s in statuses)
        return (
            watched
            and self._seats_returners()
            and trio.current_time() < self._absence.since + WAIT_FOR_RETURN
        )

    def follows(self, opening: Opening) -> bool:
        """Whether to go to this lineup without asking the player. Raises `Unfit` if it isn't genuine."""
        successor = self._chain.authenticate_opening(opening)
        if successor is None:
            return True
        # Players who aren't at this lineup can't close it, and a match that was ended stays ended.
        signers = self._absence.players - set(successor.absent)
        outsiders = signers.isdisjoint({self._ledger.me, *self._absence.players - set(self._chain.absent)})
        if outsiders or (self._chain.is_stopped and not successor.final):
            return False
        leaves_me_out = self._ledger.me in successor.absent and not self._absence.is_watching
        if successor.hands < self._chain.score.completed or (leaves_me_out and successor.final):
            self._absence.parted |= signers - {self._ledger.me}
            return False
        cites_this_hand = opening.entries[0].entry().previous == self._chain.cited
        if leaves_me_out and cites_this_hand and successor == self._successor(_seating(successor)):
            self._absence.went_on = self._absence.went_on or (opening, successor)
        return not leaves_me_out

    def due(self) -> Successor | None:
        """The successor to sign now, if there is one."""
        seating = self._agreed() or self._return() or self._consented()
        if seating is None or (self._chain.is_stopped and not seating.final):
            return None
        successor = self._successor(seating)
        return None if self._ledger.me in self._pledges.signers(successor) else successor

    def _successor(self, seating: Wish) -> Successor:
        return self._chain.successor(seating.absent, "end" if seating.final else "redeal")

    def _agreed(self) -> Wish | None:
        wish, chain, now = self._absence.wish, self._chain, trio.current_time()
        self._consents = {key: until for key, until in self._consents.items() if until > now}
        if wish is None:
            return None
        self._consents[chain.lineup, wish] = now + _CONSENT_LASTS
        staying = self._absence.players - {self._ledger.me, *wish.absent}
        wishes = [
            status.wish
            if status and (status.lineup, status.hands) == (chain.lineup, chain.score.completed)
            else None
            for status in map(self._company.status_of, staying)
        ]
        if wish.final and any(other and not other.final for other in wishes):
            # The others play on, so this player ends the match alone.
            return Wish(tuple(sorted(self._absence.players - {self._ledger.me})), True)
        return wish if all(other == wish for other in wishes) else None

    def _consented(self) -> Wish | None:
        pledged, completed = self._ledger.pledged, self._chain.score.completed
        if pledged and pledged.hands < completed and not self._absence.is_watching:
            return _seating(pledged)
        for pledge in reversed(self._pledges.held):
            successor = pledge.successor
            if not successor or successor.hands > completed or pledge.signer == self._ledger.me:
                continue
            if (self._chain.lineup, _seating(successor)) in self._consents:
                return _seating(successor)
        return None

    def _return(self) -> Wish | None:
        chain = self._chain
        if not isinstance(chain.step, KeyStep) or not chain.absent or not self._ledger.knows_its_past:
            return None
        if self._absence.is_watching:
            return self._with(self._ledger.me)
        if self._ledger.pledged:
            return None
        # The last seat's laptop goes first. It keeps its key back, so the hand can't start meanwhile.
        needed = set() if self._seats_returners() else {chain.runners[-1]}
        for player in chain.absent:
            if needed | {player} <= self._pledges.signers(self._successor(self._with(player))):
                return self._with(player)
        return None

    def _seats_returners(self) -> bool:
        last = len(self._chain.runners) - 1
        at_last_key = isinstance(self._chain.step, KeyStep) and self._chain.awaited == [last]
        return at_last_key and self._chain.runners[last] == self._ledger.me

    def _with(self, player: int) -> Wish:
        return Wish(tuple(seat for seat in self._chain.absent if seat != player), False)


def _seating(successor: Successor) -> Wish:
    return Wish(successor.absent, successor.final)
