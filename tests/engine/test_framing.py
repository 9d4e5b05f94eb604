"""All seats but seat 0 collude, and can't make it look guilty, crash it, or get a share too many."""

from unittest.mock import patch

import pytest
from msgspec import structs

from p2pcards.crypto.group import IDENTITY, ZERO, Scalar
from p2pcards.engine.chain import Cheated
from p2pcards.engine.deck_steps import Key, ShareStep, ShuffleStep
from p2pcards.engine.move_steps import MoveStep, RevealStep
from p2pcards.engine.pass_steps import PassStep, PickStep
from p2pcards.engine.records import Evidence, Opening, Signed, sign
from p2pcards.ui import verdict
from p2pcards.ui.texts import Texts
from tests.support.games.small_games import EVERY_STEP
from tests.support.logs.table import Table, log_of, verify_bytes


@pytest.fixture
def table():
    return Table(EVERY_STEP, 2)


def test_zero_randomness_neither_crashes_nor_frames():
    class Careless(Table):
        def honest(self, seat):
            if seat == 0 or not isinstance(self.chain.step, ShuffleStep | PickStep | PassStep):
                return super().honest(seat)
            with patch.object(Scalar, "random", lambda: ZERO):
                return super().honest(seat)

    table = Careless(EVERY_STEP, 2)
    table.reach(PassStep).reach(RevealStep)
    assert table.chain.hand.layout.holdings[0].hidden[-1].a == IDENTITY
    table.play()
    assert table.verify().verdict == "valid"


def test_a_share_that_is_forced_to_be_the_identity_is_accepted(table):
    table.reach(ShuffleStep)
    with patch.object(Scalar, "random", lambda: ZERO):
        table.reach(ShareStep)
    assert table.body(0).proof.startswith(bytes(IDENTITY))
    table.play()
    assert table.verify().verdict == "valid"


def test_a_seat_gives_no_share_of_its_own_cards(table):
    table.reach(ShareStep).reach(ShuffleStep).reach(ShareStep)
    step, secret = table.chain.step, table.secrets[0].pair.secret
    sent = table.body(0).proof
    assert [bytes(secret * card.a) in sent for card in step.cards] == [holder != 0 for holder in step.holders]


def test_an_entry_from_one_side_of_a_fork_is_no_evidence_on_the_other(table):
    table.reach(ShuffleStep).go_on()
    fork = table.twin()
    table.go_on(2)
    fork.go_on()
    shares = table.records[-1]
    for record in shares, Evidence((shares,)):
        assert fork.is_unfit(record, "out-of-place")
        assert fork.verify(record).verdict == "damaged"
    assert fork.verify(Evidence((table.records[-2], fork.records[-1]))).cheat.culprit == 1


def test_an_entry_is_out_of_turn_only_on_the_chain_that_it_names(table):
    table.go_on()
    assert table.is_unfit(table.signed(0, Key(b""), previous=bytes(32)), "out-of-place")
    assert table.is_unfit(table.signed(0, Key(b""), round=3), "out-of-place")


def test_entries_from_another_match_between_the_same_keys_blame_nobody(table):
    renewed = structs.replace(table.terms.seats[0], nonce=bytes(32))
    other = table.twin([], structs.replace(table.terms, seats=(renewed, table.terms.seats[1])))
    other.accept(other.opening())
    assert other.chain.lineup != table.chain.lineup
    ours, theirs = table.go_on().records[-1], other.go_on().records[-1]
    for record in theirs, Evidence((theirs,)), Evidence((ours, theirs)), Evidence((theirs, ours)):
        assert table.is_unfit(record, "out-of-place")
    assert verify_bytes(log_of([other.records[0], ours]), EVERY_STEP).verdict == "damaged"


def test_a_table_cannot_be_opened_twice(table):
    assert table.go_on().is_unfit(table.records[0], "out-of-place")


def test_the_same_round_of_a_successor_is_not_a_second_entry(table):
    before = table.go_on().records[-1]
    table.go_on_without()
    after = table.go_on().records[-1]
    assert before.entry().round == after.entry().round
    assert table.is_unfit(Evidence((before, after)), "out-of-place")


def test_two_pledges_are_not_two_entries(table):
    one, other = (table.opening(table.chain.successor((), plan)).entries[0] for plan in ("end", "redeal"))
    for record in one, Evidence((one,)), Evidence((one, other)):
        assert table.is_unfit(record, "out-of-place")


def test_false_evidence_blames_nobody(table):
    table.reach(ShareStep)
    old, shuffle, shares, theirs = table.records[1], table.records[3], table.honest(0), table.honest(1)
    forged = sign(table.identities[1], table.chain.entry(0, Key(b"")))
    altered = Signed(forged.content, shares.signature)
    for entries, reason in [
        ((shares,), "false-evidence"),
        ((old,), "out-of-place"),
        ((shares, shares), "repeated-entry"),
        ((old, shuffle), "false-evidence"),
        ((shares, theirs), "false-evidence"),
        ((forged,), "bad-signature"),
        ((altered,), "bad-signature"),
        ((shares, forged), "bad-signature"),
        ((forged, shares), "bad-signature"),
    ]:
        assert table.is_unfit(Evidence(entries), reason)
    table.accept(shares)
    assert table.is_unfit(shares, "repeated-entry")
    assert table.is_unfit(Evidence((shares,)), "repeated-entry")


def test_a_signature_made_for_anything_else_is_no_entry(table):
    content = table.signed(0, Key(b"")).content
    assert table.is_unfit(Signed(content, table.identities[0].sign("notice", content)), "bad-signature")


def test_a_successor_cannot_take_back_a_completed_hand():
    table = Table(EVERY_STEP, 2, hands=2)
    first_table, stale = table.chain.cited, table.chain.successor((0,), "end")
    table.play(until=lambda: table.chain.score.completed)
    fresh = table.chain.successor((0,), "end")
    for successor, cited in (stale, first_table), (fresh, first_table), (stale, None):
        assert table.is_unfit(table.opening(successor, cited), "wrong-hand-cited")
    table.accept(table.opening(fresh))
    assert table.chain.score.totals == (1, 0)


def test_a_successor_that_keeps_a_player_needs_that_players_signature(table):
    honest = table.opening(table.chain.successor((), "redeal"))
    forged = sign(table.identities[1], honest.entries[0].entry())
    assert table.is_unfit(Opening((forged, honest.entries[1])), "bad-signature")


def test_cheating_in_an_absent_players_seat_blames_the_cheat(table):
    table.go_on_without(0)
    table.reach(MoveStep)
    false_claim = next(move for move in table.chain.step.offers[0] if move.verb == "lacks")
    lie = table.signed(0, table.body(0, false_claim))
    with pytest.raises(Cheated):
        table.chain.accept(lie)
    report, texts = table.verify(lie), Texts("en")
    assert (report.cheat.culprit, report.cheat.seat) == (1, 0)
    assert verdict.to_json(texts, report, "log")["culprit"] == 1
    assert verdict.reason(texts, report).startswith("Boris ")


def test_cheating_in_a_bots_seat_blames_whoever_runs_it():
    table = Table(EVERY_STEP, 2, bots=1).go_on()
    cheat = table.verify(table.signed(1, Key(b""))).cheat
    assert (cheat.culprit, cheat.seat) == (0, 1)
