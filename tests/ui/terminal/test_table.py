"""What the table shows in states that are hard to reach by playing."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
import trio
import trio.testing
from msgspec import structs

from p2pcards.cards import DECK
from p2pcards.engine.report import Cheat, Checks
from p2pcards.errors import Problem
from p2pcards.games import BUILT_IN, Authors, Bagpiper, Donkey, LastIn
from p2pcards.net.feed import Feed
from p2pcards.node.match.state import Ending, MatchState, Offer, Player, Reflexes
from p2pcards.ui.terminal.table import AtTable
from p2pcards.ui.texts import Texts, language_codes
from tests.support.screens.terminal_node import Terminal, setup_of
from tests.support.screens.terminal_positions import NAMES, Wild, cards, holding, position, random_hand


def state_of(game, view, **changes):
    seats = range(len(view.seats))
    plain = MatchState(
        setup=setup_of(game),
        game=game,
        me=view.seat,
        players=tuple(Player(NAMES[seat], b"", False, False, seat, "here") for seat in seats),
        stage="playing",
        progress=(0, len(seats)),
        view=view,
        events=(),
        turn=1,
        can_react=False,
        awaited=(view.seat,),
        results=(),
        totals=view.totals,
        winners=(),
        checks=Checks(),
        fingerprint=b"table",
        offer=None,
        trouble=None,
        ending=None,
        log=Path("log"),
    )
    return structs.replace(plain, **changes)


async def shown(state, *lines, lang="en"):
    terminal = Terminal()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(
            AtTable(terminal.screen, Texts(lang), SimpleNamespace(state=Feed(state)), auto=False).run
        )
        terminal.type(*lines)
        await trio.testing.wait_all_tasks_blocked()
        nursery.cancel_scope.cancel()
    return terminal.text.latest


@pytest.mark.parametrize("lang", language_codes())
@pytest.mark.parametrize("game", [*BUILT_IN, Wild()], ids=lambda game: game.name)
async def test_the_fullest_table_and_its_rules_fit_the_screen(game, lang):
    rules = {"ask": "card"} if isinstance(game, Authors) else {}
    views = random_hand(game, game.seats[1], **rules)[1]
    state = state_of(game, max(views, key=lambda view: len(view.moves)))
    text = await shown(state, lang=lang)
    assert "Friday" in text.splitlines()[0]
    assert all(name in text for name in NAMES[: game.seats[1]])
    assert await shown(state, "rules", lang=lang) != text == await shown(state, "rules", "", lang=lang)


async def test_thirty_cards_and_all_their_moves_are_on_the_screen():
    view = holding(
        position(Bagpiper(), 5, "lead", lambda view: view.aside), " ".join(map(str, DECK[-30:])), "7C"
    )
    text = await shown(state_of(Bagpiper(), view))
    assert text.startswith("Bagpiper") and "30) A♠" in text and "31) Declare your trumps" in text


async def test_a_long_text_comes_a_screenful_at_a_time(monkeypatch):
    monkeypatch.setattr(Wild, "__doc__", "Wild\n" + "".join(f"\n{number}. Rule." for number in range(1, 31)))
    state = state_of(Wild(), position(Wild(), 2, "Shed a card."))
    assert "21. Rule" in await shown(state, "rules")
    assert (await shown(state, "rules", "")).startswith("22. Rule")
    assert "Your turn" in await shown(state, "rules", "", "")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"stage": "shuffling", "progress": (1, 3), "awaited": (1,)}, "Shuffling █░░ Waiting for Ann…"),
        ({"trouble": Problem("log-missing")}, "There is no such file."),
        ({"offer": Offer("left-behind", (1, 2), ("sit-in",))}, "Ann and Боря went on without you"),
        ({"offer": Offer("absent", (1,), ("go-on", "end"), "end")}, "You chose 2."),
        ({"ending": Ending("stopped")}, "The match was ended early."),
        ({"ending": Ending("unsealed", (2,))}, "The final seal is missing from Боря."),
        (
            {"ending": Ending("cheated", cheat=Cheat(1, 1, "false-claim", 0, 9, "follow-suit"))},
            "Ann lied about their hand. The false claim: Ann has no card of the suit led.",
        ),
    ],
)
async def test_why_play_has_stopped(changes, expected):
    view = structs.replace(position(LastIn(), 3, "lead"), prompt=None)
    assert expected in await shown(state_of(LastIn(), view, **changes))


async def test_the_set_aside_card_is_shown_only_on_request():
    state = state_of(
        Bagpiper(), holding(position(Bagpiper(), 3, "lead", lambda view: view.aside), "8D", "7C")
    )
    assert not re.search("7♣|clubs", await shown(state))
    assert "Set aside: 7♣" in await shown(state, "peek")


async def test_a_false_start_and_the_passed_card_are_told():
    view = structs.replace(position(Donkey(), 3, "pass"), prompt=None, hand=cards("AS KS"))
    text = await shown(state_of(Donkey(), view, reflexes=Reflexes(jumped=True, passed=view.hand[1:])))
    assert "Too early!" in text and "You are passing K♠" in text
