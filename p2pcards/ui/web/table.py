"""The screen of a match."""

from p2pcards.net.words import fingerprint_words
from p2pcards.node.match import Match
from p2pcards.node.state import Ending, MatchState
from p2pcards.rules.requests import RACE_LIMIT
from p2pcards.ui.narrator import Narrator
from p2pcards.ui.start import Replay
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.board import draw_board
from p2pcards.ui.web.commands import Act, Again, Command, Decide, React, Say, Watch
from p2pcards.ui.web.screen import Destination, Json, Rematch, Screen
from p2pcards.ui.web.steps import paths_of

_CLAIMS_SHOWN = 5


class AtTable(Screen):
    """`sitting` counts the matches of this run, so that a turn's name is never used twice."""

    def __init__(self, match: Match, state: MatchState, sitting: int) -> None:
        self._match = match
        self._state = state
        self._sitting = sitting
        self._turn = f"{sitting}.{state.turn}"

    def draw(self, texts: Texts) -> Json:
        state, players = self._state, self._state.players
        narrator = Narrator(texts, state.game, [player.name for player in players], state.me)
        bots = [player.bot or player.absent for player in players]
        invitation = state.invitation
        return {
            "screen": "table",
            "sitting": self._sitting,
            "table": state.setup.table,
            "board": draw_board(narrator, state.setup, bots, state.totals, state.view, state.events),
            "company": [{"absent": p.absent, "runner": p.runner, "presence": p.presence} for p in players],
            "stage": state.stage,
            "progress": state.progress,
            "awaited": state.awaited,
            "prompt": self._prompt(narrator),
            "canReact": state.can_react,
            "trust": self._trust(narrator),
            "offer": state.offer,
            "trouble": state.trouble and texts.problem(state.trouble),
            "chat": state.chat,
            "ending": state.ending and self._ending(narrator, state.ending),
            "invitation": invitation and {"seat": invitation.seat, "game": invitation.setup.game},
        }

    def obey(self, command: Command, texts: Texts) -> Destination | None:
        state, view = self._state, self._state.view
        match command:
            case Act(turn, move) if turn == self._turn and view and move < len(view.moves):
                self._match.move(state.turn, view.moves[move])
            case React(hand, milliseconds) if view and hand == view.hand_number:
                self._match.react(milliseconds and min(milliseconds, RACE_LIMIT))
            case Decide(choice) if state.offer and choice in state.offer.choices:
                self._match.decide(choice)
            case Say(text):
                self._match.say(text)
            case Again(game) if state.ending:
                return Rematch(game)
            case Watch() if state.ending:
                return Replay(state.log)
        return None

    async def hint(self) -> Json | None:
        """The move that the bot would make, by its position."""
        move, view = await self._match.hint(), self._state.view
        if view is None or move not in view.moves:
            return None
        return {"type": "hint", "turn": self._turn, "move": view.moves.index(move)}

    def _prompt(self, narrator: Narrator) -> Json | None:
        view = self._state.view
        if view is None or view.prompt is None:
            return None
        paths = zip(view.moves, paths_of(view.moves), strict=True)
        return {
            "turn": self._turn,
            "kind": view.prompt.kind,
            "text": narrator.prompt(view),
            "moves": [
                {"verb": move.verb, "label": narrator.move(move), "path": path} for move, path in paths
            ],
            "whyNot": {str(card): narrator.why_not(view, card) for card in view.hand},
        }

    def _trust(self, narrator: Narrator) -> Json:
        state, texts = self._state, narrator.texts
        proved = [event for event in (state.view.history if state.view else ()) if event.proved]
        claims = [claim for event in proved[-_CLAIMS_SHOWN:] for claim in narrator.proved(event)]
        return {
            "checks": {kind: texts(f"checks.{kind}", count=n) for kind, n in vars(state.checks).items()},
            "claims": list(dict.fromkeys(reversed(claims)))[:_CLAIMS_SHOWN],
            "words": fingerprint_words(state.fingerprint) if state.fingerprint else "",
        }

    def _ending(self, narrator: Narrator, ending: Ending) -> Json:
        state, texts = self._state, narrator.texts
        played_out = ending.kind in ("finished", "unsealed")
        if ending.cheat:
            detail = narrator.cheat(ending.cheat)
        elif ending.problem:
            detail = texts.problem(ending.problem)
        elif ending.kind == "unsealed":
            detail = texts("verdict.unsealed", names=[narrator.names[seat] for seat in ending.seats])
        else:
            detail = ""
        return {
            "kind": ending.kind,
            "text": narrator.winners(state.winners, "match")
            if played_out
            else texts(f"page.end.{ending.kind}"),
            "detail": detail,
            "winners": state.winners if played_out else (),
            "log": str(state.log),
        }
