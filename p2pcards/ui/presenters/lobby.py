"""A table that is filling up."""

from collections.abc import Sequence
from ipaddress import ip_address

from p2pcards.net.address import as_typed
from p2pcards.net.seating import Address, LobbyState
from p2pcards.node.names import distinct_names
from p2pcards.node.setup import installed_game
from p2pcards.ui.glossary import Glossary
from p2pcards.ui.presenters.shown import Scene, Shown
from p2pcards.ui.texts import Texts

_ADDRESSES_SHOWN = 4


class ShownChair(Shown, frozen=True):
    name: str
    bot: bool
    away: bool


class ShownLobby(Scene, frozen=True, tag="lobby"):
    game: str
    title: str
    table: str
    rules: list[str]
    house_rules: list[str]
    hands: int | None
    free: int
    seated: list[ShownChair]
    me: int
    hosting: bool
    can_start: bool
    waiting: str
    addresses: list[str]
    """For the host to pass on, like the code."""
    code: str | None
    notices: list[str]
    removed: str
    """Who can't come back unless the host lets them."""


def numbered_name(texts: Texts, table: str, id: str) -> str:
    """Tells apart tables of one name, as private ones often are."""
    return texts("lobby.numbered", table=table, number=str(1000 + int(id, 16) % 9000))


def addresses_to_share(addresses: Sequence[Address], interface: str | None) -> list[str]:
    """Loopback is no use to a friend. It is shown only to someone who asked for it."""
    usable = [address for address in addresses if interface or not ip_address(address.host).is_loopback]
    return [as_typed(address) for address in usable[:_ADDRESSES_SHOWN]]


def present_lobby(texts: Texts, state: LobbyState, interface: str | None) -> ShownLobby:
    setup = state.setup
    about = Glossary(texts, installed_game(setup.game), dict(setup.rules))
    names = distinct_names(seated.name for seated in state.seated)
    chairs = [ShownChair(name, one.bot, one.away) for name, one in zip(names, state.seated, strict=True)]
    free, away = state.seats - len(chairs), [chair.name for chair in chairs if chair.away]
    addresses = addresses_to_share(state.addresses, interface) if state.hosting else []
    if state.is_cut_off:
        waiting = texts("lobby.cut-off")
    elif away:
        waiting = texts("lobby.away", names=away, count=len(away))
    else:
        waiting = texts("lobby.waiting", count=free) if free else texts("lobby.starting")
    return ShownLobby(
        game=setup.game,
        title=about.title(),
        table=numbered_name(texts, setup.table, state.id.hex()) if state.code else setup.table,
        rules=about.rules(),
        house_rules=about.house_rules(dict(setup.rules)),
        hands=setup.hands,
        free=free,
        seated=chairs,
        me=state.me,
        hosting=state.hosting,
        can_start=len(chairs) in about.game.seats_for(dict(setup.rules)) and not away,
        waiting=waiting,
        addresses=addresses,
        code=state.code,
        notices=[
            *([texts("lobby.no-network")] if state.hosting and not addresses else []),
            *([texts("problem.guest-version")] if state.other_version else []),
        ],
        removed=texts("lobby.removed", names=state.removed, count=len(state.removed))
        if state.removed
        else "",
    )
