"""A table that is filling up."""

from functools import partial

import trio
from rich.text import Text

from p2pcards.errors import Problem
from p2pcards.net.lobby.lobby import Lobby
from p2pcards.net.seating import LobbyState, Ticket
from p2pcards.node.setup import installed_game
from p2pcards.ui.presenters.lobby import ShownLobby, present_lobby
from p2pcards.ui.terminal import summaries
from p2pcards.ui.terminal.menus import numbered, while_following
from p2pcards.ui.terminal.phones import PhoneDesk
from p2pcards.ui.terminal.screen import Frame, Screen
from p2pcards.ui.terminal.typed import command, whole_number
from p2pcards.ui.texts import Texts


def how_to_join(texts: Texts, lobby: ShownLobby) -> list[str]:
    """What a host tells the guests."""
    lines = [texts("terminal.address", address=address) for address in lobby.addresses]
    return [*lines, texts("terminal.code", code=lobby.code)] if lobby.code else lines


class WaitingRoom:
    def __init__(
        self, screen: Screen, texts: Texts, lobby: Lobby, interface: str | None, desk: PhoneDesk
    ) -> None:
        self._interface = interface
        self._desk = desk
        self._screen = screen
        self._texts = texts
        self._lobby = lobby
        self._usual_hands = installed_game(lobby.state.latest.setup.game).hands

    async def run(self) -> Ticket | None:
        """None if the player leaves before the start."""
        self._screen.clear()
        async with trio.open_nursery() as nursery:
            # A pipe's lines are kept for the moves.
            if self._screen.keyboard.is_person:
                nursery.start_soon(self._converse, nursery.cancel_scope)
            waiting = partial(while_following, self._lobby.state, self._draw, self._lobby.started)
            ticket = await while_following(
                self._desk.changes, lambda _: self._draw(self._lobby.state.latest), waiting
            )
            nursery.cancel_scope.cancel()
            return ticket
        return None

    def _draw(self, state: LobbyState) -> None:
        texts, lobby = self._texts, present_lobby(self._texts, state, self._interface)
        names = []
        for seat, chair in enumerate(lobby.seated):
            name = texts("terminal.you", name=chair.name) if seat == lobby.me else chair.name
            name = f"{name} ({chair.role})" if chair.role else name
            name = f"{name} — {chair.team}" if chair.team else name
            names.append(texts("terminal.away", name=name) if chair.away else name)
        hands = lobby.hands
        top: list[str | Text] = [
            Text(f"{lobby.title} · {lobby.table}", "bold"),
            *([texts("terminal.new.hands", number=hands)] if hands != self._usual_hands else []),
            *lobby.house_rules,
            *filter(None, [lobby.patience]),
            *numbered([*names, *[texts("terminal.free-seat")] * lobby.free]),
        ]
        bottom = [
            *how_to_join(texts, lobby),
            *self._desk.lines(),
            *filter(None, [lobby.trust]),
            *lobby.notices,
        ]
        if lobby.removed:
            bottom.append(texts("terminal.removed", removed=lobby.removed))
        footer = texts(f"terminal.footer.{'host' if lobby.hosting else 'guest'}")
        is_person = self._screen.keyboard.is_person
        self._screen.show(Frame(top, [*bottom, lobby.waiting], footer=footer * is_person, asks=is_person))

    async def _converse(self, leaving: trio.CancelScope) -> None:
        is_warned = False
        while line := await self._screen.read():
            name, rest = command(line.text)
            state = self._lobby.state.latest
            has_guests = state.hosting and any(
                not one.bot for seat, one in enumerate(state.seated) if seat != state.me
            )
            if name == "quit" and (is_warned or not has_guests):
                break
            is_warned = name == "quit"
            try:
                self._obey(name, rest)
            except Problem as problem:
                self._screen.notice(self._texts.problem(problem))
            self._draw(self._lobby.state.latest)
        leaving.cancel()

    def _obey(self, name: str | None, rest: str) -> None:
        if self._desk.obey(name, rest):
            return
        if name == "start":
            self._lobby.start()
        elif name == "quit":
            self._screen.notice(self._texts("terminal.really-close"))
        elif name == "bot":
            self._lobby.add_bot()
        elif name == "remove" and (number := whole_number(rest)):
            self._lobby.remove(number - 1)
        elif name == "up" and (number := whole_number(rest)):
            self._lobby.move_up(number - 1)
        elif name == "undo":
            self._lobby.readmit()
        elif name == "rules":
            shown = present_lobby(self._texts, self._lobby.state.latest, self._interface)
            self._screen.page(summaries.rules_page(self._texts, shown), self._texts("terminal.footer.page"))
        else:
            self._screen.notice(self._texts("terminal.see-footer"))
