"""A match's chat. Each laptop keeps the recent lines, signed, and tells them again on every new link."""

from collections import defaultdict
from collections.abc import Callable

from p2pcards.engine.terms import tidy
from p2pcards.errors import Problem
from p2pcards.node.company.messages import CHAT_KEPT, MAX_CHAT, Chat, Notice, Retold
from p2pcards.node.company.peers import Peers
from p2pcards.node.company.rate import Rate
from p2pcards.node.state import ChatLine

CHAT_BURST, CHAT_WINDOW = 10, 10.0
"""So many lines in so many seconds. Twice that is taken from a peer, whose lines may bunch up on the way."""
RETELLINGS = 16
"""Taken from one link in that time."""

_Id = tuple[int, int]


class Talk:
    def __init__(
        self, peers: Peers, sign: Callable[[Chat, int], Notice], is_genuine: Callable[[Notice], bool]
    ) -> None:
        self.lines: tuple[ChatLine, ...] = ()
        self._peers = peers
        self._sign = sign
        self._is_genuine = is_genuine
        self._kept: dict[_Id, tuple[Notice, ChatLine]] = {}
        self._forgotten = defaultdict[int, int](int)
        """For each seat, the highest number that is no longer kept."""
        self._own_rates = defaultdict[int, Rate](lambda: Rate(CHAT_BURST, CHAT_WINDOW))
        self._rates = defaultdict[int, Rate](lambda: Rate(2 * CHAT_BURST, CHAT_WINDOW))
        self._retellings = defaultdict[bytes, Rate](lambda: Rate(RETELLINGS, CHAT_WINDOW))

    def say(self, seat: int, text: str, *, has_listeners: bool) -> None:
        if line := tidy(text, MAX_CHAT):
            if not self._own_rates[seat].allows():
                raise Problem("chat-too-fast")
            notice = self._sign(Chat(line), seat)
            self._keep(notice, is_pending=has_listeners)
            self._peers.broadcast(notice)

    def hear(self, notice: Notice) -> None:
        """A new line goes on to everyone. Its coming back is how its author knows that it arrived."""
        if self._is_new(notice) and self._rates[notice.saying.seat].allows() and self._keep(notice):
            self._peers.broadcast(notice)

    def hear_again(self, retold: Retold, origin: bytes) -> None:
        if self._retellings[origin].allows() and (
            new := tuple(notice for notice in retold.notices if self._is_new(notice) and self._keep(notice))
        ):
            self._peers.broadcast(Retold(new))

    def retell(self, key: bytes) -> None:
        if self._kept:
            self._peers.send(key, Retold(tuple(notice for notice, _ in self._kept.values())))

    def _is_new(self, notice: Notice) -> bool:
        seat, number = id = notice.saying.seat, notice.saying.number
        if id not in self._kept:
            return number > self._forgotten[seat] and self._is_genuine(notice)
        known, line = self._kept[id]
        if line.is_pending and known == notice:
            self._kept[id] = known, ChatLine(line.number, seat, line.text)
            self._show()
        return False

    def _keep(self, notice: Notice, is_pending: bool = False) -> bool:
        saying = notice.saying
        if not (isinstance(saying.said, Chat) and (text := tidy(saying.said.text, MAX_CHAT))):
            return False
        line = ChatLine(self.lines[-1].number + 1 if self.lines else 0, saying.seat, text, is_pending)
        self._kept[saying.seat, saying.number] = notice, line
        if len(self._kept) > CHAT_KEPT:
            seat, number = oldest = next(iter(self._kept))
            del self._kept[oldest]
            self._forgotten[seat] = max(self._forgotten[seat], number)
        self._show()
        return True

    def _show(self) -> None:
        self.lines = tuple(line for _, line in self._kept.values())
