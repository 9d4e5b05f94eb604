from pathlib import Path

from p2pcards.storage.verify import verify_log
from p2pcards.ui.presenters.replay import Timeline, present_replay
from p2pcards.ui.texts import Texts

VECTORS = Path(__file__).parents[3] / "protocol" / "vectors"


def steps_of(log):
    timeline = Timeline()
    report = verify_log(VECTORS / log, None, timeline.record, timeline.note_stand_ins)
    return [present_replay(Texts(), "", report, timeline, step) for step in range(len(timeline.steps))]


def test_departures_are_marked_in_the_verdicts_words_and_a_stand_in_is_a_bot():
    steps = steps_of("logs-2/valid-every-plan.p2plog")
    incidents = {incident.text: steps[incident.step].board for incident in steps[0].incidents}
    assert incidents.keys() <= set(steps[0].lines)
    left = incidents["In hand 1, Cleo left, the others say."]
    assert (left.result.text, left.seats[2].name) == ("This hand doesn't count.", "Cleo")
    played = next(step.board for step in steps if step.board.hand == 1 and step.board.result)
    assert (played.hand_name, played.result.text) == ("Hand 1 / 3", "Cleo's bot loses the hand.")
    assert incidents["Before hand 2, Cleo came back."].seats[2].name == "Cleo"


def test_the_cheat_is_marked_at_the_last_step():
    first, *_, last = steps_of("logs/cheated-last-in-revoke.p2plog")
    assert last.incidents[-1].step == last.step and last.incidents[-1].text in last.lines[0]
    caught = [seat.name for seat in last.board.seats if seat.presence]
    assert len(caught) == 1 and last.incidents[-1].text.startswith(caught[0])
    assert not any(seat.presence for seat in first.board.seats)
