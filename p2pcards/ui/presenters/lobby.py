"""A table that is filling up."""

from collections.abc import Sequence
from ipaddress import ip_address

from p2pcards.net.address import as_typed
from p2pcards.net.seating import Address, LobbyState, Seated
from p2pcards.node.names import distinct_names
from p2pcards.node.setup import installed_game
from p2pcards.node.state import Player
from p2pcards.ui.glossary import Glossary
from p2pcards.ui.presenters.shown import Scene, Shown
from p2pcards.ui.texts import Texts

_ADDRESSES_SHOWN = 4


class ShownChair(Shown, frozen=True):
    name: str
    bot: bool
    away: bool
    role: str
    """Who runs the seat, if not its own player."""
    team: str


class ShownLobby(Scene, frozen=True, tag="lobby"):
    game: str
    title: str
    table: str
    rules: list[str]
    house_rules: list[str]
    hands: int | None
    patience: str
    free: int
    seated: list[ShownChair]
    me: int | None
    hosting: bool
    can_start: bool
    waiting: str
    addresses: list[str]
    """For the host to pass on, like the code."""
    code: str | None
    notices: list[str]
    trust: str
    """Whose laptop could see which guests' cards."""
    removed: str
    """Who can't come back unless the host lets them."""


def numbered_name(texts: Texts, table: str, id: str) -> str:
    """Tells apart tables of one name, as private ones often are."""
    return texts("lobby.numbered", table=table, number=str(1000 + int(id, 16) % 9000))


def duration(texts: Texts, seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return texts("duration.seconds", number=seconds) if rest else texts("duration.minutes", number=minutes)


def patience_in_brief(texts: Texts, seconds: int) -> list[str]:
    """For a line of terms. Empty if it isn't known."""
    return [texts("lobby.patience-in-brief", time=duration(texts, seconds))] if seconds else []


def addresses_to_share(addresses: Sequence[Address], interface: str | None) -> list[str]:
    """Loopback is no use to a friend. It is shown only to someone who asked for it."""
    usable = [address for address in addresses if interface or not ip_address(address.host).is_loopback]
    return [as_typed(address) for address in usable[:_ADDRESSES_SHOWN]]


def guest_trust(texts: Texts, names: Sequence[str], seats: Sequence[Seated | Player]) -> str:
    sentences = []
    for key in dict.fromkeys(seat.key for seat in seats if seat.guest):
        people = [
            (name, seat) for name, seat in zip(names, seats, strict=True) if seat.key == key and not seat.bot
        ]
        guests, owner = ([name for name, seat in people if seat.guest is wanted] for wanted in (True, False))
        kind = "named" if owner else "host"
        sentences.append(texts(f"phones.carried.{kind}", names=guests, count=len(guests), name=owner))
    return " ".join(sentences)


def present_lobby(texts: Texts, state: LobbyState, interface: str | None) -> ShownLobby:
    setup = state.setup
    about = Glossary(texts, installed_game(setup.game), dict(setup.rules))
    names = distinct_names(seated.name for seated in state.seated)
    owners = {
        one.key: name for name, one in zip(names, state.seated, strict=True) if not (one.bot or one.guest)
    }
    chairs = []
    teams = about.game.teams(dict(setup.rules), state.seats)
    for seat, (name, one) in enumerate(zip(names, state.seated, strict=True)):
        runner = "named" if one.key in owners else "host"
        role = texts(f"lobby.{'bot' if one.bot else 'guest'}.{runner}", name=owners.get(one.key, ""))
        team = texts("lobby.team", number=teams[seat] + 1) if teams else ""
        chairs.append(ShownChair(name, one.bot, one.away, role if one.bot or one.guest else "", team))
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
        patience=texts("lobby.patience", time=duration(texts, setup.patience)) if setup.patience else "",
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
        trust=guest_trust(texts, names, state.seated),
        removed=texts("lobby.removed", names=state.removed, count=len(state.removed))
        if state.removed
        else "",
    )
