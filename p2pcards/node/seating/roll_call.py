"""The roll call, by which a party's laptops come to the same terms.

The convener states the terms, and each other laptop answers by repeating them. When all have, the convener
sits down, and so do they.
"""

import time
from functools import partial

import trio

from p2pcards.engine.formats import new_terms
from p2pcards.engine.terms import Terms
from p2pcards.errors import Problem
from p2pcards.node.seating.gossip import Gossip
from p2pcards.node.seating.proposals import Draft

ROLL_CALL_FOR = 10.0
"""A laptop that holds up a roll call for longer counts as out of reach."""


class RollCall:
    def __init__(self, gossip: Gossip) -> None:
        self._gossip = gossip
        self._draft: Draft | None = None
        self._since = 0.0
        self._answered: dict[bytes, Terms] = {}
        """By convener."""

    def follow(self, draft: Draft | None) -> Terms | None:
        """Calls or answers. Gives the terms if this laptop convenes, and all have answered."""
        gossip = self._gossip
        if draft != self._draft:
            self._draft, self._since = draft, trio.current_time()
            gossip.update(call=None)
        if draft is None:
            return None
        stating = partial(new_terms, draft.proposal.setup, draft.seats, draft.proposal.code)
        if draft.convener == gossip.own.key:
            gossip.update(call=gossip.own.call or stating(int(time.time())))
            return None if self._unanswered(draft) else gossip.own.call
        heard = gossip.others[draft.convener].call
        if heard and heard == stating(heard.began) and heard.is_well_formed():
            self._answered[draft.convener] = heard
            gossip.update(call=heard)
        return None

    def begun(self) -> Terms | None:
        """The terms that this laptop has answered, once their convener is playing them."""
        playing = {key: report.latest for key, report in self._gossip.others.items() if report.is_playing}
        return next((terms for key, terms in self._answered.items() if playing.get(key) == terms), None)

    def take_back(self) -> None:
        """Raises `Problem` while the convener may be acting on this laptop's answer."""
        if self._gossip.own.call in self._answered.values() and not self.silent():
            raise Problem("match-starting")
        self._answered = {}

    def silent(self) -> set[bytes]:
        """The laptops that have held up the roll call for too long."""
        if self._draft is None or trio.current_time() < self._since + ROLL_CALL_FOR:
            return set()
        return (self._gossip.own.call and self._unanswered(self._draft)) or {self._draft.convener}

    def _unanswered(self, draft: Draft) -> set[bytes]:
        others, call = self._gossip.others, self._gossip.own.call
        return {seat.key for seat in draft.seats if seat.key in others and others[seat.key].call != call}
