"""Turns the passing of time into who and what is overdue. It is told the time, and reads no clock."""

from collections.abc import Mapping

from p2pcards.node.company.messages import Wish
from p2pcards.node.succession.facts import NOBODY, Facts, Overdue, Players
from p2pcards.node.succession.missing import who_answered
from p2pcards.node.succession.succession import Succession

WARNING = 20.0
"""How long before it runs out a player is warned; or half of it, if that is less."""
WAIT_FOR_RETURN = 5.0
"""How long a new hand waits for a returning player to sign."""
WAIT_FOR_CONSENT = 25.0
"""The same, if they must first accept hands that one laptop dealt alone."""
_SLEPT = 5.0
"""A gap this long between two reviews means that this laptop was the one that stood still."""
_LAST_CALL = 2.5
_CONSENT_LASTS = 30.0


class Patience:
    def __init__(self, seconds: float, offline: float, now: float) -> None:
        self._seconds = seconds
        self._offline = offline
        self._warning = min(WARNING, seconds / 2)
        self._since = self._reviewed = self._chosen_at = self._unopposed_at = now
        self._position: object = None
        self._decision: object = None
        self._had_wish = False
        self._away: Players = NOBODY
        self._was_cut_off = False
        self._back_at: dict[int, float] = {}
        """When each player last came back. They then get time to move, and to be warned."""
        self._answered_at: dict[int, float] = {}
        self._undecided: Players = NOBODY
        self._consents: dict[tuple[bytes, Wish], float] = {}

    def review(
        self,
        now: float,
        heard: Mapping[int, float],
        facts: Facts,
        machine: Succession,
        round: int,
        pause: float,
    ) -> Overdue:
        """`heard` has when each player who is here last spoke. They are overdue only if heard after their
        time is up, or a short patience would take a laptop that was just cut off for an idle one.

        `pause` belongs to this round of play, and so doesn't count against a player who is here.
        """
        self._note_round(now, facts, round)
        waited, gate = now - self._since, _gate(facts)
        deadlines = {player: self._deadline(facts, player, max(pause, gate)) for player in facts.awaited}
        late = frozenset(player for player, at in deadlines.items() if heard.get(player, now) >= at)
        self._note_answers(now, heard, facts, machine, who_answered(facts, Overdue(late)))
        return Overdue(
            late=late,
            nearly_late=frozenset(player for player, at in deadlines.items() if now >= at - self._warning),
            undecided=self._undecided,
            wait=now >= max(self._chosen_at, self._unopposed_at) + self._seconds,
            last_call=waited >= _LAST_CALL,
            patience=waited > self._seconds,
            offline=waited >= self._offline,
            gate=waited >= gate,
            consents=frozenset(wish for lineup, wish in self._consents if lineup == facts.lineup),
        )

    def _note_round(self, now: float, facts: Facts, round: int) -> None:
        position = facts.lineup, round, facts.own_pledge and (facts.own_pledge.wish, facts.own_pledge.mark)
        # Whoever slept, or was cut off, knows nothing of how long the others have been away.
        is_back = now - self._reviewed > _SLEPT or (self._was_cut_off and facts.statuses)
        if position != self._position or is_back or facts.is_paused or not facts.has_news:
            self._position, self._since, self._undecided = position, now, NOBODY
        self._back_at |= dict.fromkeys(self._away & facts.statuses.keys(), now)
        self._reviewed, self._was_cut_off = now, facts.reaches_nobody
        self._away = facts.others - facts.statuses.keys()

    def _note_answers(
        self, now: float, heard: Mapping[int, float], facts: Facts, machine: Succession, answered: Players
    ) -> None:
        if machine.decision is not self._decision or (machine.wish and not self._had_wish):
            self._chosen_at = now
        self._decision, self._had_wish = machine.decision, machine.wish is not None
        if not any(map(facts.wish_of, facts.others)):
            self._unopposed_at = now
        self._answered_at |= dict.fromkeys(answered, now)
        if machine.wish:
            self._consents[machine.lineup, machine.wish] = now + _CONSENT_LASTS
            self._undecided |= {p for p in facts.others if heard.get(p, now) >= self._answer_due(facts, p)}
        self._undecided -= answered
        self._consents = {key: until for key, until in self._consents.items() if until > now}

    def _deadline(self, facts: Facts, player: int, pause: float) -> float:
        if player not in facts.statuses:
            return self._since + min(self._seconds, self._offline if facts.reaches_nobody else self._seconds)
        return max(self._since + self._seconds + pause, self._back_at.get(player, 0) + self._warning)

    def _answer_due(self, facts: Facts, player: int) -> float:
        """After their own patience, and then this player's."""
        theirs = facts.statuses[player].patience if player in facts.statuses else 0
        return max(self._chosen_at, self._since + theirs, self._answered_at.get(player, 0)) + self._seconds


def _gate(facts: Facts) -> float:
    """How long the next hand may wait for those who are watching."""
    if not (facts.is_gate_shut and facts.returning):
        return 0
    return WAIT_FOR_CONSENT if any(facts.statuses[p].hesitates for p in facts.returning) else WAIT_FOR_RETURN
