"""What differs between systems and browsers."""

import re
from pathlib import Path

from playwright.sync_api import expect

import p2pcards.ui.web
from p2pcards.node.start import AgainstBots
from tests.support.screens.page import setup_of

# As in Safari: nothing sounds until `resume` is called from a touch.
SHY_SOUND = """window.AudioContext = class extends AudioContext {
  #state = "suspended";
  get state() { return this.#state; }
  async resume() { this.#state = "running"; this.onstatechange(); }
}"""


def test_high_contrast_shows_what_is_chosen(node, visit):
    tab = visit(node(), forced_colors="active")
    tab.set_up("go-fish")
    spans = tab.page.get_by_role("dialog").get_by_role("radiogroup", name="Bots").locator("span")
    assert (
        len(
            set(spans.evaluate_all("all => all.map((s) => getComputedStyle(s).backgroundColor.slice(0, 12))"))
        )
        == 2
    )
    expect(tab.page.get_by_role("switch", name="Private")).to_have_css("appearance", "auto")


def test_sound_shows_as_off_until_a_touch_has_woken_it(node, visit):
    tab = visit(node(AgainstBots(setup_of("last-in"), 3)))
    tab.page.add_init_script(SHY_SOUND)
    tab.page.reload()
    tab.button("Turn sound on").click()
    expect(tab.button("Sound")).to_have_attribute("aria-pressed", "true")


def test_webkit_gets_its_prefix():
    styles = "".join(path.read_text("utf-8") for path in Path(p2pcards.ui.web.__file__).parent.rglob("*.css"))
    plain, prefixed = (re.findall(rf" {prefix}user-select: (\w+)", styles) for prefix in ("", "-webkit-"))
    assert plain and plain == prefixed
