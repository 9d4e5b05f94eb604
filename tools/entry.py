"""Where the built program starts."""

from p2pcards.cli.double_click import start
from tools.wine_trio import mend_trio_under_wine

# So that CI can play with the very archive that people get.
mend_trio_under_wine()
start()
