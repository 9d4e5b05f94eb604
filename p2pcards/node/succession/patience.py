"""Turns the passing of time into who and what is overdue. It is told the time, and reads no clock."""

from p2pcards.node.company.messages import Wish
from p2pcards.node.succession.facts import Facts, Overdue, Players
from p2pcards.node.succession.succession import Succession
from p2pcards.node.tempo import WAIT_FOR_RETURN

_SLEPT = 5.0
"""A gap this long between two reviews means that this laptop was the one that stood still."""
_LAST_CALL = 2.5
_CONSENT_LASTS = 30.0


class Patience:
    def __init__(self, seconds: float, now: float) -> None:
        self._chosen_at = now
        self._seconds = seconds
        self._since = self._reviewed = now
        self._position: object = None
        self._decision: object = None
        self._undecided: Players = frozenset()
        self._consents: dict[tuple[bytes, Wish], float] = {}

    def review(self, now: float, facts: Facts, machine: Succession, round: int, pause: float) -> Overdue:
        """`pause` belongs to this round of play, and so doesn't count against a player who is there."""
        position = facts.lineup, round, facts.own_pledge and (facts.own_pledge.wish, facts.own_pledge.mark)
        if position != self._position or now - self._reviewed > _SLEPT:
            self._position, self._since, self._undecided = position, now, frozenset()
        if machine.decision is not self._decision:
            self._decision, self._chosen_at = machine.decision, now
        self._reviewed, waited = now, now - self._since
        if machine.wish:
            self._consents[machine.lineup, machine.wish] = now + _CONSENT_LASTS
            self._undecided |= {player for player in facts.others if now >= self._answer_due(facts, player)}
        self._consents = {key: until for key, until in self._consents.items() if until > now}
        dropped = facts.who_is("dropped")
        return Overdue(
            late=frozenset(p for p in facts.awaited if waited >= self._seconds + pause * (p not in dropped)),
            undecided=self._undecided,
            wait=now >= self._chosen_at + self._seconds,
            last_call=waited >= _LAST_CALL,
            patience=waited > self._seconds,
            gate=waited >= WAIT_FOR_RETURN,
            consents=frozenset(wish for lineup, wish in self._consents if lineup == facts.lineup),
        )

    def _answer_due(self, facts: Facts, player: int) -> float:
        """After their own patience, and then this player's."""
        theirs = facts.statuses[player].patience if player in facts.statuses else 0
        return max(self._chosen_at, self._since + theirs) + self._seconds
