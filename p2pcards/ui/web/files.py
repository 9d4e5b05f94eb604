"""The page's files, which are the same for the laptop's own browser and for phones."""

import mimetypes
from pathlib import Path

from starlette.staticfiles import StaticFiles

_STATIC = Path(__file__).with_name("static")
# Windows takes these from its registry, where they are often wrong, and a browser then refuses the file.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def page_html() -> str:
    # Figures in another file would be fetched and parsed again for card after card.
    index, art = ((_STATIC / name).read_text(encoding="utf-8") for name in ("index.html", "art/cards.svg"))
    return index.replace("<!-- art/cards.svg -->", art)


def static_files() -> StaticFiles:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    return StaticFiles(directory=_STATIC)
