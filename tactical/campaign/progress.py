"""One party's way through a campaign. Each stage is in its progress file before it begins."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from attrs import asdict, evolve, frozen

from tactical.campaign import campaign_file
from tactical.campaign.camp import Camp
from tactical.campaign.campaign_file import BattleResult, Campaign, CampaignBattle, CampaignEnding
from tactical.campaign.library import progress_files
from tactical.engine.model.setup import Setup
from tactical.saves import endings, library, reader
from tactical.saves.codec import MALFORMED, exactly
from tactical.saves.game import Game
from tactical.scenario import includes
from tactical.util import files
from tactical.util.dice import fresh_seed
from tactical.util.errors import BadInputError
from tactical.util.folders import bundled_folder, files_in, user_folder
from tactical.util.reading import ErrorReport, Prose, Table, read, required
from tactical.util.text import parse_toml, printable, read_text

FORMAT = 1
BEATEN = CampaignEnding(name=campaign_file.END, story=Prose("Nobody is left who can fight on."))

_HEADING = "# How far a party has got in a campaign, kept by `tactical campaign`.\n"


@frozen(kw_only=True)
class StartedBattle:
    """A battle that has been begun. Files are named within the user's folders."""

    name: str = required("")
    id: str = ""  # the same is in the header of its save
    seed: int = required(0)
    save: str = required("")
    result: BattleResult = BattleResult.DRAW  # it counts once there is a camp
    camp: str = ""

    def owns(self, save: Path) -> bool:
        """Whether that is a save of this battle, under any name."""
        first = _header(save)
        if not self._begins(first):
            return False
        if self.id:
            return True
        # With no id there is only the seed, which a take-over or another game may share.
        named = _header(user_folder("saves") / self.save)
        if self._begins(named) and named != first:
            return False
        with suppress(BadInputError):
            return not endings.is_take_over(reader.load(save).recording)
        return True  # opening it says what is wrong

    def _begins(self, first: Any) -> bool:
        return bool(first) and (first.get("id", ""), first.get("seed")) == (self.id, self.seed)


@frozen(kw_only=True)
class CampaignProgress:
    format: int = required(FORMAT, str(FORMAT))
    campaign: str = required("")  # a bundled one's file name, or a whole path
    title: str = ""
    ended: bool = False
    battles: tuple[Table, ...] = required(())


