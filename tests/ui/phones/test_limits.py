"""The limits on one device and on one connection, on a mock clock."""

from contextlib import ExitStack

import pytest
import trio
from trio.testing import memory_stream_pair

from p2pcards.ui.phones.limits import BYTES, CHANGES, MAX_LINKS_FROM_ONE, Device, Excess, Metered


async def test_a_device_is_remembered_while_it_is_connected_or_its_changes_count(autojump_clock):
    device = Device()
    for _ in range(CHANGES[0]):
        device.count_change()
    with pytest.raises(Excess):
        device.count_change()
    assert not device.can_be_forgotten
    await trio.sleep(CHANGES[1] + 1)
    assert device.can_be_forgotten
    device.connections = 1
    assert not device.can_be_forgotten


async def test_a_device_has_only_so_many_links_and_each_is_a_change(autojump_clock):
    device = Device()
    with ExitStack() as links:
        for _ in range(MAX_LINKS_FROM_ONE):
            links.enter_context(device.linked())
        with pytest.raises(Excess):
            links.enter_context(device.linked())
    for _ in range(CHANGES[0] - MAX_LINKS_FROM_ONE):
        device.count_change()
    with pytest.raises(Excess), device.linked():
        pass


async def test_a_connection_ends_if_it_brings_too_much_at_once(autojump_clock):
    async def passes(size):
        await phone.send_all(bytes(size))
        return len(await metered.receive_some(size)) == size and not life.cancel_called

    (phone, laptop), life = memory_stream_pair(), trio.CancelScope()
    metered = Metered(laptop, life)
    assert await passes(BYTES[0])
    await trio.sleep(BYTES[1])
    assert await passes(BYTES[0])
    assert not await passes(1) and life.cancel_called
