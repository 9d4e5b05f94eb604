"""The little that a chain remembers of each round, to judge what is said about it later."""

from collections.abc import Iterable


class Trail:
    """For each round of a lineup, the hash that its entries must name and the seats that owe one."""

    _SIZE = 33

    def __init__(self) -> None:
        self._rounds = bytearray(self._SIZE)

    def add(self, previous: bytes, owed: Iterable[int]) -> None:
        self._rounds += previous + bytes([sum(1 << seat for seat in set(owed))])

    def follows(self, round: int, previous: bytes) -> bool:
        return self._rounds[round * self._SIZE : round * self._SIZE + 32] == previous

    def owes(self, round: int, seat: int) -> bool:
        return bool(self._rounds[round * self._SIZE + 32] >> seat & 1)
