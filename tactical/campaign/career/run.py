"""A career being played. Every step is in its file before the step returns.

A step that cannot be taken raises RefusedError or BadInputError, and changes nothing.
"""

import shutil
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from tactical.campaign import roster
from tactical.campaign.camp import Camp
from tactical.campaign.career import (
    battle_files,
    chapters,
    crew,
    founding,
    jobs,
    library,
    market,
    settlement,
    weeks,
)
from tactical.campaign.career.company import Company
from tactical.campaign.career.state import (
    MOST_SEED,
    CareerState,
    Chapter,
    NewsKind,
    Offer,
    as_table,
    read_state,
)
from tactical.campaign.gear import Gear
from tactical.campaign.roster import CampParty
from tactical.engine.model.battle import Battle, Outcome
from tactical.engine.model.combatant import Status
from tactical.engine.model.setup import PLAYERS
from tactical.saves import reader
from tactical.saves.game import Game
from tactical.saves.library import SUFFIX
from tactical.saves.recording import Recording
from tactical.util import files
from tactical.util.errors import BadInputError, RefusedError
from tactical.util.locks import LockFile
from tactical.util.reading import ErrorReport
from tactical.util.text import parse_toml, printable


class Career:
    def __init__(self, folder: Path) -> None:
        """The career in a folder, to be read. BadInputError if its file is damaged."""
        self.folder = folder
        self.camp = Camp(folder / library.FILE, _parse)
        self._company = Company(self.camp.party)
        self._lock: LockFile | None = None
        self._game: Game | None = None

    @classmethod
    def open(cls, folder: Path) -> "Career":
        """The career, to be played until `close`. BadInputError if another terminal has it."""
        with ExitStack() as on_error:
            lock = library.lock(folder)
            on_error.callback(lock.release)
            career = cls(folder)
            on_error.pop_all()
        career._lock = lock
        return career

    @classmethod
    def begin(cls, name: str, founders: CampParty, seed: int) -> "Career":
        """A new career, open to be played."""
        try:
            check_new_name(name)
        except ValueError as error:
            raise BadInputError(printable(str(error))) from None
        folder = library.folder_for(name)
        text = founding.first_party(founders, name, seed % MOST_SEED).text()
        library.make_folders(folder)
        try:
            files.write_text(folder / library.FILE, text)
        except files.WriteError:
            library.remove_empty_folders(folder)  # or the name would count as taken
            raise
        return cls.open(folder)

    def close(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = None

    # State

    @property
    def company(self) -> Company:
        """To be read. Each step, here or in the camp, replaces it."""
        if self._company.party is not self.camp.party:
            self._company = Company(self.camp.party)
        return self._company

    @property
    def state(self) -> CareerState:
        return self.company.state

    def chapters(self) -> list[Chapter]:
        earlier = [chapters.read(self.folder, number) for number in range(self.state.jobs)]
        return [*earlier, self.state.chapter]

    def replay(self, number: int) -> reader.LoadedSave:
        """The battle of a job that is behind the crew."""
        return reader.load(library.job_file(self.folder, number, SUFFIX))

    # Between jobs

    def buy(self, name: str, good: market.Good) -> None:
        name = self.camp.member(name).name
        self._between_jobs(lambda company: market.buy(company, name, good))

    def sell(self, items: list[Gear]) -> None:
        self._between_jobs(lambda company: market.sell(company, items))

    def hire(self, recruit: crew.Recruit) -> None:
        self._between_jobs(lambda company: crew.hire(company, recruit))

    def dismiss(self, name: str) -> None:
        name = self.camp.member(name).name
        self._between_jobs(lambda company: crew.dismiss(company, name))

    def rename(self, name: str, new: str) -> None:
        name = self.camp.member(name).name
        self._between_jobs(lambda company: crew.rename(company, name, new))

    def treat(self, name: str) -> None:
        name = self.camp.member(name).name
        self._between_jobs(lambda company: crew.treat(company, name))

    def train(self, name: str, skill: str) -> None:
        name = self.camp.member(name).name
        self._between_jobs(lambda company: crew.choose_course(company, name, skill))

    def rest(self) -> None:
        """Pass a week. Other jobs are then on offer."""

        def rest(company: Company) -> None:
            weeks.rest(company)
            jobs.post(company)

        self._between_jobs(rest)

    def play_on(self) -> None:
        """Go on after an ending, with no arrears and at least the first purse."""

        def play_on(company: Company) -> None:
            state = company.state
            if not state.is_over:
                raise RefusedError("The career has not ended.")
            least = company.figures.purse
            state.plays_on, state.arrears, state.money = True, 0, max(state.money, least)
            company.tell("That is not the end of it: there is always another job.")
            jobs.post(company)

        self._step(play_on)

    # A job

    def take(self, offer: Offer) -> Game:
        """Set out. From here the job can only be fought to some end."""

        def set_out(company: Company) -> None:
            state = company.state
            if offer not in state.offers:
                raise RefusedError("That job is no longer on offer.")
            weeks.pay_arrears(company)
            if cost := market.restock(company):
                state.money -= cost
                company.tell(f"Ammunition: {company.money(cost)}.", NewsKind.ACCOUNTS)
            setup, seed = jobs.setup_for(company, offer), company.seed("dice", offer.seed)
            state.under_way, state.offers = offer, ()
            opening = Game.start(setup, seed, battle_id=_battle_id(company)).recording
            battle_files.write(self.folder, state.jobs + 1, opening)

        self._between_jobs(set_out)
        return self.battle()

    def battle(self) -> Game:
        """The battle under way, which may be finished. Raises `battle_files.RecordLostError`."""
        if not self.state.under_way:
            raise RefusedError("No job is under way.")
        number = self.state.jobs + 1
        if self._game:
            self._game.close()
        else:
            self._game = battle_files.resume(self.folder, number, _battle_id(self.company))
        return self._game

    def settle(self) -> bool:
        """Bring the crew home, if a battle has been fought to its end. False if none has."""
        if not (self.state.under_way and (game := self.battle()).battle.outcome):
            return False
        battle_files.write(self.folder, self.state.jobs + 1, game.recording)
        self._settle(game.battle, game.recording)
        return True

    def give_up(self) -> None:
        """Count a battle whose record is lost as a defeat, with everyone left on the field."""
        try:
            self.battle()
        except battle_files.RecordLostError:
            assert self.state.under_way
            battle = Battle.begin(jobs.setup_for(self.company, self.state.under_way), 0)
        else:
            raise RefusedError("The battle is there to be fought.")
        for unit in battle.friends[PLAYERS]:
            unit.status, unit.active = Status.UNCONSCIOUS, False
        battle.outcome = Outcome(settlement.ENEMY, "its record was lost")
        self._settle(battle, None)

    def _settle(self, battle: Battle, recording: Recording | None) -> None:
        def settle(company: Company) -> None:
            assert company.state.under_way
            library.make_folders(self.folder)
            chapters.write(self.folder, company.state.chapter)
            settlement.settle(company, company.state.under_way, battle, recording)

        self._step(settle)
        if self._game:
            self._game.forget_files()
        self._game = None
        battle_files.finish(self.folder, self.state.jobs)

    def _between_jobs(self, change: Callable[[Company], None]) -> None:
        if self.state.under_way:
            raise RefusedError("The crew is away on a job.")
        if self.state.is_over:
            raise RefusedError("The career has ended.")
        self._step(change)

    def _step(self, change: Callable[[Company], None]) -> None:
        def step(party: CampParty) -> None:
            company = Company(party)
            change(company)
            party.career = as_table(company.state)

        assert self._lock, "a career is changed only while it is open"
        self.camp.step(step)


def delete(folder: Path) -> None:
    """Remove a career, with its chronicle and its replays, unless a terminal has it open."""
    lock = library.lock(folder)
    try:
        try:
            (folder / library.FILE).unlink()
        finally:
            lock.release()  # Windows removes no folder that holds an open file
        shutil.rmtree(folder)
    except OSError as error:
        raise BadInputError(printable(f"{folder}: cannot be deleted: {error.strerror}")) from None


def check_new_name(name: str) -> None:
    """ValueError unless a new career can be called this."""
    crew.check_name(name)
    if library.find(name):
        raise ValueError(f'there is already a career called "{name}"; choose another name')


def _parse(text: str, path: Path) -> CampParty:
    """The career's own table is read first, since a later format may explain any other error."""
    table = parse_toml(text, str(path)).get("career")
    if not isinstance(table, dict):
        raise BadInputError(f"{path}: has no [career] table, so it is not a career")
    read_state(table, ErrorReport(str(path)).at("career"))
    return roster.parse(text, path)


def _battle_id(company: Company) -> str:
    return f"career-{company.seed('battle', company.state.jobs, company.state.week):012x}"
