"""The one place where an error becomes a sentence and an exit code."""

import errno
import io
import os
import sys
import traceback
from pathlib import Path

import click

from p2pcards.cli.output import say
from p2pcards.errors import Problem, UsageProblem, causes, shortened
from p2pcards.ui.texts import Texts

FAILED = 1
WRONG_USAGE = 2
INTERRUPTED = 130


def advise(error: BaseException, texts: Texts) -> int:
    if os.environ.get("P2PCARDS_TRACEBACK"):
        traceback.print_exception(error)
    match min(causes(error), key=_importance):
        case KeyboardInterrupt() | click.Abort():
            return INTERRUPTED
        case OSError() as refusal if _is_closed_pipe(refusal):
            _discard_output()
        case click.ClickException() as wrong:
            wrong.show(shown := io.StringIO())
            usage, label, message = shown.getvalue().partition("Error: ")
            say(*f"{usage}{label}{shortened(message)}".splitlines(), err=True)
            return wrong.exit_code
        case Problem() as problem:
            say(f"{texts.problem(problem)} {texts.find('cli', 'hint', problem.key) or ''}".strip(), err=True)
            return WRONG_USAGE if isinstance(problem, UsageProblem) else FAILED
        case OSError() as refusal:
            say(texts("cli.system-error", cause=shortened(str(refusal))), err=True)
            _discard_output()
        case fault:
            say(texts("cli.internal-error", cause=_describe(fault)), err=True)
    return FAILED


def _importance(error: BaseException) -> int:
    """When tasks fail together, an expected error is the likely cause of the rest."""
    return 0 if isinstance(error, KeyboardInterrupt) else 1 if isinstance(error, Problem) else 2


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls writing to one an invalid argument, and names no file."""
    is_bare = error.filename is None and getattr(error, "winerror", None) is None
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL and is_bare)


def _describe(fault: BaseException) -> str:
    # Only its kind and place: its message might quote a card or a key.
    places = [f"{Path(at.filename).name}:{at.lineno}" for at in traceback.extract_tb(fault.__traceback__)]
    return " ".join([type(fault).__name__, *places[-1:]])


def _discard_output() -> None:
    """Output that can't be written would otherwise fail once more, noisily, as Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
