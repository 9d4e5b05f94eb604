"""Several people, each with a node and a page, meeting over loopback."""

import re
from operator import itemgetter

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from p2pcards.net.address import parse_address
from p2pcards.net.feed import Feed
from p2pcards.net.seating import NearbyTable
from p2pcards.net.words import CODE_WORDS, fingerprint_words
from p2pcards.node.laptop import Laptop
from p2pcards.node.start import Host
from p2pcards.storage.verify import verify_log
from p2pcards.ui.texts import Texts
from tests.support.screens.page import address_of, play_out, setup_of

pytestmark = pytest.mark.thorough

MARKUP = "<img src=x onerror=alert(1)>"


def fingerprint_of(tab):
    tab.button("Fair play").click()
    words = tab.page.locator(".words-aloud").inner_text()
    tab.button("Close").click()
    return words


def test_three_players_go_from_the_lobby_through_a_match_to_a_rematch(node, visit):
    nodes = [node(name=name) for name in ("Ann", "Bob", "Cy")]
    ann, bob, cy = tabs = [visit(each) for each in nodes]
    pages = [tab.page for tab in tabs]
    cy.page.get_by_label("Your name").fill(MARKUP)
    ann.set_up("last-in", Players=3)
    ann.confirm("Open the table")
    address = address_of(ann)
    bob.join(address)
    expect(ann.page.locator(".chairs")).to_contain_text("Bob")
    bob.page.get_by_label("Say something").fill(MARKUP)
    cy.join(address)

    bob.page.wait_for_selector("main.table")
    bob.page.get_by_label("Say something").press("Enter")
    expect(ann.page.locator(".chat li")).to_have_text(f"Bob {MARKUP}")
    expect(ann.page.get_by_role("region", name=MARKUP)).to_contain_text(MARKUP)
    assert ann.page.locator("main img").count() == 0
    play_out(pages, itemgetter(0))
    report = verify_log(*nodes[0].logs)
    assert report.verdict == "valid"
    assert {fingerprint_of(tab) for tab in tabs} == {fingerprint_words(report.fingerprint)}

    bob.button("Rematch").click()
    expect(ann.page.locator(".ending")).to_contain_text("Bob invites you to play Last In.")
    for guest in (ann, cy):
        guest.button("Play").click()
    for page in pages:
        expect(page.locator(".hand [data-card]")).to_have_count(7)


def test_nearby_tables_appear_and_vanish_and_take_one_click(node, visit, monkeypatch):
    nearby = Feed(())

    async def listed(laptop):
        return nearby

    monkeypatch.setattr(Laptop, "nearby", listed)
    host, guest = visit(node(Host(setup_of("authors"), 4))), node(name="Bob")
    bob = visit(guest)
    table = NearbyTable("1", MARKUP, "authors", 4, 1, False, (parse_address(address_of(host)),))

    guest.call(nearby.publish, (table,))
    expect(bob.page.locator(".nearby li")).to_contain_text(f"{MARKUP}Authors · 1 of 4 seats taken")
    twins = [replace(table, id=id, private=True, taken=taken) for id, taken in (("1", 1), ("2", 4))]
    guest.call(nearby.publish, twins)
    expect(bob.page.locator(".nearby li")).to_have_text(
        [re.compile("#1001.*Join$"), re.compile("#1002.*in play$")]
    )
    bob.button(f"Join: {MARKUP} #1001").click()
    for typed, told in ("cat dgo sun owl zoo", ".toast"), ("cat dog sun owl zoo", ".banner"):
        expect(bob.page.get_by_label("Code", exact=True)).to_be_focused()
        bob.page.get_by_label("Code", exact=True).fill(typed)
        bob.page.keyboard.press("Enter")
        expect(bob.page.locator(told)).to_contain_text("“dgo”" if told == ".toast" else "has no code")
    bob.button(f"Join: {MARKUP} #1001").click()
    expect(bob.page.get_by_label("Code", exact=True)).to_have_value("cat dog sun owl zoo")
    bob.confirm("Close")
    guest.call(nearby.publish, ())
    expect(bob.page.locator(".nearby li")).to_have_count(0)
    guest.call(nearby.publish, (table,))
    bob.button(f"Join: {MARKUP}").click()
    expect(host.page.locator(".chairs")).to_contain_text("Bob")


