from contextlib import nullcontext

from p2pcards.cli import progress
from tests.support.logs.archive import keep_logs


def test_scores_agree_with_verify(p2pcards, tmp_path):
    assert (p2pcards("scores", "--json").out, p2pcards("scores").out) == (
        "",
        "No match has been finished yet.\n",
    )
    assert not (tmp_path / "data").exists()
    log, _ = keep_logs(tmp_path / "data", "logs/valid-last-in", "logs/damaged-terms")
    [report] = p2pcards("verify", "--json", log).objects
    expected = [
        {"name": seat["name"], **tally, "left": 0, "walkovers": 0, "games": {"last-in": tally}}
        for number, seat in enumerate(report["seats"])
        for tally in [{"matches": 1, "wins": int(number in report["winners"])}]
        if not seat["bot"]
    ]
    assert p2pcards("scores", "--json").objects == sorted(
        expected, key=lambda one: (-one["wins"], one["name"])
    )
    assert p2pcards("scores").out.endswith("1 log has no result that can be trusted, and isn't counted.\n")


def test_a_terminal_is_shown_how_far_the_checking_has_come(p2pcards, tmp_path, monkeypatch):
    keep_logs(tmp_path / "data", "logs/valid-last-in")
    shown = []
    monkeypatch.setattr(
        progress, "progress_bar", lambda _: nullcontext(lambda done, total: shown.append(done / total))
    )
    p2pcards("scores")
    assert shown == sorted(shown) and shown[0] < 0.5 < shown[-1] <= 1
