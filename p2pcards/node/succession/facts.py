"""All that succession depends on, at one instant. It is plain data: time has become who is overdue."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Literal

from msgspec import Struct

from p2pcards.engine.phase import Phase
from p2pcards.node.company.messages import Status, Wish

Players = frozenset[int]
Whereabouts = Literal["here", "dropped", "left"]


class Recall(Enum):
    """How much the chain holds of what this laptop saw before it restarted."""

    LACKS_HANDS = auto()
    """Or a lineup."""
    LACKS_ENTRIES = auto()
    WHOLE = auto()


class Pledged(Struct, frozen=True):
    """A first round that this laptop has signed."""

    wish: Wish | None
    """None for the match's own."""
    mark: int
    signers: Players


class Facts(Struct, frozen=True):
    me: int
    players: Players
    phase: Phase
    lineup: bytes
    mark: int
    absent: Players
    is_stopped: bool
    has_ended: bool
    owing: Players
    """Who has an entry to make in the current round."""
    gatekeeper: int
    """Who signs for the last seat. No hand begins without that entry."""
    is_gate_shut: bool
    """Whether that entry is due now."""
    recall: Recall
    has_news: bool
    """False for a moment after a restart, until the others have said what they have."""
    own_pledge: Pledged | None
    """The last that this laptop signed to follow the current lineup."""
    pledges: Mapping[Wish, Players]
    """Who has signed each successor that cites what this laptop would, the oldest first."""
    presence: Mapping[int, Whereabouts]
    statuses: Mapping[int, Status]
    """Of the other players who are here."""
    returning: Players
    """Who is watching this match, and wants a seat again."""
    went_on: Players = frozenset()
    """Who completed a successor without this player."""
    can_follow: bool = False
    """Whether this laptop could still join them."""
    parted: Players = frozenset()
    """Who has gone on in a way that this laptop can't follow."""

    @property
    def is_unseated(self) -> bool:
        """Whether a bot has this player's seat."""
        return self.me in self.absent

    @property
    def others(self) -> Players:
        """The other players of the lineup; or of the successor that this laptop has signed."""
        wish = self.own_pledge.wish if self.own_pledge and not self.is_unseated else None
        return self.players - {self.me, *(wish.absent if wish else self.absent)}

    @property
    def awaited(self) -> Players:
        """The other players without whom nothing goes on."""
        if self.own_pledge and not self.is_unseated:
            return self.others - self.own_pledge.signers
        if self.phase is Phase.OPENING or self.recall is not Recall.WHOLE:
            return self.others
        return self.owing - {self.me}

    def who_is(self, presence: Whereabouts) -> Players:
        return frozenset(player for player in self.others if self.presence[player] == presence)

    def wish_of(self, player: int) -> Wish | None:
        status = self.statuses.get(player)
        return status.wish if status and status.lineup == self.lineup else None

    def signers_of(self, wish: Wish) -> Players:
        return self.pledges.get(wish, frozenset())


class Overdue(Struct, frozen=True):
    """What the passing of time adds to the facts."""

    late: Players = frozenset()
    """Awaited for longer than the patience."""
    undecided: Players = frozenset()
    """Asked long enough ago to have answered."""
    wait: bool = False
    """The player chose to wait a whole patience ago."""
    last_call: bool = False
    """A peer has had time to pass on an entry whose signer has gone."""
    patience: bool = False
    """Nothing has moved for a whole patience."""
    gate: bool = False
    """A returning player has had time to sign."""
    consents: frozenset[Wish] = frozenset()
    """What the player wished so lately that another laptop may have signed it."""
