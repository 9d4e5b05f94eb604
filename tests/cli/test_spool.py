import io
import sys
import threading

import pytest

from p2pcards.cli.output import say
from p2pcards.cli.spool import spooling


class Console(io.StringIO):
    def __init__(self):
        super().__init__()
        self.takes_output = threading.Event()

    def write(self, text):
        assert self.takes_output.wait(30)
        return super().write(text)


class Broken(io.StringIO):
    def write(self, text):
        raise BrokenPipeError


def test_a_console_that_takes_no_output_holds_nothing_up_and_gets_it_all_in_order(monkeypatch):
    console = Console()
    for stream in "stdout", "stderr":
        monkeypatch.setattr(sys, stream, console)
    with spooling():
        for number in range(100):
            say(str(number), err=number % 2)
        assert console.getvalue() == ""
        console.takes_output.set()
    assert console.getvalue().split() == list(map(str, range(100)))


def test_a_broken_pipe_is_still_noticed(monkeypatch):
    monkeypatch.setattr(sys, "stdout", Broken())
    with pytest.raises(BrokenPipeError), spooling():
        for _ in range(10**6):
            say("more")


def test_a_pipe_that_breaks_under_the_last_line_is_noticed_too(monkeypatch):
    monkeypatch.setattr(sys, "stdout", Broken())
    with pytest.raises(BrokenPipeError), spooling():
        sys.stdout.write("last")
