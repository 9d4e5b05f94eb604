"""What must hold for any file, and for all that a seat can sign: a verdict, and blame for signers only."""

from contextlib import suppress
from functools import cache
from io import BytesIO
from itertools import islice

from msgspec import structs

from p2pcards.engine.chain import Cheated
from p2pcards.engine.deck_steps import ReadyStep
from p2pcards.engine.formats import FORMATS
from p2pcards.engine.move_steps import CommitStep, MoveStep, WindowStep
from p2pcards.engine.pass_steps import MixStep, PassStep, ShowStep
from p2pcards.engine.records import Evidence, Opening, Signed, Unfit
from p2pcards.engine.recovery import SiftStep
from p2pcards.engine.terms import is_plain
from p2pcards.games import GoFish
from p2pcards.storage.log_format import framed, read_records
from p2pcards.ui.texts import Texts
from p2pcards.ui.verdict import describe
from tests.engine.test_vocabulary import EVERYTHING
from tests.support.games.small_games import EVERY_STEP, small_game
from tests.support.logs import scenes
from tests.support.logs.table import HEADER, Table, log_of, seeded_chance, verify_bytes

FILE, OPENING, FIRST_BODY = 0, max(FORMATS) + 1, max(FORMATS) + 2
"""The modes between the first two are the numbers of the formats."""
_TEXTS = Texts("en")


def check(data):
    """The first byte says whether the rest is a file, a file or an opening to sign again, or a body."""
    mode, rest = sum(data[:1]) % (FIRST_BODY + len(positions())), data[1:]
    if mode == FILE:
        report = _verify(rest)
        assert report.verdict != "cheated"
        assert report.verdict != "valid" or report.fingerprint in (short_match(f).chain.head for f in FORMATS)
    elif mode < OPENING:
        _verify(log_of(_signed_again(rest), FORMATS[mode]))
    elif mode == OPENING:
        _open(rest)
    else:
        _judge(*positions()[mode - FIRST_BODY], rest)


def seeds():
    for format in FORMATS:
        table = short_match(format)
        yield bytes([FILE]) + table.log()
        marked = [_resigned(record, _signer_mark) for record in table.records]
        for records in marked, [*marked[:-2], Evidence((marked[1], marked[2]))]:
            yield bytes([format]) + log_of(records)[len(HEADER) :]
    table = half_committed()
    for absent, leaves, nonces in ((), [], ((1, bytes(32)),)), ((1,), [table.leave(1)], ()):
        opening = table.twin().follow("finish", *absent, leaves=leaves, nonces=nonces).records[-1]
        yield bytes([OPENING]) + framed(_resigned(opening, _signer_mark))
    for number, (_, body) in enumerate(positions()):
        yield bytes([FIRST_BODY + number]) + body


@cache
def short_match(format=1):
    """Keys, a successor, keys again, and a final successor: every kind of record, and few proofs."""
    with seeded_chance(0):
        table = Table(GoFish(), 2, format=format).go_on(2)
        if format > 1:
            table.follow("finish")
        table.go_on_without(1)
        if format < 3:
            table.go_on().go_on_without(final=True)
        else:
            table.go_on().follow("end", 1, leaves=[table.leave(1)], nonces=((0, bytes(32)),))
        table.play()
    return table


def _race(table):
    yield from table.race([0, 1])


@cache
def half_committed():
    """A round of format 3 that has an entry to keep. The players' keys are those of the short match."""
    with seeded_chance(0):
        return Table(small_game(_race, recovers=True), 2, format=3, cuts=False).reach(CommitStep).go_on()


@cache
def positions():
    """A table at each kind of round, with the honest body for it. Seeded, so that a finding can be rerun."""
    with seeded_chance(1):
        whole = Table(EVERY_STEP, 2)
        firsts = {}
        while not whole.chain.is_sealed:
            firsts[type(whole.chain.step)] = len(whole.records) - 1
            whole.go_on()
        tables = [Table(EVERY_STEP, 2).go_on(entries) for entries in firsts.values()]
        tables += [scene.__wrapped__() for scene in (scenes.asked_for_all_sixes, scenes.can_cover_the_second)]
        tables += _of_format_2()
        return [(table, table.honest(table.chain.awaited[0]).entry().body) for table in tables]


def _of_format_2():
    def table():
        return Table(EVERYTHING, 3, format=2, cuts=False, level="random")

    yield table().reach(MoveStep).follow("finish", 2).reach(SiftStep)
    for step in ReadyStep, PassStep, MixStep, ShowStep, WindowStep:
        yield table().reach(step)
    yield table().reach(MixStep).reach(PassStep).reach(MoveStep)


def _verify(data):
    report = verify_bytes(data, GoFish(), watch=lambda *_: None)
    assert all(map(is_plain, describe(_TEXTS, report)))
    return report


def _open(data):
    """An opening blames nobody, whatever comes with it, and one that is refused changes nothing."""
    chain = half_committed().twin().chain
    for record in islice(_signed_again(data), 1):
        before = chain.head, chain.step, chain.awaited, chain.left, dict(chain.nonces)
        try:
            if isinstance(record, Opening):
                chain.accept(record)
                assert set(chain.left) <= set(chain.absent) and chain.awaited
        except Unfit:
            assert (chain.head, chain.step, chain.awaited, chain.left, chain.nonces) == before


def _judge(table, honest, body):
    """As evidence, a valid entry is checked and then left out, so the position stays as it is."""
    seat = table.chain.awaited[0]
    try:
        table.chain.accept(Evidence((table.signed(seat, body),)))
    except Cheated as cheated:
        assert cheated.cheat.culprit == seat and body != honest
    except Unfit as unfit:
        # Any 32 bytes are a commitment. Nothing else can be made valid without its maker's secrets.
        assert unfit.reason == "false-evidence"
        is_window = body[:8] == honest[:8] == b"\x93\xa6window"
        # A mix binds no count: any number of the mixed cards may be put down.
        is_same_mix = b"\xa3put" in honest and body[24:] == honest[24:]
        assert (
            is_window
            or is_same_mix
            or body == honest
            or body[:-32] == honest[:-32] == b"\x92\xa6commit\xc4\x20"
        )


def _signed_again(data):
    with suppress(Unfit):
        for record, _ in read_records(BytesIO(data).read):
            yield _resigned(record, _sign_as_marked)


def _resigned(value, signature):
    """A record or a part of one, with each signature in it replaced."""
    match value:
        case Opening() | Evidence():
            return type(value)(*(_resigned(part, signature) for part in structs.astuple(value)))
        case tuple():
            return tuple(_resigned(item, signature) for item in value)
    return structs.replace(
        value, signature=signature(value, "entry" if isinstance(value, Signed) else "leave")
    )


def _signer_mark(signed, label):
    """In place of a signature: which player is to sign."""
    return bytes([short_match().identities[1].sign(label, signed.content) == signed.signature]) * 64


def _sign_as_marked(signed, label):
    return short_match().identities[signed.signature[0] % 2].sign(label, signed.content)
