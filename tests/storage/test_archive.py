import os
import tracemalloc

import pytest

from p2pcards.storage import archive
from p2pcards.storage.archive import Archive
from p2pcards.storage.folder import DataFolder
from tests.support.logs.archive import keep_logs


@pytest.fixture
def verdicts(tmp_path, monkeypatch):
    """Starts afresh on the folder. Returns its logs' verdicts, and how many it had to verify."""
    verified, verify_log = [], archive.verify_log
    monkeypatch.setattr(archive, "verify_log", lambda *given: verified.append(1) or verify_log(*given))

    def start():
        verified.clear()
        opened = Archive(DataFolder(tmp_path))
        logs = [kept if kept.recap else opened.verify(kept) for kept in opened.logs()]
        return [kept.recap.verdict for kept in logs], len(verified)

    return start


def test_a_log_is_verified_once_and_again_if_it_changes(tmp_path, verdicts):
    _, log = keep_logs(tmp_path, "logs/damaged-terms", "logs/valid-go-fish-ended-early")
    assert verdicts() == (["valid", "damaged"], 2)
    assert verdicts() == (["valid", "damaged"], 0)
    log.write_bytes(log.read_bytes() + b"x")
    assert sorted(verdicts()[0]) == ["damaged", "damaged"]


@pytest.mark.parametrize("note", [b"", b"{", b'{"format": 3}', b"\xff"])
def test_a_note_that_cannot_be_read_is_made_again(tmp_path, verdicts, note):
    keep_logs(tmp_path, "logs/damaged-terms")
    verdicts()
    (tmp_path / "verified" / "0.json").write_bytes(note)
    assert verdicts() == (["damaged"], 1)


def test_what_cannot_be_read_is_listed_and_tried_again_at_the_next_start(tmp_path, verdicts):
    keep_logs(tmp_path, "logs/unreadable-unknown-game")
    (tmp_path / "logs" / "folder.p2plog").mkdir()
    assert verdicts() == verdicts() == (["unreadable", "unreadable"], 1)


def test_a_note_of_release_2_is_made_again(tmp_path, verdicts):
    keep_logs(tmp_path, "logs-2/valid-with-guests")
    (tmp_path / "verified").mkdir()
    note = '{"format": 1, "modified": 1800000000.0, "recap": {"verdict": "valid"}}'
    (tmp_path / "verified" / "0.json").write_text(note)
    assert verdicts() == (["partly-signed"], 1)


def test_a_log_that_awaits_resuming_is_not_called_damaged(tmp_path, verdicts):
    (log,) = keep_logs(tmp_path, "logs/damaged-signature")
    log.rename(log.with_name("2027-01-08-1930-go-fish-0123456789ab.p2plog"))
    resume_file = DataFolder(tmp_path).resume_file("0123456789ab")
    resume_file.parent.mkdir()
    resume_file.touch()
    assert (verdicts(), verdicts()) == ((["unfinished"], 1), (["unfinished"], 0))
    resume_file.unlink()
    assert verdicts() == (["damaged"], 0)


def test_a_long_file_is_checked_last_and_never_held_whole(tmp_path, verdicts):
    short, long = keep_logs(tmp_path, "logs/damaged-terms", "logs/unfinished-header-only")
    os.truncate(long, 2**26)
    os.utime(long, (1_900_000_000,) * 2)
    opened = Archive(DataFolder(tmp_path))
    assert [kept.log for kept in opened.unchecked(opened.logs())] == [short, long]
    tracemalloc.start()
    try:
        assert verdicts() == (["unfinished", "damaged"], 2)
        assert tracemalloc.get_traced_memory()[1] < 2**24
    finally:
        tracemalloc.stop()
