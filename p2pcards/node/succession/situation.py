"""What the facts come to, for one laptop at one instant."""

from msgspec import Struct

from p2pcards.node.company.messages import Wish
from p2pcards.node.state import Offer
from p2pcards.node.succession.facts import Facts, Overdue, Players


class Situation(Struct, frozen=True):
    facts: Facts
    overdue: Overdue
    missing: Players
    offer: Offer | None
    wish: Wish | None
    wants_seat: bool
    """Whether a watcher has accepted all that would be signed by sitting in."""
