import io
import json
import zipfile
from pathlib import Path

import pytest

from p2pcards.games import LastIn
from p2pcards.net.words import fingerprint_words
from tests.support.logs.archive import VECTORS
from tests.support.logs.table import Table
from tests.support.screens.command import spawn

CLEOS_BOT = "Cleo's seat (played by a bot)"


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """A folder with a log named for each verdict."""
    folder, table = tmp_path_factory.mktemp("logs"), Table(LastIn(), seats=3)
    table.play(until=lambda: table.chain.step.needs_answer)
    (folder / "unfinished").write_bytes(table.log())
    table.go_on_without(2)
    table.play(until=lambda: table.chain.awaited[0] == 1)
    (folder / "cheated").write_bytes(table.log(table.signed(1, b"junk")))
    table.play()
    (folder / "partly-signed").write_bytes(table.log())
    (folder / "damaged").write_bytes((folder / "unfinished").read_bytes().replace(b"Friday", b"Monday"))
    (folder / "unreadable").write_text("Dear diary")
    return folder


@pytest.mark.parametrize(
    ("verdicts", "code"),
    [
        (["partly-signed"], 4),
        (["partly-signed", "unfinished"], 3),
        (["unfinished", "unreadable"], 2),
        (["unreadable", "damaged", "unfinished"], 1),
        (["cheated"], 1),
    ],
)
def test_the_gravest_verdict_gives_the_exit_code(p2pcards, logs, verdicts, code):
    ran = p2pcards("verify", "--json", *(logs / verdict for verdict in verdicts))
    assert ran.code == code
    assert [(Path(line["log"]).name, line["verdict"]) for line in ran.objects] == [(v, v) for v in verdicts]
    assert [line["culprit"] for line in ran.objects] == [1 if v == "cheated" else None for v in verdicts]
    assert all(line["reason"] for line in ran.objects)


def test_a_finished_log_in_json_and_in_words(p2pcards, logs):
    (line,) = p2pcards("verify", logs / "partly-signed", "--json").objects
    assert (line["game"], line["rules"], line["began"]) == ("last-in", {}, None)
    assert [(seat["name"], seat["bot"]) for seat in line["seats"]][1] == ("Boris", False)
    assert [hand["outcome"] for hand in line["hands"]] == ["void", "played"]
    (winner,) = line["hands"][1]["winners"]
    assert line["places"] == [1 if seat == winner else 2 for seat in range(3)]

    ran = p2pcards("verify", logs / "partly-signed")
    assert f"{['Ann', 'Boris', CLEOS_BOT][winner]} wins the match." in ran.out
    assert "In hand 1, Cleo left, the others say.\nHand 1 was broken off" in ran.out.replace("  ", "")
    assert "A bot played for Cleo in hand 1." in ran.out
    assert fingerprint_words(bytes.fromhex(line["fingerprint"])) in ran.out
    assert fingerprint_words(bytes.fromhex(line["seats"][0]["key"])) in ran.out


def test_only_a_cheat_is_named(p2pcards, logs):
    assert "Cheated: Boris sent" in p2pcards("verify", logs / "cheated").out
    assert "Boris" not in p2pcards("verify", logs / "damaged").out


def test_replay_shows_only_what_an_onlooker_saw(p2pcards, logs):
    ran = p2pcards("replay", logs / "unfinished", "--json")
    deals = [event for event in ran.objects if event["event"] == "deal"]
    assert ran.code == 0 and [card for deal in deals for card in deal["cards"]] == [None] * 20
    assert "Trumps are " in p2pcards("replay", logs / "unfinished").out


def test_replay_fails_on_what_is_no_log(p2pcards, logs):
    assert p2pcards("replay", logs / "unreadable") == (1, "", "Unreadable. This is not a p2pcards log.\n")


def test_a_result_that_not_everyone_signed_says_so_first(p2pcards, logs):
    first = p2pcards("verify", logs / "partly-signed").out.splitlines()[0]
    assert "Partly signed: " in first and "signed by Ann and Boris, and not by Cleo. A flat battery" in first
    lines = p2pcards("verify", "--json", logs / "partly-signed", logs / "unfinished").objects
    assert [(line["sealed_by"], line["unsigned"]) for line in lines] == [([0, 1], [2]), ([], [])]
    replayed = p2pcards("replay", logs / "partly-signed")
    assert replayed.code == 0 and "Partly signed: " in replayed.out


def test_several_void_hands_and_a_result_that_everyone_signed(p2pcards):
    table = Table(LastIn(), seats=3)
    for absent in [(2,), ()]:
        table.play(until=lambda: table.chain.step.needs_answer)
        table.go_on_without(*absent)
    table.play()
    Path("log").write_bytes(table.log())
    out = p2pcards("verify", "log").out
    assert out.startswith("log: Valid: the match is complete") and out.count("Hand 1 was broken off") == 2


def test_a_zipped_log_on_standard_input(tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.write(VECTORS / "logs/valid-go-fish-ended-early.p2plog", "friday.p2plog")
    out, _ = spawn(tmp_path, "verify", "--json", "-", encoding=None).communicate(packed.getvalue(), 60)
    assert [(told["log"], told["verdict"]) for told in [json.loads(out)]] == [("-/friday.p2plog", "valid")]
