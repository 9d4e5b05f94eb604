"""Who is awaited, who is missing, and which successors are followed unasked."""

from p2pcards.engine.phase import Phase
from p2pcards.node.match.absence.following import follows_unasked
from p2pcards.node.match.absence.missing import find_missing, who_answered
from p2pcards.node.match.signing.recall import Recall
from tests.support.absence.facts import branch, facts, only, overdue, pledged, wish

WITHOUT_2 = wish("redeal", 2)


def test_a_pledge_decides_who_is_awaited_but_not_a_watchers():
    assert facts(owing={0, 2}).awaited == {2}
    signed = facts(4, owing={2}, own_pledge=pledged(WITHOUT_2, 1))
    assert (signed.others, signed.awaited) == ({1, 3}, {3})
    watcher = facts(4, absent={0}, owing={2}, own_pledge=pledged(WITHOUT_2, 1))
    assert (watcher.others, watcher.awaited) == ({1, 2, 3}, {2})


def test_a_laptop_without_its_whole_chain_awaits_everyone():
    assert facts(phase=Phase.OPENING).awaited == facts(recall=Recall.LACKS_ENTRIES).awaited == {1, 2}


def test_a_laptop_suspects_its_own_link_only_if_silence_has_no_other_cause():
    assert facts(dropped={1, 2}).reaches_nobody
    assert not facts(dropped={1}).reaches_nobody
    assert not facts(left={1, 2}).reaches_nobody


def test_a_wish_for_another_lineup_does_not_count():
    known = facts(4, dropped={3}, says={1: {"wish": WITHOUT_2}, 2: {"wish": WITHOUT_2, "lineup": b"old"}})
    assert [known.wish_of(player) for player in (1, 2, 3)] == [WITHOUT_2, None, None]


def test_a_laptop_that_lacks_its_own_entries_may_sign_anything_but_a_finish():
    assert facts().may_sign(wish("finish", 2))
    assert not facts(recall=Recall.LACKS_ENTRIES).may_sign(wish("finish", 2))
    assert facts(recall=Recall.LACKS_ENTRIES).may_sign(WITHOUT_2)
    assert not facts(allows=only("end")).may_sign(WITHOUT_2)


def test_a_player_follows_unasked_only_what_it_signed():
    assert follows_unasked(facts(), [2])
    assert not follows_unasked(facts(recall=Recall.LACKS_HANDS), [0])
    assert not follows_unasked(facts(), [0])


def test_a_watcher_follows_unasked_unless_the_change_is_in_doubt():
    assert follows_unasked(facts(4, absent={0}, dropped={3}), [0, 3])
    assert follows_unasked(facts(4, absent={0}, says={3: {"done": True}}), [0, 3])
    assert follows_unasked(facts(2, absent={0}), [0]), "one laptop, but it drops nobody"
    assert not follows_unasked(facts(4, absent={0}), [0, 3]), "it drops a player who is heard"
    assert not follows_unasked(facts(absent={0}, dropped={2}), [0, 2]), "one laptop goes on alone"
    assert not follows_unasked(facts(4, absent={0, 1, 2}, dropped={3}), [0, 3]), "no signer has a seat"


def test_nobody_is_missing_until_someone_has_left_or_is_late():
    assert not find_missing(facts(dropped={2}), overdue(undecided={1}))
    assert find_missing(facts(left={2}), overdue()) == {2}
    assert find_missing(facts(branches=(branch(2),)), overdue()) == {2}
    assert find_missing(facts(4, dropped={3}, owing={2}), overdue(late={2})) == {2, 3}
    assert find_missing(facts(left={2}), overdue(undecided={1})) == {1, 2}


def test_a_watcher_misses_the_players_only_when_none_is_left():
    def missed(late=frozenset(), **known):
        return find_missing(facts(absent={0}, owing={1}, **known), overdue(late=late, undecided={1}))

    done = {2: {"done": True}}
    assert missed(left={1, 2}) == missed({1}, dropped={1}, says=done) == {1, 2}
    assert missed(left={2}) == missed({1}, dropped={1}) == missed(left={1}, says=done) == set()


