"""Any file gets a verdict. A changed one is never valid, and never blames anyone."""

import io
import tracemalloc
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pcards.engine.deck_steps import Key
from p2pcards.engine.move_steps import MoveStep
from p2pcards.engine.records import Evidence
from p2pcards.games import GoFish
from p2pcards.storage.log_format import MAGIC, MAX_RECORD
from p2pcards.storage.verify import verify_log
from tests.support.games.small_games import EVERY_STEP, small_game
from tests.support.logs.table import HEADER, Table, log_of, seeded_chance, verify_bytes

CUT_SHORT = "unfinished", "log-cut-short"


@cache
def tiny():
    """An opening, a key, a successor and the seals."""
    with seeded_chance(0):
        table = Table(GoFish(), 2).go_on()
        table.go_on_without(final=True)
        table.play()
    return table


@cache
def whole():
    table = Table(EVERY_STEP, 2)
    table.play()
    return table


def found(report):
    return report.verdict, report.reason and report.reason.key


CHANGES = {
    "low bit": lambda data, at: data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :],
    "high bit": lambda data, at: data[:at] + bytes([data[at] ^ 0x80]) + data[at + 1 :],
    "byte cut": lambda data, at: data[:at] + data[at + 1 :],
    "byte added": lambda data, at: data[: at + 1] + b"\0" + data[at + 1 :],
    "end cut": lambda data, at: data[:at],
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_at_any_byte_is_never_valid_and_blames_nobody(change):
    data = tiny().log()
    assert verify_log(io.BytesIO(data)).verdict == "valid"
    before_seals = [len(log_of(tiny().records[:-seals])) for seals in (1, 2)]
    for at in range(len(data)):
        verdict = verify_log(io.BytesIO(CHANGES[change](data, at))).verdict
        if at < len(HEADER):
            assert verdict == "unreadable" or (at == len(HEADER) - 1 and verdict == "damaged"), at
        elif change == "end cut":
            assert verdict == ("partly-signed" if at in before_seals else "unfinished"), at
        else:
            assert verdict in ("unfinished", "damaged"), at


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.data())
def test_records_dropped_repeated_or_moved_blame_nobody_and_change_no_result(data):
    records = list(whole().records)
    places = st.integers(0, len(records) - 1)
    take = records.pop if data.draw(st.booleans()) else records.__getitem__
    record = take(data.draw(places))
    if data.draw(st.booleans()):
        records.insert(data.draw(places), record)
    report = verify_bytes(log_of(records), EVERY_STEP)
    assert report.verdict != "cheated"
    if report.verdict == "valid":
        assert Counter(records) == Counter(whole().records) and report.fingerprint == whole().chain.head


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.binary(max_size=60).map(lambda junk: junk + b"!"), max_size=3), st.booleans())
def test_junk_is_never_valid(records, after_an_opening):
    start = log_of(tiny().records[:after_an_opening])
    data = start + b"".join(len(record).to_bytes(4, "big") + record for record in records)
    assert verify_log(io.BytesIO(data)).verdict == ("damaged" if records else "unfinished")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (MAGIC, ("unreadable", "not-a-log")),
        (b"x" * len(HEADER), ("unreadable", "not-a-log")),
        (MAGIC + b"\xff", ("unreadable", "log-other-format")),
        (HEADER, ("unfinished", "log-stops-early")),
        (HEADER + b"\0", ("unfinished", "log-cut-short")),
        (HEADER + MAX_RECORD.to_bytes(4, "big"), ("unfinished", "log-cut-short")),
        (HEADER + b"\xff" * 4, ("damaged", "bad-record")),
        (HEADER + MAX_RECORD.to_bytes(4, "big") + b"\x91" * MAX_RECORD, ("damaged", "bad-record")),
        (
            HEADER + MAX_RECORD.to_bytes(4, "big") + b"\xdc\x04\x00" * (MAX_RECORD // 3),
            ("damaged", "bad-record"),
        ),
    ],
    ids=range(9),
)
def test_a_files_claims_about_its_size_are_not_believed(data, expected):
    tracemalloc.start()
    try:
        report = verify_log(io.BytesIO(data))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert found(report) == expected and peak < 16 * 2**20


def test_what_follows_the_seal_is_damage():
    for more in b"\0", bytes(4), log_of(tiny().records[-1:])[len(HEADER) :]:
        report = verify_log(io.BytesIO(tiny().log() + more))
        assert (*found(report), report.reason.values) == ("damaged", "after-the-end", {"record": 6})


def test_what_follows_evidence_does_not_spoil_it():
    table = Table(GoFish(), 2)
    data = table.log(Evidence((table.signed(0, Key(b"")),)))
    for more in b"junk", bytes(4096):
        assert verify_log(io.BytesIO(data + more)).cheat.culprit == 0


