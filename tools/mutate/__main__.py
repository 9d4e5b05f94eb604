"""Removes the protocol's checks one at a time, and lists those whose removal no test notices.

It fails if such a check has no reason in tools/mutate/checks.toml, or if a reason there is no longer needed.
"""

import argparse
import json
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from tools.mutate.checks import Check, Misfit, find_checks
from tools.mutate.trials import Broken, Copy, Failure, Timed

ROOT = Path(__file__).parents[2]
PLAN = "tools/mutate/checks.toml"
_KILLERS = ".pytest_cache/mutate.json"
_SECONDS = 8
"""Of tests, for each check."""
_FIRST_FEW = 6
"""They are run before any other test's file is even imported."""


def checks_of(project: Path, area: dict[str, Any], more: dict[str, list[list[str]]]) -> Iterator[Check]:
    for folder in area["folders"]:
        for path in sorted((project / folder).rglob("*.py")):
            file = path.relative_to(project).as_posix()
            yield from find_checks(file, path.read_bytes(), area["every-condition"], more.get(file, ()))


def likeliest(tests: Timed, killers: Collection[str]) -> Timed:
    """Those that noticed a nearby check first, and then the quickest, with an equal time for each file."""
    spent: dict[str, float] = {}
    turn = {}
    for test in sorted(tests, key=lambda test: (tests[test], test)):
        file = test.partition("::")[0]
        spent[file] = spent.get(file, 0) + tests[test]
        turn[test] = tests[test] / 10 if test in killers else spent[file]
    chosen, total = {}, 0.0
    for test in sorted(turn, key=turn.__getitem__):
        if total < _SECONDS:
            chosen[test], total = tests[test], total + tests[test]
    return chosen


def try_area(
    copy: Copy, checks: Sequence[Check], paths: Sequence[str], for_unwatched: Sequence[str]
) -> Iterator[tuple[Check, Failure | None, int]]:
    """Each check, with the failure that its removal causes, and the number of tests in which it fires."""
    seconds, fired = copy.record(checks, paths)
    declared = {test for test in seconds if test.startswith(tuple(for_unwatched))}
    killers: dict[str, set[str]] = {check.file: set() for check in checks}
    for check in checks:
        firing = fired[check] & seconds.keys() if check.watch else declared
        tests = iter(likeliest({test: seconds[test] for test in firing}, killers[check.file]).items())
        batches = filter(None, [dict(islice(tests, _FIRST_FEW)), dict(tests)])
        failure = next(filter(None, (copy.failure_without(check, batch) for batch in batches)), None)
        if failure and not failure.hung:
            killers[check.file].add(failure.test)
        yield check, failure, len(firing)


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m tools.mutate", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="only the checks in these files or folders")
    parser.add_argument("--list", action="store_true", help="only list the checks")
    parser.add_argument("--again", action="store_true", help="skip those that a test noticed last time")
    parser.add_argument("--tests", nargs="+", help="run these tests instead of the usual ones")
    parser.add_argument("--verbose", action="store_true", help="name the test that notices each removal")
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None, project: Path = ROOT) -> int:
    asked, plan = _parse(arguments), tomllib.loads((project / PLAN).read_text("utf-8"))
    reasons = {(file, name) for file, stated in plan["reasons"].items() for name in stated}
    areas = [(area, list(checks_of(project, area, plan["more"]))) for area in plan["area"]]
    stale = reasons - {(check.file, check.name) for _, checks in areas for check in checks}
    wanted = [check for _, checks in areas for check in checks if _is_within(check, asked.paths)]
    if not wanted:
        sys.exit("No check is there. Give paths from the project's folder.")
    if asked.list:
        print(*map(_label, wanted), f"{len(wanted)} checks.", sep="\n")
        return 0

    memory = project / _KILLERS
    memory.parent.mkdir(exist_ok=True)
    killers = json.loads(memory.read_text("utf-8")) if memory.exists() else {}
    due = {check for check in wanted if not (asked.again and killers.get(f"{check.file} {check.name}"))}
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Copy(project, Path(scratch))
        for area, checks in areas:
            if not (checks := [check for check in checks if check in due]):
                continue
            for check, failure, firing in try_area(
                copy, checks, asked.tests or area["tests"], area["declared"]
            ):
                killers[f"{check.file} {check.name}"] = failure and failure.test
                memory.write_text(json.dumps(killers, indent=0), "utf-8")
                has_reason = (check.file, check.name) in reasons
                counts["noticed" if failure else "explained" if has_reason else "unexplained"] += 1
                if failure:
                    counts["hung"] += failure.hung
                    stale |= reasons & {(check.file, check.name)}
                    if asked.verbose:
                        print(f"{_label(check)}\n    {'hangs' if failure.hung else 'fails'} {failure.test}")
                elif not has_reason:
                    print(f"{_label(check)}\n    SURVIVES, and fires in {firing} tests", flush=True)
    for file, name in sorted(stale):
        print(f"{file}: {name}\n    has a STALE reason: the check is gone, or a test notices its removal")
    print(
        f"{len(due)} checks: {counts['noticed']} noticed ({counts['hung']} by the time limit), "
        f"{counts['explained']} with a reason, {counts['unexplained']} unexplained."
    )
    return 1 if stale or counts["unexplained"] else 0


def _is_within(check: Check, paths: Sequence[Path]) -> bool:
    return not paths or any(map(Path(check.file).is_relative_to, paths))


def _label(check: Check) -> str:
    return f"{check.file}:{check.line}: {check.name}"


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Misfit as misfit:
        sys.exit(f"{PLAN} is out of date: {misfit}")
    except Broken as broken:
        sys.exit(f"With every check in place, this fails: {broken}")
