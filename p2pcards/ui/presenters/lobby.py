"""A table that is filling up."""

from p2pcards.net.address import as_typed
from p2pcards.net.seating import LobbyState
from p2pcards.node.names import distinct_names
from p2pcards.node.setup import installed_game
from p2pcards.ui.glossary import Glossary
from p2pcards.ui.presenters.shown import Scene, Shown
from p2pcards.ui.texts import Texts

_ADDRESSES_SHOWN = 4


class ShownChair(Shown, frozen=True):
    name: str
    bot: bool


class ShownLobby(Scene, frozen=True, tag="lobby"):
    game: str
    title: str
    table: str
    house_rules: list[str]
    hands: int | None
    free: int
    seated: list[ShownChair]
    me: int
    hosting: bool
    can_start: bool
    addresses: list[str]
    """For the host to pass on, like the code. A rematch has neither."""
    code: str | None
    notice: str | None


def present_lobby(texts: Texts, state: LobbyState, is_rematch: bool = False) -> ShownLobby:
    setup, about = state.setup, Glossary(texts, installed_game(state.setup.game))
    names = distinct_names(seated.name for seated in state.seated)
    addresses = state.addresses if state.hosting and not is_rematch else ()
    return ShownLobby(
        game=setup.game,
        title=about.title(),
        table=setup.table,
        house_rules=about.house_rules(dict(setup.rules)),
        hands=setup.hands,
        free=state.seats - len(names),
        seated=[ShownChair(name, seated.bot) for name, seated in zip(names, state.seated, strict=True)],
        me=state.me,
        hosting=state.hosting,
        can_start=len(names) >= about.game.seats[0],
        addresses=[as_typed(address) for address in addresses[:_ADDRESSES_SHOWN]],
        code=state.code,
        notice=texts("problem.guest-version") if state.other_version else None,
    )