class CampaignRun:
    def __init__(self, path: Path) -> None:
        """The run that a progress file holds. BadInputError if that is damaged."""
        self.path = path
        self._campaign: Campaign | None = None
        self._read()

    @classmethod
    def begin(cls, chosen: Campaign) -> "CampaignRun":
        folder = user_folder("progress")
        paths = (folder / f"{chosen.path.stem}-{number}.toml" for number in count(1))
        path = next(path for path in paths if not path.exists())
        files.make_folder(folder)
        progress = CampaignProgress(campaign=_reference(chosen.path), title=chosen.title)
        files.write_text(path, _text(progress, [_new_battle(chosen.first)]))
        return cls(path)

    @property
    def title(self) -> str:
        return self._progress.title

    @property
    def ended(self) -> bool:
        return self._progress.ended

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            loaded = campaign_file.load(bundled_folder("campaigns") / self._progress.campaign)
            if (name := self.battles[-1].name) not in loaded.battles:
                raise BadInputError(
                    f'{loaded.path}: no longer has the battle "{name}", which this party has '
                    "reached; put it back, or begin afresh"
                )
            self._campaign = loaded
        return self._campaign

    def record(self) -> list[str]:
        """A line for each battle so far."""
        titles = {name: planned.setup.title for name, planned in self.campaign.battles.items()}
        return [
            f"{number}. {titles.get(battle.name, battle.name)}: "
            + (battle.result if battle.camp else "begun")
            for number, battle in enumerate(self.battles, 1)
        ]

    def follows(self, chosen: Path) -> bool:
        return self._progress.campaign == _reference(chosen)

    @property
    def save(self) -> Path:
        """The present battle's save, which may not exist yet."""
        return self._find_save() or user_folder("saves") / self.battles[-1].save

    def resume(self, finished: Path | None = None) -> Game | Camp:
        """The battle under way, or the camp after it. A lost save is begun again, dice and all.

        `finished` is the save that is to count, of several that the battle may have.
        """
        self._read()
        self._campaign = None
        battle, save, planned = (
            self.battles[-1],
            finished or self._find_save(),
            self.campaign.battles,
        )
        camp = Camp(_roster(battle)) if battle.camp and _roster(battle).exists() else None
        if camp and not (save and _has_ending(save, camp.ending)):
            return camp
        if save is None:
            before = Camp(_roster(self.battles[-2])) if len(self.battles) > 1 else None
            setup = self._setup_for(planned[battle.name], before)
            return self._start(
                setup, self.battles[:-1], evolve(battle, camp="", id=battle.id or _new_id())
            )
        loaded = reader.load(save)
        if loaded.battle.outcome is None:
            return Game.resume(save)
        if camp:
            camp.follow(loaded)
        return self._record_result(
            save, BattleResult.of(loaded.battle.outcome), camp or Camp.open(save)
        )

    def _record_result(self, save: Path, result: BattleResult, camp: Camp) -> Camp:
        """Record how the present battle ended."""
        battle = self.battles[-1]
        same = (battle.result, battle.camp) == (result, camp.path.name)
        if not same:
            ahead = self.campaign.after(battle.name, result)
            camp.set_limit(ahead.time if isinstance(ahead, CampaignBattle) else None)
        name = save.name if library.is_own(save) else battle.save
        counted = evolve(battle, save=name, result=result, camp=camp.path.name)
        ended = self.ended and same and isinstance(self.ahead(camp), CampaignEnding)
        if (counted, ended) != (battle, self.ended):
            self._write([*self.battles[:-1], counted], ended)
        return camp

    def _find_save(self) -> Path | None:
        """The present battle's save, under any name. Of several, the first finished counts."""
        battle = self.battles[-1]
        found = [
            path for path in files_in(user_folder("saves"), library.SUFFIX) if battle.owns(path)
        ]
        found.sort(key=lambda path: path.name != battle.save)
        if len(found) > 1 and battle.camp:
            with suppress(BadInputError):
                ending = Camp(_roster(battle)).ending
                found.sort(key=lambda path: not _has_ending(path, ending))
        elif len(found) > 1:
            finished = [save for save in map(library.summary, found) if save.finished]
            if finished:
                return min(finished, key=lambda save: save.modified).path
        return next(iter(found), None)

    def _start(self, setup: Setup, earlier: list[StartedBattle], battle: StartedBattle) -> Game:
        self._write([*earlier, battle])
        return Game.start(setup, battle.seed, user_folder("saves") / battle.save, battle.id)

    def ahead(self, camp: Camp) -> CampaignBattle | CampaignEnding:
        """What comes after the present camp."""
        battle = self.battles[-1]
        ahead = self.campaign.after(battle.name, battle.result)
        able = any(member.stands or camp.time_left != 0 for member in camp.members)
        return ahead if able or isinstance(ahead, CampaignEnding) else BEATEN

    def go_on(self, camp: Camp) -> Game:
        """Begin the next battle. BadInputError, and no change, if the party cannot."""
        self._check_current()
        present = self.resume()
        if not (isinstance(present, Camp) and present.same_as(camp)):
            raise BadInputError("The camp or its battle has changed elsewhere; open it again.")
        planned = self.ahead(camp)
        if not isinstance(planned, CampaignBattle):
            raise BadInputError("The campaign no longer has a battle after this one.")
        return self._start(self._setup_for(planned, camp), self.battles, _new_battle(planned))

    def end(self) -> None:
        """Mark the run as ended, so that it is no longer offered."""
        self._write(self.battles, ended=True)

    def _setup_for(self, planned: CampaignBattle, camp: Camp | None) -> Setup:
        stories = "" if camp else self.campaign.story, planned.story, planned.setup.briefing
        setup = evolve(planned.setup, briefing="\n\n".join(filter(None, stories)))
        return camp.go_on(setup) if camp else setup

    def _read(self) -> None:
        report, self._text = ErrorReport(str(self.path)), read_text(self.path, 2, "progress file")
        self._progress = read(CampaignProgress, parse_toml(self._text, str(self.path)), report)
        includes.check_format(self._progress, report, FORMAT)
        tables = enumerate(self._progress.battles, 1)
        self.battles = [read(StartedBattle, table, report.at(f"battle {n}")) for n, table in tables]
        if not (report.errors or self.battles):
            report.error("has no [[battles]]")
        report.raise_errors()

    def _check_current(self) -> None:
        if read_text(self.path, 2, "progress file") != self._text:
            raise BadInputError("The campaign has gone on elsewhere; continue it from home.")

    def _write(self, battles: list[StartedBattle], ended: bool = False) -> None:
        self._check_current()
        progress = evolve(self._progress, ended=ended)
        text = _text(progress, battles)
        files.write_text(self.path, text, was=self._text)
        self._progress, self.battles, self._text = progress, battles, text


