"""The table of transitions, for every mix of cues."""

from itertools import product

import pytest

from p2pcards.node.match.absence.standing import RIGHTS, TRANSITIONS, Cue, May, Standing, settle

MIXES = [dict(zip(Cue, values, strict=True)) for values in product([False, True], repeat=len(Cue))]
POSSIBLE = [
    cues
    for cues in MIXES
    if cues[Cue.SIGNED] >= cues[Cue.PASSED] and not (cues[Cue.UNOPENED] and cues[Cue.UNSEATED])
]


def test_every_standing_has_a_row_and_rights_and_is_reached():
    assert set(TRANSITIONS) == set(RIGHTS) == {settle(Standing.LOST, cues) for cues in MIXES} == set(Standing)


@pytest.mark.parametrize("start", Standing)
def test_no_entry_is_signed_after_a_pledge_or_the_end_or_while_behind(start):
    for cues in POSSIBLE:
        is_barred = any(cues[cue] for cue in (Cue.SIGNED, Cue.ENDED, Cue.BEHIND, Cue.UNSEATED, Cue.LEFT_OUT))
        assert not (is_barred and May.SIGN_ENTRIES in RIGHTS[settle(start, cues)]), cues


@pytest.mark.parametrize("start", [standing for standing in Standing if standing is not Standing.OVER])
def test_a_restart_leads_back_to_the_same_standing(start):
    for cues in POSSIBLE:
        if cues[Cue.PAST_FOUND] and not cues[Cue.UNOPENED]:
            assert settle(start, cues) == settle(Standing.LOST, cues), cues
