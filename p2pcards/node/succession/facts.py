"""All that succession depends on, at one instant. It is plain data: time has become who is overdue."""

from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto

from msgspec import Struct

from p2pcards.engine.phase import Phase
from p2pcards.node.company.messages import Status, Wish
from p2pcards.node.state import Branch, Whereabouts

Players = frozenset[int]
NOBODY: Players = frozenset()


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
    allows: Callable[[Wish], bool]
    """Whether the log's rules would accept that successor now."""
    would_know_all: Callable[[Collection[int]], bool]
    """Whether finishing the hand without these players would show one stayer the other's cards."""
    owing: Players
    """Who has an entry to make in the current round."""
    gatekeeper: int
    """Who signs for the last seat. No hand begins without that entry."""
    is_gate_shut: bool
    """Whether that entry is due now."""
    own_pledge: Pledged | None
    """The last that this laptop signed to follow the current lineup."""
    pledges: Mapping[Wish, Players]
    """Who has signed each successor that could open now, the oldest first."""
    whereabouts: Mapping[int, Whereabouts]
    statuses: Mapping[int, Status]
    """Of the other players who are here."""
    returning: Players
    """Who is watching this branch, and wants a seat again."""
    branches: tuple[Branch, ...] = ()
    """The others that this laptop has checked."""
    hands_alone: int = 0
    """How many hands of this branch another laptop dealt alone."""
    recall: Recall = Recall.WHOLE
    has_news: bool = True
    """False for a moment after a restart, and while another branch is being checked."""
    is_paused: bool = False
    has_ended: bool = False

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

    @property
    def elsewhere(self) -> Players:
        """Who is on another branch."""
        return frozenset(player for branch in self.branches for player in branch.followers)

    @property
    def reaches_nobody(self) -> bool:
        """Whether this laptop may be the one that is cut off."""
        return not self.statuses and bool(self.who_is("dropped") - self.elsewhere)

    def who_is(self, where: Whereabouts) -> Players:
        return frozenset(player for player in self.others if self.whereabouts[player] == where)

    def status_of(self, player: int) -> Status | None:
        """Of another player who is here, and in this lineup."""
        status = self.statuses.get(player)
        return status if status and status.lineup == self.lineup else None

    def wish_of(self, player: int) -> Wish | None:
        status = self.status_of(player)
        return status.wish if status else None

    def signers_of(self, wish: Wish) -> Players:
        return self.pledges.get(wish, NOBODY)

    def may_sign(self, wish: Wish) -> bool:
        """A laptop that lacks some of its own entries would finish a hand from behind them."""
        return self.allows(wish) and (wish.plan != "finish" or self.recall is Recall.WHOLE)


class Overdue(Struct, frozen=True):
    """What the passing of time adds to the facts."""

    late: Players = NOBODY
    """Awaited for longer than the patience."""
    nearly_late: Players = NOBODY
    undecided: Players = NOBODY
    """Asked long enough ago to have answered."""
    wait: bool = False
    """The player chose to wait, and another has wished to go on for a whole patience since."""
    last_call: bool = False
    """A peer has had time to pass on an entry whose signer has gone."""
    patience: bool = False
    """Nothing has moved for a whole patience."""
    offline: bool = False
    """Nothing has moved for as long as a laptop waits before it goes on alone."""
    gate: bool = False
    """A returning player has had time to sign."""
    consents: frozenset[Wish] = frozenset()
    """What the player wished so lately that another laptop may have signed it."""
