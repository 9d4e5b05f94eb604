"""A node that plays many hands without pauses, while a client follows its page. Prints its memory."""

import json
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import trio
from wsproto import ConnectionType, WSConnection
from wsproto.events import Ping, RejectConnection, Request

from p2pcards.games import LastIn
from p2pcards.node.laptop import open_laptop
from p2pcards.node.settings import Settings
from p2pcards.node.setup import make_setup
from p2pcards.node.start import AgainstBots
from p2pcards.storage.folder import DataFolder
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.server import serve


async def follow_page(address: str) -> None:
    """Takes every message, as an open tab does."""
    url = urlsplit(address)
    socket = WSConnection(ConnectionType.CLIENT)
    origin = [(b"origin", f"http://{url.netloc}".encode())]
    async with await trio.open_tcp_stream(url.hostname, url.port) as stream:
        await stream.send_all(socket.send(Request(url.netloc, f"/socket?{url.query}", extra_headers=origin)))
        async for data in stream:
            socket.receive_data(data)
            for event in socket.events():
                if isinstance(event, RejectConnection):
                    raise RuntimeError("the page refused its client")
                if isinstance(event, Ping):
                    await stream.send_all(socket.send(event.response()))


async def main(hands: int, log: Path) -> None:
    settings = Settings(DataFolder(log.with_suffix("")), "Ann", auto=True, paced=False, log=log)
    start = AgainstBots(make_setup(LastIn(), table="Bench", rules={}, hands=hands, level="smart"), 4)
    sizes, ended = [], trio.Event()
    async with open_laptop(settings) as laptop, trio.open_nursery() as nursery:
        on_ready = partial(nursery.start_soon, follow_page)
        page = partial(serve, laptop, Texts("en"), start, on_ready=on_ready, on_end=lambda _: ended.set())
        nursery.start_soon(page)
        while not ended.is_set():
            with trio.move_on_after(0.1):
                await ended.wait()
            sizes.append(psutil.Process().memory_info().rss)
        nursery.cancel_scope.cancel()
    print(json.dumps(sizes))


if __name__ == "__main__":
    trio.run(main, int(sys.argv[1]), Path(sys.argv[2]))
