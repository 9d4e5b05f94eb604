"""The open dealer's short cut: a table that makes no request for what chance alone decides.

It plays the very hand that the plain table would. Whatever is unusual or wrong, it leaves to that.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from p2pcards.rules.events import Happening
from p2pcards.rules.layout import Layout
from p2pcards.rules.moves import REACT, Move
from p2pcards.rules.offer import OfferedMoves
from p2pcards.rules.requests import Choose, Pass, Play
from p2pcards.rules.table import Table
from p2pcards.rules.vetting import vet_prompt
from p2pcards.rules.watchdog import Watchdog


class HurriedTable(Table):
    """Its face-down cards must be plain ones."""

    def __init__(
        self,
        dealers_chance: Random,
        chances: Sequence[Random | None],
        layout: Layout,
        rules: Mapping[str, str],
        hand: int,
        story: list[Happening],
        watchdog: Watchdog,
    ) -> None:
        """`chances` has, for each seat of a random bot, that bot's chance."""
        super().__init__(layout, rules, hand, story, watchdog)
        self._dealers_chance, self._chances = dealers_chance, chances
        self._prompt = self._rule = ""
        """The last that were vetted."""

    def _choose(
        self,
        seat: int,
        moves: Iterable[Move],
        prompt: str,
        rule: str,
        automatic: bool,
        if_redrawn: Sequence[Move],
    ) -> Play[Move]:
        self._vet_seat(seat)
        offered, random = self._offers.vet(moves), self._dealers_chance if automatic else self._chances[seat]
        if random and offered.is_plain and not if_redrawn:
            if not (prompt == rule == "" or (prompt is self._prompt and rule is self._rule)):
                vet_prompt(prompt, rule)
                self._prompt, self._rule = prompt, rule
            holding = self._layout.holdings[seat]
            legal = offered.legal(holding.open + holding.hidden, holding.aside)
            if legal and self._watchdog.lets_through(not automatic):
                move = random.choice(legal)
                return self._make(seat, move) if move.cards else self._lay(seat, move)
        return (yield from super()._choose(seat, offered, prompt, rule, automatic, if_redrawn))

    def _choose_together(self, request: Choose) -> Play[dict[int, Move]]:
        if request.automatic:
            legal = {}
            for seat, offered in request.offers.items():
                holding = self._layout.holdings[seat]
                legal[seat] = offered.legal(holding.open + holding.hidden, holding.aside)
            if all(legal.values()) and self._watchdog.lets_through(is_move=False):
                choice = self._dealers_chance.choice
                return {seat: self._make(seat, choice(moves)) for seat, moves in legal.items()}
        return (yield from super()._choose_together(request))

    def _draw(self, seat: int, aside: bool) -> Play[None]:
        if not self._watchdog.lets_through(is_move=False):
            return (yield from super()._draw(seat, aside))
        self._vet_seat(seat)
        self._give("draw", seat, self._layout.take_from_stock(1), aside)

    def _pick_and_pass(self, request: Pass, instead: OfferedMoves) -> Play[dict[int, Move]]:
        is_plain = request.count == 1 and instead in ((), (REACT,)) and all(self._chances)
        if not (is_plain and self._watchdog.lets_through(is_move=True)):
            return (yield from super()._pick_and_pass(request, instead))
        self._watchdog.count(is_move=False)
        given = {}
        for giver in request.receivers:
            hidden, random = self._layout.holdings[giver].hidden, self._chances[giver]
            assert random
            given[giver] = (card,) = (random.choice(sorted(hidden)),)
            hidden.remove(card)
        self._hand_over(request.receivers, given, given)
        return {}

    def _make(self, seat: int, move: Move) -> Move:
        for card in move.cards:
            if card in self._layout.face_down:
                holding = self._layout.holdings[seat]
                (holding.aside if move.aside else holding.hidden).remove(card)
        return self._lay(seat, move)
