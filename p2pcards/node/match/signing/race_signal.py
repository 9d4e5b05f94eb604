"""A race's signal. Every screen holds back what started the race, and all give it at the same moment."""

import trio

from p2pcards.engine.chain import Chain
from p2pcards.node.match.tempo import SIGNAL_AFTER
from p2pcards.rules.requests import Race


class RaceSignal:
    def __init__(self, paced: bool) -> None:
        self.at: float | None = None
        """When it is due, during a race."""
        self._paced = paced
        self._race: object = None

    @property
    def is_held_back(self) -> bool:
        return self.at is not None and trio.current_time() < self.at

    @property
    def is_given(self) -> bool:
        return self.at is not None and not self.is_held_back

    def follow(self, chain: Chain) -> None:
        race = chain.hand and chain.hand.request
        if not isinstance(race, Race):
            self.at = None
        elif race is not self._race:
            is_ahead = self._paced and chain.step and chain.step.needs_answer
            self.at = trio.current_time() + (delay_after(chain.head) if is_ahead else 0)
        self._race = race


def delay_after(head: bytes) -> float:
    """From the last round's hash, which every laptop has and no player sees."""
    least, most = SIGNAL_AFTER
    return least + (most - least) * int.from_bytes(head[:2]) / 2**16
