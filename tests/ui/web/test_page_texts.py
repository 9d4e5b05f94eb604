import re
from pathlib import Path

import p2pcards.ui
from p2pcards.ui.texts import Texts, is_plural

SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for pattern in ("*.js", "*.py")
    for path in Path(p2pcards.ui.__file__).parent.rglob(pattern)
)


def keys_of(table, prefix=""):
    for key, entry in table.items():
        if isinstance(entry, str) or is_plural(entry):
            yield prefix + key
        else:
            yield from keys_of(entry, f"{prefix}{key}.")


KEYS = set(keys_of(Texts().section("page")))


def test_every_text_that_the_page_names_exists():
    named = set(re.findall(r'\bt\(\s*"([\w.-]+)"', SOURCE))
    assert len(named) > 50 and named <= KEYS


def test_every_text_is_used():
    sections_looked_up = tuple(re.findall(r"([\w-]+\.)\$?\{", SOURCE))
    assert [key for key in KEYS if f'{key}"' not in SOURCE and not key.startswith(sections_looked_up)] == []


def test_no_script_can_turn_text_into_markup():
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser", SOURCE)
