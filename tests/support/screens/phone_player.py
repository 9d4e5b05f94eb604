"""For a device of the sealed LAN: a browser that opens an address and plays, or watches, to the end."""

import sys
from operator import itemgetter

from tests.support.screens.page import Visit, open_browser, play_out

if __name__ == "__main__":
    with open_browser() as browser:
        tab = Visit(browser, sys.argv[1], viewport={"width": 360, "height": 740})
        print("secure context:", tab.page.evaluate("isSecureContext"))
        if "/tv" not in sys.argv[1]:
            tab.page.click("[data-sit]")
        play_out([tab.page], itemgetter(0))
        print("over, with errors:", tab.errors)
