"""Several logs are checked side by side, and reported in order."""

import threading
from io import BytesIO

from p2pcards.cli import checking
from p2pcards.engine.report import Report
from p2pcards.errors import Problem


def opened(*contents):
    """As an archive gives them: each is closed once the next is asked for."""
    for name, content in enumerate(contents):
        with BytesIO(content or b"") as log:
            yield name, log if content else Problem("log-missing")


def test_each_core_has_a_log_and_the_reports_keep_their_order(monkeypatch):
    together = threading.Barrier(3, timeout=30)

    def verify(log, progress):
        together.wait()
        return Report("valid", fingerprint=log.read())

    monkeypatch.setattr(checking, "verify_log", verify)
    monkeypatch.setattr("os.cpu_count", lambda: 4)
    found = checking.reports(opened(b"a", None, b"b", b"c"), lambda *_: None)
    assert [(name, report.fingerprint) for name, report in found] == [
        (0, b"a"),
        (1, b""),
        (2, b"b"),
        (3, b"c"),
    ]


def test_a_log_too_long_to_copy_is_read_before_it_is_closed(monkeypatch):
    monkeypatch.setattr(checking, "_COPIED", 1)
    monkeypatch.setattr(checking, "verify_log", lambda log, _: Report("valid", fingerprint=log.read()))
    found = checking.reports(opened(b"long", b"s", b"longer"), lambda *_: None)
    assert [report.fingerprint for _, report in found] == [b"long", b"s", b"longer"]
