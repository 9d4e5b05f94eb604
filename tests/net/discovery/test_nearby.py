import pytest
import trio
from msgspec.structs import replace

from p2pcards.net.discovery.nearby import MAX_PROBED
from p2pcards.net.os.adverts import Advert
from p2pcards.node.seating.admission import Admission
from tests.support.net.stations import enter, setup_of, stations


def listed(station):
    return [(table.table, table.taken, table.seats) for table in station.nearby.latest]


async def watched(nursery, lan):
    ann, bob = await stations(nursery, lan, 2)
    host = await enter(nursery, ann.host(setup_of(table="Пятница"), 3, "Ann"))
    await bob.nearby.until(bool)
    return ann, bob, host


async def test_a_table_is_listed_with_its_present_count(nursery, memory, autojump_clock):
    ann, bob, host = await watched(nursery, memory)
    assert listed(bob) == [("Пятница", 1, 3)] and bob.nearby.latest[0].addresses == ann.addresses()
    host.add_bot()
    await trio.sleep(1.1)
    assert listed(bob) == [("Пятница", 2, 3)]
    host.add_bot()
    await trio.sleep(1.1)
    assert listed(bob) == [("Пятница", 3, 3)]


async def test_a_table_outlasts_a_hiccup_but_not_its_host(nursery, memory, autojump_clock):
    ann, bob, _ = await watched(nursery, memory)
    with bob.nearby.follow() as changes:
        memory.cut(ann.laptop)
        await trio.sleep(2.8)
        memory.mend(ann.laptop)
        await trio.sleep(5)
        assert changes.backlog == 1
    memory.cut(ann.laptop)
    await trio.sleep(4.1)
    assert listed(bob) == []
    memory.mend(ann.laptop)
    await trio.sleep(1)
    assert listed(bob) == [("Пятница", 1, 3)]


async def test_a_killed_hosts_table_goes_though_its_advert_stays(nursery, memory, autojump_clock):
    ann, bob, _ = await watched(nursery, memory)
    ann.quit()
    await trio.sleep(1.1)
    assert ann.laptop.adverts and listed(bob) == []


async def test_a_table_follows_its_host_to_a_new_address(nursery, memory, autojump_clock):
    ann, bob, _ = await watched(nursery, memory)
    memory.move(ann.laptop)
    await trio.sleep(1)
    assert [table.addresses for table in bob.nearby.latest] == [ann.addresses()]


@pytest.mark.parametrize("lie", [{"id": bytes(16)}, {"table": "\x1b[2J"}, {"taken": 4}, {"taken": 0}])
async def test_a_false_listing_is_left_out(nursery, memory, autojump_clock, monkeypatch, lie):
    ann, bob = await stations(nursery, memory, 2)
    honest = Admission.listing
    monkeypatch.setattr(Admission, "listing", lambda lobby: replace(honest(lobby), **lie))
    await enter(nursery, ann.host(setup_of(), 3, "Ann"))
    with trio.move_on_after(3):
        await bob.nearby.until(bool)
    assert listed(bob) == []


async def test_many_false_adverts_cost_few_connections(nursery, memory, autojump_clock):
    _, bob, _ = await watched(nursery, memory)
    liar = memory.laptop()
    async with liar.listen(7):
        liar.adverts += [Advert("table", f"{number:032x}", 7) for number in range(64)]
        memory.changed()
        await trio.sleep(5.2)
        assert sum(stream.laptop is bob.laptop for stream in memory.streams) == MAX_PROBED
    assert listed(bob) == [("Пятница", 1, 3)]
