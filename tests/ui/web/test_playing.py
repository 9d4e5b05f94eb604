"""Whole matches against bots, in a browser."""

import json
import re
from operator import itemgetter
from random import Random

import pytest
from playwright.sync_api import expect

from p2pcards import catalog
from p2pcards.cards import Suit
from p2pcards.games import BUILT_IN
from p2pcards.node.start import AgainstBots
from p2pcards.storage.verify import verify_log
from tests.support.games.example import CrazyEights
from tests.support.screens.page import click_step, play_out, setup_of

first = itemgetter(0)


def cards_in(message):
    """Every card that a message names, by its code or in a sentence."""
    text = json.dumps(message, ensure_ascii=False)
    for suit in Suit:
        text = text.replace(suit.symbol, suit.value)
    return set(re.findall(r"(?<![\w-])(?:10|[2-9JQKA])[CDHS](?![\w-])", text))


def check_nothing_hidden_was_sent(messages, log):
    """A message may name only what an onlooker had seen by then, and what came to this seat."""
    public = []
    assert verify_log(log, watch=lambda terms, view, events: public.extend(events)).verdict == "valid"
    onlooker, allowed, sent = iter(public), set(), set()
    for message in (message for message in messages if message.get("screen") == "table"):
        for told in message["board"]["events"]:
            seen = next(onlooker)
            assert (told["kind"], told["seat"]) == (seen.kind, seen.seat)
            is_mine = seen.to in (f"hand:{message['board']['me']}", f"aside:{message['board']['me']}")
            allowed |= set(told["cards"] if is_mine else map(str, seen.cards))
            if told["kind"] == "set-aside" and is_mine:
                assert told["cards"] == [None]
                allowed |= set(message["board"]["places"][seen.to])
        sent |= cards_in(message)
        assert sent <= allowed
    assert next(onlooker, None) is None and len(sent) >= 4