def test_the_host_seats_bots_removes_a_guest_and_starts_early(node, visit):
    ann, bob = visit(node(Host(setup_of("authors"), 6))), visit(node(name="Bob"))
    bob.join(address_of(ann))
    expect(bob.page.locator(".chairs")).to_contain_text("Ann")
    assert bob.button("Add a bot").count() == 0
    expect(ann.button("Start now")).to_be_disabled()

    ann.button("Remove Bob").click()
    expect(bob.page.get_by_role("alert")).to_contain_text("host")
    bob.button("Close").click()
    expect(bob.page.get_by_role("alert")).to_have_count(0)
    ann.button("Let them back in").click()
    expect(ann.page.locator(".removed")).to_have_count(0)
    bob.join(address_of(ann))
    expect(ann.page.locator(".chairs")).to_contain_text("Bob")
    ann.button("Leave").click()
    ann.confirm("Cancel")
    bob.button("Leave").click()
    expect(ann.page.locator(".chairs")).not_to_contain_text("Bob")
    for bots in (1, 2):
        ann.button("Add a bot").click()
        expect(ann.page.get_by_text("bot, run by Ann")).to_have_count(bots)
    ann.button("Start now").click()
    expect(ann.page.locator(".seat")).to_have_count(3)


def test_a_private_table_takes_its_code_and_does_not_name_its_host(node, visit):
    ann, bob = visit(node()), visit(node(name="Bob"))
    ann.set_up("go-fish", Players=3)
    ann.page.get_by_role("switch", name="Private").check()
    ann.confirm("Open the table")
    address, code = address_of(ann), ann.page.locator(".words-aloud").inner_text()
    expect(ann.page.get_by_role("heading", level=1)).to_have_text(re.compile(r"^Private table #\d{4}$"))

    bob.join(address)
    expect(bob.page.get_by_role("alert")).to_contain_text("code")
    expect(bob.page.get_by_label("Address or code")).to_have_value(address)
    bob.join(f" {address}  {code.upper()} ")
    expect(ann.page.locator(".chairs")).to_contain_text("Bob")


def test_someone_who_cannot_find_a_table_is_told_why(node, visit):
    tab = visit(node())
    tab.join("10.0.0")
    expect(tab.page.locator(".toast")).to_contain_text("An address looks like")
    tab.join("hello there")
    expect(tab.page.locator(".toast")).to_have_text(Texts()("problem.code-misspelt", words=CODE_WORDS))
    tab.button("Can't see a table?").click()
    expect(tab.page.get_by_role("dialog").locator(".finding")).to_contain_text("127.0.0.1")


def test_the_others_go_on_without_a_player_who_can_then_sit_in_again(node, visit):
    ann, bob = visit(node(Host(setup_of("last-in", hands=5), 3, bots=1))), visit(node(name="Bob"))
    bob.join(address_of(ann))
    bob.page.wait_for_selector(".hand .card >> nth=3")
    bob.button("Leave").click()
    bob.confirm("Step away")

    expect(ann.page.locator(".offer")).to_contain_text("Bob has stepped away, and can come back.")
    ann.button("Deal again with a bot").click()
    expect(ann.page.get_by_role("region", name="Bob")).to_contain_text("a bot sits in")

    bob.button("Return to it").click()
    expect(bob.page.locator(".offer")).to_contain_text("Ann went on without you.")
    bob.button("Sit in").click()
    expect(bob.page.locator(".table-note")).to_contain_text("A bot plays your seat until the next hand.")
    accept = bob.button("Accept the scores and sit in")
    play_out([ann.page], itemgetter(0), until=accept.count)
    expect(bob.page.locator(".offer")).to_contain_text("One laptop dealt alone while you were away.")
    accept.click()
    expect(bob.page.locator(".hand [data-card]")).to_have_count(7)
