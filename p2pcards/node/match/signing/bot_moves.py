"""Which moves a bot made for a person who was resting. No log says that, so it is noted as play goes."""

from collections.abc import Collection, Mapping

from p2pcards.engine.chain import Chain
from p2pcards.rules.hand import Hand


class BotMoves:
    """A status and an entry from one laptop arrive in the order sent, so it knows who rested at each."""

    def __init__(self) -> None:
        self.by_hand: Mapping[int, frozenset[int]] = {}
        """The places of those moves in each hand's history. It is replaced, and never changed."""
        self._chain: Chain | None = None
        self._hand: Hand | None = None
        self._seen = 0
        self._asked: Collection[int] = ()
        self._was_resting: dict[int, bool] = {}
        """When each seat last answered. A pass or a call is shown only some rounds after it is chosen."""

    def follow(self, chain: Chain, resting: Collection[int]) -> None:
        """Must be called after each record and each status."""
        if chain is not self._chain:
            self._chain, self._hand, self.by_hand = chain, chain.hand, {}
            self._seen = len(chain.hand.story) if chain.hand else 0
        elif chain.hand is not self._hand:
            self._hand, self._seen, self._was_resting = chain.hand, 0, {}
        self._was_resting |= {seat: seat in resting for seat in self._asked}
        self._asked = tuple(chain.awaited) if chain.step and chain.step.needs_answer else ()
        if self._hand is None:
            return
        seats = {at: one.event.seat for at, one in enumerate(self._hand.story[self._seen :], self._seen)}
        self._seen = len(self._hand.story)
        acted = {seat for seat in seats.values() if seat is not None}
        bots = {seat for seat in acted if self._was_resting.pop(seat, seat in resting)}
        if places := {at for at, seat in seats.items() if seat in bots}:
            number = self._hand.number
            self.by_hand = {**self.by_hand, number: self.by_hand.get(number, frozenset()) | places}
