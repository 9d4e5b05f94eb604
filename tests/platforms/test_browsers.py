"""A hand in Firefox, and in WebKit, which is the nearest thing to Safari and to every iPhone's browser."""

import shutil

import pytest

from tests.support.net.evening import A_MATCH, P2PCARDS, log_of, one_verdict, outcomes
from tests.support.net.lan import PYTHON

pytestmark = pytest.mark.platforms

NEEDS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "xvfb-run"]}


@pytest.fixture(params=NEEDS)
def play(request):
    """Plays at an address, in a browser on a laptop, until the match is over."""
    if missing := [tool for tool in NEEDS[request.param] if not shutil.which(tool)]:
        pytest.skip(f"needs {missing[0]}")

    def play(laptop, url):
        screen = ("xvfb-run", "--auto-servernum") * (request.param == "webkit")
        player = laptop.start(
            *screen, *PYTHON, "-m", "tests.support.screens.browsers", request.param, url, laptop.home
        )
        assert player.wait(A_MATCH) == 0, player.output
        assert int(player.wait_for(r"clicks: (\d+)")[1]) >= 7

    return play


def test_a_hand_on_the_laptops_own_page(lan, play):
    laptop = lan.laptop()
    shared = "--ui", "web", "--pace", "fast", "--log", log_of(laptop)
    node = laptop.start("env", "BROWSER=true", *P2PCARDS, "play", "last-in", "--seats", 3, *shared)
    play(laptop, node.wait_for(r"http://\S+")[0])
    assert outcomes(one_verdict(laptop, [laptop])) == ["played"]


def test_a_hand_on_a_guests_page(lan, play):
    laptop = lan.laptop()
    table = "last-in", "--seats", 3, "--bots", 2, "--phones", "--no-seat"
    node = laptop.start(*P2PCARDS, "host", *table, "--ui", "none", "--log", log_of(laptop))
    play(lan.laptop(), node.wait_for(r"Play: (\S+)")[1])
    assert outcomes(one_verdict(laptop, [laptop])) == ["played"]
