"""Lets trio start under Wine. On real Windows, and everywhere else, this changes nothing."""

import ctypes
import sys
from contextlib import suppress
from importlib import import_module
from types import SimpleNamespace


def mend_trio_under_wine() -> None:
    """trio compares two handles of a socket when it starts, and Wine 8 can give only one of them."""
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        with suppress(ImportError):
            io = vars(import_module("trio._core._io_windows"))
            codes = io["WSAIoctls"].__members__
            io["WSAIoctls"] = SimpleNamespace(**{**codes, "SIO_BSP_HANDLE_SELECT": codes["SIO_BASE_HANDLE"]})
