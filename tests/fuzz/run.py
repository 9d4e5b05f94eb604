"""Fuzzes a parser with atheris, which CI doesn't install. From the project's folder:

python -m tests.fuzz.run log|archive|frames|guests CORPUS_FOLDER -max_total_time=1200
"""

import sys
from importlib import import_module
from pathlib import Path

import atheris

_LIMITS = ["-max_len=16384", "-timeout=20", "-rss_limit_mb=1024", "-print_final_stats=1"]


def main(name, corpus, *options):
    with atheris.instrument_imports(include=["p2pcards"]):
        target = import_module(f"tests.fuzz.{name}_target")
    Path(corpus).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds()):
        Path(corpus, f"seed-{number}").write_bytes(seed)
    atheris.Setup([sys.argv[0], corpus, *_LIMITS, *options], target.check)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
