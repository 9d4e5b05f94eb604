"""The laptop's listeners, one for each key in use, opened when first needed."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TypeVar

import trio

from p2pcards.crypto.signing import Identity
from p2pcards.errors import Problem
from p2pcards.net.address import USUAL_PORT
from p2pcards.net.os.network import Network
from p2pcards.net.station import Station, open_station
from p2pcards.node.finished_logs.server import LogServer
from p2pcards.node.runtime import Runtime
from p2pcards.node.settings import Settings

T = TypeVar("T")


@asynccontextmanager
async def open_stations(runtime: Runtime, settings: Settings) -> AsyncIterator["Stations"]:
    async with trio.open_nursery() as nursery:
        stations = Stations(runtime, settings, nursery)
        try:
            yield stations
        finally:
            stations.close()


class Stations:
    """They stay open until they are closed, even through Ctrl-C, so that a match can still say goodbye."""

    def __init__(self, runtime: Runtime, settings: Settings, nursery: trio.Nursery) -> None:
        self._runtime = runtime
        self._settings = settings
        self._nursery = nursery
        self._logs = LogServer(settings.folder, runtime.offload)
        self._network: Network | None = None
        self._stations: dict[bytes, Station] = {}
        self._opening = trio.Lock()
        self._scopes: list[trio.CancelScope] = []

    async def network(self) -> Network:
        async with self._opening:
            if self._network is None:
                self._network = await self._open(self._runtime.open_network(self._settings.interface))
            return self._network

    async def of(self, identity: Identity, port: int | None) -> Station:
        """With no port: the usual one, or any if that is taken."""
        if port is None:
            return await self.back_at(identity, USUAL_PORT)
        network = await self.network()
        async with self._opening:
            if identity.key not in self._stations:
                station = self._stations[identity.key] = await self._open(
                    open_station(network, identity, port)
                )
                station.door.signpost = self._settings.signpost
                station.door.other_room = self._logs.room
                station.announce()
            return self._stations[identity.key]

    async def back_at(self, identity: Identity, port: int) -> Station:
        """On the port where the others last knew this laptop, if that is still free."""
        try:
            return await self.of(identity, port)
        except Problem:
            return await self.of(identity, 0)

    def stop_looking(self) -> None:
        for station in self._stations.values():
            station.stop_looking()

    def close(self) -> None:
        for scope in self._scopes:
            scope.cancel()

    async def _open(self, opened: AbstractAsyncContextManager[T]) -> T:
        scope = trio.CancelScope()
        self._scopes.append(scope)

        async def hold(task_status: trio.TaskStatus[T]) -> None:
            with scope:
                async with opened as value:
                    task_status.started(value)
                    await trio.sleep_forever()

        held: T = await self._nursery.start(hold)
        # Not before: a task that starts while its caller is cancelled stays under the caller, who would hang.
        scope.shield = True
        return held
