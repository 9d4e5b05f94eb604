import msgspec
import pytest
from msgspec.structs import replace

from p2pcards.engine.report import Dealing
from p2pcards.games import BUILT_IN, Bagpiper, Donkey, LastIn
from p2pcards.node.match.state import Ending
from p2pcards.rules.events import Event
from p2pcards.rules.game import Result
from p2pcards.rules.viewer import Viewer
from p2pcards.ui.glossary import Glossary
from p2pcards.ui.presenters.sheet import sheet_rows
from p2pcards.ui.presenters.table import present_table
from p2pcards.ui.terminal import summaries
from p2pcards.ui.texts import Texts, language_codes
from tests.support.games.example import CrazyEights
from tests.support.screens.terminal_node import setup_of
from tests.support.screens.terminal_positions import position, random_hand
from tests.ui.terminal.test_table import state_of

WON, VOID = Result.won_by(1, 3), Result((0, 0, 0), (), "void")


OWN, BY_BOT = Dealing((0, 1, 2), (), (), False, False), Dealing((1, 2), (), (0,), False, False)


def last_in(**changes):
    changes.setdefault("dealings", (OWN,) * len(changes.get("results", ())))
    return state_of(LastIn(), position(LastIn(), 3, "lead"), **changes)


def test_a_stopped_match_has_scores_and_no_winner_on_either_screen():
    state = last_in(ending=Ending("stopped"), results=(WON, VOID), totals=(0, 1, 0), winners=(1,))
    ending = present_table(Texts(), state).ending
    assert (ending.outcome, ending.winners) == ("", ())
    assert summaries.ending(Texts(), state)[:2] == [
        "The match was ended early.",
        "Wins: Me 0, Ann 1, Боря 0.",
    ]


def test_void_hands_are_not_counted():
    state = last_in(setup=setup_of(LastIn(), 5), results=(WON, VOID, WON, WON, WON))
    state = replace(state, view=replace(state.view, hand_number=5))
    assert present_table(Texts(), state).board.hand_name == "Hand 5 / 5"


def test_a_viewer_with_no_seat_is_never_spoken_to():
    view = Viewer(random_hand(LastIn(), 3)[0].hand, None, lambda card: card).view()
    shown = present_table(Texts(), state_of(LastIn(), view, awaited=(0,), events=view.history))
    assert (shown.board.me, shown.prompt, shown.status) == (None, None, "Waiting for Me…")
    assert (
        b"You" not in msgspec.json.encode([shown.board.story, shown.board.events])
        and len(shown.board.story) > 10
    )


@pytest.mark.parametrize("lang", language_codes())
@pytest.mark.parametrize("game", [*BUILT_IN, CrazyEights()], ids=lambda game: game.name)
def test_every_house_rule_changes_the_rules_as_they_are_taught(game, lang):
    usual = Glossary(Texts(lang), game).rules()
    for option, (_, *others) in game.options.items():
        for value in others:
            taught = Glossary(Texts(lang), game, {option: value}).rules()
            assert taught != usual and [p[:2] for p in taught] == [p[:2] for p in usual]


def test_a_prompt_follows_the_house_rules():
    state = state_of(Bagpiper(), position(Bagpiper(), 3, "cover-or-take"))
    free = replace(state, setup=setup_of(Bagpiper(), pickup="free"))
    assert "if you can" in present_table(Texts(), state).prompt.text
    assert present_table(Texts(), free).prompt.text.endswith(", or take from the pile.")


def test_a_race_is_told_in_words():
    result = Event(0, "result", outcome="played", scores=(0, 0, 0), winners=(0, 1, 2))
    history = (*(Event(0, "react", seat, number=n) for seat, n in enumerate([None, 280, 10_000])), result)
    view = replace(position(Donkey(), 3, "pass"), history=history)
    shown = present_table(Texts(), state_of(Donkey(), view)).board.result
    assert shown.reactions == {0: "too early", 1: "0.280 s", 2: "no reaction"}
    assert shown.text.startswith("Everyone had four of a kind at once")


def test_only_this_laptops_bots_can_be_skipped_and_no_person_is_hurried():
    state = last_in()
    state = replace(state, view=replace(state.view, prompt=None))
    me, ann, boris = state.players
    mine, hers = (replace(boris, bot=True, runner=runner) for runner in (0, 1))
    ann_is_out = replace(
        state.view, seats=tuple(replace(s, count=n) for s, n in zip(state.view.seats, (3, 0, 3), strict=True))
    )
    assert not present_table(Texts(), replace(state, players=(me, ann, mine))).can_skip
    assert not present_table(Texts(), replace(state, players=(me, ann, hers), view=ann_is_out)).can_skip
    assert present_table(Texts(), replace(state, players=(me, ann, mine), view=ann_is_out)).can_skip
    paused = replace(state, players=(me, ann, mine), view=ann_is_out, paused_by=0)
    assert not present_table(Texts(), paused).can_skip
    for runner in 1, 2:
        guest = replace(me, guest=True, runner=runner)
        shown = present_table(Texts(), replace(state, players=(guest, ann, hers), view=ann_is_out))
        assert shown.can_skip == (runner == hers.runner)


def test_a_watcher_sees_her_stand_in_named_as_a_bot_with_the_seats_score():
    view = Viewer(random_hand(LastIn(), 3)[0].hand, None, lambda card: card).view()
    state = state_of(LastIn(), view, me=0, awaited=(0,), events=view.history, totals=(2, 0, 0))
    watching = replace(state.players[0], name="Cy", absent=True, watching=True, runner=1)
    shown = present_table(Texts(), replace(state, players=(watching, *state.players[1:])))
    seat = shown.board.seats[0]
    assert (seat.name, seat.player, seat.score, shown.status) == (
        "Cy's bot",
        "Cy",
        "2 wins",
        "Waiting for Cy's bot…",
    )
    told = " ".join([*shown.board.story, *(event.text or "" for event in shown.board.events)])
    assert "Cy's bot plays" in told and "You" not in told


def test_a_bots_win_is_never_shown_as_the_persons_own():
    won = Result.won_by(0, 3)
    state = last_in(ending=Ending("finished"), results=(won, won), dealings=(OWN, BY_BOT), winners=(0,))
    assert (
        present_table(Texts(), state).ending.outcome == "Me's seat (partly played by a bot) wins the match."
    )
    assert [row.text for row in sheet_rows(Texts(), state)] == [
        "You win the hand!",
        "Me's bot wins the hand.",
    ]
