import pytest
import trio

from tests.support.net.memory_network import MemoryLan


@pytest.fixture
async def memory(nursery):
    """A LAN in memory, for a test that also asks for `autojump_clock`."""

    async def fail_if_stuck():
        # Heartbeats keep the mock clock running, so a test that waits in vain would never end.
        await trio.sleep(300)
        raise AssertionError("the test is stuck")

    nursery.start_soon(fail_if_stuck)
    return MemoryLan()
