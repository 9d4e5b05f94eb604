"""From one match to the next: real nodes on the LAN in memory."""

import pytest
import trio
from msgspec.structs import replace

from p2pcards.crypto.signing import Identity
from p2pcards.engine.codec import encode
from p2pcards.engine.terms import Seat
from p2pcards.errors import Problem
from p2pcards.net.link.link import DEAD_AFTER
from p2pcards.net.lobby.hosting import HostLobby
from p2pcards.net.lobby.messages import Welcome
from p2pcards.net.seating import Address
from p2pcards.node.company import doorway
from p2pcards.node.company.company import Company
from p2pcards.node.company.stances import MAX_MEMBERS, Proposal, SignedStance, Stance, Voice
from p2pcards.ui.start import AgainstBots, Host, Join, Resume
from tests.support.company import Person, after_a_match, all_end
from tests.support.home import at_home, setup_of

PEOPLE = [("Ann", False), ("Bob", False), ("Cleo", False)]


@pytest.mark.parametrize("delay", [0, 2], ids=["all-at-once", "one-by-one"])
@at_home
async def test_a_rematch_seats_the_same_people_and_bots(home, delay):
    everyone = await after_a_match(home, 3, bots=1)
    for person in reversed(everyone):
        assert len(person.matches) == 1
        person.propose()
        await trio.sleep(delay)
    second = await all_end(everyone, 2)
    assert everyone[0].seated == [*PEOPLE, ("Momo", True)]
    assert second.fingerprint != everyone[0].matches[0].state.latest.fingerprint


@at_home
async def test_two_behind_firewalls_propose_and_play_through_the_third(home):
    everyone = ann, bob, cleo = [Person(home) for _ in range(3)]
    for person in bob, cleo:
        person.network.listeners = Unreachable()
    await after_a_match(home, everyone)
    bob.propose()
    await trio.sleep(1)
    assert [proposal.text for proposal in cleo.next.proposals] == ["Bob invites you to play Discards."]
    assert cleo.next.news == []
    for person in ann, cleo:
        person.propose()
    await all_end(everyone, 2)


class Unreachable(dict):
    """A firewall: the laptop listens, and nobody gets through."""

    def __contains__(self, port):
        return False


@at_home
async def test_a_rematch_waits_by_name_for_a_friend_who_has_dropped(home):
    everyone = ann, bob = await after_a_match(home, 2)
    home.lan.cut(bob.network)
    await trio.sleep(15)
    for person in everyone:
        person.propose()
    await trio.sleep(30)
    assert (ann.next.waiting, ann.next.news) == ("Waiting for Bob.", ["Bob can't be reached."])
    home.lan.move(bob.network)
    home.lan.mend(bob.network)
    await all_end(everyone, 2)
    assert ann.seated == PEOPLE[:2]


@pytest.mark.parametrize("hurries", [False, True])
@pytest.mark.parametrize("victim", [0, 1])
@at_home
async def test_someone_who_drops_after_agreeing_is_neither_dealt_in_nor_left_out(home, victim, hurries):
    everyone = await after_a_match(home, 2)
    gone, other = everyone[victim], everyone[1 - victim]
    gone.propose()
    await trio.sleep(1)
    home.lan.cut(gone.network)
    other.propose()
    if hurries:
        other.company.hurry()
    await trio.sleep(3 * DEAD_AFTER)
    assert [len(person.matches) for person in everyone] == [1, 1]
    home.lan.mend(gone.network)
    await all_end(everyone, 2)


@at_home
async def test_nobody_waits_for_someone_who_has_left_and_bots_are_dealt_only_when_asked(home):
    ann, bob, cleo = await after_a_match(home, 3)
    for person in ann, bob:
        person.propose()
    await trio.sleep(1)
    assert (bob.next.waiting, bob.next.hurry) == ("Waiting for Cleo.", "Start without Cleo")
    await cleo.leave()
    await all_end([ann, bob], 2)
    await ann.leave()
    bob.propose()
    await trio.sleep(20)
    assert (len(bob.matches), bob.next.news) == (2, ["Everyone else has left."])
    bob.company.hurry()
    await bob.ends(3)
    assert bob.seated == [("Bob", False), ("Momo", True)]


@at_home
async def test_two_proposals_stand_side_by_side_until_all_choose_one(home):
    everyone = ann, bob, cleo = await after_a_match(home, 3)
    ann.propose(hands=2)
    bob.propose()
    cleo.propose()
    await trio.sleep(20)
    assert [len(person.matches) for person in everyone] == [1, 1, 1]
    assert {(p.text, p.detail, p.can_agree) for p in ann.next.proposals} == {
        ("You propose Discards.", "2 hands", False),
        ("Bob and Cleo invite you to play Discards.", "1 hand", True),
    }
    cleo.company.agree(None)
    for person in bob, cleo:
        person.propose(hands=2)
    assert (await all_end(everyone, 2)).setup.hands == 2


