"""A program for a laptop of the sealed LAN: it uses the real network layer, and prints what happens."""

import sys

import trio

from p2pcards.net.address import parse_address
from p2pcards.net.discovery.doctor import examine
from p2pcards.net.mesh.mesh import Linked
from p2pcards.net.os.network import open_network
from p2pcards.net.station import open_station
from p2pcards.ui.texts import Texts
from tests.support.net.stations import identity, seating, setup_of, ticket_for


async def host(station, table="Friday"):
    async with station.host(setup_of(table=table), 3, "Ann") as lobby:
        print("hosting", station.addresses()[0])
        await lobby.next_match()


async def join(station, address):
    async with station.join([parse_address(address)], "Bob") as lobby:
        print("seated", lobby.state.latest.members.index(lobby.state.latest.member()))
        await lobby.next_match()


async def watch(station):
    with station.nearby.follow() as changes:
        async for tables in changes:
            print("tables:", *(f"{t.table} {t.taken}/{t.seats} {t.addresses[0]}" for t in tables))


async def mesh(station):
    """With a ticket that has no addresses. Greets each new link with where this laptop is."""
    async with station.mesh(ticket_for([(), ()])) as links:
        while True:
            event = await links.receive()
            if isinstance(event, Linked):
                links.send(event.key, station.addresses()[0].host.encode().ljust(50_000))
            else:
                print("greeted by", event.data.decode().strip())


async def main(job, number="0", *arguments):
    if job == "doctor":
        for ok, key, values in await examine(None):
            print(
                ok, key, Texts("ru").find("doctor", key, **values) and Texts().find("doctor", key, **values)
            )
        return
    async with open_network(None) as network, open_station(network, identity(int(number))) as station:
        await {"host": host, "join": join, "watch": watch, "mesh": mesh}[job](seating(station), *arguments)


if __name__ == "__main__":
    trio.run(main, *sys.argv[1:])
