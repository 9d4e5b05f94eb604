"""Format 2: which successor may follow when, and what it does."""

import pytest
from msgspec.structs import replace

from p2pcards.engine.chain import Cheated
from p2pcards.engine.deck_steps import Key, KeyStep, ReadyStep, ShareStep, ShuffleStep
from p2pcards.engine.move_steps import CommitStep, MoveStep
from p2pcards.engine.phase import Phase
from p2pcards.engine.records import Evidence
from p2pcards.engine.report import Dealing
from p2pcards.engine.sealing import SealStep
from tests.support.games.small_games import EVERY_STEP, EVERY_STEP_FOR_ALL, small_game
from tests.support.logs.table import Table


def three(format=2, **options):
    return Table(EVERY_STEP_FOR_ALL, 3, format=format, cuts=False, **options)


def outcomes(table):
    return [result.outcome for result in table.chain.score.results]


def test_a_hand_begins_once_its_deck_is_shuffled_and_all_are_ready():
    table, seen = three(hands=2), []
    chain = table.chain
    table.play(until=lambda: chain.score.completed)
    last = chain.hand
    while chain.phase is Phase.PREPARING:
        seen.append((type(chain.step), chain.is_at_gate))
        assert chain.hand is last and not chain.can_finish
        table.go_on()
    assert seen == [(KeyStep, False)] * 3 + [(ShuffleStep, False)] * 3 + [(ReadyStep, True)] * 3
    assert isinstance(chain.step, ShareStep) and chain.hand is not last and chain.can_finish
    assert (chain.cited, chain.mark) == (chain.head, chain.round - 1)


def test_a_hand_that_needs_no_card_does_not_count_before_all_are_ready():
    table = Table(small_game(lambda _: ()), 2, format=2, cuts=False).reach(ReadyStep)
    assert outcomes(table) == []
    assert outcomes(table.go_on(2)) == ["played"]


def test_any_round_of_any_game_can_be_repeated():
    table = Table(EVERY_STEP, 2, format=2, cuts=False)
    chain = table.chain
    while not chain.is_sealed:
        table.go_on(len(chain.awaited) - 1)
        before = chain.step, chain.phase, chain.hand, chain.key_lineup(0)
        table.follow("finish")
        assert (chain.step, chain.phase, chain.hand, chain.key_lineup(0)) == before
        assert (chain.mark, chain.awaited) == (0, list(chain.step.owed))
        table.go_on(len(chain.awaited))
    assert outcomes(table) == ["played"]
    assert chain.dealings == [Dealing((0, 1), (), (), alone=False, vetoed=False)]


def test_only_a_game_that_opts_in_is_finished_by_a_bot():
    table = Table(EVERY_STEP, 2, format=2, cuts=False).reach(MoveStep)
    finish = table.chain.successor((1,), "finish")
    assert not table.chain.can_finish and not table.chain.allows(finish)
    assert table.is_unfit(table.opening(finish), "cannot-finish")
    assert outcomes(table.follow("redeal", 1)) == ["void"]


@pytest.mark.parametrize("plan", ["finish", "redeal"])
def test_until_all_are_ready_seats_change_freely_and_nothing_is_void(plan):
    table = three()
    for absent in (2,), (1,), ():
        table.reach(ReadyStep).go_on(2).follow(plan, *absent)
        assert isinstance(table.chain.step, KeyStep) and table.chain.key_lineup(0) is None
    assert outcomes(table.follow("end", 1)) == []


def test_whoever_leaves_a_hand_is_seated_again_only_once_it_is_complete():
    table = three(hands=2).follow("finish", 1).reach(MoveStep)
    chain = table.chain
    assert not any(chain.allows(chain.successor((2,), plan)) for plan in ("finish", "redeal", "end"))
    table.follow("redeal", 1, 2).follow("finish", 2)  # Seat 1 never saw this hand.
    while not chain.score.completed:
        assert not any(chain.allows(chain.successor((), plan)) for plan in ("finish", "redeal", "end"))
        table.go_on()
    assert table.follow("finish").chain.absent == ()


def test_a_match_that_was_ended_stays_ended_while_its_seal_is_repeated():
    table = three(hands=2).reach(MoveStep).follow("end").follow("finish").follow("finish", 1)
    assert isinstance(table.chain.step, SealStep) and table.chain.is_stopped and outcomes(table) == ["void"]
    table.play()
    assert not table.chain.allows(table.chain.successor((1,), "finish"))


