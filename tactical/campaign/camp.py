"""The camp after one battle. Every step is in its roster file before the step returns.

A step that cannot be taken raises RefusedError and changes nothing. One that is taken returns
the entries that it added to the journal. Time is in minutes.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, NoReturn

from attrs import evolve

from tactical.campaign import (
    aftermath,
    artifacts,
    carers,
    comments,
    corrections,
    deployment,
    gear,
    healing,
    roster,
    weapon_trial,
)
from tactical.campaign.gear import PILE, Gear, GearKind
from tactical.campaign.healing import RestForecast
from tactical.campaign.roster import CampParty, PartyMember
from tactical.campaign.weapon_trial import WeaponTrial
from tactical.engine.mechanics.ruleset import Ruleset
from tactical.engine.model.battle import starting_state
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.setup import Setup, Unit
from tactical.grid.cells import NOWHERE
from tactical.rules.common.loader import RulesLoader
from tactical.rules.common.recovery import DAY, HOUR, StudyOdds, StudyResult, duration
from tactical.saves import endings, reader
from tactical.util import files
from tactical.util.dice import SeededDice
from tactical.util.errors import BadInputError, RefusedError
from tactical.util.folders import user_folder
from tactical.util.names import Catalogue
from tactical.util.text import printable, read_text

LONGEST_REST = 30 * DAY  # at one step
_MEGABYTES = 20


class JournalEntry(NamedTuple):
    """A line of the journal."""

    clock: int
    text: str


class Camp:
    def __init__(self, path: Path, parse: Callable[[str, Path], CampParty] = roster.parse) -> None:
        """The camp that a roster file holds. BadInputError if that is damaged."""
        self.path, self._parse = path, parse
        self.last_study: StudyResult | None = None  # to be shown roll by roll
        self.notices: list[str] = []  # to show when the camp opens
        self._load(self._read())

    @classmethod
    def open(cls, save: Path, limit: int | None = None) -> "Camp":
        """The camp after a finished battle, as it was left, with the GM's corrections since.

        A `limit` on the time allowed is kept, and holds until another is given.
        """
        loaded = reader.load(save)
        if loaded.damage:
            raise BadInputError(loaded.damage)
        if loaded.battle.outcome is None:
            raise BadInputError(
                f"{save}: the battle is not over; `tactical resume` goes on with it"
            )
        camp = cls._open_or_create(loaded, save)
        if limit is not None:
            camp.set_limit(limit)
        return camp

    @classmethod
    def _open_or_create(cls, loaded: reader.LoadedSave, save: Path) -> "Camp":
        """The camp of the latest ending that has one, or else a new one."""
        found, notices = list(endings.fingerprints(loaded)), []
        for fingerprint in reversed(found):
            if (path := _roster_path(loaded, fingerprint)).exists():
                camp = cls._open_roster(path, fingerprint)
                if camp.follow(loaded) or fingerprint == found[-1]:
                    return camp
                notices = [
                    "Another copy of this save has been corrected in another way, and keeps the "
                    f"camp in {printable(path.name)}. This is a new camp."
                ]
        path = _roster_path(loaded, found[-1])
        _write_first_roster(path, aftermath.party_after_battle(loaded.battle, found[-1]), save)
        camp = cls(path)
        camp.notices += notices
        return camp

    @classmethod
    def _open_roster(cls, path: Path, fingerprint: str) -> "Camp":
        try:
            camp = cls(path)
            if camp._party.state.battle != fingerprint:
                raise BadInputError(f"{path}: is the roster of another battle")
        except BadInputError as error:
            advice = "Mend that roster, or move it away to begin this camp afresh."
            raise BadInputError(f"{error}\n{advice}") from None
        return camp

    @property
    def ending(self) -> str:
        """The fingerprint of the battle's ending that the party comes from."""
        return self._party.state.corrected or self._party.state.battle

    def follow(self, loaded: reader.LoadedSave) -> bool:
        """Apply a finished save's corrections. False if it does not hold this camp's ending."""
        found = endings.fingerprints(loaded)
        if self.ending not in found:
            return False
        if (latest := [*found][-1]) != self.ending:
            before = endings.battle_after(found[self.ending])
            was, now = (
                _read_back(aftermath.party_after_battle(battle, latest), self.path)
                for battle in (before, loaded.battle)
            )
            try:
                self._dice_step(
                    lambda party, dice: corrections.apply_correction(party, was, now, dice)
                )
            except RefusedError as error:
                raise BadInputError(f"{self.path}: cannot be corrected: {error}") from None
            self.notices.append("The GM's correction is now in the camp; the journal tells of it.")
        return True

    def set_limit(self, limit: int | None) -> None:
        """The time allowed, or None for any."""
        if limit != self.limit:
            self.step(lambda party: setattr(party.state, "limit", limit))

    def same_as(self, other: "Camp") -> bool:
        return self._text == other._text

    # State

    @property
    def party(self) -> CampParty:
        """To be read, and changed only within `step`. Each step replaces it."""
        return self._party

    @property
    def title(self) -> str:
        """The battle's title."""
        return self._party.state.title

    @property
    def side(self) -> str:
        return self._party.state.side

    @property
    def loader(self) -> RulesLoader:
        return self._party.loader

    @property
    def rules(self) -> Ruleset:
        return self._party.loader.rules

    @property
    def holds_field(self) -> bool:
        return self._party.state.holds_field

    @property
    def lost(self) -> dict[str, str]:
        """ "dead" or "captured" by name, for those lost in this battle or an earlier one."""
        return dict(self._party.state.lost)

    @property
    def clock(self) -> int:
        return self._party.state.clock

    @property
    def limit(self) -> int | None:
        return self._party.state.limit

    @property
    def time_left(self) -> int | None:
        return None if self.limit is None else max(0, self.limit - self.clock)

    @property
    def spans(self) -> tuple[int, ...]:
        """The lengths of rest that mean something under these rules, the usual one first."""
        return self._party.recovery.spans

    @property
    def comfort(self) -> bool | None:
        """None where the rules take no account of it."""
        return self._party.state.comfort if self._party.recovery.comforts else None

    @property
    def journal(self) -> list[JournalEntry]:
        return [JournalEntry(*entry) for entry in self._party.state.journal]

    def member(self, name: str) -> PartyMember:
        try:
            return Catalogue("member of the party", [(m.name, m) for m in self.members])[name]
        except ValueError as error:
            raise RefusedError(printable(str(error))) from None

    def combatant(self, name: str) -> Combatant:
        """A member as it would start a battle, for the ruleset's `stat_block` and the like."""
        member = self.member(name)
        return starting_state(0, Unit(name=member.name, side=0, cell=NOWHERE, sheet=member.sheet))

    # Gear

    @property
    def pile(self) -> list[Gear]:
        """The loot, and whatever has been dropped. It stays behind when the party goes on."""
        return list(gear.on_pile(self._party))

    def gear(self, name: str) -> list[Gear]:
        return list(gear.carried(self._party, self.member(name).name))

    def take(self, name: str, item: Gear) -> list[JournalEntry]:
        """Take from the pile or a member. Ammunition fills the weapon first, then spare clips."""
        name = self.member(name).name
        if item.holder == name:
            raise RefusedError(f"{name} has that already.")
        source = f" from {item.holder}" if item.holder else ""
        entry = f"{name} takes the {item}{source}."
        return self._gear_step(item, lambda party, _: gear.take(party, name, item), entry)

    def drop(self, item: Gear) -> list[JournalEntry]:
        if item.holder == PILE:
            raise RefusedError("That is on the pile already.")
        return self._gear_step(item, gear.drop, f"{item.holder} drops the {item}.")

    def wield(self, item: Gear) -> list[JournalEntry]:
        if item.holder == PILE or item.kind is not GearKind.WEAPON:
            raise RefusedError("Only a weapon that someone carries can be in hand.")
        if item.in_hand:
            raise RefusedError("Already in hand.")
        return self._gear_step(item, gear.wield, f"{item.holder} has the {item} in hand.")

    def try_weapon(self, name: str, item: Gear) -> tuple[WeaponTrial, WeaponTrial]:
        """How a weapon would do in a member's hands, and how the one now in hand does."""
        party = self._party
        return weapon_trial.if_given(party, name, item), weapon_trial.in_hand(party, name)

    def reloadable(self, item: Gear) -> bool:
        is_weapon = item.kind is GearKind.WEAPON
        return is_weapon and self._party.recovery.reloadable(gear.weapon_of(self._party, item)[1])

    def reload(self, item: Gear) -> list[JournalEntry]:
        return self._gear_step(item, gear.reload, f"{item.holder or self.side} reloads the {item}.")

    def unload(self, item: Gear) -> list[JournalEntry]:
        """Put its rounds on the pile, for other weapons of its kind."""
        return self._gear_step(item, gear.unload, f"{item.holder or self.side} unloads the {item}.")

    # Rest

    def carers(self, patient: str) -> list[str]:
        """Who could treat a member."""
        return [m.name for m in self.members if not self.treatment_refusal(m, self.member(patient))]

    def treat(self, patient: str, carer: str | None) -> list[JournalEntry]:
        """Say who treats a member in place of the best carer, or that nobody does."""
        hurt, medic = self.member(patient), self.member(carer) if carer else None
        if medic and (refusal := self.treatment_refusal(medic, hurt)):
            raise RefusedError(refusal)

        def assign(party: CampParty) -> None:
            state = party.state
            state.carers.pop(hurt.name, None)
            state.untreated = tuple(name for name in state.untreated if name != hurt.name)
            if medic:
                state.carers[hurt.name] = medic.name
            else:
                state.untreated += (hurt.name,)

        return self.step(assign)

    def set_comfort(self, comfort: bool) -> list[JournalEntry]:
        if self.comfort is None:
            raise RefusedError(f"Comfort makes no difference in {self.rules.title}.")
        return self.step(lambda party: setattr(party.state, "comfort", comfort))

    def preview(self, minutes: int, chosen: dict[str, str] | None = None) -> list[RestForecast]:
        """What `rest` would do for each, with `chosen` carers by patient. It rolls nothing."""
        _check_span(minutes)
        state = evolve(self._party.state, carers=self._party.state.carers | (chosen or {}))
        party = evolve(self._party, state=state)
        state.carers = carers.with_best_carers(party, minutes)
        return healing.forecasts(party, minutes)

    def rest(self, minutes: int) -> list[JournalEntry]:
        self._check_time(minutes)

        def rest(party: CampParty, dice: SeededDice) -> None:
            comfort = " in comfort" if self.comfort else ""
            party.note(f"The party rests for {duration(minutes)}{comfort}.")
            chosen, party.state.carers = party.state.carers, carers.with_best_carers(party, minutes)
            healing.pass_time(party, minutes, dice)
            # The best carer is picked afresh for each rest, since a better one may wake.
            party.state.carers = {
                name: by for name, by in party.state.carers.items() if name in chosen
            }

        return self._dice_step(rest)

    # Artifacts

    @property
    def artifacts_to_study(self) -> list[Gear]:
        """The weapons, carried or on the pile, that have yet to be worked out."""
        return [item for item in self._all_gear() if item.needs_study]

    def study_odds(self, item: Gear, worker: str, helpers: Sequence[str], hours: int) -> StudyOdds:
        """The exact chances of `work_out`."""
        study = artifacts.plan(self._party, item, self._team(item, worker, helpers), hours)
        return self._party.recovery.study_odds(study)

    def work_out(
        self, item: Gear, worker: str, helpers: Sequence[str], hours: int
    ) -> list[JournalEntry]:
        """Study an artifact for up to `hours`. Everyone else rests meanwhile."""
        team = self._team(item, worker, helpers)
        self._check_time(hours * HOUR)

        def work(party: CampParty, dice: SeededDice) -> None:
            self.last_study = artifacts.work_out(party, item, team, hours, dice)

        return self._dice_step(work)

    # The next battle

    def stay(self, name: str, stays: bool = True) -> list[JournalEntry]:
        """Have a member sit out the next battle, or come along after all."""
        name = self.member(name).name
        staying = [other for other in self._party.state.staying if other != name]
        if stays:
            staying.append(name)
        return self.step(lambda party: setattr(party.state, "staying", tuple(staying)))

    def go_on(self, setup: Setup) -> Setup:
        """Another scenario with this party as its players' side, or BadInputError.

        It changes nothing here, and holds all that the camp after that battle will need.
        """
        return deployment.deploy_party(self._party, setup)

    def _load(self, text: str, party: CampParty | None = None) -> None:
        self._party, self._text = party or self._parse(text, self.path), text
        self.members: list[PartyMember] = self._party.members()

    def step(self, change: Callable[[CampParty], None]) -> list[JournalEntry]:
        """Change a copy, write it, and read it back, so that the camp always matches its file."""
        if self.path.exists() and self._read() != self._text:
            self._refuse_as_stale()
        old = self._party
        party = old.copy()
        change(party)
        try:
            text = comments.carry_over(self._text, party.text())
            party = self._parse(text, self.path)
        except BadInputError as error:  # a unit that the rules do not allow
            raise RefusedError(str(error)) from None
        try:
            files.write_text(self.path, text, was=self._text)
        except files.ChangedOnDiskError:
            self._refuse_as_stale()
        self._load(text, party)
        return self.journal[len(old.state.journal) :]

    def _read(self) -> str:
        return read_text(self.path, _MEGABYTES, "roster")

    def _refuse_as_stale(self) -> NoReturn:
        self._load(self._read())
        raise RefusedError("The roster was changed elsewhere, and has been read again.")

    def _dice_step(self, change: Callable[[CampParty, SeededDice], None]) -> list[JournalEntry]:
        def rolled(party: CampParty) -> None:
            seed = int.from_bytes(party.state.battle.encode())
            dice = SeededDice(seed, party.state.rolled)
            change(party, dice)
            party.state.rolled = dice.position

        return self.step(rolled)

    def _gear_step(
        self, item: Gear, change: Callable[[CampParty, Gear], None], entry: str
    ) -> list[JournalEntry]:
        self._check_gear(item)

        def handle(party: CampParty) -> None:
            change(party, item)
            party.note(entry)

        return self.step(handle)

    def _all_gear(self) -> list[Gear]:
        return [item for member in self.members for item in self.gear(member.name)] + self.pile

    def _check_gear(self, item: Gear) -> None:
        if item not in (self.gear(item.holder) if item.holder else self.pile):
            raise RefusedError(f"The {item} is no longer there.")

    def _team(self, item: Gear, worker: str, helpers: Sequence[str]) -> list[PartyMember]:
        self._check_gear(item)
        return [self.member(name) for name in (worker, *helpers)]

    def _check_time(self, minutes: int) -> None:
        _check_span(minutes)
        if self.time_left is not None and minutes > self.time_left:
            left = self.time_left
            raise RefusedError(f"There is only {duration(left)} left." if left else "Time is up.")

    def treatment_refusal(self, carer: PartyMember, patient: PartyMember) -> str:
        return carers.treatment_refusal(self._party, carer, patient)


def _check_span(minutes: int) -> None:
    if not 0 < minutes <= LONGEST_REST:
        raise RefusedError(f"Pass from 1 minute to {duration(LONGEST_REST)} at a time.")


def _roster_path(loaded: reader.LoadedSave, fingerprint: str) -> Path:
    title = "-".join(re.findall("[a-z0-9]+", loaded.battle.setup.title.lower()))[:40]
    return user_folder("camps") / f"{title or 'camp'}-{fingerprint}.toml"


def _read_back(gathered: CampParty, source: Path) -> CampParty:
    """The party as read back from its roster. BadInputError if it has impossible stats."""
    return roster.parse(roster.with_own_rules(gathered, source).text(), source)


def _write_first_roster(path: Path, party: CampParty, save: Path) -> None:
    text = _read_back(party, save).text()
    files.make_folder(path.parent)
    with suppress(files.OverwriteError):  # another terminal has just begun the same camp
        files.write_text(path, text)
