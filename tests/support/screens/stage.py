"""A real page with a test in the place of its node, for states that are hard to reach by playing."""

import json

import msgspec
from msgspec.structs import replace

from p2pcards.node.match.state import Player
from p2pcards.ui.presenters.company import ShownCompany
from p2pcards.ui.presenters.table import present_table
from p2pcards.ui.presenters.welcome import welcome
from p2pcards.ui.texts import Texts
from tests.support.screens.page import Visit
from tests.ui.terminal.test_table import state_of

_DRAWN = """async (number) => {
  const { store, redraw } = await import("/static/js/store.js");
  while (store.latest?.number !== number) await new Promise((resolve) => setTimeout(resolve, 2));
  redraw();
}"""


_VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { name: "cloud", lang: "en-US", localService: false, default: true },
  { name: "own", lang: "en-GB", localService: true },
];
speechSynthesis.speak = (said) => { spoken.push([said.voice.name, said.text]); said.onend(); };
"""
"""No voice is installed where the tests run, so these stand in, and note what they are given."""


def among_people(game, view, **changes):
    seats = range(len(view.seats))
    players = tuple(Player(f"Александра {seat + 1}", b"", False, False, seat, "here") for seat in seats)
    return replace(state_of(game, view, players=players), **changes)


class Stage(Visit):
    """`commands` are what the page has asked of its node."""

    def __init__(self, browser, url, lang="en", **options):
        super().__init__(browser, "about:blank", **options)
        self.texts, self.commands, self._number, self._socket = Texts(lang), [], 0, None
        self.page.route_web_socket("**/socket*", self._connect)
        self.page.add_init_script(_VOICES)
        self.page.goto(url)
        while self._socket is None:
            self.page.wait_for_timeout(10)

    def _connect(self, socket):
        self._socket = socket
        socket.on_message(lambda text: self.commands.append(json.loads(text)))
        self.send(welcome(self.texts))

    def send(self, message):
        self._socket.send(msgspec.json.encode(message).decode())

    def present(self, state, news=False, **changes):
        self._number += 1
        has_chat = state.me is not None and sum(not player.bot for player in state.players) > 1
        self.send(ShownCompany(chat=[] if has_chat else None))
        scene = msgspec.to_builtins(replace(present_table(self.texts, state), **changes))
        self.send({"type": "scene", "news": news, "number": self._number, **scene})
        self.page.evaluate(_DRAWN, self._number)

    def sent(self, command):
        """Those of this kind, out of all that the page has sent so far."""
        self.page.evaluate("import('/static/js/link.js').then(({ send }) => send('marker'))")
        while {"do": "marker"} not in self.commands:
            self.page.wait_for_timeout(10)
        self.commands.remove({"do": "marker"})
        return [each for each in self.commands if each["do"] == command]
