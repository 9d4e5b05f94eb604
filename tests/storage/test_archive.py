import pytest

from p2pcards.storage import archive
from p2pcards.storage.archive import Archive
from p2pcards.storage.folder import DataFolder
from tests.support.archive import keep_logs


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


@pytest.mark.parametrize("note", [b"", b"{", b'{"format": 2}', b"\xff"])
def test_a_note_that_cannot_be_read_is_made_again(tmp_path, verdicts, note):
    keep_logs(tmp_path, "logs/damaged-terms")
    verdicts()
    (tmp_path / "verified" / "0.json").write_bytes(note)
    assert verdicts() == (["damaged"], 1)


def test_what_cannot_be_read_is_listed_and_tried_again_at_the_next_start(tmp_path, verdicts):
    keep_logs(tmp_path, "logs/unreadable-unknown-game")
    (tmp_path / "logs" / "folder.p2plog").mkdir()
    assert verdicts() == verdicts() == (["unreadable", "unreadable"], 1)
