from tests.support.screens.command import p2pcards

__all__ = ["p2pcards"]
