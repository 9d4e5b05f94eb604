"""Real browsers in other network namespaces, over plain HTTP."""

import pytest

from tests.support.net.evening import P2PCARDS, finish, log_of, one_verdict, wait_for_log
from tests.support.net.lan import PYTHON
from tests.support.screens.page import CHROMIUM

PHONE = (*PYTHON, "-m", "tests.support.screens.phone_player")


@pytest.mark.thorough
@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
def test_two_phones_play_through_a_laptop_with_no_seat_that_is_killed_and_resumes(lan):
    laptop = lan.laptop()
    table = "last-in", "--seats", 3, "--bots", 1, "--phones", "--no-seat", "--log", log_of(laptop)
    host = laptop.start(*P2PCARDS, "host", *table, "--ui", "none")
    play, watch = (host.wait_for(f"^{line}: (.+)")[1] for line in ("Play", "Watch"))
    assert watch.startswith(f"http://{laptop.host}:47801/tv#")
    phones = [lan.laptop().start(*PHONE, play) for _ in range(2)]
    wait_for_log(laptop, 45_000)
    host.kill()
    resumed = laptop.start(*P2PCARDS, "resume", "--auto", "--ui", "none")
    assert resumed.wait_for("^Play: (.+)")[1] == play
    finish(resumed, *phones)
    assert [phone.lines for phone in phones] == [["secure context: False", "over, with errors: []"]] * 2
    seats = one_verdict(laptop, [laptop])["seats"]
    assert [(seat["guest"], seat["runner"]) for seat in seats if not seat["bot"]] == [(True, None)] * 2
