"""Waits on a sealed LAN of network namespaces. It needs root on Linux, with iproute2 and nftables."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.net.evening import P2PCARDS, UNATTENDED, log_size, start_match, wait_for_log
from tests.support.net.lan import PYTHON, Lan

REPEATS = 5
OUTAGE = 12.0
"""Seconds: long enough for every link to be given up."""

_WATCH = """
import trio
from p2pcards.node.laptop import open_laptop
from p2pcards.node.settings import Settings
from p2pcards.storage.folder import DataFolder

async def watch():
    async with open_laptop(Settings(DataFolder(), "Watcher")) as laptop:
        with (await laptop.nearby()).follow() as lists:
            async for tables in lists:
                print("tables:", len(tables))

trio.run(watch)
"""


@contextmanager
def _lan() -> Iterator[Lan]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        yield Lan(Path(folder), cleanup)


def table_appears() -> tuple[list[float], list[float]]:
    """Seconds until another laptop lists a table, once it is open; and drops it, once it is killed."""
    appears, vanishes = [], []
    with _lan() as lan:
        host_laptop, watcher = lan.laptop(), lan.laptop().start(*PYTHON, "-c", _WATCH)
        watcher.wait_for("tables: 0")
        for _ in range(REPEATS):
            host = host_laptop.start(*P2PCARDS, "host", "go-fish", "--seats", 2, *UNATTENDED)
            host.wait_for("p2pcards join")
            start = time.perf_counter()
            watcher.wait_for("tables: 1")
            appears.append(time.perf_counter() - start)
            host.kill()
            start = time.perf_counter()
            watcher.wait_for("tables: 0")
            vanishes.append(time.perf_counter() - start)
    return appears, vanishes


def play_goes_on(new_address: bool) -> list[float]:
    """Seconds from the network's return until the log of the laptop that was cut off grows again."""
    waits = []
    with _lan() as lan:
        (_, _, laptop), _ = start_match(lan, "last-in", 3, "--hands", 1000)
        for repeat in range(REPEATS):
            wait_for_log(laptop, log_size(laptop) + 40_000)
            lan.cut(laptop)
            time.sleep(OUTAGE + repeat / REPEATS)
            if new_address:
                lan.move(laptop)
            size, start = log_size(laptop), time.perf_counter()
            lan.mend(laptop)
            wait_for_log(laptop, size)
            waits.append(time.perf_counter() - start)
    return waits
