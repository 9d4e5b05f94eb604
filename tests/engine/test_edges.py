"""What the engine answers at the edges of a match, and to a caller's mistake."""

import pytest

from p2pcards.crypto.group import Refused
from p2pcards.engine.codec import Malformed, encode, number_at
from p2pcards.engine.move_steps import CommitStep
from p2pcards.engine.secrets import Kept, Secrets
from tests.support.games.small_games import CARDS, small_game
from tests.support.logs.table import Table


def dealing_to(*seats, **declared):
    def script(table):
        yield from table.shuffle(CARDS[: len(seats)])
        yield from table.deal(seats)
        yield from table.race([0])

    return small_game(script, **declared)


def test_a_number_is_found_only_where_there_is_one():
    data = encode([b"\1", [7], True])
    assert number_at(data, 1, 0) == 7
    for path in (0, 0), (1, 1), (1,), (2,):
        with pytest.raises(Malformed):
            number_at(data, *path)


def test_a_kept_key_must_be_a_reduced_scalar():
    with pytest.raises(Refused):
        Secrets(Kept(b"\xff" * 32, None))


def test_format_1_has_no_successor_that_finishes():
    table = Table(dealing_to(0, 1), 2, cuts=False)
    with pytest.raises(ValueError, match="format 1"):
        table.chain.successor((1,), "finish")


@pytest.mark.parametrize(("seats", "recovers"), [((0, 1, 2), True), ((0, 1, 2), False), ((0, 1), True)])
def test_a_stand_in_learns_all_only_by_finishing_with_a_leavers_cards(seats, recovers):
    table = Table(dealing_to(*seats, recovers=recovers), 3, format=2, cuts=False).reach(CommitStep)
    assert table.chain.stand_in_would_know_all([2]) == (recovers and 2 in seats)
