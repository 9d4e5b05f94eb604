"""Where the built program starts."""

from p2pcards.cli.double_click import start

start()
