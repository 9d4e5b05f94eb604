"""One phone's or watcher's WebSocket, on which all is sealed."""

from math import inf

import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from p2pcards.node.rate import Rate
from p2pcards.ui.phones.seal import Forged, Handshake, PhoneCipher

COMMANDS = 60, 3.0
"""So many in so many seconds."""
SILENT_FOR = 10.0
"""A phone that says nothing, or takes nothing, for so long is cut off. It comes back by itself."""


class SealedConnection:
    def __init__(self, socket: WebSocket, life: trio.CancelScope) -> None:
        self.life = life
        self._socket = socket
        self._sending_since = inf
        self._rate = Rate(*COMMANDS)
        self._seal: PhoneCipher

    async def greet(self, secret: bytes) -> tuple[bytes, bytes, bool, bytes]:
        """The browser's key, its invitation, whether it only watches, and its first command."""
        handshake = Handshake(secret)
        await self._socket.send_bytes(handshake.hello)
        key, invitation, watches, self._seal = handshake.read(await self._receive())
        return key, invitation, watches, self._seal.open(await self._receive())

    async def send(self, message: bytes) -> None:
        self._sending_since = trio.current_time()
        # A message that is sealed must be sent whole, or no later one would open.
        with trio.move_on_after(SILENT_FOR, shield=True) as sending:
            try:
                await self._socket.send_bytes(self._seal.close(message))
            except (WebSocketDisconnect, RuntimeError):
                self.life.cancel()
        self._sending_since = inf
        if sending.cancelled_caught:
            self.life.cancel()

    async def pong(self) -> None:
        try:
            await self._socket.send_bytes(b"")
        except WebSocketDisconnect:
            self.life.cancel()

    async def receive(self) -> bytes | None:
        try:
            message = self._seal.open(await self._receive())
        except Forged:
            return None
        return message if self._rate.allows() else None

    async def _receive(self) -> bytes:
        # Talking doesn't keep a phone that takes nothing.
        self.life.deadline = min(trio.current_time(), self._sending_since) + SILENT_FOR
        data = (await self._socket.receive()).get("bytes")
        if not isinstance(data, bytes):
            raise Forged
        return data
