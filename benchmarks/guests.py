"""The real program on loopback, with scripted clients as its own page, eight phones and four watchers."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import psutil
from wsproto import ConnectionType, WSConnection, events

from benchmarks.program import MEGABYTE
from tests.support.screens.phone import TIMEOUT, HungUp, Phone

GUESTS, WATCHERS = 8, 4
_PING_EVERY = 2.0
_QUIET = 0.05
"""Seconds with no message before a move, so that none is timed with the last one's work."""


class Evening(NamedTuple):
    taps: list[float]
    own_moves: list[float]
    """Both are in seconds, until the last screen has the move."""
    megabytes: float


class Page:
    """The laptop's own tab, with a phone's methods."""

    def __init__(self, address: str) -> None:
        url = urlsplit(address)
        self._socket = socket.create_connection((url.hostname, url.port), TIMEOUT)
        self._link = WSConnection(ConnectionType.CLIENT)
        origin = [(b"origin", f"http://{url.netloc}".encode())]
        self._write(events.Request(url.netloc, f"/socket?{url.query}", extra_headers=origin))

    def send(self, do: str, **fields: object) -> None:
        self._write(events.TextMessage(json.dumps({"do": do, **fields})))

    def frame(self) -> str:
        text = ""
        while True:
            for event in self._link.events():
                if isinstance(event, events.CloseConnection | events.RejectConnection):
                    raise HungUp
                if isinstance(event, events.TextMessage):
                    text += event.data
                    if event.message_finished:
                        return text
            self._link.receive_data(self._socket.recv(2**16) or None)

    def close(self) -> None:
        self._socket.close()

    def _write(self, event: events.Event) -> None:
        self._socket.sendall(self._link.send(event))


class Room:
    """Each screen has a thread that only notes when a message comes. They are opened and read in this one."""

    def __init__(self, screens: list[Any]) -> None:
        self.tables: dict[Any, dict[str, Any]] = {screen: {} for screen in screens}
        self.asks: dict[Any, list[float]] = {screen: [] for screen in screens}
        """When each of the match's asks reached each screen."""
        self._arrivals = SimpleQueue[tuple[Any, float, Any]]()
        self._pinged = 0.0
        for screen in screens:
            Thread(target=self._follow, args=(screen,), daemon=True).start()

    def settle(self, asks: int) -> Any:
        """Waits until all screens have seen the same asks, at least so many. Returns the next to move."""
        deadline = time.perf_counter() + 3 * TIMEOUT
        while time.perf_counter() < deadline:
            self._ping()
            try:
                self._read(*self._arrivals.get(timeout=_QUIET))
            except Empty:
                seen = {len(times) for times in self.asks.values()}
                mover = next((screen for screen, table in self.tables.items() if table.get("prompt")), None)
                if mover and len(seen) == 1 and min(seen) >= asks:
                    return mover
        raise RuntimeError("the match stood still")

    def _ping(self) -> None:
        if time.perf_counter() > self._pinged + _PING_EVERY:
            self._pinged = time.perf_counter()
            for screen in self.tables:
                if isinstance(screen, Phone):
                    screen.send("ping")
                    screen.wire.clear()

    def _follow(self, screen: Any) -> None:
        with suppress(HungUp, OSError):
            while True:
                frame = screen.frame()
                self._arrivals.put((screen, time.perf_counter(), frame))

    def _read(self, screen: Any, when: float, frame: Any) -> None:
        if frame:
            message = json.loads(screen.seal.open(frame) if isinstance(screen, Phone) else frame)
            if message.get("screen") == "table":
                self.tables[screen] = message
                self.asks[screen] += [when for event in message["board"]["events"] if event["kind"] == "ask"]


@contextmanager
def _laptop(is_seated: bool) -> Iterator[tuple[psutil.Process, str, str, str]]:
    """The process, its page's address, and the one in its QR code."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "p2pcards", "host", "go-fish", "--seats", "8", "--hands", "100"]
        command += ["--interface", "127.0.0.1", "--data-dir", folder, "--name", "Ann", "--lang", "en"]
        command += ["--ui", "web", "--pace", "fast", "--phones" if is_seated else "--no-seat"]
        no_browser = os.environ | {"BROWSER": "true", "PYTHONUNBUFFERED": "1"}
        with subprocess.Popen(command, env=no_browser, stdout=subprocess.PIPE, text=True) as process:
            try:
                said = ""
                for line in process.stdout or ():
                    said += line
                    page, play = (
                        re.search(r"http://\S+token=\S+", said),
                        re.search(r"Play: (\S+)\s+Watch: (\S+)", said),
                    )
                    if page and play:
                        yield psutil.Process(process.pid), page[0], play[1], play[2]
                        return
                raise RuntimeError(f"the laptop didn't start: {said}")
            finally:
                process.kill()


def evening(moves: int, is_seated: bool) -> Evening:
    """Eight-seat Go Fish. If the laptop has a seat, the eighth guest watches and waits for one."""
    taps: list[float] = []
    own_moves: list[float] = []
    random, size = Random(0), 0
    with ExitStack() as stack, _laptop(is_seated) as (laptop, own, play, watch):
        page = stack.enter_context(closing(Page(own)))
        addresses = [watch] * WATCHERS + [play] * GUESTS
        phones = [stack.enter_context(closing(Phone(address))) for address in addresses]
        for number, guest in enumerate(phones[WATCHERS:]):
            guest.send("takeseat", name=f"Guest {number}")
        room = Room([page, *phones])
        mover = room.settle(0)
        for _ in range(moves):
            prompt, asked = room.tables[mover].pop("prompt"), len(room.asks[mover])
            waits, start = own_moves if mover is page else taps, time.perf_counter()
            mover.send("act", turn=prompt["turn"], move=random.randrange(len(prompt["moves"])))
            mover = room.settle(asked + 1)
            waits.append(max(times[asked] for times in room.asks.values()) - start)
            size = max(size, laptop.memory_info().rss)
    return Evening(taps, own_moves, size / MEGABYTE)