@pytest.mark.parametrize("format", [1, 2])
def test_two_entries_are_evidence_after_a_successor_only_in_format_2(format):
    table = three(format).follow("redeal", 0)
    twice = Evidence((table.honest(0), table.signed(0, Key(b""))))
    table.follow("redeal").follow("redeal", 1)
    if format == 1:
        assert table.is_unfit(twice, "out-of-place")
        return
    with pytest.raises(Cheated) as caught:
        table.chain.accept(twice)
    assert (caught.value.cheat.culprit, caught.value.cheat.seat) == (1, 0)  # Who signed for seat 0 then.


def test_a_late_entry_blames_nobody_even_beside_the_one_that_repeats_it():
    table = three().follow("finish")
    late = table.honest(0)
    again = table.follow("finish").honest(0)
    assert (late.entry().round, late.entry().seat) == (again.entry().round, again.entry().seat)
    assert table.is_unfit(Evidence((late, again)), "false-evidence")
    assert table.is_unfit(Evidence((late, late)), "repeated-entry")
    assert table.is_unfit(late, "out-of-place") and table.is_unfit(Evidence((late,)), "out-of-place")


def test_a_leaver_cannot_play_on_in_the_name_of_the_lineup_before():
    table = three()
    before = table.chain.lineup
    table.follow("finish", 0)
    assert table.is_unfit(table.signed_by(0, 0, table.body(0), lineup=before), "out-of-place")


def test_a_stand_in_cannot_forge_evidence_against_the_lineup_before():
    table = three()
    real, place = table.go_on(3).records[-1], {"round": 3, "lineup": table.chain.lineup}
    table.follow("finish", 2)
    assert table.is_unfit(Evidence((real, table.signed(2, Key(b""), **place))), "bad-signature")


@pytest.mark.parametrize(
    ("shares", "leaver", "vetoed"),
    [(0, 0, True), (1, 1, True), (1, 2, False), (2, 2, True), (None, 1, False)],
    ids=["its own cards", "its own draw", "another's draw", "a turned card", "a move"],
)
def test_leaving_vetoes_a_deal_only_if_the_leaver_could_have_seen_it(shares, leaver, vetoed):
    table = three().reach(MoveStep if shares is None else ShareStep)
    for _ in range(shares or 0):
        table.go_on(len(table.chain.awaited))
    table.recover(leaver).play()
    stayers = tuple(seat for seat in range(3) if seat != leaver)
    assert table.chain.dealings == [Dealing(stayers, (leaver,), (leaver,), alone=False, vetoed=vetoed)]


@pytest.mark.parametrize("format", [1, 2])
def test_each_hand_says_who_dealt_it(format):
    table = three(format, hands=2, bots=1).reach(MoveStep).follow("redeal")
    table.reach(CommitStep).follow("redeal", 1).play(until=lambda: table.chain.score.completed)
    table.follow("redeal").play()
    assert table.chain.dealings == [
        Dealing((0, 1), (), (), alone=False, vetoed=False),
        Dealing((0, 1), (), (), alone=False, vetoed=True),
        Dealing((0,), (), (1,), alone=True, vetoed=False),
        Dealing((0, 1), (), (), alone=False, vetoed=False),
    ]


def test_a_laptop_is_numbered_by_its_own_seat_or_else_by_its_first_guest():
    table = Table(EVERY_STEP_FOR_ALL, 4, format=2, guests={0: 3, 1: 1, 2: 1})
    terms, chain = table.terms, table.chain
    assert terms.is_well_formed() and list(terms.players.values()) == [1, 3]
    assert chain.runners == (3, 1, 1, 3) and not chain.allows(chain.successor((0,), "finish"))
    assert table.follow("finish", 1).chain.runners == (3, 3, 3, 3)
    bot = replace(terms.seats[1], bot=True, guest=False)
    assert replace(terms, seats=(bot, *terms.seats)).players[bot.key] == 2
    assert replace(terms, seats=(*terms.seats, bot)).is_well_formed()
    assert not replace(terms, seats=(*terms.seats, replace(bot, guest=True))).is_well_formed()
