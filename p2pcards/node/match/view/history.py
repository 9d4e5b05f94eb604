"""The events of a match's hands, for looking back."""

from contextlib import suppress
from pathlib import Path

import trio

from p2pcards.rules.events import Event
from p2pcards.rules.view import View
from p2pcards.storage.verify import verify_log

HANDS_KEPT = 20


class _ReadEnough(Exception):
    pass


class History:
    """Keeps the latest hands as the seat saw them. Others are read from the log, as an onlooker saw them."""

    def __init__(self, log: Path) -> None:
        self._log = log
        self._hands: dict[int, tuple[Event, ...]] = {}

    def note(self, view: View | None) -> None:
        if view:
            self._hands[view.hand_number] = view.history
            self._hands.pop(view.hand_number - HANDS_KEPT, None)

    def forget(self) -> None:
        self._hands.clear()

    async def events(self, hand: int) -> tuple[Event, ...]:
        return self._hands.get(hand) or await trio.to_thread.run_sync(self._read, hand)

    def _read(self, hand: int) -> tuple[Event, ...]:
        found: tuple[Event, ...] = ()

        def watch(terms: object, view: View, events: object) -> None:
            nonlocal found
            trio.from_thread.check_cancelled()
            if view.hand_number > hand:
                raise _ReadEnough
            if view.hand_number == hand:
                found = view.history

        with suppress(_ReadEnough):
            verify_log(self._log, watch=watch)
        return found
