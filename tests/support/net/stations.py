"""Tables, tickets and stations for the tests of the network layer."""

from contextlib import asynccontextmanager
from functools import partial

import pytest
import trio

from p2pcards.catalog import find_game
from p2pcards.crypto.signing import Identity
from p2pcards.engine.formats import new_terms
from p2pcards.engine.terms import Seat, Setup
from p2pcards.errors import Problem
from p2pcards.net.seating import Ticket
from p2pcards.net.station import open_station
from p2pcards.node.seating.joining import host, join
from p2pcards.rules.game import settle_rules
from p2pcards.ui.texts import Texts


def setup_of(game="go-fish", table="Friday"):
    found = find_game(game)
    return Setup(table, game, found.version, tuple(sorted(settle_rules(found, {}).items())), 1, "smart")


def identity(number):
    return Identity(bytes([number]) * 32)


def ticket_for(addresses):
    """A ticket for identities 0, 1, … with the given addresses for each."""
    keys = [identity(number).key for number in range(len(addresses))]
    seats = tuple(Seat(f"P{number}", key, False, bytes(32)) for number, key in enumerate(keys))
    return Ticket(new_terms(setup_of(), seats, b"", 1), b"s" * 32, tuple(zip(keys, addresses, strict=True)))


async def hold(context, task_status=trio.TASK_STATUS_IGNORED):
    with trio.CancelScope() as scope:
        async with context as value:
            value.quit = scope.cancel
            task_status.started(value)
            await trio.sleep_forever()


async def enter(nursery, context):
    """The value of a context that stays open until the test ends or calls `.quit()` on it."""
    return await nursery.start(hold, context)


def seating(station):
    station.host, station.join = partial(host, station.door), partial(join, station.door)
    return station


async def stations(nursery, lan, count):
    """Stations on new laptops of a `MemoryLan`, each with `.laptop`, `.key`, `.host` and `.join`."""
    opened = []
    for _ in range(count):
        me, laptop = identity(len(lan.laptops)), lan.laptop()
        opened.append(seating(await enter(nursery, open_station(laptop, me))))
        opened[-1].laptop, opened[-1].key = laptop, me.key
    return opened


@asynccontextmanager
async def problem(key):
    """Expects that problem, and a full sentence for it in each language."""
    with pytest.raises(Problem) as caught:
        yield
    assert caught.value.key == key
    english, russian = (Texts(lang).find("problem", key, **caught.value.values) for lang in ("en", "ru"))
    assert english and russian and english != russian


async def refused(context, key):
    async with problem(key), context:
        pass
