"""The games that need more than clicks on single cards, played in a browser against a real node."""

from random import Random

import pytest

from p2pcards.games import Durak, Hearts, Holdem, IDoubtIt, OldMaid
from p2pcards.node.start import AgainstBots
from tests.support.screens.page import click_step, setup_of

slow = pytest.mark.thorough


@pytest.mark.parametrize(
    ("game", "seats", "verb"),
    [
        (Holdem(), 3, "raise"),
        pytest.param(Durak(), 2, "attack", marks=slow),
        pytest.param(Hearts(), 4, "pass", marks=slow),
        pytest.param(IDoubtIt(), 3, "claim", marks=slow),
        pytest.param(OldMaid(), 3, "reach", marks=slow),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_random_clicks_make_the_games_own_moves(node, visit, game, seats, verb):
    tab, random = visit(node(AgainstBots(setup_of(game.name, hands=30), seats))), Random(1)

    def made():
        events = (
            event for message in tab.messages if "board" in message for event in message["board"]["events"]
        )
        return sum((event["kind"], event["seat"]) == (verb, 0) for event in events)

    for _ in range(300):
        if made() >= (1 if verb in ("raise", "pass") else 3):
            break
        if not click_step(tab.page, lambda spots: spots[-1] if verb == "raise" else random.choice(spots)):
            break
    assert made() and not any(message["type"] == "problem" for message in tab.messages)
