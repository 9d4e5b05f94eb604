"""Donkey: keep the commonest rank, and react no faster than a child can."""

from collections import Counter

from p2pcards.rules.bot import Bot
from p2pcards.rules.moves import Move, passing
from p2pcards.rules.view import View


class SmartDonkey(Bot):
    reaction = (900, 1800)
    """Milliseconds."""

    def choose(self, view: View) -> Move:
        held = Counter(card.rank for card in view.hand)
        fewest = min(held.values())
        # Chance breaks the tie, or two seats could sit on halves of the same rank for ever.
        return passing(self.random.choice([card for card in view.hand if held[card.rank] == fewest]))

    def react(self, view: View) -> int:
        return self.random.randint(*self.reaction)


class EasyDonkey(SmartDonkey):
    reaction = (1500, 3000)
