from p2pcards.net.seating import Address, LobbyState, Seated
from p2pcards.ui.presenters.lobby import present_lobby
from p2pcards.ui.texts import Texts
from tests.support.stations import setup_of


def test_loopback_is_handed_out_only_to_a_host_who_asked_for_it():
    seated, addresses = (Seated("Ann", bytes(32), False),), (Address("127.0.0.1", 47800),)
    state = LobbyState(bytes(16), setup_of(), 3, seated, 0, True, addresses)
    offline, local = (present_lobby(Texts(), state, interface) for interface in (None, "127.0.0.1"))
    assert (offline.addresses, offline.notices) == ([], [Texts()("lobby.no-network")])
    assert (local.addresses, local.notices) == (["127.0.0.1"], [])
