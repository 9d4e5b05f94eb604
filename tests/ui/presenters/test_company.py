"""Between matches, as a laptop's guest sees it."""

from unittest.mock import Mock

import pytest

from p2pcards.games import LastIn
from p2pcards.node.seating.messages import Proposal
from p2pcards.node.seating.state import Attendee, CompanyState
from p2pcards.storage.preferences import Preferences
from p2pcards.ui.presenters.company import present_next
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.commands import Hurry
from p2pcards.ui.web.company import obey_in_company
from tests.support.nodes.venue import LAPTOP, OTHER_LAPTOP
from tests.support.screens.terminal_node import setup_of

AGAIN = Proposal(setup_of(LastIn()), b"")


@pytest.mark.parametrize(
    ("owners_proposals", "hurry"),
    [([None], ""), ([AGAIN], "Start without Bob"), ([], "Play with bots instead")],
    ids=["undecided", "agreed", "no seat"],
)
def test_a_guest_starts_no_match_that_the_laptops_owner_has_not_agreed_to(owners_proposals, hurry):
    kid, company = b"kid", Mock()
    members = (
        *(Attendee(LAPTOP, b"", "player", "Ann", "here", proposal) for proposal in owners_proposals),
        Attendee(LAPTOP, kid, "guest", "Kid", "here", AGAIN),
        Attendee(OTHER_LAPTOP, b"", "player", "Bob"),
    )
    state = company.state.latest = CompanyState(LAPTOP, LAPTOP, AGAIN.setup, None, members)
    assert present_next(Texts(), state, None, kid).hurry == hurry
    obey_in_company(company, Hurry(), Preferences(), kid)
    assert company.hurry.called == bool(hurry)
