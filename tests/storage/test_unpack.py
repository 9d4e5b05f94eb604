import base64
import gzip
import io
import zipfile
from random import Random

import pytest

from p2pcards.errors import Problem
from p2pcards.storage import unpack
from p2pcards.storage.log_format import MAGIC
from p2pcards.storage.unpack import logs_at, logs_in
from p2pcards.ui.texts import Texts

LOG = MAGIC + b"\1" + Random(0).randbytes(300)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def with_password(archive):
    flags = archive.index(b"PK\1\2") + 8
    return archive[:flags] + b"\1" + archive[flags + 1 :]


def found(logs):
    told = [(name, log if isinstance(log, Problem) else log.read()) for name, log in logs]
    assert all(Texts().find("problem", log.key, **log.values) for _, log in told if isinstance(log, Problem))
    return {name: getattr(log, "key", log) for name, log in told}


def test_every_log_of_a_zip_or_a_folder_and_nothing_else(tmp_path):
    files = {"вечер/a.p2plog": LOG, "B.P2PLOG": LOG, "__MACOSX/._a.p2plog": b"junk", "notes.txt": b""}
    assert found(logs_in("x", io.BytesIO(zipped(files)))) == {"x/вечер/a.p2plog": LOG, "x/B.P2PLOG": LOG}
    zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(tmp_path)
    assert found(logs_at(str(tmp_path))) == {str(tmp_path / name): LOG for name in list(files)[:2]}
    assert found(logs_at(str(tmp_path / "__MACOSX"))) == {str(tmp_path / "__MACOSX"): "no-log-inside"}


CASES = [
    (gzip.compress(LOG), LOG),
    (gzip.compress(LOG)[:-20], "archive-damaged"),
    (zipped({"a.p2plog": LOG})[:-30], "archive-damaged"),
    (with_password(zipped({"a.p2plog": LOG})), "archive-locked"),
    (zipped({"a.p2plog": LOG}, zipfile.ZIP_BZIP2), "archive-locked"),
    (zipped({"a.txt": LOG}), "no-log-inside"),
    (zipped({f"{n}.p2plog": b"" for n in range(4)}), "too-many-logs"),
    (gzip.compress(bytes(2000)), "archive-too-big"),
    (zipped({"a.p2plog": bytes(2000)}), "archive-too-big"),
    (b"Rar!\x1a\7", "archive-locked"),
    (LOG.replace(b"\n", b"\r\n"), "log-line-ends"),
    (LOG.decode("latin-1").encode("utf-16"), "log-as-text"),
    (LOG.decode("latin-1").encode("utf-8-sig"), "log-as-text"),
    (base64.encodebytes(LOG), "log-base64"),
    (b"<!DOCTYPE html><title>Download</title>", "log-web-page"),
]


@pytest.mark.parametrize(("data", "expected"), CASES, ids=map(str, range(len(CASES))))
def test_what_happened_to_a_log_on_its_way_is_named(monkeypatch, data, expected):
    monkeypatch.setattr(unpack, "MAX_LOGS", 3)
    monkeypatch.setattr(unpack, "MAX_UNPACKED", 1000)
    assert found(logs_in("x", io.BytesIO(data))) == {"x": expected}


@pytest.mark.parametrize(
    "whole", [zipped({"a.p2plog": LOG, "b.p2plog": LOG}), gzip.compress(LOG)], ids=["zip", "gzip"]
)
def test_an_archive_with_any_byte_changed_gets_an_answer(whole):
    random = Random(1)
    for at in range(len(whole)):
        assert found(logs_in("x", io.BytesIO(whole[:at] + random.randbytes(1) + whole[at + 1 :])))
