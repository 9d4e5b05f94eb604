"""Entries for first rounds that aren't complete yet."""

from typing import NamedTuple

from p2pcards.engine.records import Opening, Signed
from p2pcards.engine.succession import Successor, runners
from p2pcards.node.seats.ledger import Ledger

KEPT_FROM_EACH = 64
"""For each hand. Past it they are refused: if older ones made room, they could be passed round for ever."""


class Pledge(NamedTuple):
    signed: Signed
    seat: int
    signer: int
    cited: bytes
    successor: Successor | None
    """None in the match's very first round."""


class Pledges:
    """They are kept, and passed on, in the order of arrival.

    So if everyone signed two successors, everyone completes the earlier one first.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._chain = ledger, ledger.chain
        self._lineup: bytes | None = None
        self._held: list[Pledge] = []

    @property
    def held(self) -> list[Pledge]:
        """Those that could still follow the current lineup."""
        if self._lineup != self._chain.lineup:
            self._lineup, self._held = self._chain.lineup, [*map(self._read, self._ledger.pledges)]
        self._held = [pledge for pledge in self._held if not self._is_stale(pledge)]
        return self._held

    def add(self, signed: Signed) -> bool:
        """Whether it is new, and kept. Raises `Unfit` if it is no pledge to follow the current lineup."""
        held = self.held
        if any(pledge.signed.content == signed.content for pledge in held):
            return False
        new = self._read(signed)
        is_full = sum(pledge.signer == new.signer for pledge in held) >= KEPT_FROM_EACH
        if self._is_stale(new) or (is_full and new.signer != self._ledger.me):
            return False
        held.append(new)
        return True

    def signers(self, successor: Successor | None) -> set[int]:
        """The players who have signed this first round, for every seat that they would run."""
        signed, owners = {pledge.seat for pledge in self._for(successor)}, self._runners(successor)
        return set(owners) - {owner for seat, owner in enumerate(owners) if seat not in signed}

    def opening(self) -> Opening | None:
        """The first complete round of those that this laptop signed."""
        mine = (pledge.successor for pledge in self.held if pledge.signer == self._ledger.me)
        for successor in dict.fromkeys(mine):
            pledges = sorted(self._for(successor), key=lambda pledge: pledge.seat)
            if len(pledges) == len(self._chain.terms.seats):
                return Opening(tuple(pledge.signed for pledge in pledges))
        return None

    def _read(self, signed: Signed) -> Pledge:
        successor, entry = self._chain.authenticate_pledge(signed), signed.entry()
        return Pledge(signed, entry.seat, self._runners(successor)[entry.seat], entry.previous, successor)

    def _runners(self, successor: Successor | None) -> tuple[int, ...]:
        return runners(self._chain.terms, successor.absent if successor else ())

    def _is_stale(self, pledge: Pledge) -> bool:
        return pledge.successor is not None and pledge.successor.hands < self._chain.score.completed

    def _for(self, successor: Successor | None) -> list[Pledge]:
        return [p for p in self.held if p.successor == successor and p.cited == self._chain.cited]
