"""The hand outlives its player: at any round, and with every stayer's card where it was."""

from itertools import count

import pytest

from p2pcards.engine.move_steps import MoveStep
from p2pcards.engine.phase import Phase
from p2pcards.games import Authors, Bagpiper, Donkey, GoFish, LastIn
from tests.support.example import CrazyEights
from tests.support.small_games import EVERY_STEP_FOR_ALL
from tests.support.table import Table


def begun(seats=3, game=EVERY_STEP_FOR_ALL, **options):
    """Just after the first hand's ready round."""
    table = Table(game, seats, format=2, **options)
    assert table.play(until=lambda: table.chain.phase is Phase.PLAYING)
    return table


def check_redraw(table, before, lost):
    after = table.cards()
    for holder, cards in before.items():
        assert len(after[holder]) == len(cards)
        assert holder in (None, *lost) or after[holder] == cards
    assert sorted(card for cards in after.values() for card in cards) == sorted(
        table.chain.hand.layout.face_down
    )


def check_finished(table, recovered):
    hand = table.chain.hand
    table.play()
    report = table.verify()
    assert table.chain.hand is hand
    assert (report.verdict, report.fingerprint) == ("valid", table.chain.head)
    assert [result.outcome for result in report.results] == ["played"]
    assert [dealing.recovered for dealing in report.dealings] == [recovered]


def test_a_player_may_leave_before_any_entry_of_a_hand():
    whole, met = begun(), set()
    for entry in count():
        if whole.chain.phase is not Phase.PLAYING:
            break
        table, leaver = whole.twin(), entry % 3
        before = table.cards()
        check_redraw(table.recover(leaver), before, [leaver])
        table.play()
        assert [dealing.recovered for dealing in table.chain.dealings] == [(leaver,)]
        met.add(type(whole.chain.step))
        whole.go_on()
    assert len(met) == 8


def test_a_second_player_may_leave_before_any_entry_of_a_recovery():
    whole = begun(4).reach(MoveStep)
    before = whole.cards()
    whole.follow("finish", 3)
    for entry in count():
        if whole.chain.phase is not Phase.RECOVERING:
            break
        second = entry % 3  # Seat 0 is the stand-in.
        table = whole.twin().recover(second, 3)
        check_redraw(table, before, [second, 3])
        table.play()
        assert [dealing.recovered for dealing in table.chain.dealings] == [(second, 3)]
        whole.go_on()
    assert entry == 1 + 4 + 4 + 3


@pytest.mark.parametrize(
    "game", [GoFish(), Authors(), LastIn(), Donkey(), Bagpiper(), CrazyEights()], ids=lambda game: game.name
)
def test_every_game_goes_on_after_a_redraw(game):
    table = begun(3, game)
    table.play(
        until=lambda: (
            table.chain.step.needs_answer and not table.viewer(table.chain.awaited[0]).prompt().automatic
        )
    )
    before = table.go_on(4).cards()
    check_redraw(table.recover(1), before, [1])
    entries = len(table.records)
    table.play(until=lambda: len(table.records) == entries + 12)
    assert table.chain.phase is Phase.PLAYING or table.chain.score.completed