@pytest.mark.parametrize(
    ("game", "choices"),
    [
        pytest.param(
            "go-fish", {"Players": 2, "Cards handed over": "all of the rank"}, marks=pytest.mark.thorough
        ),
        pytest.param("authors", {"Players": 3}, marks=pytest.mark.thorough),
        pytest.param("last-in", {"Players": 6}, marks=pytest.mark.thorough),
        ("donkey", {"Players": 4, "Letters to lose": 1}),
        pytest.param("bagpiper", {"Players": 3}, marks=pytest.mark.thorough),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_random_clicks_finish_a_match_and_no_message_holds_a_hidden_card(node, visit, game, choices):
    ann = node()
    tab = visit(ann)
    tab.set_up(game, **choices)
    tab.confirm("Play with bots")
    play_out([tab.page], Random(1).choice)

    expect(tab.page.locator("[data-ending=finished] li")).to_have_count(choices["Players"])
    check_nothing_hidden_was_sent(tab.messages, *ann.logs)


@pytest.mark.thorough
def test_an_added_game_needs_no_screen_code(node, visit, monkeypatch):
    monkeypatch.setattr(catalog, "BUILT_IN", (*BUILT_IN, CrazyEights()))
    tab = visit(node())
    tab.set_up("crazy-eights", Players=2)
    tab.confirm("Play with bots")
    play_out([tab.page], first)
    expect(tab.page.locator("[data-ending=finished]")).to_be_visible()


def test_asking_for_a_card_takes_the_card_and_then_a_player(node, visit):
    tab = visit(node(AgainstBots(setup_of("authors", ask="card"), 3)))
    wanted = tab.page.locator(".tray [data-move]").first
    card = wanted.get_attribute("data-move").removeprefix("named:")
    assert card not in tab.hand()
    wanted.click()
    tab.page.locator("[data-move^=seat]").first.click()
    expect(tab.page.locator(".prompt")).not_to_contain_text("Now choose")
    tab.wait_for_turn()
    boards = [message["board"] for message in tab.messages if "board" in message]
    ask = next(e for board in boards for e in board["events"] if (e["kind"], e["seat"]) == ("ask", 0))
    assert cards_in(ask["text"]) == {card}


@pytest.mark.thorough
def test_a_hand_by_keyboard_alone(node, visit):
    page = visit(node()).page
    play = page.locator("[data-game=last-in]").get_by_text("Play with bots")
    play.wait_for()
    for _ in range(30):
        page.keyboard.press("Tab")
        if play.evaluate("button => button === document.activeElement"):
            break
    page.keyboard.press("Enter")
    while page.wait_for_selector("[data-move]:focus, [data-ending]:focus").get_attribute("data-move"):
        assert page.title().startswith("● Your turn")
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")

    assert not page.title().startswith("●")
    expect(page.get_by_role("log")).to_contain_text("the match")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("[data-move]").first).to_be_focused()


def test_an_illegal_card_says_why_and_a_hint_lights_a_legal_one(node, visit):
    tab = visit(node(AgainstBots(setup_of("last-in", hands=20), 3)))
    tab.wait_for_turn()
    while not tab.page.locator(".hand .barred").count():
        click_step(tab.page, first)
        tab.wait_for_turn()
    hand = tab.hand()

    tab.page.locator(".hand .barred").first.click()
    expect(tab.page.locator(".prompt")).to_contain_text("so you must play one")
    tab.button("Hint").click()
    expect(tab.page.locator(".prompt")).to_contain_text("The bot suggests: Play")
    expect(tab.page.locator("[data-move][data-hinted]")).to_have_count(1)
    assert tab.hand() == hand


def test_a_chosen_rank_can_be_changed_but_only_players_are_steps(node, visit):
    tab = visit(node(AgainstBots(setup_of("go-fish"), 4)))
    steps = tab.page.locator("[data-move]")
    steps.first.click()
    assert all(step.get_attribute("data-move").startswith("seat:") for step in steps.all())

    tab.page.locator(".hand button").last.click()
    expect(tab.page.locator(".hand button").last).to_have_attribute("aria-pressed", "true")
    tab.page.keyboard.press("Escape")
    expect(steps).to_have_count(len(tab.hand()))


def test_the_set_aside_card_stays_face_down_until_its_owner_peeks(node, visit):
    tab = visit(node(AgainstBots(setup_of("bagpiper"), 2)))
    tab.wait_for_turn()
    face = tab.page.locator(".peek [data-card]")
    expect(face).to_have_count(0)
    tab.page.locator(".peek").click()
    assert face.get_attribute("data-card") not in tab.hand()


@pytest.mark.thorough
def test_cards_travel_and_the_page_catches_up_with_bots_that_never_pause(node, visit):
    tab = visit(node(), reduced_motion="no-preference")
    tab.page.locator("[data-game=last-in]").get_by_text("Play with bots").click()
    tab.page.wait_for_selector("#air .card", state="attached")
    for _ in range(2):
        click_step(tab.page, first)
    tab.wait_for_turn()
    assert tab.page.locator("#air .card").count() == 0
    assert tab.hand() == tab.messages[-1]["board"]["places"]["hand:0"]


def test_a_race_is_timed_from_the_signal_even_across_a_reload(node, visit):
    tab = visit(node(AgainstBots(setup_of("donkey", hands=50), 4)))
    page, signal = tab.page, tab.page.locator("[data-move=react]")
    tab.wait_for_turn()
    # A card is clicked only if it is on offer at that very moment, so the signal is never pressed by chance.
    page.wait_for_function(
        """() => {
          const cards = [...document.querySelectorAll("[data-move^=card], [data-move=next-hand]")];
          cards[Math.floor(Math.random() * cards.length)]?.click();
          return document.querySelector("[data-move=react]");
        }""",
        polling=50,
    )
    expect(page.locator("[data-move]")).to_have_count(1)
    page.wait_for_timeout(1000)
    page.reload()
    signal.wait_for()
    page.keyboard.press("Space")
    expect(signal).to_have_count(0)

    tab.wait_for_turn()
    results = [message["board"]["result"] for message in tab.messages if "board" in message]
    times = [result["times"]["0"] for result in results if result and "0" in result["times"]]
    assert 1000 <= times[0] < 10_000


def test_reacting_with_no_signal_earns_a_letter(node, visit, monkeypatch):
    # The deck stays in order, so that nobody is dealt four of a kind.
    monkeypatch.setattr("p2pcards.crypto.shuffle.random_order", lambda size: list(range(size)))
    tab = visit(node(AgainstBots(setup_of("donkey", letters="1"), 8)))
    tab.page.wait_for_selector("[data-move^=card]")
    assert tab.page.locator(".react").get_attribute("data-move") is None
    tab.page.locator(".react").click()
    expect(tab.page.locator(".ending")).to_contain_text("You lose the match.")
    expect(tab.page.locator(".scores .me")).to_contain_text("too early")
