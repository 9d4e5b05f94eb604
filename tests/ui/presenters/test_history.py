from pathlib import Path

import pytest

from p2pcards.engine.report import Change, Dealing, Report
from p2pcards.engine.terms import Seat, Terms
from p2pcards.games import Donkey, LastIn
from p2pcards.rules.game import Result
from p2pcards.rules.score import Score
from p2pcards.storage.archive import KeptLog, recap_of
from p2pcards.ui.presenters.history import present_past, scoreboard
from p2pcards.ui.texts import Texts
from tests.support.stations import setup_of


def match(*hands, game=LastIn, names="Ann Bob Cy", nonce=0, absent=(), verdict="valid", played_out=True):
    """Each hand is the seat that scores, then the seats that stand-ins played."""
    game, setup = game(), setup_of(game.name)
    people = [Seat(name, bytes([n]) * 32, False, bytes([nonce]) * 32) for n, name in enumerate(names.split())]
    terms = Terms(2, setup, (*people, Seat("Momo", bytes(32), True, bytes(32))))
    score = Score(game, 4, dict(setup.rules), None)
    for scorer, *_ in hands:
        score.record(Result(tuple(int(seat == scorer) for seat in range(4)), (scorer,)), 0)
    report = Report(
        verdict,
        terms=terms,
        game=game,
        results=tuple(score.results),
        winners=score.winners,
        changes=(Change(0, absent, False),),
        dealings=tuple(Dealing((), (), tuple(stood_in), False, False) for _, *stood_in in hands),
        is_played_out=played_out,
    )
    return KeptLog(Path("a.p2plog"), 0, recap_of(report))


def counts(*logs):
    return {one.name: (one.wins, one.matches) for one in scoreboard(logs)}


@pytest.mark.parametrize(
    ("log", "bobs", "outcome"),
    [
        (match([1]), (1, 1), "won by Bob"),
        (match([3]), (0, 1), "won by Momo"),
        (match([1, 1]), None, "won by a bot in place of Bob"),
        (match([0], [1, 1], [1, 1]), (0, 1), "won by a bot in place of Bob"),
        (match([1], [1], [0, 1]), (1, 1), "won by Bob"),
        (match([1], [0, 1], [0, 1]), (0, 1), "won by Ann"),
        (match([0], game=Donkey), (1, 1), "lost by Ann"),
        (match([0, 1], game=Donkey), None, "won by a bot in place of Bob, Cy and Momo"),
        (match([1], played_out=False), (0, 1), "ended early"),
        (match([1], verdict="unfinished"), None, "not finished"),
        (match([1], verdict="cheated"), None, "a cheat was caught"),
    ],
)
def test_a_person_is_credited_only_with_their_own_hands_of_valid_matches(log, bobs, outcome):
    assert (counts(log).get("Bob"), present_past(Texts(), log).outcome) == (bobs, outcome)


def test_a_match_that_split_counts_once_by_its_larger_branch():
    alone, together = match([2], [2], [2], absent=(0, 1)), match([0], absent=(2,))
    expected = {"Ann": (1, 1), "Bob": (0, 1), "Cy": (0, 1)}
    assert counts(alone, together, together) == counts(together, alone) == expected


def test_a_person_keeps_their_score_under_a_new_name_and_namesakes_keep_theirs_apart():
    logs = match([0], names="Anna Bob Bob", nonce=1), match([0]), match([2], nonce=2)
    assert counts(*logs) == {"Anna": (2, 3), "Bob": (0, 3), "Bob 2": (1, 3)}
