"""One person's place at a match on this laptop: what they see, and the moves that they make."""

from collections.abc import Callable
from functools import partial
from random import Random

from p2pcards.node.match.signing.person import Person
from p2pcards.node.match.state import Choice, Gesture
from p2pcards.node.match.view.display import Display
from p2pcards.node.runtime import Offload
from p2pcards.rules.bot import Consultant
from p2pcards.rules.game import find_bot
from p2pcards.rules.moves import Move


class Chair:
    def __init__(
        self,
        person: Person,
        display: Display,
        offload: Offload,
        wake: Callable[[], None],
        decide: Callable[[Choice | Gesture], None],
    ) -> None:
        self.decide, self.events_of = decide, display.history.events
        self.person = person
        self.display = display
        self.state = display.feed
        self._offload = offload
        self._wake = wake

    def move(self, turn: int, move: Move) -> bool:
        """False if the move is stale or not legal."""
        self._wake()
        return self.person.move(turn, move)

    def react(self, milliseconds: int | None) -> None:
        """The time since the signal was shown; None for a press with no signal on the screen."""
        self.person.react(milliseconds)
        self._wake()

    def skip(self) -> None:
        """This laptop's bots move without a pause, until the person's next turn or the end of the hand."""
        state = self.state.latest
        self.person.skips = state.stage == "playing" and not self.person.prompt
        self._wake()

    async def hint(self) -> Move | None:
        """What the smart bot would do now."""
        state = self.state.latest
        if state.view is None or state.view.prompt is None or state.view.prompt.kind == "race":
            return None
        bot = Consultant(find_bot(state.game, "smart"), Random(state.turn))
        answer = await self._offload(partial(bot, state.view))
        return answer if isinstance(answer, Move) else None
