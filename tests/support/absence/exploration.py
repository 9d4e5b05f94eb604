"""Every order in which three laptops can act, time out and answer, with a bounded number of upsets.

Each laptop runs the real `Succession` on a toy chain. An upset is a change in who can reach whom, patience
that runs out on a player who is there, an answer other than the first, or a restart from a backup that lacks
the laptop's last entry. Laptops that can reach each other hear everything at once; the simulation covers
delays and disks.

In every state: no laptop signs a turn twice, signs after its pledge, or takes back an entry by a successor.
From every state: if the network mends and all take the first choice, every match ends; and unless one had
already been ended, they are one and the same.
"""

from functools import lru_cache
from typing import NamedTuple

from p2pcards.engine.phase import Phase
from p2pcards.node.match.absence.answers import Manner
from p2pcards.node.match.absence.facts import NOBODY, Facts, Overdue, Pledged
from p2pcards.node.match.absence.following import follows_unasked
from p2pcards.node.match.absence.standing import May
from p2pcards.node.match.absence.succession import Duty, Succession
from p2pcards.node.match.state import Branch
from p2pcards.node.match.sync.messages import Status, Wish
from tests.support.absence.toy_chain import HANDS, PLAYERS, Record, ToyChain, accept

WHOLE = (0, 0, 0)
NETWORKS = WHOLE, (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 1, 2)
"""For each laptop, the part of the network that it is in."""
_LONGEST_CALM = 200


class Node(NamedTuple):
    me: int
    machine: Succession = Succession(Manner.PERSON)
    chain: ToyChain = ToyChain()
    pledges: tuple[Record, ...] = ()
    """Everyone's, in the order of arrival."""
    consents: frozenset[Wish] = frozenset()
    waited: int = 0
    """In patiences, up to two."""
    abandoned: frozenset[bytes] = frozenset()
    signed: frozenset[Record] = frozenset()
    """By any run, whether or not this one knows of it."""
    run: int = 0

    def restarts(self, absent=()):
        runs = {(self.me, self.run), *(run for p in self.pledges for run in p.runs if run[0] == p.signer)}
        return frozenset((p, run) for p, run in runs if run != self.chain.runs[p] and p not in absent)

    @property
    def own_pledges(self):
        return [pledge for pledge in self.pledges if pledge.signer == self.me]

    @property
    def is_over(self):
        return self.chain.phase is Phase.SEALED

    def due(self, wish):
        return Record(self.chain.lineup, self.chain.mark, wish, self.me, self.restarts(wish.absent))

    def signers(self, pledge):
        return frozenset(p.signer for p in self.pledges if p == pledge._replace(signer=p.signer))

    def status(self):
        offer, is_unseated = self.machine.offer, self.me in self.chain.absent
        pledged = self.own_pledges[-1].what if self.own_pledges and not is_unseated else None
        chosen = offer and offer.chosen
        wish, watching = self.machine.wish or pledged, is_unseated and chosen != "stay"
        return Status(
            self.chain.lineup,
            self.chain.mark,
            is_restarted=self.run != self.chain.runs[self.me],
            wish=wish,
            waits=chosen == "wait",
            watching=watching,
            done=self.is_over,
        )


class World(NamedTuple):
    nodes: tuple[Node, ...]
    network: tuple[int, ...]

    def heard_by(self, me):
        return tuple(
            node for node in self.nodes if node.me != me and self.network[node.me] == self.network[me]
        )

    def with_node(self, node):
        return self._replace(nodes=tuple(node if old.me == node.me else old for old in self.nodes))

    def but(self, node):
        return settled(self.with_node(node))


# What a laptop knows


def _facts(node, peers):
    chain, statuses = node.chain, {peer.me: peer.status() for peer in peers}
    own = node.own_pledges[-1] if node.own_pledges else None
    current = (pledge.what for pledge in node.pledges if chain.fits(pledge))
    return Facts(
        me=node.me,
        players=PLAYERS,
        phase=chain.phase,
        lineup=chain.lineup,
        mark=chain.mark,
        absent=chain.absent,
        allows=chain.allows,
        would_know_all=lambda absent: False,
        owing=frozenset(map(chain.runner, chain.awaited)),
        gatekeeper=chain.runner(2),
        is_gate_shut=chain.phase is Phase.PREPARING and 2 in chain.awaited,
        own_pledge=own and Pledged(own.what, own.mark, node.signers(own), own != node.due(own.what)),
        pledges={wish: node.signers(node.due(wish)) for wish in current},
        whereabouts={player: "here" if player in (node.me, *statuses) else "dropped" for player in PLAYERS},
        statuses=statuses,
        returning=frozenset(
            p
            for p in chain.absent
            if p in statuses and statuses[p].watching and statuses[p].lineup in chain.lineups
        ),
        branches=tuple(
            _branch(node, peer.chain, peers) for peer in peers if peer.chain.lineup not in chain.lineups
        ),
        hands_alone=_hands_alone(node.me, chain.dealers) if node.me in chain.absent else 0,
        has_ended=node.is_over,
        restarted=frozenset(
            n.me for n in (node, *peers) if n.status().is_restarted and n.chain.lineup == chain.lineup
        ),
    )


