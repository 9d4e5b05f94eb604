"""Real sockets, on loopback only."""

import subprocess
import sys

import trio

from p2pcards.net.discovery.doctor import examine
from p2pcards.net.mesh.mesh import Received
from p2pcards.net.os.network import open_network
from p2pcards.net.seating import Address
from p2pcards.net.station import open_station
from tests.support.net.stations import enter, identity, refused, seating, setup_of

LOOPBACK_RUN = """
import sys, trio, trio.testing
from p2pcards.crypto.signing import Identity
from p2pcards.net.os.network import open_network
from p2pcards.net.station import open_station

sys.modules["zeroconf"] = None  # importing it is now an error

async def main():
    async with open_network("127.0.0.1") as network, open_station(network, Identity.generate()) as station:
        station.nearby
        await trio.sleep(5)

trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
"""


async def two_stations(nursery):
    network = await enter(nursery, open_network("127.0.0.1"))
    return network, *[
        seating(await enter(nursery, open_station(network, identity(number)))) for number in (0, 1)
    ]


async def test_from_lobby_to_mesh_over_tcp(nursery):
    _, ann, bob = await two_stations(nursery)
    async with ann.host(setup_of(), 2, "Ann") as host, bob.join(ann.addresses(), "Bob") as guest:
        tickets = await host.next_match(), await guest.next_match()
    async with ann.mesh(tickets[0]) as ours, bob.mesh(tickets[1]) as theirs, trio.open_nursery() as greeting:

        async def greet_each_link():
            while True:
                ours.send((await ours.receive()).key, bytes(200_000))

        greeting.start_soon(greet_each_link)
        while not isinstance(event := await theirs.receive(), Received):
            pass
        greeting.cancel_scope.cancel()
    assert event == Received(identity(0).key, bytes(200_000))


async def test_a_busy_port_and_a_closed_one_are_explained(nursery):
    network, ann, bob = await two_stations(nursery)
    await refused(open_station(network, identity(2), ann.addresses()[0].port), "port-in-use")
    with trio.socket.socket() as deaf:
        await deaf.bind(("127.0.0.1", 0))
        await refused(bob.join([Address(*deaf.getsockname())], "Bob"), "refused")


async def test_an_interface_must_be_an_address():
    await refused(open_network("wifi"), "not-my-address")


async def test_the_doctor_stays_off_the_network_on_loopback():
    assert [finding.key for finding in await examine("127.0.0.1")] == ["loopback"]


def test_loopback_never_imports_zeroconf():
    assert subprocess.run([sys.executable, "-c", LOOPBACK_RUN], timeout=60).returncode == 0
