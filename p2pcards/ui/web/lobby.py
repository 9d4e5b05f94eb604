"""The screen of a table that is filling up."""

from p2pcards.net.lobby.lobby import Lobby
from p2pcards.net.seating import LobbyState
from p2pcards.ui.presenters.lobby import ShownLobby, present_lobby
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.commands import AddBot, Begin, Command, MoveUp, Readmit, Remove
from p2pcards.ui.web.screen import WebScreen


class Gathering(WebScreen):
    def __init__(self, lobby: Lobby, state: LobbyState, interface: str | None) -> None:
        self._lobby = lobby
        self._state = state
        self._interface = interface

    def draw(self, texts: Texts) -> ShownLobby:
        return present_lobby(texts, self._state, self._interface)

    def obey(self, command: Command, texts: Texts) -> None:
        match command:
            case AddBot():
                self._lobby.add_bot()
            case Remove(seat, name) if [c.name for c in self.draw(texts).seated[seat : seat + 1]] == [name]:
                self._lobby.remove(seat)
            case MoveUp(seat):
                self._lobby.move_up(seat)
            case Readmit():
                self._lobby.readmit()
            case Begin():
                self._lobby.start()
