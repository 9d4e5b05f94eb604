from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pcards.cards import DECK, Suit
from p2pcards.games import BUILT_IN, Authors, Bagpiper, Donkey, GoFish, LastIn
from p2pcards.rules.moves import REACT, Move
from p2pcards.ui.narrator import Narrator
from p2pcards.ui.terminal.chooser import Chooser
from p2pcards.ui.terminal.typed import command
from p2pcards.ui.texts import Texts, language_codes
from tests.support.screens.terminal_positions import NAMES, Wild, cards, holding, position, random_hand

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
GAMES = {game.name: game for game in (*BUILT_IN, Wild())}


def narrator(view, lang="en"):
    return Narrator(Texts(lang), GAMES[view.game], NAMES[: len(view.seats)], view.seat)


def typing(view, *lines):
    """The move that the last line makes, in words; or the refusal; or the narrowed menu."""
    chooser = Chooser(narrator(view), view)
    meant = [chooser.read(line) for line in lines][-1]
    return narrator(view).move(meant) if isinstance(meant, Move) else meant or chooser.menu(79)


@cache
def leading():
    return holding(position(LastIn(), 3, "lead"), " ".join(map(str, DECK)))


@cache
def asking():
    return holding(position(GoFish(), 8, "ask-rank", lambda v: len(v.prompt.offered) == 91), "2C 7D 7H JS AS")


@cache
def covering():
    view = position(Bagpiper(), 2, "cover-or-take", lambda v: len(v.pile("pile")) == 1 and v.aside)
    return holding(view, "", "QS")


@cache
def many_views():
    hands = [random_hand(game, game.seats[1]) for game in GAMES.values()] + [
        random_hand(Authors(), 3, ask="card")
    ]
    return [view for _, views in hands for view in views[:30] if view.prompt.kind != "race"]


@pytest.mark.parametrize(
    "line",
    [
        *("QS", "qs", "Q♠", "q♠\ufe0f", "♠Q", "sq", "q s", "queen of spades", "Play the Queen of Spades!"),
        *("Д♠", "дп", "дама пик", "ДАМА ПИК", "пиковая дама", "даму пик", "queen пик"),
    ],
)
def test_every_spelling_of_a_card(line):
    assert typing(leading(), line) == "Play Q♠"


@pytest.mark.parametrize(
    ("line", "card"),
    [
        *[(line, "10♥") for line in ("10H", "TH", "t♥", "10 h", "ten of hearts", "десятка червей")],
        *[(line, "A♣") for line in ("ac", "a c", "тт", "т т", "туз треф", "an ace of clubs")],
        *[(line, "7♣") for line in ("7т", "семёрка крести", "семерка треф", "a seven of clubs")],
    ],
)
def test_letters_that_mean_two_things(line, card):
    assert typing(leading(), line) == f"Play {card}"


@seeded
@given(st.sampled_from(DECK), st.sampled_from(language_codes()), st.sampled_from([str.upper, str.lower]))
def test_a_card_is_read_as_any_language_writes_it(card, lang, case):
    told = narrator(leading(), lang)
    for line in (str(card), told.card(card), told.card_name(card)):
        assert Chooser(narrator(leading()), leading()).read(case(line)).cards == (card,)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["ann 7"], "Ask Ann for sevens"),
        (["7 ann"], "Ask Ann for sevens"),
        (["ask Ann for a seven"], "Ask Ann for sevens"),
        (["ann 2 7"], "Ask Ann 2 for sevens"),
        (["ann twos"], "Ask Ann for twos"),
        (["б семёрки"], "Ask Боря for sevens"),
        (["jack jack"], "Ask Jack for jacks"),
        (["otter a"], "Ask Lucky Otter for aces"),
        (["李 2"], "Ask 李 for twos"),
        (["7", "2"], "Ask Боря for sevens"),
        (["боря", "2"], "Ask Боря for twos"),
        (["7", "ann j"], "Ask Ann for jacks"),
        (["7", "", "2", "1"], "Ask Ann for twos"),
        (["an 7", "1"], "Ask Ann for sevens"),
        (["1"], "Ask Ann for twos"),
        (["ann 9"], "You can ask only for a rank that you hold, and you have no nines."),
        (["me 7"], "Ask another player who has cards, for a rank that isn't in a book yet."),
        (["7", "8"], "Type a number from 1 to 7."),
        (["zed 7"], "That isn't a move or a command. Type “help” to see what you can type."),
    ],
)
def test_asking(lines, expected):
    assert typing(asking(), *lines) == expected


def test_a_revoke_is_refused_with_its_rule():
    view = holding(position(LastIn(), 3, "follow", lambda v: v.pile("trick")[0].suit == Suit.HEARTS), "2H QS")
    assert typing(view, "qs") == typing(view, "q") == "You have a heart, so you must play one."
    assert typing(view, "ks") == "You don't have K♠."


def test_only_its_name_or_its_card_declares_a_secret_trump():
    assert {typing(covering(), line) for line in ("declare", "объявить", "qs")} == {"Declare your trumps"}
    assert not any(typing(covering(), line).startswith("Declare") for line in ("q", "spades"))
    assert typing(covering(), "take") == typing(covering(), "взять 1") == "Take 1 card"


def test_an_added_games_moves_narrow_down():
    view = holding(position(Wild(), 2, "Shed a card."), "8S 9D")
    assert typing(view, "8s h") == typing(view, "8s", "3") == "Shed 8♠, hearts ♥"
    assert typing(view, "pass") == "You can't pass with an eight."


def test_no_number_is_a_false_start():
    view = position(Donkey(), 3, "pass")
    assert REACT in view.moves
    assert typing(view, "5") == "Type a number from 1 to 4."


def test_a_long_menu_is_cut_but_its_numbers_still_work():
    assert "16 more" in typing(leading(), "")[-1]
    assert Chooser(narrator(leading()), leading()).read("52").cards == cards("AS")


@seeded
@given(st.data(), st.sampled_from(language_codes()))
def test_a_move_can_be_typed_as_it_is_shown(data, lang):
    view = data.draw(st.sampled_from(many_views()))
    move = data.draw(st.sampled_from([move for move in view.moves if move != REACT]))
    assert Chooser(narrator(view), view).read(narrator(view, lang).move(move)) == move


WORDS = st.sampled_from(
    [*NAMES, "a", "т", "7", "10", "0", "²", "٣", "q", "♠", "take", "of", "-1", "9" * 5000]
)


@seeded
@given(st.data(), st.lists(st.text() | st.lists(WORDS, max_size=20).map(" ".join), max_size=3))
def test_any_lines_give_a_legal_move_or_ask_again(data, lines):
    view = data.draw(st.sampled_from(many_views()))
    chooser = Chooser(narrator(view), view)
    for line in lines:
        meant = chooser.read(line)
        assert meant is None or isinstance(meant, str) or view.prompt.settle(meant)
    assert chooser.read("1") in view.moves


def test_commands_in_any_language():
    lines = ("HELP", "?", "/say Hi, Ann", "Ещё", "еще", "q", "h")
    assert [command(line)[0] for line in lines] == ["help", "help", "say", "again", "again", None, None]
    assert command("чат  Привет, Аня") == ("say", "Привет, Аня")
