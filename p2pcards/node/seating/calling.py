"""Getting through to a table, and saying why that failed."""

import socket
from collections.abc import Sequence

import trio

from p2pcards.errors import Problem
from p2pcards.net.address import as_typed, is_unicast
from p2pcards.net.link import handshake
from p2pcards.net.link.door import OPEN_LOBBY, PENDING_FOR, Door
from p2pcards.net.link.frames import Broken
from p2pcards.net.link.handshake import Channel, NoRoom, NotAdmitted, OtherVersion, Stranger
from p2pcards.net.os.sockets import Connection
from p2pcards.net.seating import Address
from p2pcards.net.words import stretch

_STAGGER = 0.2
_CONNECT_FOR = 8.0
_REDIAL_AFTER = 2.0
"""TCP's own back-off would spend the time to connect on a handful of packets."""
_GRACE = 3.0
"""For the other addresses, after a clear refusal at one: it may have been some other laptop's."""
_VAGUE = ("unreachable", "unknown-host", "refused", "not-p2pcards", "join-broken")
"""Failures that may be the fault of one address only, the least telling first."""


class Caller:
    """Tries all of a host's addresses, and keeps the first channel that opens."""

    def __init__(self, door: Door, code: str | None) -> None:
        self._door = door
        self._code = code
        self._secrets: dict[bytes, bytes] = {}
        self._stretching = trio.Lock()

    async def reach(self, addresses: Sequence[Address]) -> Channel:
        channels: list[Channel] = []
        problems: list[Problem] = []

        async def attempt(address: Address, delay: float) -> None:
            await trio.sleep(delay)
            try:
                channels.append(await self._call(address))
            except Problem as problem:
                problems.append(problem)
                if problem.key in _VAGUE:
                    return
                nursery.cancel_scope.deadline = trio.current_time() + _GRACE
            else:
                nursery.cancel_scope.cancel()

        try:
            async with trio.open_nursery() as nursery:
                for number, address in enumerate(addresses):
                    nursery.start_soon(attempt, address, number * _STAGGER)
            if channels:
                return channels.pop(0)
        finally:
            for spare in channels:
                await spare.wire.close()
        raise max(problems, key=lambda p: _VAGUE.index(p.key) if p.key in _VAGUE else len(_VAGUE))

    async def _call(self, address: Address) -> Channel:
        where = as_typed(address)
        try:
            connection = await self._connect(address)
            with trio.move_on_after(PENDING_FOR):
                return await self._door.call(connection, OPEN_LOBBY, self._secret_for, bool)
            raise Broken("stalled")
        except OtherVersion as error:
            key = "host-newer" if error.version > handshake.VERSION else "host-older"
            raise Problem(key, address=where) from error
        except (OSError, Broken, trio.TooSlowError) as error:
            raise Problem(self._explain(error), address=where) from error

    async def _connect(self, address: Address) -> Connection:
        with trio.fail_after(_CONNECT_FOR):
            while True:
                # Looking up a name takes its own time.
                with trio.move_on_after(_REDIAL_AFTER if is_unicast(address.host) else _CONNECT_FOR):
                    return await self._door.network.dial(address)

    def _explain(self, error: Exception) -> str:
        match error:
            case ConnectionRefusedError():
                return "refused"
            case socket.gaierror():
                return "unknown-host"
            case Stranger():
                return "not-p2pcards"
            case NoRoom():
                return "no-open-table"
            case NotAdmitted() if self._code:
                return "wrong-code"
            case Broken():
                return "join-broken"
        return "unreachable"

    async def _secret_for(self, salt: bytes | None) -> bytes:
        if self._code is None:
            if salt is not None:
                raise Problem("code-needed")
            return b""
        if salt is None:
            # Or anyone could pose as the private table, by asking for no code.
            raise Problem("not-private")
        async with self._stretching:
            if salt not in self._secrets:
                self._secrets[salt] = await stretch(self._code, salt)
        return self._secrets[salt]
