"""A match that release 2.0 began can be finished.

format-2/ has a data folder that it wrote: Hold'em against a bot, left in the third hand. Never change it.
"""

import shutil
from pathlib import Path

import trio

from p2pcards.node.laptop import open_laptop
from p2pcards.node.settings import Settings
from p2pcards.storage.folder import DataFolder
from p2pcards.storage.verify import verify_log

STORED = Path(__file__).with_name("format-2")


async def test_a_match_is_resumed_in_mid_hand_with_its_cards_and_scores(tmp_path):
    folder = DataFolder(shutil.copytree(STORED / "Ann", tmp_path / "data"))
    async with open_laptop(Settings(folder, "Ann", paced=False)) as laptop, laptop.resume() as match:
        with trio.fail_after(60):
            state = await match.state.until(lambda state: state.view and state.view.prompt)
            assert ([*map(str, state.view.hand)], state.totals) == (["10H", "KS"], (56, -56))
            match.decide("rest")
            ended = await match.ended()
    report = verify_log(ended.log)
    assert (report.verdict, report.terms.format) == ("valid", 2)
    assert (report.results, report.dealings, report.checks) == (ended.results, ended.dealings, ended.checks)
