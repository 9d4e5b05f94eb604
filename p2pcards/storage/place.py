"""Where the data folder is. Nothing heavy is imported, since `--help` looks here."""

import os
from pathlib import Path

from platformdirs import user_data_path

SETTINGS = "settings.json"


def data_path(chosen: Path | None) -> Path:
    path = chosen or os.environ.get("P2PCARDS_DATA_DIR") or user_data_path("p2pcards", appauthor=False)
    return Path(path).expanduser().absolute()
