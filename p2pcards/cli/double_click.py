"""The built program, as someone starts it who has no terminal to find it in, or to read an error in."""

import html
import io
import json
import os
import sys
import tempfile
import time
import webbrowser
from contextlib import ExitStack, redirect_stderr, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from p2pcards.cli.advice import FAILED, WRONG_USAGE
from p2pcards.cli.browser import has_browser
from p2pcards.cli.main import main, run
from p2pcards.cli.options import Shared
from p2pcards.cli.output import prepare_console, say
from p2pcards.errors import Problem

if TYPE_CHECKING:
    from p2pcards.storage.folder import DataFolder

_FORMAT = 1
_LOOKS, _PAUSE = 150, 0.2
"""For the page of a copy that is still starting."""


def start() -> NoReturn:
    _restore_libraries()
    if sys.argv[1:] or not has_browser():
        main()
    prepare_console()
    shared = Shared()
    with redirect_stderr(io.StringIO()) as errors:
        code = _run_once(shared)
    if code in (FAILED, WRONG_USAGE) and (error := errors.getvalue().strip()):
        _keep_on_screen(error, shared)
    sys.exit(code)


def _restore_libraries() -> None:
    """The launcher points the system at the program's own libraries, which a browser must not inherit."""
    if "LD_LIBRARY_PATH" in os.environ and getattr(sys, "frozen", False):
        del os.environ["LD_LIBRARY_PATH"]
        if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
            os.environ["LD_LIBRARY_PATH"] = original


def _run_once(shared: Shared) -> int:
    """A second start opens the first one's page, where it can be quit."""
    from p2pcards.storage.folder import DataFolder

    folder = DataFolder()
    note = folder.path / "page.json"

    def leave_note(address: str) -> None:
        with suppress(OSError):
            folder.disk.replace(note, json.dumps({"format": _FORMAT, "address": address}).encode())

    def remove_note() -> None:
        with suppress(OSError):
            folder.disk.remove(note)

    with ExitStack() as stack:
        # If the folder can't be used, the program is about to say so.
        with suppress(Problem):
            if stack.enter_context(folder.locked(note)):
                remove_note()
                stack.callback(remove_note)
                shared.on_page = leave_note
            elif address := _noted_page(folder, note):
                say(shared.texts("cli.already-open", address=address))
                webbrowser.open(address)
                return 0
        return run([], shared)


def _noted_page(folder: "DataFolder", note: Path) -> str | None:
    for _ in range(_LOOKS):
        with suppress(OSError, ValueError, LookupError, TypeError):
            return str(json.loads(folder.disk.read(note))["address"])
        time.sleep(_PAUSE)
    return None


def _keep_on_screen(error: str, shared: Shared) -> None:
    """A console that was opened for the program closes with it, and a file manager opens none."""
    say(*error.splitlines(), err=True)
    if sys.stdin and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):
            input(shared.texts("cli.press-enter"))
        return
    with suppress(OSError):
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".html", delete=False) as page:
            page.write(
                '<!doctype html><meta charset="utf-8"><title>p2pcards</title>'
                '<body style="font: 1.2rem sans-serif; margin: 3rem auto; max-width: 40rem">'
                f"<h1>{html.escape(shared.texts('page.link.lost'))}</h1><p>{html.escape(error)}</p>"
            )
        webbrowser.open(Path(page.name).as_uri())
