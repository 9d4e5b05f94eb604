"""The threads and the network that a node runs on. A simulation puts its own in their place."""

import os
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import cache, partial
from typing import Protocol, TypeVar

import trio

from p2pcards.crypto import parallel
from p2pcards.net.os.network import Network, open_network
from p2pcards.node.cores import Cores

T = TypeVar("T")


class Offload(Protocol):
    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...


async def in_threads(work: Callable[[], T]) -> T:
    """Keeps proofs and disk syncs off the event loop."""

    def run() -> T:
        with parallel.using(_cores().map):
            return work()

    return await trio.to_thread.run_sync(run)


@cache
def _cores() -> Cores:
    return Cores(min(os.cpu_count() or 1, parallel.MOST_CHUNKS))


class _Interrupted(Exception):
    pass


@dataclass(frozen=True)
class Runtime:
    offload: Offload = in_threads
    open_network: Callable[[str | None], AbstractAsyncContextManager[Network]] = open_network

    async def interruptible(self, work: Callable[[Callable[..., None]], T]) -> T:
        """Offloads long work, which must often call its argument: that stops it on cancellation."""
        is_cancelled = False

        def check(*_: object) -> None:
            if is_cancelled:
                raise _Interrupted

        async def watch() -> None:
            nonlocal is_cancelled
            try:
                await trio.sleep_forever()
            finally:
                is_cancelled = True

        async with trio.open_nursery() as nursery:
            nursery.start_soon(watch)
            try:
                result = await self.offload(partial(work, check))
            except _Interrupted:
                await trio.sleep_forever()
            nursery.cancel_scope.cancel()
        return result
