from tests.net.conftest import memory

__all__ = ["memory"]
