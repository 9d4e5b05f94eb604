"""A data folder with past matches."""

import os
import shutil
from pathlib import Path

VECTORS = Path(__file__).parents[3] / "protocol" / "vectors"


def keep_logs(folder, *vectors):
    """Copies frozen logs into a data folder, the oldest first."""
    (folder / "logs").mkdir(parents=True, exist_ok=True)
    kept = [folder / "logs" / f"{number}.p2plog" for number in range(len(vectors))]
    for number, (vector, log) in enumerate(zip(vectors, kept, strict=True)):
        shutil.copyfile(VECTORS / f"{vector}.p2plog", log)
        os.utime(log, (1_800_000_000 + number,) * 2)
    return kept
