from msgspec.structs import replace

from p2pcards.net.seating import Address, LobbyState, NearbyTable, Seated
from p2pcards.ui.presenters.home import present_nearby
from p2pcards.ui.presenters.lobby import present_lobby
from p2pcards.ui.texts import Texts
from tests.support.stations import setup_of


def test_loopback_is_handed_out_only_to_a_host_who_asked_for_it():
    seated, addresses = (Seated("Ann", bytes(32), False),), (Address("127.0.0.1", 47800),)
    state = LobbyState(bytes(16), setup_of(), 3, seated, 0, True, addresses)
    offline, local = (present_lobby(Texts(), state, interface) for interface in (None, "127.0.0.1"))
    assert (offline.addresses, offline.notices) == ([], [Texts()("lobby.no-network")])
    assert (local.addresses, local.notices) == (["127.0.0.1"], [])


def test_teams_and_whose_laptop_carries_whom_are_shown():
    setup = replace(setup_of("durak"), rules=(("teams", "yes"), ("transfer", "no")))
    seated = (
        Seated("Kid", b"a" * 32, False, guest=True),
        Seated("Bob", b"b" * 32, False),
        Seated("Gran", b"b" * 32, False, guest=True),
    )
    lobby = present_lobby(Texts(), LobbyState(bytes(16), setup, 4, seated, 1, False, ()), None)
    assert [chair.team for chair in lobby.seated] == ["team 1", "team 2", "team 1"]
    assert (
        "Kid plays through a laptop with no seat" in lobby.trust
        and "Gran plays through Bob's laptop" in lobby.trust
    )


def test_the_patience_is_shown_in_the_lobby_and_nearby_if_it_is_unusual():
    seated = (Seated("Ann", bytes(32), False),)
    for seconds, told, is_listed in (60, "1 min", False), (90, "90 s", True):
        state = LobbyState(bytes(16), replace(setup_of(), patience=seconds), 3, seated, 0, False, ())
        assert told in present_lobby(Texts(), state, None).patience
        [table] = present_nearby(Texts(), [NearbyTable("ab", "Friday", "durak", 3, 1, False, (), seconds)])
        assert (told in table.about) == is_listed
