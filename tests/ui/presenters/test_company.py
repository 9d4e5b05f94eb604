"""Between matches, as a laptop's guest sees it."""

from unittest.mock import Mock

import pytest
from p2pcards.node.company.stances import Proposal

from p2pcards.engine.formats import new_terms
from p2pcards.games import LastIn
from p2pcards.node.seating.company import CompanyState, Member
from p2pcards.storage.preferences import Preferences
from p2pcards.ui.presenters.company import present_next
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.commands import Hurry
from p2pcards.ui.web.company import obey_between_matches
from tests.support.screens import setup_of
from tests.support.venue import LAPTOP, OTHER_LAPTOP, open_door, sit

AGAIN = Proposal(setup_of(LastIn()), b"", 0)


@pytest.mark.parametrize(
    ("owners_proposals", "hurry"),
    [([None], ""), ([AGAIN], "Start without Bob"), ([], "Play with bots instead")],
    ids=["undecided", "agreed", "no seat"],
)
def test_a_guest_starts_no_match_that_the_laptops_owner_has_not_agreed_to(owners_proposals, hurry):
    kid, company = sit(open_door(), "Kid"), Mock()
    members = (
        *(Member(LAPTOP, "Ann", False, "here", True, proposal) for proposal in owners_proposals),
        Member(LAPTOP, "Kid", True, "here", True, AGAIN),
        Member(OTHER_LAPTOP, "Bob", False, "here", True),
    )
    state = company.state.latest = CompanyState(LAPTOP, new_terms(AGAIN.setup, (), b"", 1), False, members)
    assert present_next(Texts(), state, None, kid).hurry == hurry
    obey_between_matches(company, Hurry(), Preferences(), kid)
    assert company.hurry.called == bool(hurry)
