"""Between matches, whichever screen is up."""

from p2pcards.engine.terms import Setup
from p2pcards.errors import Problem
from p2pcards.node.company.company import Company, Who
from p2pcards.node.setup import installed_game
from p2pcards.storage.preferences import Preferences
from p2pcards.ui.presenters.company import ShownLatecomer, may_hurry, next_setup, proposals
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.commands import Again, Agree, Command, Hurry
from p2pcards.ui.web.screen import WebScreen


class Latecomer(WebScreen):
    def __init__(self, last: Setup) -> None:
        self._shown = ShownLatecomer(last.table, last.game)

    def draw(self, texts: Texts) -> ShownLatecomer:
        return self._shown


def obey_between_matches(company: Company, command: Command, chosen: Preferences, who: Who = None) -> bool:
    """False if the command is about something else."""
    state = company.state.latest
    match command:
        case Again(game):
            company.propose(next_setup(state, installed_game(game or state.latest.setup.game), chosen), who)
        case Agree(None):
            company.agree(None, who)
        case Agree(str(id)):
            if id not in proposals(state):
                raise Problem("proposal-gone")
            company.agree(proposals(state)[id], who)
        case Hurry() if may_hurry(state, who):
            company.hurry(who)
        case _:
            return False
    return True
