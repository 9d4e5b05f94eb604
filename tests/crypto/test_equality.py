from p2pcards.crypto.group import ONE, G


def test_a_point_or_a_scalar_equals_nothing_of_another_type():
    assert [value == other for value in (G, ONE) for other in (None, bytes(value))] == [False] * 4
