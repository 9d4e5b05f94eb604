"""The screen of a table that is filling up."""

from p2pcards.net.lobby.lobby import Lobby
from p2pcards.net.seating import LobbyState
from p2pcards.node.names import distinct_names
from p2pcards.ui.glossary import Glossary
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.commands import AddBot, Begin, Command, Remove
from p2pcards.ui.web.home import installed_game
from p2pcards.ui.web.screen import Json, Screen


class Gathering(Screen):
    def __init__(self, lobby: Lobby, state: LobbyState, rematch: bool) -> None:
        self._lobby = lobby
        self._state = state
        self._rematch = rematch
        self._names = distinct_names([seated.name for seated in state.seated])

    def draw(self, texts: Texts) -> Json:
        state = self._state
        return {
            "screen": "lobby",
            "game": state.setup.game,
            "table": state.setup.table,
            "houseRules": Glossary(texts, installed_game(state.setup.game)).house_rules(
                dict(state.setup.rules)
            ),
            "hands": state.setup.hands,
            "seats": state.seats,
            "seated": [{"name": n, "bot": s.bot} for n, s in zip(self._names, state.seated, strict=True)],
            "me": state.me,
            "hosting": state.hosting,
            "rematch": self._rematch,
            "addresses": [str(address) for address in state.addresses],
            "code": state.code,
            "notice": texts("problem.guest-version") if state.other_version else None,
        }

    def obey(self, command: Command, texts: Texts) -> None:
        match command:
            case AddBot():
                self._lobby.add_bot()
            case Remove(seat, name) if self._names[seat : seat + 1] == (name,):
                self._lobby.remove(seat)
            case Begin():
                self._lobby.start()
