"""The open dealer with random bots, against that of the first release, which git has."""

import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from statistics import median

FIRST_RELEASE = "f874baf7368576402f4215025a2ace6bcf0be8d0"
ROOT = Path(__file__).resolve().parents[1]
HANDS = {"go-fish": 60, "authors": 60, "last-in": 150, "donkey": 8, "bagpiper": 40}

_TIMING = """
import sys, time
from p2pcards import Bot
from p2pcards.games import BUILT_IN
from {home}.tournament import Tournament

game = next(game for game in BUILT_IN if game.name == sys.argv[1])
rules = dict((name, values[0]) for name, values in game.options.items())
Tournament(game, rules, [Bot] * 4, 0).play(2)
start = time.process_time()
summary = Tournament(game, rules, [Bot] * 4, 1).play(int(sys.argv[2]))
print((time.process_time() - start) / summary.hands, summary)
"""


def against_first_release(folder: Path, repeats: int = 5) -> Iterator[tuple[str, float, float]]:
    """For each game: its name, seconds of CPU for a hand, and how many times as fast that is."""
    packed = subprocess.check_output(["git", "archive", FIRST_RELEASE, "p2pcards"], cwd=ROOT)
    with tarfile.open(fileobj=BytesIO(packed)) as archive:
        archive.extractall(folder, filter="data")
    for game in HANDS:
        pairs = [(_time(folder, "bots", game), _time(ROOT, "rules", game)) for _ in range(repeats)]
        if any(then[1] != now[1] for then, now in pairs):
            raise RuntimeError(f"the two didn't play the same hands of {game}")
        yield game, median(now[0] for _, now in pairs), median(then[0] / now[0] for then, now in pairs)


def _time(project: Path, home: str, game: str) -> tuple[float, str]:
    command = [sys.executable, "-c", _TIMING.format(home=f"p2pcards.{home}"), game, str(HANDS[game])]
    printed = subprocess.check_output(command, cwd=project, env=os.environ | {"PYTHONPATH": str(project)})
    seconds, summary = printed.decode().split(maxsplit=1)
    return float(seconds), summary
