"""Removes the protocol's checks one at a time, and lists those whose removal no test notices.

python -m tools.mutate [--list] [PATH ...]

It works on a copy of the project. General mutation testers change every operator and constant, which here
would take days; a check is one of the few shapes that `_removals` knows.
"""

import argparse
import ast
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
_ENGINE_TESTS = ["tests/engine", "tests/storage", "tests/test_catalog.py"]
TESTS = {
    "p2pcards/crypto": ["tests/crypto", *_ENGINE_TESTS],
    "p2pcards/engine": _ENGINE_TESTS,
    "p2pcards/node/succession": ["tests/node/succession", "tests/node"],
}
"""For each folder that is checked by default, the tests that should notice."""
_ALL_POLICY = "p2pcards/node/"
"""Here every condition is a check, and not only one that refuses."""

_CHECK = re.compile(r"_?(check|expect|authenticate|compare)\w*")
_HASHING = ("begin", "then", "digest")
_PATIENCE = 1800


class Removal(NamedTuple):
    node: ast.expr
    replacement: str


def _removals(tree: ast.AST, is_policy: bool) -> Iterator[Removal]:
    for node in ast.walk(tree):
        match node:
            case ast.If(test, body) if is_policy or _refuses(body[-1]):
                is_either = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or)
                yield from (
                    Removal(part, "False") for part in (vars(test)["values"] if is_either else [test])
                )
            case ast.Return(ast.BoolOp(ast.And(), parts)):
                yield from (Removal(part, "True") for part in parts)
            case ast.Expr(ast.Call() as call) if _CHECK.fullmatch(_name(call)):
                yield Removal(call, "None")
            case ast.Call(args=parts) if _name(node) in _HASHING:
                yield from (Removal(part, "*()") for part in parts if not isinstance(part, ast.Constant))
            case ast.List(parts):
                equations = (it for it in parts if isinstance(it, ast.Call) and _name(it).startswith("Equa"))
                yield from (Removal(equation, "*()") for equation in equations)


def _refuses(last: ast.stmt) -> bool:
    match last:
        case ast.Raise() | ast.Return(ast.Constant(str() | False)):
            return True
        case ast.Expr(ast.Call() as call):
            return _name(call) == "_blame"
    return False


def _name(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _without(source: bytes, removal: Removal) -> bytes:
    node, lines = removal.node, source.splitlines(keepends=True)
    start = len(b"".join(lines[: node.lineno - 1])) + node.col_offset
    end = len(b"".join(lines[: (node.end_lineno or 0) - 1])) + (node.end_col_offset or 0)
    return source[:start] + removal.replacement.encode() + source[end:]


def _failing_test(copy: Path, tests: list[str]) -> str | None:
    command = [sys.executable, "-B", "-m", "pytest", "-xq", "-m", "", "-p", "no:cacheprovider", *tests]
    try:
        ran = subprocess.run(command, cwd=copy, capture_output=True, encoding="utf-8", timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        return tests[0]
    failed = re.search(r"^(?:FAILED|ERROR) (\S+?)(?:\[| |$)", ran.stdout, re.MULTILINE)
    if ran.returncode and not failed:
        sys.exit(f"The tests didn't run:\n{ran.stdout}{ran.stderr}")
    return failed[1] if failed else None


def _survivors(copy: Path, file: Path, tests: list[str] | None) -> Iterator[str]:
    """With no tests, every check of the file."""
    source, name = (copy / file).read_bytes(), file.as_posix()
    killers: list[
        str
    ] = []  # What caught this file's other checks is tried first, which saves most of the time.
    for removal in _removals(ast.parse(source), name.startswith(_ALL_POLICY)):
        killer = None
        if tests:
            (copy / file).write_bytes(_without(source, removal))
            killer = (_failing_test(copy, killers) if killers else None) or _failing_test(copy, tests)
            (copy / file).write_bytes(source)
        if killer is None:
            yield f"{name}:{removal.node.lineno}: {ast.unparse(removal.node)}"
        elif killer not in killers:
            killers.append(killer)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=list(TESTS), help="files or folders, from the project's")
    parser.add_argument("--list", action="store_true", help="only list the checks")
    parser.add_argument("--tests", nargs="+", help="run these tests instead of the usual ones")
    asked, found = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "project")
        shutil.copytree(
            ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "__pycache__", "dist")
        )
        for path in map(Path, asked.paths):
            if not (copy / path).exists() or path.is_absolute() or ".." in path.parts:
                parser.error(f"{path} is no path within the project")
            usual = next((tests for area, tests in TESTS.items() if path.is_relative_to(area)), ["tests"])
            tests = None if asked.list else asked.tests or usual
            if tests and (failing := _failing_test(copy, tests)):
                sys.exit(f"{failing} fails with every check in place.")
            for file in sorted((copy / path).rglob("*.py")) or [copy / path]:
                for survivor in _survivors(copy, file.relative_to(copy), tests):
                    print(survivor, flush=True)
                    found += 1
    print(f"{found} checks." if asked.list else f"{found} checks could be removed with no test failing.")
    return 0 if asked.list else min(found, 1)


if __name__ == "__main__":
    sys.exit(main())
