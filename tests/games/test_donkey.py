import pytest

from p2pcards.games import Donkey
from p2pcards.rules.requests import RACE_LIMIT
from tests.support.games.positions import Position

ACES = "AC AD AH AS"
NEARLY = "AC AD AH KS", "KC KD QH QS", "QC QD KH AS"


def test_all_pass_left_at_once_and_only_giver_and_receiver_see_the_card():
    game = Position(Donkey, *NEARLY)
    game.together({0: "pass KS", 1: "pass QH", 2: "pass KH"})
    assert game.held(1) == {"KC", "KD", "KS", "QS"}
    seen = [str(event.cards) for event in game.viewers[1].history() if event.kind == "pass"]
    assert seen == ["(KS,)", "(QH,)", "(None,)"]


def test_a_gathered_four_is_shown_and_the_others_race():
    game = Position(Donkey, *NEARLY)
    game.together({0: "pass KS", 1: "pass QH", 2: "pass AS"})
    assert ([event.seat for event in game.told("show")], game.asked) == ([0], [1, 2])


@pytest.mark.parametrize(
    ("times", "letters"),
    [
        ({1: 400, 2: 401}, (0, 0, 1)),
        ({1: 400, 2: 400}, (0, 1, 1)),
        ({1: RACE_LIMIT, 2: 9_999}, (0, 1, 0)),
        ({1: RACE_LIMIT, 2: RACE_LIMIT}, (0, 1, 1)),
        ({1: None, 2: RACE_LIMIT}, (0, 1, 0)),
    ],
)
def test_after_a_dealt_four_the_slowest_or_the_too_early_get_a_letter(times, letters):
    game = Position(Donkey, ACES, "KC KD QH QS", "QC QD KH KS")
    game.together(times)
    assert game.result.scores == letters
    assert game.result.winners == tuple(seat for seat in range(3) if not letters[seat])


def test_reacting_when_nobody_has_shown_costs_a_letter_and_ends_the_hand():
    game = Position(Donkey, *NEARLY)
    game.together({0: "pass KS", 1: "react", 2: "pass AS"})
    assert (game.result.scores, game.told("pass")) == ((0, 1, 0), [])


def test_if_everyone_shows_nobody_gets_a_letter():
    assert Position(Donkey, ACES, "KC KD KH KS", "QC QD QH QS").result.scores == (0, 0, 0)


def test_after_200_passes_the_hand_is_dealt_again():
    game = Position(Donkey, "AC AD KC QC", "KD KH QD AH", "QH QS AS KS")
    for _ in range(200):
        assert len(game.told("shuffle")) == 1
        game.together({seat: f"pass {min(game.held(seat) & {'QC', 'AH', 'KS'})}" for seat in range(3)})
    assert (len(game.told("shuffle")), game.asked) == (2, [0, 1, 2])


@pytest.mark.parametrize(("letters", "is_over"), [("1", True), ("2", False)])
def test_the_match_ends_when_someone_spells_the_word(letters, is_over):
    game = Position(Donkey, ACES, "KC KD QH QS", "QC QD KH KS", letters=letters)
    game.together({1: 400, 2: 500})
    assert (game.score.is_over, game.score.winners) == (is_over, (0, 1))
