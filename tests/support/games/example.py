"""The example game, loaded from its folder, so that the tests need no second package installed."""

import sys
from importlib import import_module
from pathlib import Path

FOLDER = Path(__file__).parents[3] / "examples" / "crazy-eights"

sys.path.insert(0, str(FOLDER))
try:
    CrazyEights = import_module("crazy_eights").CrazyEights
finally:
    sys.path.remove(str(FOLDER))
