"""The state machine, explored exhaustively for three laptops."""

import pytest

from p2pcards.node.match.absence import standing
from p2pcards.node.match.absence.facts import Facts
from p2pcards.node.match.absence.standing import May, Standing
from tests.support.absence.exploration import explore

pytestmark = pytest.mark.thorough


def test_after_any_one_upset_nobody_signs_amiss_and_all_can_end_at_one_table():
    standings, states = explore(upsets=1)
    assert standings == set(Standing) - {Standing.LOST, Standing.CATCHING_UP, Standing.OPENING}
    assert states > 10_000


def test_it_notices_a_laptop_that_signs_on_after_its_pledge(monkeypatch):
    rights = standing.RIGHTS[Standing.PLEDGED] | May.SIGN_ENTRIES
    monkeypatch.setitem(standing.RIGHTS, Standing.PLEDGED, rights)
    with pytest.raises(AssertionError, match="signed when closed"):
        explore(upsets=1)


def test_it_notices_a_restarted_laptop_that_signs_in_its_old_lineup(monkeypatch):
    monkeypatch.setattr(Facts, "may_sign_entries", True)
    with pytest.raises(AssertionError, match="signed twice"):
        explore(upsets=1)
