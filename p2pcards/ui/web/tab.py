"""One browser tab's WebSocket: screens go out, and commands come in."""

from collections.abc import Callable

import msgspec
import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from p2pcards.errors import Problem, first_problem
from p2pcards.net.discovery.doctor import examine
from p2pcards.ui.texts import Texts, languages
from p2pcards.ui.web.commands import Command, Examine, Hint, Language, Leave, Quit
from p2pcards.ui.web.evening import Evening
from p2pcards.ui.web.screen import Json, Screen
from p2pcards.ui.web.table import AtTable
from p2pcards.ui.web.welcome import welcome

_COMMANDS: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)


class Tab:
    def __init__(self, socket: WebSocket, evening: Evening, quit: Callable[[], None]) -> None:
        self._socket = socket
        self._evening = evening
        self._quit = quit
        self._sending = trio.Lock()
        self._examining = False

    async def serve(self) -> None:
        await self._socket.accept()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._show_screens)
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
        shown: Screen | None = None
        with self._evening.screen.follow() as screens:
            async for screen in screens:
                # A screen that is seen for the first time, or again, has no news to act out.
                news = shown not in (None, screen)
                if texts is not self._evening.texts:
                    texts = self._evening.texts
                    await self._send(welcome(texts))
                await self._send({"type": "scene", "news": news, **screen.draw(texts)})
                shown = screen

    async def _obey(self, command: Command, nursery: trio.Nursery) -> None:
        evening, screen = self._evening, self._evening.screen.latest
        match command:
            case Language(code) if code in languages():
                evening.texts = Texts(code)
                evening.screen.publish(screen)
            case Hint() if isinstance(screen, AtTable):
                if hint := await screen.hint():
                    await self._send(hint)
            case Examine() if not self._examining:
                self._examining = True
                nursery.start_soon(self._examine)
            case Leave():
                evening.go(None)
            case Quit():
                self._quit()
            case _:
                evening.obey(command)

    async def _examine(self) -> None:
        texts = self._evening.texts
        try:
            findings = await examine(self._evening.laptop.settings.interface)
            told = [{"ok": f.ok, "text": texts(f"doctor.{f.key}", **f.values)} for f in findings]
        except* Problem as problems:
            told = [{"ok": False, "text": texts.problem(first_problem(problems))}]
        self._examining = False
        await self._send({"type": "findings", "findings": told})

    async def _refuse(self, problem: Problem) -> None:
        await self._send({"type": "problem", "text": self._evening.texts.problem(problem)})

    async def _send(self, message: Json) -> None:
        async with self._sending:
            try:
                await self._socket.send_text(msgspec.json.encode(message).decode())
            except (WebSocketDisconnect, RuntimeError):
                # The tab is gone. `serve` is about to hear of it, and ends this task.
                await trio.lowlevel.checkpoint()