def test_an_answer_is_to_wait_or_to_go_on_with_this_player_and_without_the_missing():
    def has_answered(**said):
        return who_answered(facts(left={2}, says={1: said}), overdue()) == {1}

    assert has_answered(waits=True) and has_answered(wish=WITHOUT_2)
    assert not has_answered()
    assert not has_answered(wish=wish("redeal"))
    assert not has_answered(wish=wish("redeal", 0, 2))


def test_whoever_has_no_stake_is_missed_only_once_something_is_wanted_of_them():
    assert not find_missing(facts(left={2}, unstaked={2}), overdue())
    assert find_missing(facts(left={2}, unstaked={2}, owing={2}), overdue()) == {2}
    assert find_missing(facts(left={1, 2}, unstaked={2}), overdue()) == {1, 2}
    assert find_missing(facts(branches=(branch(2),), unstaked={2}), overdue()) == {2}


def test_a_copy_is_missing_at_once_but_only_from_a_hand_in_play():
    assert find_missing(facts(keyless={2}), overdue()) == {2}
    assert not find_missing(facts(keyless={2}, phase=Phase.PREPARING), overdue())


def test_a_copy_finishes_no_hand_and_awaits_only_those_who_cannot_go_on():
    copy = facts(4, keyless={0, 1}, dropped={2}, owing={3})
    assert copy.awaited == {1, 2}
    assert (copy.may_sign(wish("finish", 1)), copy.may_sign(WITHOUT_2)) == (False, True)


def test_a_contested_pause_awaits_the_pauser_alone():
    assert facts(owing={2}, paused_by=1, is_pause_contested=True).awaited == {1}
    assert not facts(owing={2}, paused_by=0, is_pause_contested=True).awaited
    assert facts(owing={2}, paused_by=1).awaited == {2}


def test_a_restart_awaits_those_who_are_not_level_instead_of_whoever_is_to_move():
    behind = {2: {"mark": 0}}
    assert facts(4, owing={1}, restarted={1}, dropped={3}, says=behind).awaited == {2, 3}
    assert facts(restarted={0}, says={1: {"lineup": b"old"}}).awaited == {1}
    assert facts(has_news=False).awaited == {1, 2}


def test_a_restart_is_routine_while_entries_remain_to_be_signed():
    assert facts(restarted={1}).routine == facts(restarted={0}, dropped={2}).routine == wish("finish")
    assert facts(restarted={1}, may_repeat=False).routine == wish("finish")
    for known in (
        facts(),
        facts(restarted={1}, absent={1}),
        facts(restarted={1}, absent={0}),
        facts(restarted={1}, phase=Phase.OPENING),
        facts(restarted={1}, phase=Phase.SEALING),
        facts(restarted={1}, allows=only("redeal")),
        facts(keyless={1}, phase=Phase.PREPARING, may_repeat=False),
    ):
        assert known.routine is None


def test_a_leave_is_routine_if_no_bot_has_to_play_for_the_leaver_and_all_others_are_here():
    def routine(**known):
        return facts(leavers={2}, left={2}, **known).routine

    sealing = {"phase": Phase.SEALING}
    assert routine(out={2}) == routine(absent={2}) == routine(owing={2}, **sealing) == wish("finish", 2)
    assert routine(owing={2}) is routine(out={2}, **sealing) is routine(out={2}, dropped={1}) is None


def test_a_deal_that_a_copy_has_no_key_for_is_made_again_unless_others_hold_cards():
    assert facts(keyless={1}, phase=Phase.PREPARING).routine == wish("redeal")
    assert facts(keyless={0}, absent={1, 2}).routine == wish("redeal", 1, 2)
    assert facts(keyless={1}, restarted={1}).routine is None


def test_only_the_run_that_the_chain_knows_signs_entries_but_any_may_seal():
    assert facts().may_sign_entries and facts(restarted={0}, phase=Phase.SEALING).may_sign_entries
    assert facts(restarted={1}).may_sign_entries
    assert not facts(restarted={0}).may_sign_entries and not facts(keyless={0}).may_sign_entries


def test_a_player_is_warned_of_those_in_this_lineup_who_hurry_them():
    says = {1: {"hurries": (0,)}, 2: {"hurries": (1,)}, 3: {"hurries": (0,), "lineup": b"old"}}
    assert facts(4, says=says).hurried_by == (1,)
