"""Between matches: what is proposed, and what can be typed about it."""

from rich.console import RenderableType
from rich.text import Text

from p2pcards.errors import Problem
from p2pcards.node.company.company import Company
from p2pcards.node.laptop import Laptop
from p2pcards.node.setup import installed_game
from p2pcards.ui.game_names import game_called
from p2pcards.ui.glossary import game_title
from p2pcards.ui.presenters.company import next_setup, present_next, proposals
from p2pcards.ui.terminal.menus import while_following
from p2pcards.ui.terminal.phones import PhoneDesk
from p2pcards.ui.terminal.screen import Frame, Screen
from p2pcards.ui.terminal.typed import command
from p2pcards.ui.texts import Texts


class NextMatch:
    def __init__(self, texts: Texts, laptop: Laptop, company: Company, desk: PhoneDesk) -> None:
        self._desk = desk
        self.changes = company.state
        self._texts = texts
        self._laptop = laptop
        self._company = company

    def lines(self) -> list[RenderableType]:
        texts = self._texts
        shown = present_next(texts, self.changes.latest, self._laptop.settings.interface)
        if shown is None:
            return []
        lines: list[RenderableType] = [Text(" ".join(shown.news), "yellow")] if shown.news else []
        for proposal in shown.proposals:
            agree = texts("next.type.agree", game=game_title(texts, proposal.game)) * proposal.can_agree
            said = Text.assemble((proposal.text, "bold"), f" ({proposal.detail})" * bool(proposal.detail))
            lines.append(said + f" {agree}")
        if shown.hurry:
            lines.append(f"{shown.waiting} {texts('next.type.hurry', hurry=shown.hurry)}".strip())
        if not shown.proposals:
            if shown.other_games:
                lines.append(
                    texts("next.type.other", games=", ".join(title for _, title in shown.other_games))
                )
            lines += filter(None, [shown.way_in])
        return lines

    def obey(self, name: str | None, rest: str) -> bool:
        """False if the command is about something else."""
        company, state = self._company, self.changes.latest
        own = me.proposal if (me := state.member()) else None
        if self._desk.obey(name, rest):
            return True
        if state.is_playing:
            return False
        if name == "again":
            game = game_called(rest) if rest else installed_game(state.latest.setup.game)
            theirs = [p for p in proposals(state).values() if p.setup.game == game.name and p != own]
            if rest and theirs:
                company.agree(theirs[0])
            elif not (own and own.setup.game == game.name):
                company.propose(next_setup(state, game, self._laptop.preferences.current))
        elif name == "start" and own:
            company.hurry()
        elif name == "undo":
            company.agree(None)
        else:
            return False
        return True

    async def linger(self, screen: Screen) -> None:
        """A latecomer's screen, until they leave."""
        texts = self._texts
        top: list[RenderableType] = [
            Text(self.changes.latest.latest.setup.table, "bold"),
            texts("page.next.late"),
        ]

        def draw(_: object = None) -> None:
            screen.show(Frame(top, self.lines(), footer=texts("next.type.footer")))

        async def converse() -> None:
            while (line := await screen.read()) and (said := command(line.text))[0] != "quit":
                try:
                    if not self.obey(*said):
                        screen.notice(texts("terminal.see-footer"))
                except Problem as problem:
                    screen.notice(texts.problem(problem))
                draw()

        screen.clear()
        await while_following(self.changes, draw, converse)
