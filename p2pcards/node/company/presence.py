"""The other players: who is there, what they wish, and what they say."""

from typing import Literal

import trio
from msgspec import structs

from p2pcards.crypto.hashing import digest
from p2pcards.crypto.signing import Identity, is_signed
from p2pcards.engine.codec import encode
from p2pcards.engine.terms import Terms, tidy
from p2pcards.errors import Problem
from p2pcards.node.company.messages import MAX_CHAT, Chat, Notice, Saying, Status
from p2pcards.node.company.peers import Peers
from p2pcards.node.company.rate import Rate
from p2pcards.node.state import ChatLine

HEARTBEAT = 1.0
DROPPED_AFTER = 6.0
CHAT_BURST, CHAT_WINDOW = 10, 10.0
"""So many lines in so many seconds. Twice that is taken from a peer, whose lines may bunch up on the way."""
_STATUSES_RELAYED = 20
"""For each player, in a second."""
_MOVES = 3, 3.0
"""So many changes of address in so many seconds. Each costs a write to the resume file."""
_CHAT_KEPT = 100


class _Other:
    def __init__(self) -> None:
        self.status: Status | None = None
        self.heard_at = trio.current_time()
        self.newest: dict[type, int] = {Status: -1, Chat: -1}
        self.moves = Rate(*_MOVES)
        self.rates: dict[type, Rate] = {
            Status: Rate(_STATUSES_RELAYED, 1.0),
            Chat: Rate(2 * CHAT_BURST, CHAT_WINDOW),
        }


class Presence:
    def __init__(self, terms: Terms, identity: Identity, starts: int, peers: Peers, status: Status) -> None:
        self.me = terms.players[identity.key]
        self.status = status
        self.chat: tuple[ChatLine, ...] = ()
        self._terms = terms
        self._match = digest("match", encode(terms))
        self._identity = identity
        self._peers = peers
        self._number = starts << 32
        self._chat_rate = Rate(CHAT_BURST, CHAT_WINDOW)
        self._others = {seat: _Other() for seat in terms.players.values() if seat != self.me}

    async def beat(self) -> None:
        while self._others:
            self.announce()
            await trio.sleep(HEARTBEAT)

    def announce(self) -> None:
        self._send(structs.replace(self.status, addresses=self._peers.addresses()))

    def update(self, **changes: object) -> None:
        status = structs.replace(self.status, **changes)
        if status != self.status:
            self.status = status
            self.announce()

    def say(self, text: str) -> None:
        if line := tidy(text, MAX_CHAT):
            if not self._chat_rate.allows():
                raise Problem("chat-too-fast")
            self._add_line(self.me, line)
            self._send(Chat(line))

    def hear(self, notice: Notice, origin: bytes) -> None:
        saying, said = notice.saying, notice.saying.said
        other = self._others.get(saying.seat)
        if other is None or saying.number <= other.newest[type(said)]:
            return
        key = self._terms.seats[saying.seat].key
        if not is_signed(key, "notice", self._match + encode(saying), notice.signature):
            return
        other.newest[type(said)] = saying.number
        within_rate = other.rates[type(said)].allows()
        if isinstance(said, Status):
            if said.addresses and said.addresses != self._peers.known.get(key) and other.moves.allows():
                self._peers.learn(key, said.addresses)
            other.status, other.heard_at = said, trio.current_time()
        elif within_rate and (line := tidy(said.text, MAX_CHAT)):
            self._add_line(saying.seat, line)
        if within_rate:
            self._peers.broadcast(notice, but={origin, key})

    def of(self, seat: int) -> Literal["here", "dropped", "left"]:
        other = self._others.get(seat)
        if other is None:
            return "here"
        if other.status and other.status.left:
            return "left"
        return "here" if trio.current_time() - other.heard_at < DROPPED_AFTER else "dropped"

    def last_status(self, seat: int) -> Status | None:
        """However long ago it came."""
        return self._others[seat].status

    def status_of(self, seat: int) -> Status | None:
        """The latest from another player who is here."""
        return self.last_status(seat) if seat != self.me and self.of(seat) == "here" else None

    def statuses(self) -> dict[int, Status]:
        return {seat: status for seat in self._others if (status := self.status_of(seat))}

    def _add_line(self, seat: int, text: str) -> None:
        number = self.chat[-1].number + 1 if self.chat else 0
        self.chat = (*self.chat, ChatLine(number, seat, text))[-_CHAT_KEPT:]

    def _send(self, said: Status | Chat) -> None:
        if self._others:
            self._number += 1
            saying = Saying(self.me, self._number, said)
            self._peers.broadcast(Notice(saying, self._identity.sign("notice", self._match + encode(saying))))