@at_home
async def test_someone_whom_the_others_started_without_is_told_and_plays_the_next(home):
    everyone = ann, bob, cleo = await after_a_match(home, 3)
    for person in ann, bob:
        person.propose(hands=3)
    await trio.sleep(1)
    bob.company.hurry()
    await cleo.company.state.until(lambda state: {m.whereabouts for m in state.members[1:]} == {"playing"})
    cleo.propose()
    assert cleo.next.news == ["Ann and Bob are in a match."]
    await all_end([ann, bob], 2)
    assert len(cleo.matches) == 1
    for person in ann, bob:
        person.propose()
    await cleo.ends(2)
    assert [person.seated for person in everyone] == [PEOPLE] * 3


@at_home
async def test_a_table_is_listed_as_in_play_and_takes_a_latecomer_after_its_host_has_left(home):
    ann, bob, cleo = Person(home, auto=False), Person(home), Person(home)
    await ann.go(Host(setup_of("discards", 1), 2))
    await bob.go(Join(ann.address))
    await cleo.player.start()
    nearby = await cleo.player.laptop.nearby()
    [table] = await nearby.until(lambda tables: tables and tables[0].is_in_play)
    await cleo.go(Join(table.addresses))
    assert cleo.problem == "table-in-play"

    home.nursery.start_soon(ann.player._play)
    await all_end([ann, bob], 1)
    await ann.leave()
    await trio.sleep(5)
    [table] = nearby.latest
    assert (table.table, table.taken, table.is_in_play) == ("Friday", 1, False)
    await cleo.go(Join(table.addresses))
    await trio.sleep(1)
    assert bob.next.news == ["Ann has left.", "Cleo is here for the next match."]
    for person in cleo, bob:
        person.propose()
    await cleo.ends(1)
    assert cleo.seated == PEOPLE[1:]


@at_home
async def test_a_latecomer_meets_those_who_did_not_let_them_in(home):
    ann, bob = await after_a_match(home, 2)
    cleo = Person(home)
    await cleo.go(Join(bob.address))
    await trio.sleep(2)
    await bob.leave()
    await bob.go(Join(cleo.address))
    await trio.sleep(2)
    for person in ann, bob, cleo:
        person.propose()
    await cleo.ends(1)
    assert sorted(cleo.seated) == PEOPLE


@at_home
async def test_a_private_table_stays_private_and_whoever_was_removed_stays_out(home, monkeypatch):
    async def stretch_at_once(code, salt):
        return (code.encode() + salt).ljust(32)[:32]

    for side in "hosting", "calling":
        monkeypatch.setattr(f"p2pcards.net.lobby.{side}.stretch", stretch_at_once)
    ann, bob, cleo, dima = (Person(home) for _ in range(4))
    await ann.go(Host(setup_of("discards", 1), 3, private=True))
    code = ann.lobby.state.latest.code
    await cleo.go(Join(ann.address, code))
    ann.lobby.remove(1)
    await bob.go(Join(ann.address, code))
    ann.lobby.start()
    await all_end([ann, bob], 1)
    assert code in bob.next.way_in
    for person, given, problem in [
        (dima, None, "code-needed"),
        (dima, "zoo zoo zoo zoo zoo", "wrong-code"),
        (cleo, code, "removed"),
        (dima, code, None),
    ]:
        await person.go(Join(bob.address, given))
        assert person.problem == problem


@at_home
async def test_a_laptop_that_resumes_is_back_in_the_company(home):
    everyone = ann, bob = await after_a_match(home, 2)
    for person in everyone:
        person.propose(hands=3)
    await (await bob.sits(2)).state.until(lambda state: state.results)
    await bob.player.kill()
    await bob.go(Resume())
    await ann.ends(2)
    await bob.ends(3)
    assert bob.company.members.entrance.latest == ann.company.members.entrance.latest
    for person in everyone:
        person.propose()
    assert (await ann.ends(3)).fingerprint == (await bob.ends(4)).fingerprint


@at_home
async def test_a_guest_who_drops_between_the_roll_call_and_the_ticket_gets_it_on_returning(home, monkeypatch):
    ann, bob = Person(home, patience=60), Person(home)
    begin = HostLobby._begin

    def drop_and_begin(lobby):
        home.lan.cut(bob.network)
        begin(lobby)

    monkeypatch.setattr(HostLobby, "_begin", drop_and_begin)
    await ann.go(Host(setup_of("discards", 1), 2))
    await bob.go(Join(ann.address))
    await trio.sleep(20)
    home.lan.mend(bob.network)
    await all_end([ann, bob], 1)


@at_home
async def test_against_bots_the_next_match_starts_at_once_with_no_network(home):
    ann = Person(home)
    await ann.go(AgainstBots(setup_of("discards", 1), 3))
    await ann.ends(1)
    ann.propose(hands=2)
    assert len((await ann.ends(2)).players) == 3
    assert not ann.network.listeners


@at_home
async def test_a_game_that_this_laptop_has_in_another_copy_cannot_be_agreed_to(home):
    ann, bob = await after_a_match(home, 2)
    theirs = Proposal(setup_of("discards", 1), b"x" * 32, 0)
    bob.company.members.say(people=(Voice("Bob", proposal=theirs),))
    bob.company.review = lambda: None
    await ann.company.state.until(lambda state: state.members[1].proposal)
    assert not ann.next.proposals[0].can_agree
    with pytest.raises(Problem, match="game-code"):
        ann.company.agree(theirs)


