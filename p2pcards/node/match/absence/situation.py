"""What the facts come to, for one laptop at one instant."""

from msgspec import Struct

from p2pcards.node.match.absence.facts import Facts, Overdue, Players
from p2pcards.node.match.state import Offer
from p2pcards.node.match.sync.messages import Wish


class Situation(Struct, frozen=True):
    facts: Facts
    overdue: Overdue
    missing: Players
    offer: Offer | None
    wish: Wish | None
    wants_seat: bool
    """Whether a watcher has accepted all that would be signed by sitting in."""
