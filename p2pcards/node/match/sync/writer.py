"""Writing to a disk that may be full."""

from collections.abc import Callable
from pathlib import Path

import trio

from p2pcards.errors import Problem
from p2pcards.net.feed import Feed
from p2pcards.node.runtime import Offload
from p2pcards.storage.folder import cannot_store

_RETRY = 1.0


class Writer:
    def __init__(self, path: Path, offload: Offload) -> None:
        self.trouble: Feed[Problem | None] = Feed(None)
        self._path = path
        self._offload = offload

    async def store(self, write: Callable[[], None], slow: bool = True) -> None:
        """Tries until it works. Meanwhile play is paused, and nothing is sent."""
        while True:
            try:
                if slow:
                    await self._offload(write)
                else:
                    write()
            except OSError as error:
                if self.trouble.latest is None:
                    self.trouble.publish(cannot_store(error, self._path, "paused-cannot-store"))
                await trio.sleep(_RETRY)
            else:
                if self.trouble.latest:
                    self.trouble.publish(None)
                return
