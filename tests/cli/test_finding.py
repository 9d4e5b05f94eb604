import pytest
import trio
from msgspec.structs import replace

from p2pcards.cli.finding import Search, wait_for_table
from p2pcards.errors import Problem
from p2pcards.net.feed import Feed
from p2pcards.net.seating import Address, NearbyTable
from p2pcards.net.station import open_station
from tests.support.net.memory_network import MemoryLan
from tests.support.net.stations import identity, seating, setup_of

FRIDAY = NearbyTable("1", "Friday", "go-fish", 3, 1, False, ())
FAMILY = NearbyTable("2", "Семья", "donkey", 3, 1, False, ())
PRIVATE = NearbyTable("3", "Club", "donkey", 3, 1, True, ())


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("", None, [FRIDAY, FAMILY]),
        ("FRIDAY", None, [FRIDAY]),
        (" семья", None, [FAMILY]),
        ("", "x", [PRIVATE]),
    ],
)
async def test_which_tables_are_meant(name, code, expected, autojump_clock):
    assert await Search(name, code, None).among(Feed((FRIDAY, FAMILY, PRIVATE))) == expected


@pytest.mark.parametrize(
    ("name", "code", "nearby", "key"),
    [
        ("", None, (), "no-table-nearby"),
        ("Monday", None, (FRIDAY,), "no-such-table"),
        ("", None, (replace(FRIDAY, taken=3),), "table-in-play"),
        ("", None, (PRIVATE,), "only-private-tables"),
        ("", "x", (FRIDAY,), "only-open-tables"),
    ],
)
async def test_why_none_is(name, code, nearby, key, autojump_clock):
    with pytest.raises(Problem, match=key):
        await Search(name, code, 2).among(Feed(nearby))


async def test_a_table_that_answers_a_moment_later_is_not_missed(nursery, autojump_clock):
    nearby = Feed(())

    async def answer():
        await trio.sleep(8)
        nearby.publish((FRIDAY,))
        await trio.sleep(1)
        nearby.publish((FRIDAY, FAMILY))

    nursery.start_soon(answer)
    assert await Search("", None, None).among(nearby) == [FRIDAY, FAMILY]


async def test_a_table_that_drops_off_the_list_for_a_moment_is_still_tried(nursery, autojump_clock):
    nearby = Feed((FRIDAY,))

    async def miss_some_answers():
        await trio.sleep(1)
        nearby.publish(())

    nursery.start_soon(miss_some_answers)
    assert await Search("", None, 90).among(nearby) == [FRIDAY]


@pytest.mark.parametrize(("opens_after", "fewest", "most"), [(4, 4, 5), (60, 10, 10)])
async def test_an_address_is_awaited_until_its_table_opens_or_time_is_up(
    opens_after, fewest, most, nursery, autojump_clock
):
    lan = MemoryLan()
    theirs, began = lan.laptop(), trio.current_time()

    async def host():
        await trio.sleep(opens_after / 2)
        async with open_station(theirs, identity(0), 47800) as station:
            await trio.sleep(opens_after / 2)
            async with seating(station).host(setup_of(), 3, "Ann"):
                await trio.sleep_forever()

    nursery.start_soon(host)
    await wait_for_table(lan.laptop(), Address(theirs.hosts.latest[0], 47800), 10)
    assert fewest <= trio.current_time() - began <= most