def with_seat(terms, number, **change):
    return replace(
        terms, seats=tuple(replace(s, **change) if n == number else s for n, s in enumerate(terms.seats))
    )


STRANGER = Identity(bytes(32))


@pytest.mark.parametrize(
    "alter",
    [
        lambda terms, me: replace(terms, setup=replace(terms.setup, hands=7)),
        lambda terms, me: with_seat(terms, me, nonce=bytes(32)),
        lambda terms, me: with_seat(terms, 2, key=terms.seats[me].key),
        lambda terms, me: with_seat(terms, 2, name="\x1b[2J"),
        lambda terms, me: replace(terms, seats=terms.seats[:2]),
        lambda terms, me: replace(terms, seats=(*terms.seats, Seat("Eve", STRANGER.key, False, bytes(32)))),
    ],
    ids=["setup", "nonce", "my-bot", "ill-formed", "no-bot", "stranger"],
)
@at_home
async def test_nobody_sits_down_to_terms_other_than_those_agreed(home, monkeypatch, alter):
    everyone = await after_a_match(home, 2, bots=1)
    honest = max(everyone, key=lambda person: person.company.members.own.key)
    stated = []

    def state_other_terms(company, terms):
        if company is honest.company:
            pytest.fail("it sat down")
        stated.append(alter(terms, everyone.index(honest)))
        company._voices.clear()
        company.members.say(latest=stated[0], is_playing=True, people=())

    monkeypatch.setattr(Company, "_sit", state_other_terms)
    for person in everyone:
        person.propose()
    await trio.sleep(3)
    assert [stance.latest for stance in honest.company.members.others.values()] == stated


@at_home
async def test_an_answer_to_a_roll_call_holds_while_the_call_does(home, monkeypatch):
    everyone = await after_a_match(home, 2)
    convener, other = sorted(everyone, key=lambda person: person.company.members.own.key)
    monkeypatch.setattr(Company, "_sit", lambda company, terms: None)
    for person in everyone:
        person.propose()
    await trio.sleep(1)
    with pytest.raises(Problem, match="match-starting"):
        other.company.agree(None)
    convener.company.agree(None)
    await trio.sleep(1)
    other.company.agree(None)


@at_home
async def test_a_stance_counts_only_if_it_is_a_members_own_newest_and_plain(home):
    ann, bob, cleo = await after_a_match(home, 3)
    members, before = bob.company.members, dict(ann.company.members.others)
    cleos = replace(cleo.company.members.own, number=10**6, has_left=True)
    for signer, stance in [
        (members._identity, cleos),
        (STRANGER, replace(cleos, key=STRANGER.key)),
        (members._identity, replace(members.own, number=0, has_left=True)),
        (members._identity, replace(members.own, number=10**6, people=(Voice("\x1b[2J"),))),
        (members._identity, replace(members.own, number=10**6, people=(Voice("Bob"), Voice("Rob")))),
    ]:
        signed = SignedStance(stance, signer.sign("stance", members._company + encode(stance)))
        members._mesh.send(ann.company.members.own.key, encode(signed))
    members._mesh.send(ann.company.members.own.key, b"junk")
    await trio.sleep(1)
    assert ann.company.members.others == before


@at_home
async def test_a_latecomer_is_let_in_however_many_addresses_the_members_claim(home):
    ann, bob = await after_a_match(home, 2)
    members, long = bob.company.members, tuple(Address(f"fe80::{n}%{'x' * 240}", 9) for n in range(1, 9))
    invented = [Identity(bytes([number]) * 32) for number in range(MAX_MEMBERS - 3)]
    members.admit(identity.key for identity in invented)
    for identity in invented:
        stance = Stance(identity.key, (), members.own.latest, has_left=True, addresses=long)
        signed = SignedStance(stance, identity.sign("stance", members._company + encode(stance)))
        members._mesh.send(ann.company.members.own.key, encode(signed))
    await trio.sleep(1)
    assert len(ann.company.members.others) == MAX_MEMBERS - 2
    cleo = Person(home)
    await cleo.go(Join(ann.address))
    await cleo.company.state.until(lambda state: [m.whereabouts for m in state.members] == ["here"] * 3)


@pytest.mark.parametrize(
    "change",
    [{"format": 99}, {"code": bytes(32)}, {"setup": setup_of("go-fish")}],
    ids=["format", "code", "setup"],
)
@at_home
async def test_a_latecomer_refuses_a_welcome_to_other_terms_than_were_offered(home, monkeypatch, change):
    ann, _ = await after_a_match(home, 2)
    altered = replace(ann.company.ticket, terms=replace(ann.company.ticket.terms, **change))
    monkeypatch.setattr(doorway, "Welcome", lambda ticket, entrance: Welcome(altered, entrance))
    cleo = Person(home)
    await cleo.go(Join(ann.address))
    assert cleo.problem == "host-misbehaved"
