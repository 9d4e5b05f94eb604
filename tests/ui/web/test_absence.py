"""What three people read when one of them is slow, rests, leaves or comes back."""

import pytest
from playwright.sync_api import expect

from p2pcards.node.start import Host
from tests.support.screens.page import address_of, setup_of

pytestmark = pytest.mark.thorough


@pytest.fixture
def three(node, visit):
    ann = visit(node(Host(setup_of("last-in", hands=2), 3)))
    address, guests = address_of(ann), [visit(node(name=name)) for name in ("Bob", "Cleo")]
    guests[0].join(address)
    expect(ann.page.get_by_text("Bob")).to_be_visible()
    guests[1].join(address)
    for tab in ann, *guests:
        tab.page.wait_for_selector(".hand .card >> nth=3")
    return ann, *guests


def leave(tab):
    tab.button("Leave").click()
    tab.confirm("Step away")


def test_two_disagree_and_then_finish_the_hand_while_the_third_watches(three):
    ann, bob, cleo = three
    cards = ann.hand()
    leave(cleo)
    ann.button("Keep waiting").click()
    expect(bob.page.locator(".offer")).to_contain_text("Ann chose “Keep waiting”.")
    bob.button("Finish the hand with a bot").click()
    expect(ann.page.locator(".offer")).to_contain_text("Bob chose “Finish the hand with a bot”.")
    ann.button("Finish the hand with a bot").click()
    expect(ann.page.get_by_role("region", name="Cleo")).to_contain_text("a bot sits in")
    assert ann.hand() == cards

    cleo.button("Return to it").click()
    expect(cleo.page.locator(".offer")).to_contain_text("Ann and Bob went on without you.")
    cleo.button("Sit in").click()
    expect(cleo.page.locator(".table-note")).to_contain_text("You are watching.")
    expect(bob.page.get_by_role("region", name="Cleo")).to_contain_text("watching; a bot sits in")


def test_whoever_returns_after_the_end_is_told_who_ended_it(three):
    ann, bob, cleo = three
    leave(cleo)
    for tab in ann, bob:
        tab.button("End the match").click()
    for tab in ann, bob:
        expect(tab.page.locator(".ending")).to_contain_text("It was ended without Cleo.")
        tab.button("Leave").click()
    cleo.button("Return to it").click()
    expect(cleo.page.locator(".offer")).to_contain_text("you give up that hand")
    cleo.button("Take their result").click()
    expect(cleo.page.locator(".ending")).to_contain_text("Ann and Bob ended the match.")


def test_whoever_leaves_for_good_is_not_waited_for_and_cannot_return(three):
    ann, _, cleo = three
    cleo.button("Leave").click()
    cleo.confirm("Leave for good")
    cleo.confirm("Yes, leave for good")
    expect(ann.page.locator(".offer")).to_contain_text("Cleo has left for good.")
    expect(cleo.page.get_by_text("What shall we play?")).to_be_visible()
    assert (ann.button("Keep waiting").count(), cleo.button("Return to it").count()) == (0, 0)


def test_pause_nudge_and_a_bot_for_a_while(three):
    ann, bob, _ = three
    ann.button("Pause").click()
    expect(bob.page.locator(".table-note")).to_contain_text("Ann has paused the table.")
    assert [tab.page.locator("[data-move]:enabled").count() for tab in (ann, bob)] == [0, 0]
    bob.page.locator(".table-note").get_by_text("Resume").click()
    for tab in three:
        tab.page.wait_for_selector("[data-move], .gestures :text('Nudge')")
    [mover] = [tab for tab in three if tab.page.locator("[data-move]").count()]
    waiter = next(tab for tab in three if tab is not mover)
    waiter.button("Nudge").click()
    expect(mover.page.locator(".table-note")).to_contain_text("nudges you")
    mover.button("Let a bot play for me").click()
    expect(mover.page.locator(".hand [data-card]")).to_have_count(6)
    expect(waiter.page.locator(".felt")).to_contain_text("a bot is playing")
