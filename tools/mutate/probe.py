"""What a watched program calls. It notes in a file, so that a test's own subprocesses count too."""

import json
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

NOTES = "MUTATE_NOTES"
"""The variable that names the file."""

T = TypeVar("T")


def reached(check: int) -> None:
    if test := os.environ.get("PYTEST_CURRENT_TEST"):
        _note(os.environ[NOTES], check, test.rpartition(" ")[0])


def is_true(check: int, value: T) -> T:
    if value:
        reached(check)
    return value


def is_false(check: int, value: T) -> T:
    if not value:
        reached(check)
    return value


def raises(check: int, function: Callable[..., T]) -> Callable[..., T]:
    def call(*arguments: Any, **named: Any) -> T:
        try:
            return function(*arguments, **named)
        except Exception:
            reached(check)
            raise

    return call


@cache
def _note(file: str, check: int, test: str) -> None:
    with Path(file).open("a", encoding="utf-8") as notes:
        print(json.dumps([check, test]), file=notes)
