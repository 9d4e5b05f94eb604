from tests.support.archive import keep_logs


def test_scores_agree_with_verify(p2pcards, tmp_path):
    assert (p2pcards("scores", "--json").out, p2pcards("scores").out) == (
        "",
        "No match has been finished yet.\n",
    )
    assert not (tmp_path / "data").exists()
    log, _ = keep_logs(tmp_path / "data", "logs/valid-last-in", "logs/damaged-terms")
    [report] = p2pcards("verify", "--json", log).objects
    expected = [
        {"name": seat["name"], **tally, "games": {"last-in": tally}}
        for number, seat in enumerate(report["seats"])
        for tally in [{"matches": 1, "wins": int(number in report["winners"])}]
        if not seat["bot"]
    ]
    assert p2pcards("scores", "--json").objects == sorted(
        expected, key=lambda one: (-one["wins"], one["name"])
    )
    assert p2pcards("scores").out.endswith("1 log is unfinished or not valid, and isn't counted.\n")
