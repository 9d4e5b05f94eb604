from itertools import pairwise

from p2pcards.net.os.questions import Questions


def pauses(questions, start, end):
    return [b - a for a, b in pairwise(now for now in range(start, end) if questions.is_due(now))]


def test_the_pauses_double_and_a_new_search_starts_them_again():
    questions = Questions()
    assert pauses(questions, 0, 72) == [1, 2, 4, 8, 16, 20, 20]
    questions.begin_again()
    assert not questions.is_due(71.5)
    assert pauses(questions, 72, 80) == [1, 2, 4]
