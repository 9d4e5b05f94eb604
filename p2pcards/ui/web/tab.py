"""One browser tab's WebSocket: screens go out, and commands come in."""

from collections.abc import Callable

import msgspec
import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from p2pcards.errors import Problem, first_problem
from p2pcards.storage.preferences import Preferences
from p2pcards.ui.presenters.company import ShownCompany, present_next
from p2pcards.ui.presenters.doctor import ShownFinding, ShownFindings, present_findings
from p2pcards.ui.presenters.phones import ShownPhones, present_phones
from p2pcards.ui.presenters.preferences import present_preferences
from p2pcards.ui.presenters.shown import ShownProblem
from p2pcards.ui.presenters.welcome import welcome
from p2pcards.ui.texts import Texts, languages
from p2pcards.ui.web.commands import (
    Command,
    Examine,
    Hint,
    Language,
    Leave,
    Phones,
    Prefer,
    Quit,
    Resign,
    Scores,
    Usher,
)
from p2pcards.ui.web.evening import Evening
from p2pcards.ui.web.screen import WebScreen
from p2pcards.ui.web.table import TableScreen

_COMMANDS: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)


class Tab:
    def __init__(self, socket: WebSocket, evening: Evening, quit: Callable[[], None]) -> None:
        self._socket = socket
        self._evening = evening
        self._quit = quit
        self._sending = trio.Lock()
        self._examining = False
        self._looking_back = trio.CancelScope()

    async def serve(self) -> None:
        await self._socket.accept()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._show_screens)
            nursery.start_soon(self._show_company)
            nursery.start_soon(self._show_phones)
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                try:
                    await self._obey(_COMMANDS.decode(message.get("text") or ""), nursery)
                except msgspec.MsgspecError:
                    await self._refuse(Problem("page-bad-command"))
                except Problem as problem:
                    await self._refuse(problem)
            nursery.cancel_scope.cancel()

    async def _show_screens(self) -> None:
        texts: Texts | None = None
        shown: WebScreen | None = None
        chosen: Preferences | None = None
        with self._evening.screen.follow() as screens:
            async for screen in screens:
                # A screen that is seen for the first time, or again, has no news to act out.
                news = shown not in (None, screen)
                if texts is not self._evening.texts:
                    texts = self._evening.texts
                    await self._send(welcome(texts))
                if chosen is not self._evening.laptop.preferences.current:
                    chosen = self._evening.laptop.preferences.current
                    await self._send(present_preferences(chosen))
                await self._send({"type": "scene", "news": news, **msgspec.to_builtins(screen.draw(texts))})
                shown = screen

    async def _show_company(self) -> None:
        """Apart from the scenes, which wait their turn while cards travel."""
        evening, shown = self._evening, ShownCompany(None)
        with evening.company.follow() as states:
            async for state in states:
                next = (
                    present_next(evening.texts, state, evening.laptop.settings.interface) if state else None
                )
                if (news := ShownCompany(next)) != shown:
                    await self._send(shown := news)

    async def _show_phones(self) -> None:
        laptop, shown = self._evening.laptop, ShownPhones(False, [], "", False, [])
        with laptop.guests.changes.follow() as changes:
            async for _ in changes:
                news = present_phones(self._evening.texts, laptop.guests, laptop.settings.interface)
                if news != shown:
                    await self._send(shown := news)

    async def _obey(self, command: Command, nursery: trio.Nursery) -> None:
        evening, screen = self._evening, self._evening.screen.latest
        stored, guests = evening.laptop.preferences, evening.laptop.guests
        match command:
            case Language(code) if code in languages():
                evening.texts = Texts(code)
                stored.change(language=code)
                evening.company.publish(evening.company.latest)
                evening.screen.publish(screen)
            case Prefer(look, pace, level):
                was = stored.current
                stored.change(look=was.look | look, pace=pace or was.pace, level=level or was.level)
                evening.screen.publish(screen)
            case Hint() if isinstance(screen, TableScreen):
                if hint := await screen.hint(evening.texts):
                    await self._send(hint)
            case Scores(hand) if isinstance(screen, TableScreen):
                self._looking_back.cancel()
                self._looking_back = trio.CancelScope()
                nursery.start_soon(self._look_back, screen, hand, self._looking_back)
            case Examine() if not self._examining:
                self._examining = True
                nursery.start_soon(self._examine)
            case Phones(True):
                guests.open()
            case Phones(False):
                guests.close()
            case Usher(number, how):
                for visitor in [visitor for visitor in guests.visitors if visitor.number == number]:
                    {"allow": guests.allow, "remove": guests.remove, "rest": guests.rest}[how](visitor)
            case Leave():
                evening.go(None)
            case Resign(sitting) if isinstance(screen, TableScreen):
                screen.leave_for_good(sitting)
                evening.go(None)
            case Quit():
                self._quit()
            case _:
                evening.obey(command)

    async def _look_back(self, screen: TableScreen, hand: int, scope: trio.CancelScope) -> None:
        """An early hand may have to be read from the log, which mustn't hold up a move."""
        with scope:
            sheet = await screen.sheet(self._evening.texts, hand)
        if not scope.cancel_called:
            await self._send(sheet)

    async def _examine(self) -> None:
        texts = self._evening.texts
        try:
            findings = await present_findings(texts, self._evening.laptop.settings.interface)
        except* Problem as problems:
            findings = [ShownFinding(False, texts.problem(first_problem(problems)))]
        self._examining = False
        await self._send(ShownFindings(findings))

    async def _refuse(self, problem: Problem) -> None:
        await self._send(ShownProblem(self._evening.texts.problem(problem)))

    async def _send(self, message: object) -> None:
        async with self._sending:
            try:
                await self._socket.send_text(msgspec.json.encode(message).decode())
            except (WebSocketDisconnect, RuntimeError):
                # The tab is gone. `serve` is about to hear of it, and ends this task.
                await trio.lowlevel.checkpoint()
