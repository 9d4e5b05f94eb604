"""Real processes whose network falls apart for three times their patience, and who end at one table."""

import time

import pytest

from tests.support.net.evening import P2PCARDS, finish, log_of, one_verdict, wait_for_log

pytestmark = pytest.mark.thorough

PATIENCE = 5
DEALT = {3: 60_000, 4: 75_000}
"""Bytes: with so many people and a bot, a log of Last In is this long early in its first hand's play."""
PEOPLE, AUTO = (), ("--auto", "--offline-patience", 200)
MANNERS = pytest.mark.parametrize("manner", [PEOPLE, AUTO], ids=["people", "auto"])


def table_of(lan, *manners, all_wait=False):
    """People take the first choice, whatever they are asked. The bots' pauses keep hands to be played."""
    laptops, processes = [lan.laptop() for _ in manners], []
    hands = 1 if all_wait else 3 if AUTO in manners else 4
    host = "host", "last-in", "--seats", len(manners) + 1, "--bots", 1, "--hands", hands
    for laptop, manner in zip(laptops, manners, strict=True):
        shared = "--ui", "terminal", "--pace", "fast", "--patience", PATIENCE, "--log", log_of(laptop)
        processes.append(
            laptop.start(*P2PCARDS, *(("join", "--wait", 60) if processes else host), *shared, *manner)
        )
        processes[-1].type("1\n" * 2000)
    for laptop in laptops:
        wait_for_log(laptop, DEALT[len(manners)])
    return laptops, processes


def outage():
    time.sleep(3 * PATIENCE)


def at_one_table(laptops, processes):
    finish(*processes)
    report = one_verdict(laptops[0], laptops)
    assert len(report["sealed_by"]) == len(laptops) and not any(hand["alone"] for hand in report["hands"])
    assert not any("didn't come back together" in process.output for process in processes)
    return report


def test_one_laptop_is_unplugged(lan):
    laptops, processes = table_of(lan, *[AUTO] * 3)
    lan.cut(laptops[2])
    outage()
    lan.mend(laptops[2])
    assert any(hand["stood_in"] for hand in at_one_table(laptops, processes)["hands"])
    assert "This laptop seems to be offline" in processes[2].output


@MANNERS
def test_the_router_is_off_for_all(lan, manner):
    laptops, processes = table_of(lan, *[manner] * 3, all_wait=True)
    for laptop in laptops:
        lan.cut(laptop)
    outage()
    for laptop in laptops:
        lan.mend(laptop)
    assert not any(hand["stood_in"] for hand in at_one_table(laptops, processes)["hands"])


def test_two_against_two(lan):
    laptops, processes = table_of(lan, *[AUTO] * 4)
    pairs = [(one, other) for one in laptops[:2] for other in laptops[2:]]
    for pair in pairs:
        lan.block(*pair)
    outage()
    for pair in pairs:
        lan.unblock(*pair)
    at_one_table(laptops, processes)
    assert sorted(len([*laptop.home.glob("*-branch-*.p2plog")]) for laptop in laptops) == [0, 0, 1, 1]


@pytest.mark.parametrize("manners", [(PEOPLE, PEOPLE, ("--auto",)), [AUTO] * 3], ids=["people", "auto"])
def test_two_lids_close_and_the_third_goes_on_if_it_may(lan, manners):
    laptops, processes = table_of(lan, *manners, all_wait=AUTO in manners)
    with processes[0].asleep(), processes[1].asleep():
        outage()
    at_one_table(laptops, processes)
    assert len([*laptops[2].home.glob("*-branch-*.p2plog")]) == (AUTO not in manners)
