"""Gathers the facts that the succession machine runs on, from the chain, the resume file and the peers."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from p2pcards.engine.chain import Chain
from p2pcards.engine.phase import Phase
from p2pcards.engine.succession import Successor
from p2pcards.node.company.messages import Wish
from p2pcards.node.company.presence import Presence
from p2pcards.node.replica.pledges import Pledges
from p2pcards.node.replica.rival import Rival
from p2pcards.node.replica.rivals import Rivals
from p2pcards.node.seats.ledger import Ledger
from p2pcards.node.state import Branch
from p2pcards.node.succession.facts import Facts, Pledged


class Survey:
    def __init__(self, ledger: Ledger, presence: Presence, pledges: Pledges, rivals: Rivals) -> None:
        self._ledger = ledger
        self._presence = presence
        self._pledges = pledges
        self._rivals = rivals
        self._players = frozenset(ledger.chain.terms.players.values())

    def lineups(self) -> dict[int, bytes]:
        """The one that each other player named last, however long ago."""
        said = {player: self._presence.last_status(player) for player in self._players - {self._ledger.me}}
        return {player: status.lineup for player, status in said.items() if status}

    def facts(self, *, has_news: bool, is_paused: bool, has_ended: bool) -> Facts:
        ledger, chain, statuses = self._ledger, self._ledger.chain, self._presence.statuses()
        watching = (player for player, status in statuses.items() if status.watching)
        return Facts(
            me=ledger.me,
            players=self._players,
            phase=chain.phase,
            lineup=chain.lineup,
            mark=chain.mark,
            absent=frozenset(chain.absent),
            allows=partial(_allows, chain),
            would_know_all=chain.stand_in_would_know_all,
            owing=frozenset(chain.runners[seat] for seat in chain.awaited),
            gatekeeper=chain.runners[-1],
            is_gate_shut=chain.is_at_gate and len(chain.runners) - 1 in chain.awaited,
            own_pledge=self._pledged(ledger.pledged) if ledger.pledges else None,
            pledges={_wish(signed): self._pledges.signers(signed) for signed in self._pledges.successors()},
            whereabouts={player: self._presence.of(player) for player in self._players},
            statuses=statuses,
            returning=frozenset(
                p for p in watching if p in chain.absent and statuses[p].lineup in chain.lineups
            ),
            branches=tuple(branch for branch, _ in self._branches()),
            hands_alone=self._hands_alone(chain) if ledger.me in chain.absent else 0,
            recall=ledger.recall,
            has_news=has_news,
            is_paused=is_paused,
            has_ended=has_ended,
        )

    def rival_of(self, branch: Branch) -> Rival:
        """The very one that was weighed: two peers may show one fork, and different things after it."""
        return next(rival for known, rival in self._branches() if known == branch)

    def _pledged(self, successor: Successor | None) -> Pledged:
        wish, mark = (_wish(successor), successor.mark) if successor else (None, 0)
        return Pledged(wish, mark, self._pledges.signers(successor))

    def _hands_alone(self, chain: Chain, since: int = 0) -> int:
        """Those that count, and that another laptop dealt alone."""
        hands = zip(chain.score.results[since:], chain.dealings[since:], strict=True)
        me = self._ledger.me
        return sum(one.alone and me not in one.dealt_by and result.outcome != "void" for result, one in hands)

    def _branches(self) -> Iterator[tuple[Branch, Rival]]:
        for rival in self._rivals.all.values():
            followers = {player for player, lineup in self.lineups().items() if lineup in rival.lineups}
            followers = followers or self._who_ended(rival.replica.chain)
            if rival.forked_at and rival.exchange.has_caught_up and followers:
                yield self._branch(rival, followers), rival

    def _who_ended(self, chain: Chain) -> set[int]:
        """A finished log speaks for those who are seated at its end, and have since quit."""
        gone = self._players - {self._ledger.me, *chain.absent, *self._presence.statuses()}
        return set(gone) if chain.phase in (Phase.SEALING, Phase.SEALED) else set()

    def _branch(self, rival: Rival, followers: set[int]) -> Branch:
        ours, theirs, fork = self._ledger.replica, rival.replica, rival.forked_at
        assert fork is not None
        chain, lineups = theirs.chain, self.lineups()
        seated = self._players - set(chain.absent)
        # Whoever played on here, and then went back to an earlier point, is trying to swap a result.
        active = seated | theirs.signers_after(fork)
        # A fork whose signers all stepped down at once is the work of those who came after them.
        founders = rival.founders & active or active
        is_open = self._ledger.me not in seated and chain.lineup not in self._ledger.abandoned
        is_over = chain.phase in (Phase.SEALING, Phase.SEALED)
        shared = _hands_in_common(ours.chain, chain, rival.hands_shared)
        return Branch(
            id=rival.id,
            against=next(iter(ours.chain.lineups[fork.lineup + 1 :]), None),
            side=tuple(
                sorted(p for p in seated if p in followers or lineups.get(p) in (None, *chain.lineups))
            ),
            followers=tuple(sorted(followers)),
            is_fair=is_open and not theirs.cheat and founders.isdisjoint(ours.signers_after(fork)),
            is_over=is_over,
            is_stopped=chain.is_stopped and not chain.score.is_over,
            is_alone=bool(self._hands_alone(chain, shared)) or (len(seated) == 1 and not is_over),
            hands_alone=self._hands_alone(chain),
            has_next_hand=has_next_hand(chain),
            totals=chain.score.totals,
            hands_lost=sum(r.outcome != "void" for r in ours.chain.score.results[shared:]),
        )


def has_next_hand(chain: Chain) -> bool:
    """Whether a hand may yet begin in which an absent player could sit."""
    if chain.phase in (Phase.SEALING, Phase.SEALED):
        return False
    return chain.score.hands is None or chain.score.completed + 1 < chain.score.hands or _is_free(chain)


def _hands_in_common(ours: Chain, theirs: Chain, before_fork: int) -> int:
    """Before their fork they may have played rounds that never came here, and so finished other hands."""
    hands = (zip(chain.score.results, chain.dealings, strict=True) for chain in (ours, theirs))
    are_equal = (one == other for one, other in zip(*hands, strict=False))
    return min(sum(takewhile(bool, are_equal)), before_fork)


def _is_free(chain: Chain) -> bool:
    return chain.phase is Phase.PREPARING and _allows(chain, Wish((), "redeal"))


def _allows(chain: Chain, wish: Wish) -> bool:
    return wish.plan in chain.format.plans and chain.allows(chain.successor(wish.absent, wish.plan))


def _wish(successor: Successor) -> Wish:
    return Wish(successor.absent, successor.plan)
