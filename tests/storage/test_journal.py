import shutil
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import structs

from p2pcards.engine.codec import MAX_ITEMS
from p2pcards.engine.records import Signed
from p2pcards.engine.secrets import Secrets
from p2pcards.errors import Problem
from p2pcards.games import GoFish
from p2pcards.storage.disk import Disk
from p2pcards.storage.journal import BranchChange, Journal, Original, ResumeHeader, SeatSecrets, read_journal
from tests.support.logs.table import Table
from tests.support.nodes.fake_disk import Drive, FakeDisk

PATH = Path("match.resume")
HEADER = ResumeHeader(Table(GoFish(), 2).terms, b"s" * 32, b"m" * 32, (), b"log", 0, 1)
FIRST = [Signed(b"first", bytes(64))]
SECOND = [SeatSecrets(bytes(32), 0, 0, Secrets().kept()), Signed(b"second", bytes(64))]


@pytest.fixture
def written():
    """The disk, the file's bytes, and where its last frame starts."""
    disk = FakeDisk(Drive())
    journal = Journal(disk, PATH)
    journal.rewrite(HEADER, FIRST)
    last = len(disk.read(PATH))
    journal.append(SECOND)
    return disk, disk.read(PATH), last


def read(disk, data):
    disk.replace(PATH, bytes(data))
    return read_journal(disk, PATH)


def test_notes_that_were_written_together_survive_together(written):
    disk, data, last = written
    before = [*FIRST, Original(disk.file_id(PATH))]
    assert read(disk, data) == (HEADER, before + SECOND)
    for size in range(last, len(data)):
        assert read(disk, data[:size]) == (HEADER, before)


def test_a_file_knows_whether_it_is_a_copy(tmp_path):
    path, copy = tmp_path / "match.resume", tmp_path / "copy.resume"
    with closing(Journal(Disk(), path)) as journal:
        journal.rewrite(HEADER, FIRST)
    shutil.copy2(path, copy)
    moved = path.rename(tmp_path / "moved.resume")
    are_copies = [Journal(Disk(), at).is_copy(read_journal(Disk(), at)[1]) for at in (moved, copy)]
    assert are_copies == [False, True]


def test_any_number_of_abandoned_lineups_is_remembered():
    disk, left = FakeDisk(Drive()), [number.to_bytes(32) for number in range(MAX_ITEMS + 1)]
    Journal(disk, PATH).rewrite(HEADER, [BranchChange(bytes(32), b"".join(left))])
    _, [moved, _] = read_journal(disk, PATH)
    assert moved.abandoned == left


def test_damage_before_the_last_frame_is_never_taken_for_a_torn_write(written):
    disk, data, last = written
    for offset in range(0, last, 3):
        damaged = bytearray(data)
        damaged[offset] ^= 1
        with pytest.raises(Problem, match="resume-damaged"):
            read(disk, damaged)


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"", "resume-damaged"),
        (b"p2pcards resume\n\1", "resume-damaged"),
        (b"p2pcards resume\n\4", "newer-file"),
    ],
)
def test_other_files_are_refused(data, key):
    with pytest.raises(Problem, match=key):
        read(FakeDisk(Drive()), data)


def test_no_secret_shows_in_a_repr():
    assert repr(SECOND[0].kept.key) not in repr(SECOND)
    assert "sss" not in repr(HEADER)


def test_terms_of_a_later_format_are_newer_whatever_their_shape():
    disk = FakeDisk(Drive())
    Journal(disk, PATH).rewrite(structs.replace(HEADER, terms=(99, "anything")), [])
    with pytest.raises(Problem, match="newer-file"):
        read_journal(disk, PATH)