def _hands_alone(me, dealers):
    return sum(len(holders) == 1 and me not in holders for holders in dealers)


def _branch(node, theirs, peers):
    ours = node.chain
    shared = sum(a == b for a, b in zip(ours.lineups, theirs.lineups, strict=False))
    fork, seated = theirs.opening_after(ours.lineups[shared - 1]), PLAYERS - theirs.absent
    active = seated | theirs.signers_after(fork.lineup, fork.mark)
    founders = active - {*fork.what.absent} or active
    lineups = {peer.me: peer.chain.lineup for peer in peers}
    is_open = node.me not in seated and theirs.lineup not in node.abandoned
    return Branch(
        id=theirs.lineups[shared],
        against=next(iter(ours.lineups[shared:]), None),
        side=tuple(
            player for player in sorted(seated) if lineups.get(player, theirs.lineup) in theirs.lineups
        ),
        followers=tuple(player for player, lineup in lineups.items() if lineup in theirs.lineups[shared:]),
        is_fair=is_open and founders.isdisjoint(ours.signers_after(fork.lineup, fork.mark)),
        is_over=theirs.phase is Phase.SEALED,
        is_stopped=theirs.is_stopped,
        is_alone=len(seated) == 1 or _hands_alone(node.me, theirs.dealers) > 0,
        hands_alone=_hands_alone(node.me, theirs.dealers),
        has_next_hand=len(theirs.dealers) + 1 < HANDS,
    )


def _took(node, record):
    chain = accept(node.chain, record)
    if chain.lineup != node.chain.lineup:
        node = node._replace(pledges=(), consents=frozenset())
    is_stalled = (chain.lineup, chain.mark) == (node.chain.lineup, node.chain.mark)
    return node._replace(chain=chain, waited=node.waited * is_stalled)


@lru_cache(2**18)
def _informed(node, peers):
    """After taking one thing that it lacks, or else after a review."""
    chain, facts = node.chain, _facts(node, peers)
    for own in node.own_pledges:
        if chain.fits(own) and node.signers(own) == PLAYERS - {*own.what.absent}:
            return _took(node, own._replace(signer=None))
    for peer in peers if not node.is_over else ():
        for pledge in peer.pledges:
            if pledge.lineup == chain.lineup and pledge.mark >= chain.mark and pledge not in node.pledges:
                return node._replace(pledges=(*node.pledges, pledge))
        for record in sorted(
            filter(chain.fits, peer.chain.records), key=lambda r: (r.signer is None, repr(r))
        ):
            is_opening = record.signer is None
            if (
                follows_unasked(facts, record.what.absent)
                if is_opening
                else May.TAKE_ENTRIES in node.machine.rights
            ):
                return _reviewed(_took(node, record), peers)
    return _reviewed(node, peers)


def _reviewed(node, peers):
    facts, is_late = _facts(node, peers), node.waited > 0
    overdue = Overdue(
        late=facts.awaited if is_late else NOBODY,
        undecided=facts.others if node.waited > 1 else NOBODY,
        offline=is_late,
        gate=is_late,
        consents=node.consents,
    )
    machine = node.machine.review(facts, overdue)
    return node._replace(machine=machine, consents=node.consents | {machine.wish} - {None})


def settled(world):
    return _without_history(_at_rest(world))


def _at_rest(world):
    """Once the laptops that reach each other have nothing more to tell."""
    for _ in range(100):
        before = world
        for me in PLAYERS:
            node = _informed(world.nodes[me], world.heard_by(me))
            world = world._replace(nodes=(*world.nodes[:me], node, *world.nodes[me + 1 :]))
        if world == before:
            return world
    raise AssertionError(f"a review never comes to rest: {world}")


def _without_history(world):
    """When all three sit at the start of one round, how they got there no longer matters."""
    chain = world.nodes[0].chain
    is_plain = all(n.chain == chain and not (n.pledges or n.machine.offer or n.consents) for n in world.nodes)
    if not is_plain or any(node.status().is_restarted for node in world.nodes):
        return world
    if chain.absent or chain.entered or not chain.records:
        return world
    fresh = ToyChain(step=chain.step, dealers=(PLAYERS,) * len(chain.dealers))
    return settled(world._replace(nodes=tuple(Node(n.me, chain=fresh, waited=n.waited) for n in world.nodes)))


# What a laptop does


