"""The company's chat. Each laptop keeps the recent lines, signed, and tells them again on every new link."""

import time
from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from p2pcards.engine.terms import tidy
from p2pcards.errors import Problem
from p2pcards.node.rate import Rate
from p2pcards.node.seating.gossip import Gossip
from p2pcards.node.seating.messages import CHAT_KEPT, MAX_CHAT, Line, Retold, SignedLine
from p2pcards.node.seating.roster import sitters

CHAT_BURST, CHAT_WINDOW = 10, 10.0
"""So many lines in so many seconds. Twice that is taken from a peer, whose lines may bunch up on the way."""
RETELLINGS = 16
"""Taken from one link in that time."""


class ChatLine(Struct, frozen=True):
    number: int
    """Counts up on this laptop, so that a screen can tell which lines are new."""
    name: str
    text: str
    is_pending: bool = False
    """Said at this laptop, and no other is known to have it yet."""


class Chat:
    def __init__(self, gossip: Gossip) -> None:
        self._gossip = gossip
        self._number = self._count = 0
        self._kept: dict[tuple[bytes, int], tuple[SignedLine, ChatLine]] = {}
        self._forgotten = defaultdict[bytes, int](int)
        """For each laptop, the highest number that is no longer kept."""
        self._own_rates = defaultdict[str, Rate](lambda: Rate(CHAT_BURST, CHAT_WINDOW))
        self._rates = defaultdict[str, Rate](lambda: Rate(2 * CHAT_BURST, CHAT_WINDOW))
        self._retellings = defaultdict[bytes, Rate](lambda: Rate(RETELLINGS, CHAT_WINDOW))

    @property
    def lines(self) -> tuple[ChatLine, ...]:
        return tuple(line for _, line in self._kept.values())

    def say(self, name: str, text: str, *, has_listeners: bool) -> None:
        if text := tidy(text, MAX_CHAT):
            if not self._own_rates[name].allows():
                raise Problem("chat-too-fast")
            self._number = max(self._number + 1, int(time.time() * 1000))
            line = Line(self._gossip.own.key, self._number, name, text)
            self._keep(signed := SignedLine(line, self._gossip.sign("line", line)), has_listeners)
            self._gossip.broadcast(signed)

    def hear(self, signed: SignedLine) -> None:
        """A new line goes on to everyone. Its coming back is how its author knows that it arrived."""
        if self._is_new(signed) and self._rates[signed.line.name].allows() and self._keep(signed):
            self._gossip.broadcast(signed)

    def hear_again(self, retold: Retold, origin: bytes) -> None:
        if self._retellings[origin].allows() and (
            new := tuple(signed for signed in retold.lines if self._is_new(signed) and self._keep(signed))
        ):
            self._gossip.broadcast(Retold(new))

    def retell(self, key: bytes) -> None:
        if self._kept:
            self._gossip.send(key, Retold(tuple(signed for signed, _ in self._kept.values())))

    def _is_new(self, signed: SignedLine) -> bool:
        line = signed.line
        if kept := self._kept.get((line.key, line.number)):
            if kept[0] == signed:
                self._kept[line.key, line.number] = signed, replace(kept[1], is_pending=False)
            return False
        return (
            any((one.key, one.name) == (line.key, line.name) for one in sitters(self._gossip.own.roster))
            and line.number > self._forgotten[line.key]
            and self._gossip.is_signed(line.key, "line", line, signed.signature)
        )

    def _keep(self, signed: SignedLine, is_pending: bool = False) -> bool:
        line = signed.line
        if not (text := tidy(line.text, MAX_CHAT)):
            return False
        if line.key == self._gossip.own.key:
            # From before a restart, perhaps by a clock that was ahead.
            self._number = max(self._number, line.number)
        self._count += 1
        self._kept[line.key, line.number] = signed, ChatLine(self._count, line.name, text, is_pending)
        if len(self._kept) > CHAT_KEPT:
            key, number = oldest = next(iter(self._kept))
            del self._kept[oldest]
            self._forgotten[key] = max(self._forgotten[key], number)
        return True
