"""A digest of the code that a class comes from, which is the same wherever that code is installed."""

import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from inspect import getsource

from p2pcards.crypto.hashing import digest


def digest_of_source(kind: type) -> bytes:
    """Covers the top-level package or module of the class, and of each base that isn't ours or Python's.

    It hashes text, not bytecode or syntax trees, which differ between versions of Python.
    """
    homes = {base.__module__.partition(".")[0] for base in kind.__mro__}
    foreign = sorted(homes - sys.stdlib_module_names - {"p2pcards"})
    return digest("game-code", kind.__qualname__.encode(), *map(_digest_of_home, foreign))


@cache
def _digest_of_home(home: str) -> bytes:
    parts: list[bytes] = []
    for name, source in sorted(_sources(home)):
        parts += name.encode(), b"\n".join(source.removeprefix(BOM_UTF8).splitlines())
    return digest("game-source", *parts)


def _sources(home: str) -> Iterator[tuple[str, bytes]]:
    """Nothing for a module that was installed without its source."""
    with suppress(KeyError, OSError, TypeError):
        module = sys.modules[home]
        if hasattr(module, "__path__"):
            yield from _python_files(home, files(module))
        else:
            yield home, getsource(module).encode()


def _python_files(name: str, path: Traversable) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        for child in path.iterdir():
            if child.name.removesuffix(".py").isidentifier():  # only what could be imported
                yield from _python_files(f"{name}/{child.name}", child)
    elif name.endswith(".py"):
        yield name, path.read_bytes()
