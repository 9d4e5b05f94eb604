"""Between matches: who is still there, what they propose, and for whom it waits."""

from p2pcards.catalog import all_games
from p2pcards.crypto.hashing import digest
from p2pcards.engine.codec import encode
from p2pcards.engine.terms import Setup
from p2pcards.errors import Problem
from p2pcards.node.company.company import CompanyState, Member, Who, seats_for
from p2pcards.node.company.stances import Proposal
from p2pcards.node.names import distinct_names
from p2pcards.node.setup import installed_game, make_setup
from p2pcards.rules.game import Game
from p2pcards.storage.preferences import Preferences
from p2pcards.ui.glossary import Glossary, game_title
from p2pcards.ui.presenters.lobby import addresses_to_share, patience_in_brief
from p2pcards.ui.presenters.preferences import last_setup
from p2pcards.ui.presenters.shown import Aside, Scene, Shown
from p2pcards.ui.texts import Texts


class ShownProposal(Shown, frozen=True):
    id: str
    game: str
    text: str
    """Who proposes what."""
    detail: str
    """Its terms, or why this laptop can't play it."""
    is_mine: bool
    can_agree: bool


class ShownNext(Shown, frozen=True):
    rematch: str | None
    """The last match's game, unless the player has already proposed that."""
    other_games: list[tuple[str, str]]
    """Names and titles of those with a seat for everyone."""
    proposals: list[ShownProposal]
    news: list[str]
    waiting: str
    """For whom the player's own proposal waits."""
    hurry: str
    """What to call starting without them."""
    way_in: str


class ShownCompany(Aside, frozen=True, tag="company"):
    next: ShownNext | None
    """None unless the player is between matches."""


class ShownLatecomer(Scene, frozen=True, tag="latecomer"):
    table: str
    game: str


def present_next(
    texts: Texts, state: CompanyState, interface: str | None, who: Who = None
) -> ShownNext | None:
    """Someone with no seat to take, such as a watcher, is only told."""
    if state.is_playing:
        return None
    me = None if who and who.watches else state.member(who)
    own, others = me.proposal if me else None, [member for member in state.members if member is not me]
    names = dict(zip(state.members, distinct_names(m.name for m in state.members), strict=True))
    staying = [member for member in others if member.whereabouts != "left"]
    present = bool(me) + sum(member.whereabouts != "dropped" for member in staying)
    awaited = [member for member in staying if own and member.proposal != own]
    is_deserted = not staying and bool(others or not (me and me.was_seated))
    last = state.latest.setup

    news = [texts("next.deserted")] if is_deserted else []
    for where in ("playing", "dropped", "left") if staying else ():
        if named := [names[member] for member in others if member.whereabouts == where]:
            news.append(texts(f"next.{where}", names=named, count=len(named)))
    is_new = bool(me and not me.was_seated)
    here = [member for member in others if member.whereabouts == "here"]
    if named := [names[member] for member in here if is_new or not member.was_seated]:
        news.append(texts("next.here" if is_new else "next.came", names=named, count=len(named)))

    hurry = ""
    if own and (awaited or is_deserted) and may_hurry(state, who):
        is_alone = len(awaited) == len(staying)
        hurry = (
            texts("next.with-bots") if is_alone else texts("next.without", names=[names[m] for m in awaited])
        )
    addresses = [] if who else addresses_to_share(state.addresses, interface)
    way_in = texts("next.way-in", address=addresses[0]) if addresses else ""
    return ShownNext(
        rematch=None if (own and own.setup == last) or not me else last.game,
        other_games=[
            (game.name, Glossary(texts, game).title())
            for game in all_games()[0]
            if me and game.name != last.game and present <= game.seats[1]
        ],
        proposals=[
            _proposal(texts, proposal, [names[m] for m in others if m.proposal == proposal], me, present)
            for proposal in proposals(state).values()
        ],
        news=news,
        waiting=texts("next.waiting", names=[names[member] for member in awaited]) if awaited else "",
        hurry=hurry,
        way_in=texts("next.way-in-private", way_in=way_in, code=state.code)
        if way_in and state.code
        else way_in,
    )


def may_hurry(state: CompanyState, who: Who) -> bool:
    """A guest can't start a match on a laptop whose owner hasn't agreed to it."""
    me, owner = state.member(who), state.member()
    return me is not None and (owner is None or owner.proposal == me.proposal)


def proposals(state: CompanyState) -> dict[str, Proposal]:
    """By an id that a click can name."""
    made = sorted((member.proposal for member in state.members if member.proposal), key=encode)
    return {_id(proposal): proposal for proposal in made}


def next_setup(state: CompanyState, game: Game, chosen: Preferences) -> Setup:
    """The last match's again, or another game as the player last set it up."""
    last = state.latest.setup
    if (game.name, game.version) == (last.game, last.version):
        return last
    usual = last_setup(chosen, game)
    return make_setup(
        game, table=last.table, rules=usual.rules, hands=usual.hands, level=last.level, patience=last.patience
    )


def _proposal(
    texts: Texts, proposal: Proposal, by: list[str], me: Member | None, present: int
) -> ShownProposal:
    setup, is_mine = proposal.setup, bool(me and proposal == me.proposal)
    key = "watched" if me is None else "theirs" if not is_mine else "ours" if by else "mine"
    text = texts(f"next.{key}", names=by, count=len(by), game=game_title(texts, setup.game))
    try:
        seats = seats_for(proposal, present)
    except Problem:
        detail, can_agree = texts("next.cannot-play"), False
    else:
        terms = [
            *([texts("page.lobby.hands", count=setup.hands)] if setup.hands else []),
            *Glossary(texts, installed_game(setup.game)).house_rules(dict(setup.rules)),
            *(patience_in_brief(texts, setup.patience) if present > 1 else []),
            *([texts("next.bots", count=seats - present)] if seats > present else []),
            *([texts("next.too-many", count=seats)] if seats < present else []),
        ]
        detail, can_agree = " · ".join(terms), bool(me) and not is_mine
    return ShownProposal(_id(proposal), setup.game, text, detail, is_mine, can_agree)


def _id(proposal: Proposal) -> str:
    return digest("proposal", encode(proposal))[:8].hex()