def unfinished(on_error: Callable[[str], object] = str) -> list[CampaignRun]:
    """The readable runs that have not ended, the latest first."""
    return [run for run in _runs(on_error) if not run.ended]


def camp_after(save: Path) -> tuple[Camp, CampaignRun | None]:
    """A save's camp, and the run that goes on from it. A notice says if the run has moved on."""
    for run in _runs(str):
        *earlier, present = run.battles
        if present.owns(save) and (loaded := reader.load(save)).battle.outcome:
            camp = run.resume(save)
            if isinstance(camp, Camp) and camp.ending in endings.fingerprints(loaded):
                return camp, None if run.ended else run
            return _outside(save, f"{run.title} counts another save of this battle.")
        if any(battle.owns(save) for battle in earlier):
            return _outside(save, f"{run.title} has already gone on to a later battle.")
    return Camp.open(save), None


def _outside(save: Path, why: str) -> tuple[Camp, None]:
    camp = Camp.open(save)
    camp.notices.append(f"{why} This camp is outside the campaign.")
    return camp, None


def _runs(on_error: Callable[[str], object]) -> list[CampaignRun]:
    runs = []
    for path in progress_files():
        try:
            runs.append(CampaignRun(path))
        except BadInputError as error:
            on_error(str(error))
    return runs


def abandon(path: Path) -> None:
    """Remove a progress file. The saves and the rosters stay."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInputError(printable(f"{path}: cannot be deleted: {error.strerror}")) from None


def _reference(path: Path) -> str:
    """A bundled campaign is found again wherever the program is installed."""
    path = path.resolve()
    return path.name if path.parent == bundled_folder("campaigns").resolve() else str(path)


def _new_battle(planned: CampaignBattle) -> StartedBattle:
    save = library.new_path(planned.setup).name
    return StartedBattle(name=planned.name, id=_new_id(), seed=fresh_seed(), save=save)


def _roster(battle: StartedBattle) -> Path:
    return user_folder("camps") / battle.camp


def _header(save: Path) -> Any:
    """A save's first line, or None if it cannot be read."""
    with suppress(OSError, *MALFORMED), save.open("rb") as file:
        return exactly(dict, reader.parse(file.readline(reader.LONGEST_LINE + 1)))
    return None


def _new_id() -> str:
    return uuid.uuid4().hex


def _has_ending(save: Path, ending: str) -> bool:
    """Whether the save is sound, and has come to that ending."""
    with suppress(BadInputError):
        loaded = reader.load(save)
        return not loaded.damage and ending in endings.fingerprints(loaded)
    return False


def _text(progress: CampaignProgress, battles: list[StartedBattle]) -> str:
    tables = [
        asdict(battle, filter=lambda key, _: key.name in ("name", "seed", "save"))
        | ({"id": battle.id} if battle.id else {})
        | ({"result": str(battle.result), "camp": battle.camp} if battle.camp else {})
        for battle in battles
    ]
    return _HEADING + tomlkit.dumps(asdict(progress) | {"battles": tables})
