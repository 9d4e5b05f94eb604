"""The generic suite notices what it claims to."""

import itertools

import pytest
from msgspec import structs

from p2pcards import DECK, Game, Move, Result
from p2pcards.games import GoFish, LastIn
from p2pcards.rules.events import Happening
from p2pcards.rules.layout import Layout
from p2pcards.rules.viewer import Viewer
from p2pcards.testing import check_game, check_hands, every_setup


def test_every_setup_is_each_seat_count_with_each_set_of_options():
    setups = list(every_setup(GoFish()))
    assert len({str(setup) for setup in setups}) == 7 * 2 * 2
    assert (8, {"give": "all", "again": "asked"}) in setups


def test_a_game_that_keeps_something_between_hands_fails():
    calls = itertools.count()

    class Restless(Game):
        name, seats = "restless", (2, 2)

        def play(self, table):
            yield from table.shuffle(DECK)
            yield from table.choose(0, [Move("bid", number=next(calls))])
            return Result.won_by(0, 2)

    with pytest.raises(AssertionError, match="other events the second time"):
        check_game(Restless())


def test_a_game_that_nobody_ever_wins_fails():
    class Pointless(Game):
        name, seats = "pointless", (2, 2)

        def play(self, table):
            yield from table.shuffle(DECK)
            return Result.drawn(2)

    with pytest.raises(AssertionError, match="every hand was drawn"):
        check_game(Pointless())


def test_a_lost_card_fails(monkeypatch):
    take = Layout.take_from_stock
    monkeypatch.setattr(Layout, "take_from_stock", lambda self, count: take(self, count + 1)[:count])
    with pytest.raises(AssertionError, match="the stock lost"):
        check_hands(LastIn(), 3)


def test_an_event_that_shows_anothers_card_fails(monkeypatch):
    seen_by = Happening.seen_by
    monkeypatch.setattr(Happening, "seen_by", lambda self, _, peek: seen_by(self, self.event.seat, peek))
    with pytest.raises(AssertionError, match="saw the wrong cards"):
        check_hands(LastIn(), 3)


@pytest.mark.parametrize("leak", ["hand", "known", "unseen"])
def test_a_view_that_gives_away_a_card_fails(monkeypatch, leak):
    honest = Viewer.view

    def leaky(self, prompt=None):
        view = honest(self, prompt)
        if self.seat is not None:
            return view
        secret = tuple(self.hand.layout.holdings[0].hidden[:1])
        spoilt = {
            "hand": {"hand": secret},
            "known": {"seats": (structs.replace(view.seats[0], known=secret), *view.seats[1:])},
            "unseen": {"unseen": view.unseen.difference(secret)},
        }
        return structs.replace(view, **spoilt[leak])

    monkeypatch.setattr(Viewer, "view", leaky)
    with pytest.raises(AssertionError, match="a view"):
        check_hands(LastIn(), 3)
