"""What must hold for any file that might be an archive of logs: each thing in it gets a verdict."""

import gzip
import zipfile
from io import BytesIO

from p2pcards.errors import Problem
from p2pcards.storage.unpack import MAX_LOGS, logs_in
from p2pcards.storage.verify import verify_log
from tests.fuzz.log_target import short_match


def check(data):
    found = 0
    for _, log in logs_in("archive", BytesIO(data[1:])):
        found += 1
        assert isinstance(log, Problem) or verify_log(log).verdict != "cheated"
    assert 1 <= found <= MAX_LOGS + 1


def seeds():
    log = short_match(2).log()
    yield b"\0" + gzip.compress(log, mtime=0)
    for method in zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED:
        with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
            for name in "friday.p2plog", "вечер/old.p2plog":
                archive.writestr(zipfile.ZipInfo(name), log, method)
        yield b"\0" + packed.getvalue()
