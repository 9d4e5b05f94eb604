"""A channel kept alive: heartbeats, a bounded queue out, and back-pressure in."""

from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf

import trio

from p2pcards.net.feed import Feed
from p2pcards.net.link.frames import Broken
from p2pcards.net.link.handshake import Channel

HEARTBEAT = 1.0
QUIET_AFTER = 3.0
"""A link this quiet may be replaced: TCP's own back-off would sleep long past the network's return."""
DEAD_AFTER = 8.0
MAX_PAYLOAD = 256 * 1024
MAX_QUEUED = 16 * 2**20
OVERHEAD = 64
"""What a message counts for beside its bytes, so that empty ones can't pile up either."""

BEAT, DATA, NUDGE, TAKEN = b"\0", b"\1", b"\2", b"\3"
_COUNT_SIZE = 8


async def tell(channel: Channel, payload: bytes) -> None:
    """Sends a payload before the channel's link runs."""
    await channel.wire.write(channel.sealer.frame(payload))


async def hear(channel: Channel, limit: int) -> bytes:
    return await channel.opener.read(channel.wire, limit)


class Link:
    def __init__(self, channel: Channel, limit: int = MAX_PAYLOAD) -> None:
        self.addresses = channel.addresses
        self.is_refused = False
        """Whether the other side ended it, since it has a live link with this side's key already."""
        self._channel = channel
        self._limit = limit
        self._queue: deque[bytes] = deque()
        self._queued = 0
        self._sent = self._received = 0
        self._confirmed = Feed(0)
        self._beat_due = False
        self._held = False
        self._wake = trio.Event()
        self._scope = trio.CancelScope()

    @property
    def is_open(self) -> bool:
        return not self._scope.cancel_called

    @property
    def heard(self) -> float:
        """When the other side last showed life. Time in which this side wasn't reading doesn't count."""
        return trio.current_time() if self._held else self._channel.wire.heard

    @property
    def quiet_at(self) -> float:
        return self.heard + QUIET_AFTER if self.is_open else -inf

    def send(self, payload: bytes) -> None:
        if len(payload) > self._limit:
            raise ValueError(f"a payload of {len(payload)} bytes is over the limit of {self._limit}")
        self._sent += 1
        self._enqueue(DATA + payload)

    async def flush(self) -> None:
        """Waits until the other side has read all that was sent so far, or the link has ended."""
        sent = self._sent
        if self._confirmed.latest < sent:
            self._enqueue(NUDGE)
        await self._confirmed.until(lambda confirmed: confirmed >= sent or not self.is_open)

    async def is_answering(self) -> bool:
        """Whether the other side shows life from now on, before the link falls quiet."""
        heard = self._channel.wire.heard
        self._enqueue(NUDGE)
        with trio.move_on_at(self.quiet_at):
            await self._confirmed.until(lambda _: self._channel.wire.heard > heard or not self.is_open)
        return self.is_open and self._channel.wire.heard > heard

    def close(self, after: float | None = None) -> None:
        """At once; or, to let last words arrive, when the other side hangs up or `after` seconds pass."""
        if after is not None:
            self._scope.relative_deadline = after
            return
        self._scope.cancel()
        self._queue.clear()
        self._confirmed.publish(self._confirmed.latest)

    async def run(self, deliver: Callable[[bytes], Awaitable[None]]) -> None:
        """Until the link ends. Nothing more is read while `deliver` waits; it may raise `Broken`."""
        try:
            with self._scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._write)
                    nursery.start_soon(self._watch)
                    with suppress(Broken):
                        await self._read(deliver)
                    self.close()
        finally:
            self.close()
            await self._channel.wire.close()

    def _enqueue(self, plain: bytes) -> None:
        self._queued += len(plain) + OVERHEAD
        if self._queued > MAX_QUEUED:
            self.close()
        elif self.is_open:
            self._queue.append(plain)
            self._wake.set()

    async def _read(self, deliver: Callable[[bytes], Awaitable[None]]) -> None:
        while True:
            plain = await hear(self._channel, len(DATA) + self._limit)
            kind, body = plain[:1], plain[1:]
            if kind == DATA:
                self._held = True
                await deliver(body)
                self._held = False
                self._channel.wire.heard = trio.current_time()
                self._received += 1
            elif kind == BEAT and len(body) == _COUNT_SIZE:
                self._confirmed.publish(int.from_bytes(body, "big"))
            elif plain == NUDGE:
                self._beat_due = True
                self._wake.set()
            elif plain == TAKEN:
                self.is_refused = True
                return
            else:
                raise Broken("unknown kind of frame")

    async def _write(self) -> None:
        # A failed write leaves the end to the reader, which may still have last words to read.
        with suppress(Broken):
            while True:
                if not (self._queue or self._beat_due):
                    self._wake = trio.Event()
                    with trio.move_on_after(HEARTBEAT):
                        await self._wake.wait()
                if self._queue and not self._beat_due:
                    plain = self._queue.popleft()
                    self._queued -= len(plain) + OVERHEAD
                else:
                    plain = BEAT + self._received.to_bytes(_COUNT_SIZE, "big")
                    self._beat_due = False
                await tell(self._channel, plain)

    async def _watch(self) -> None:
        while self.is_open:
            await trio.sleep_until(self.heard + DEAD_AFTER)
            if trio.current_time() >= self.heard + DEAD_AFTER:
                self.close()
