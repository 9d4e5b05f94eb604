"""Phones and a TV in real browsers."""

from operator import itemgetter
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.screens.page import play_out

PHONE = {"viewport": {"width": 360, "height": 740}}
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_phone_scans_sits_reloads_plays_and_is_told_when_its_code_is_old(node, visit):
    ann = visit(node(auto=True))
    ann.set_up("last-in", Players=3)
    ann.confirm("Open the table")
    ann.button("Add a bot").click()
    ann.button("Invite phones").click()
    address = ann.page.locator(".qr").get_attribute("data-address")
    tv = visit(SimpleNamespace(url=address.partition("#")[0] + "tv"))
    expect(tv.page.get_by_role("heading")).to_have_text("Waiting to be let in")
    ann.button("Let in").click()
    kid = visit(SimpleNamespace(url=address), locale="ru", **PHONE)
    expect(kid.page.get_by_label("Ваше имя")).not_to_have_value("")
    assert kid.page.locator(".bar .choices").bounding_box()["y"] >= 0
    kid.page.get_by_label("Ваше имя").fill(MARKUP)
    kid.page.click("[data-sit]")
    kid.wait_for_turn()
    hand = kid.hand()
    kid.page.reload()
    kid.wait_for_turn()
    assert kid.hand() == hand
    seen_by_ann = ann.page.locator(",".join(f"[data-card='{card}']" for card in hand))
    assert seen_by_ann.count() <= 1, "only the dealer's trump is turned up"
    expect(ann.page.get_by_role("region", name=MARKUP)).to_be_visible()
    play_out([kid.page], itemgetter(0))

    kid.button("Всё честно").click()
    expect(kid.page.get_by_role("dialog")).to_contain_text("верит ноутбуку на слово")
    assert not any(words in kid.page.get_by_role("dialog").inner_text() for words in ("только вы", "Журнал"))
    kid.page.keyboard.press("Escape")
    kid.button("Сыграть ещё").click()
    expect(ann.page.locator(".proposal")).to_contain_text(f"{MARKUP} invites you")
    expect(tv.page.locator(".proposal")).to_contain_text(f"{MARKUP} proposes")
    assert tv.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert ann.page.locator("main img").count() == 0
    ann.button("Phones").click()
    ann.confirm("Shut phones out")
    ann.confirm("Shut them out")
    expect(kid.page.get_by_role("alert")).to_contain_text("Ноутбук закрыл вход для телефонов")
    ann.button("Phones").click()
    ann.confirm("Invite phones")
    expect(kid.page.get_by_role("alert")).to_contain_text("Этот код устарел")
