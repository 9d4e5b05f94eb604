"""Where a laptop stands in a match, how that changes, and what it may do there."""

from enum import Enum, Flag, auto

# A successor closes a lineup for whoever signs it, so a signature that the others don't match leaves a laptop
# stranded. Players therefore first exchange *wishes*, which bind nobody, and *pledge* only once all who
# stay wish the same. From its pledge on, a laptop signs no entry for the old lineup, and takes none in, so
# that a late one can't disturb the successor. If a player whom it needs has already seen further, that player
# will never sign what was cited: the laptop is *overtaken*, catches up, and pledges again. If a pledge is
# left unmatched, because play resumed just then, everyone signs a successor that changes nothing.
#
# Cues are conditions, not moments: each says something that is true of the facts now. So no cue can be
# missed, and a restart needs no stored standing: it begins at LOST, and the facts lead it back. In each
# standing the first cue of its row that holds is taken, until none does. Whatever has no more reason to be
# where it is returns to PLAYING, whose row thereby ranks all the other standings.


class Standing(Enum):
    LOST = auto()
    """The log lacks hands that the resume file remembers."""
    CATCHING_UP = auto()
    """Restarted, and short of entries that it signed, or of the others' news."""
    OPENING = auto()
    """The match's terms aren't signed by all yet."""
    PLAYING = auto()
    WISHING = auto()
    """The player has chosen to go on without someone, and plays on if that someone moves first."""
    PLEDGED = auto()
    OVERTAKEN = auto()
    LEFT_BEHIND = auto()
    """Others went on without this player, who is asked what to do."""
    WATCHING = auto()
    """A bot has the player's seat."""
    OVER = auto()


class Cue(Enum):
    ENDED = auto()
    PAST_FOUND = auto()
    BEHIND = auto()
    UNOPENED = auto()
    UNSEATED = auto()
    SIGNED = auto()
    PASSED = auto()
    """The chain, or a player whom the pledge needs, knows more than it says."""
    LEFT_OUT = auto()
    CHOSE = auto()


class May(Flag):
    NOTHING = 0
    TAKE_ENTRIES = auto()
    SIGN_ENTRIES = auto()
    PLEDGE_TERMS = auto()
    PLEDGE_AGREED = auto()
    """What all who stay wish."""
    PLEDGE_AGAIN = auto()
    """The same wish, citing what has happened since."""
    GO_ALONG = auto()
    """With another's pledge for what the player wished a moment ago."""
    THAW = auto()
    """Sign a successor that changes nothing, for the sake of a laptop that pledged in vain."""
    PLEDGE_ROUTINE = auto()
    """What is due for a restart or a leave, and needs no question."""
    SEAT_RETURNER = auto()
    ASK_FOR_SEAT = auto()
    MOVE = auto()
    """To another branch."""


HOLDS, FAILS = True, False
_S, _C = Standing, Cue
_END = {(_C.ENDED, HOLDS): _S.OVER}
_UNSEAT = {(_C.UNSEATED, HOLDS): _S.WATCHING}
_SIGN = {(_C.SIGNED, HOLDS): _S.PLEDGED}
_LEAVE_OUT = {(_C.LEFT_OUT, HOLDS): _S.LEFT_BEHIND}
_FALL_BEHIND = {(_C.BEHIND, HOLDS): _S.CATCHING_UP}
_OPEN = {(_C.UNOPENED, HOLDS): _S.OPENING}

TRANSITIONS: dict[Standing, dict[tuple[Cue, bool], Standing]] = {
    _S.LOST: {**_END, (_C.PAST_FOUND, HOLDS): _S.PLAYING},
    _S.PLAYING: {
        **_END, **_OPEN, **_UNSEAT, **_SIGN, **_LEAVE_OUT, **_FALL_BEHIND, (_C.CHOSE, HOLDS): _S.WISHING
    },
    _S.OPENING: {**_END, (_C.UNOPENED, FAILS): _S.PLAYING},
    _S.WATCHING: {**_END, (_C.UNSEATED, FAILS): _S.PLAYING},
    _S.PLEDGED: {**_END, **_UNSEAT, (_C.SIGNED, FAILS): _S.PLAYING, (_C.PASSED, HOLDS): _S.OVERTAKEN},
    _S.OVERTAKEN: {**_END, **_UNSEAT, (_C.PASSED, FAILS): _S.PLAYING},
    _S.LEFT_BEHIND: {**_END, **_UNSEAT, **_SIGN, (_C.LEFT_OUT, FAILS): _S.PLAYING},
    _S.CATCHING_UP: {**_END, **_UNSEAT, **_SIGN, **_LEAVE_OUT, (_C.BEHIND, FAILS): _S.PLAYING},
    _S.WISHING: {**_END, **_UNSEAT, **_SIGN, **_LEAVE_OUT, **_FALL_BEHIND, (_C.CHOSE, FAILS): _S.PLAYING},
    _S.OVER: {},
}  # fmt: skip

_GO_ON = May.PLEDGE_AGREED | May.GO_ALONG | May.THAW | May.PLEDGE_ROUTINE | May.MOVE
RIGHTS: dict[Standing, May] = {
    _S.LOST: May.TAKE_ENTRIES | May.MOVE,
    _S.OPENING: May.TAKE_ENTRIES | May.PLEDGE_TERMS,
    _S.PLAYING: May.TAKE_ENTRIES | May.SIGN_ENTRIES | _GO_ON & ~May.PLEDGE_AGREED | May.SEAT_RETURNER,
    _S.WISHING: May.TAKE_ENTRIES | May.SIGN_ENTRIES | _GO_ON | May.SEAT_RETURNER,
    _S.PLEDGED: _GO_ON,
    _S.OVERTAKEN: May.TAKE_ENTRIES | _GO_ON | May.PLEDGE_AGAIN,
    _S.LEFT_BEHIND: May.TAKE_ENTRIES | _GO_ON,
    _S.CATCHING_UP: May.TAKE_ENTRIES | _GO_ON | May.SEAT_RETURNER,
    _S.WATCHING: May.TAKE_ENTRIES | _GO_ON & ~May.THAW | May.ASK_FOR_SEAT,
    _S.OVER: May.NOTHING,
}


def settle(standing: Standing, cues: dict[Cue, bool]) -> Standing:
    for (cue, wanted), following in TRANSITIONS[standing].items():
        if cues[cue] == wanted:
            return settle(following, cues)
    return standing