def _acted(world, node):
    """None if it has nothing to do."""
    chain, action = node.chain, node.machine.action
    if isinstance(action, Wish):
        is_behind = any(r.lineup == chain.lineup and r.mark > chain.mark for r in node.signed)
        assert chain.allows(action) and not is_behind, f"a successor takes back an entry: {world}"
        return node._replace(pledges=(*node.pledges, node.due(action)), waited=0)
    if isinstance(action, Branch):
        theirs = world.nodes[action.followers[0]].chain
        left = node.abandoned | ({*chain.lineups} - {*theirs.lineups})
        return node._replace(chain=theirs, abandoned=left, pledges=(), consents=frozenset(), waited=0)
    if action is Duty.PLAY and (seats := sorted(s for s in chain.awaited if chain.runner(s) == node.me)):
        assert not node.own_pledges and chain.lineup not in node.abandoned, f"signed when closed: {world}"
        for entry in (Record(chain.lineup, chain.mark, seat, node.me) for seat in seats):
            assert entry not in node.signed, f"a turn is signed twice: {world}"
            node = _took(node, entry)._replace(signed=node.signed | {entry})
        return node
    return None


def _answered(node, choice):
    return node._replace(machine=node.machine.decide(choice))


def _steps(world, networks):
    """Each world that can come next, with whether it takes an upset."""
    for node in world.nodes:
        if acted := _acted(world, node):
            yield world.but(acted), False
            if acted.signed != node.signed:
                yield from ((restored, True) for restored in _restored(world, node, acted))
        if offer := node.machine.offer:
            for choice in offer.choices:
                if choice != offer.chosen:
                    yield world.but(_answered(node, choice)), choice != offer.choices[0] or bool(offer.chosen)
        facts = _facts(node, world.heard_by(node.me))
        if (
            not node.is_over
            and node.waited < 1 + bool(node.machine.wish)
            and (facts.awaited or facts.returning)
        ):
            is_impatient = node.waited or not facts.awaited or not facts.awaited <= facts.who_is("dropped")
            yield world.but(node._replace(waited=node.waited + 1)), bool(is_impatient)
    for network in networks:
        if network != world.network:
            yield _rewired(world, network), network != WHOLE


def _restored(world, before, after):
    """The entry has gone out, and the laptop starts from before it: with a network, or with none yet."""
    sent = _at_rest(world.with_node(after))
    node = Node(before.me, chain=before.chain, signed=after.signed, run=before.run + 1)
    for network in world.network, tuple(int(player == node.me) for player in sorted(PLAYERS)):
        yield sent._replace(network=network).but(node)


def _rewired(world, network):
    """As on a real laptop, whoever is heard again gets time to move."""
    after = world._replace(network=network)
    nodes = (
        node if {*after.heard_by(node.me)} <= {*world.heard_by(node.me)} else node._replace(waited=0)
        for node in world.nodes
    )
    return settled(after._replace(nodes=tuple(nodes)))


def _calm_step(world):
    """People answer, then laptops act, and only when nothing else can happen does patience run out."""
    if world.network != WHOLE:
        return _rewired(world, WHOLE)
    for node in world.nodes:
        if (offer := node.machine.offer) and offer.chosen != offer.choices[0] and not _accepts(node):
            return world.but(_answered(node, offer.choices[0]))
    for node in sorted(world.nodes, key=lambda node: node.machine.action is Duty.PLAY):
        if acted := _acted(world, node):
            return world.but(acted)
    node = min((node for node in world.nodes if not node.is_over), key=lambda node: node.waited)
    assert node.waited < 2, f"stuck: {world}"
    return world.but(node._replace(waited=node.waited + 1))


def _accepts(node):
    return isinstance(node.machine.action, Branch)


def _check_ends_well(world, endings):
    is_ending = any(
        node.is_over or node.chain.is_stopped or any(p.what.plan == "end" for p in node.pledges)
        for node in world.nodes
    )
    path, now = [], world
    while now not in endings and not all(node.is_over for node in now.nodes):
        assert len(path) < _LONGEST_CALM, f"it never ends: {world}"
        path.append(now)
        now = _calm_step(now)
    is_one = endings[now] if now in endings else len({node.chain.lineups for node in now.nodes}) == 1
    endings |= dict.fromkeys(path, is_one)
    assert is_one or is_ending, f"the table stays split: {world}"


def explore(upsets, networks=NETWORKS):
    """Returns every standing that was reached, and the number of states. Raises `AssertionError`."""
    _informed.cache_clear()
    start = settled(World(tuple(map(Node, sorted(PLAYERS))), WHOLE))
    seen, endings, layer = set(), {}, [start]
    for spent in range(upsets + 1):
        waiting, layer = layer, []
        while waiting:
            if (world := waiting.pop()) in seen:
                continue
            seen.add(world)
            _check_ends_well(world, endings)
            for following, is_upset in _steps(world, networks):
                if not is_upset or spent < upsets:
                    (layer if is_upset else waiting).append(following)
    _informed.cache_clear()
    return {node.machine.standing for world in seen for node in world.nodes}, len(seen)
