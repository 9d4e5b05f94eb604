"""People who spend an evening in a `Home`. Bots play their seats, and the test does the rest."""

import trio

from p2pcards.errors import Problem, first_problem
from p2pcards.net.feed import Feed
from p2pcards.ui.opening import play_matches
from p2pcards.ui.presenters.company import present_next
from p2pcards.ui.start import Host, Join
from p2pcards.ui.texts import Texts
from tests.support.home import setup_of


class Person:
    """The front of one laptop's evening."""

    def __init__(self, home, **settings):
        # The audit reads only what is said in a match.
        home.audit.note_sending = lambda drive, data: None
        self.player = home.player(**{"auto": True} | settings)
        self.network = self.player.network
        self.lobby = self.company = self.problem = None
        self.matches = []
        self._changed = Feed(None)
        self._out = trio.CancelScope()

    @property
    def next(self):
        return present_next(Texts(), self.company.state.latest, None)

    @property
    def seated(self):
        return [(player.name, player.bot) for player in self.matches[-1].state.latest.players]

    @property
    def address(self):
        return (self.company.state if self.company else self.lobby.state).latest.addresses

    async def go(self, start):
        """Returns once there is a lobby, a company or a refusal."""
        if not self.player.is_alive:
            await self.player.start()
        self.lobby = self.company = self.problem = None
        self._out = trio.CancelScope()
        self.player._nursery.start_soon(self._spend_the_evening, start)
        await self._changed.until(lambda _: self.lobby or self.company or self.problem)

    async def leave(self):
        self._out.cancel()
        await trio.sleep(1)

    async def sits(self, number):
        await self._changed.until(lambda _: len(self.matches) >= number)
        return self.matches[number - 1]

    async def ends(self, number):
        ended = await (await self.sits(number)).ended()
        await self.company.state.until(lambda state: state.members[0].whereabouts == "here")
        return ended

    def propose(self, game="discards", hands=1):
        self.company.propose(setup_of(game, hands))

    def show_checking(self, percent):
        pass

    async def wait(self, lobby):
        self.lobby = lobby
        self._changed.publish(None)
        return await lobby.started()

    async def play(self, match, company):
        self.matches.append(match)
        self.player.match = match
        await self.linger(company)

    async def linger(self, company):
        self.company = company
        self._changed.publish(None)
        await trio.sleep_forever()

    async def _spend_the_evening(self, start):
        try:
            with self._out:
                await play_matches(self.player.laptop, start, self)
        except* Problem as problems:
            self.problem = first_problem(problems).key
            self._changed.publish(None)


async def after_a_match(home, people, *, bots=0, private=False):
    """`people` is a number of new ones, or a list."""
    host, *guests = everyone = [Person(home) for _ in range(people)] if isinstance(people, int) else people
    await host.go(Host(setup_of("discards", 1), len(everyone) + bots, bots, private))
    for guest in guests:
        await guest.go(Join(host.address, host.lobby.state.latest.code))
    await all_end(everyone, 1)
    return everyone


async def all_end(people, number):
    """They must have played the same match."""
    ended = [await person.ends(number) for person in people]
    assert {(state.ending.kind, state.fingerprint) for state in ended} == {("finished", ended[0].fingerprint)}
    await trio.sleep(1)
    return ended[0]