def test_a_withheld_seal_changes_no_result_and_names_its_seat():
    sealed, withheld = whole().verify(), verify_bytes(log_of(whole().records[:-1]), EVERY_STEP)
    assert (*found(withheld), withheld.unsealed, sealed.unsealed) == (
        "partly-signed",
        "log-unsealed",
        (1,),
        (),
    )
    assert (withheld.results, withheld.totals, withheld.winners) == (sealed.results, (1, 0), (0,))
    early = verify_bytes(log_of(whole().records[:2]), EVERY_STEP)
    assert (*found(early), early.unsealed) == ("unfinished", "log-stops-early", ())
    assert verify_bytes(log_of([*whole().records[:-1], whole().records[1]]), EVERY_STEP).unsealed == ()


def signers(table):
    report = table.verify()
    return report.verdict, report.sealed_by, report.left, report.unsigned


@pytest.mark.parametrize("format", [1, 2, 3])
def test_a_result_that_one_player_made_up_is_partly_signed(format):
    table = Table(GoFish(), 3, format=format).follow("end", 1, 2)
    assert signers(table) == ("partly-signed", (), (), (0, 1, 2))
    table.play()
    assert signers(table) == ("partly-signed", (0,), (), (1, 2))


def test_a_log_is_whole_without_the_seal_of_a_player_who_signed_a_leave():
    table = Table(GoFish(), 3, format=3)
    table.follow("redeal", 1, 2, leaves=[table.leave(2)])
    apart, together = table.twin().follow("end", 1, 2), table.follow("end", 2)
    apart.play(), together.play()
    assert signers(apart) == ("partly-signed", (0,), (2,), (1,))
    assert signers(together) == ("valid", (0, 1), (2,), ())


def test_a_laptop_has_sealed_once_all_its_seats_have_and_stays_bound_if_the_round_is_repeated():
    table = Table(GoFish(), 3, bots=1, format=3).follow("end").go_on(2)
    assert signers(table) == ("partly-signed", (1,), (), (0,))
    table.follow("finish", 1).play()
    assert signers(table) == ("valid", (0, 1), (), ())


def test_a_tail_of_zeros_from_any_byte_on_is_what_a_power_cut_leaves():
    data = tiny().log()
    for at in range(len(HEADER), len(data) - 3):
        assert found(verify_log(io.BytesIO(data[:at].ljust(len(data), b"\0")))) == CUT_SHORT, at
    assert found(verify_log(io.BytesIO(data[:-100] + bytes(3 * 2**20)))) == CUT_SHORT


def test_zeros_excuse_no_damage_before_them_or_after_them():
    data, second = tiny().log(), len(log_of(tiny().records[:2]))
    spoilt = data[: second - 2] + bytes([data[second - 2] ^ 1, 1])
    hole = data[: second - 100] + bytes(2**21) + data[second:]
    for changed in spoilt + bytes(4096), hole, data[:-3] + bytes(3):
        assert verify_log(io.BytesIO(changed)).verdict == "damaged"


def test_a_hand_that_a_bot_finishes_against_the_rules_of_its_game_is_damage():
    table = Table(EVERY_STEP, 2, format=2).reach(MoveStep)
    log = table.log(table.opening(table.chain.successor((1,), "finish")))
    assert found(verify_bytes(log, EVERY_STEP)) == ("damaged", "cannot-finish")


def test_a_fault_in_the_game_blames_nobody():
    def script(table):
        raise ZeroDivisionError
        yield

    faulty = small_game(script)
    assert found(verify_bytes(whole().log(), faulty)) == ("unreadable", "game-fault")


def test_a_path_that_cannot_be_read_gets_a_verdict(tmp_path):
    (tmp_path / "log").write_bytes(tiny().log())
    assert found(verify_log(tmp_path / "log")) == ("valid", None)
    assert found(verify_log(tmp_path / "missing")) == ("unreadable", "log-missing")
    assert found(verify_log(tmp_path)) == ("unreadable", "log-cannot-read")


def test_a_pipe_can_be_read_and_a_failing_disk_gets_a_verdict():
    class Pipe(io.BytesIO):
        def tell(self):
            raise OSError

    class Failing(io.BytesIO):
        def read(self, size):
            raise OSError

    told, data = [], tiny().log()
    assert verify_log(Pipe(data), lambda *progress: told.append(progress)).verdict == "valid"
    assert told[-1] == (len(data), len(data))
    assert found(verify_log(Failing())) == ("unreadable", "log-cannot-read")


def test_progress_rises_to_the_size_and_a_watcher_hears_each_event():
    told, heard, data = [], [], whole().log()
    verify_bytes(
        data,
        EVERY_STEP,
        progress=lambda *progress: told.append(progress),
        watch=lambda terms, view, events: heard.extend(events),
    )
    assert told == sorted(set(told)) and told[0][1] == len(data) and told[-1] == (len(data), len(data))
    assert heard == [happening.event for happening in whole().chain.hand.story]
