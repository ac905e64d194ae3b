"""One party's way through a campaign. Each stage is in its progress file before it begins."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import tomlkit
from attrs import asdict, evolve, frozen

from tactical import files
from tactical.camp import campaign
from tactical.camp.camp import Camp
from tactical.camp.campaign import Campaign, Chapter, Ending, Result
from tactical.camp.library import progress_files
from tactical.dice import fresh_seed
from tactical.engine.setup import Setup
from tactical.errors import BadInputError
from tactical.folders import bundled_folder, files_in, user_folder
from tactical.reading import Prose, Report, Table, read, required
from tactical.saves import library, reader
from tactical.saves.game import Game
from tactical.scenario import including
from tactical.text import parse_toml, printable, read_text

FORMAT = 1
BEATEN = Ending(name=campaign.END, story=Prose("Nobody is left who can fight on."))

_HEADING = "# How far a party has got in a campaign, kept by `tactical campaign`.\n"


@frozen(kw_only=True)
class Leg:
    """A battle that has been begun. Files are named within the user's folders."""

    name: str = required("")
    seed: int = required(0)
    save: str = required("")
    result: Result = Result.DRAW  # it counts once there is a camp
    camp: str = ""


@frozen(kw_only=True)
class Progress:
    format: int = required(FORMAT, str(FORMAT))
    campaign: str = required("")  # a bundled one's file name, or a whole path
    title: str = ""
    ended: bool = False
    battles: tuple[Table, ...] = required(())


class Journey:
    def __init__(self, path: Path) -> None:
        """The one that a progress file holds. BadInputError if that is damaged."""
        self.path = path
        self._campaign: Campaign | None = None
        self._read()

    @classmethod
    def begin(cls, chosen: Campaign) -> "Journey":
        folder = user_folder("progress")
        paths = (folder / f"{chosen.path.stem}-{number}.toml" for number in count(1))
        path = next(path for path in paths if not path.exists())
        with suppress(OSError):  # writing says what is wrong
            folder.mkdir(parents=True, exist_ok=True)
        progress = Progress(campaign=_reference(chosen.path), title=chosen.title)
        files.write_text(path, _text(progress, [_leg(chosen.first)]))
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
            loaded = campaign.load(bundled_folder("campaigns") / self._progress.campaign)
            if (name := self.legs[-1].name) not in loaded.chapters:
                raise BadInputError(
                    f'{loaded.path}: no longer has the battle "{name}", which this party has '
                    "reached; put it back, or begin afresh"
                )
            self._campaign = loaded
        return self._campaign

    def record(self) -> list[str]:
        """A line for each battle so far."""
        titles = {name: chapter.setup.title for name, chapter in self.campaign.chapters.items()}
        return [
            f"{number}. {titles.get(leg.name, leg.name)}: {leg.result if leg.camp else 'begun'}"
            for number, leg in enumerate(self.legs, 1)
        ]

    def follows(self, chosen: Path) -> bool:
        return self._progress.campaign == _reference(chosen)

    @property
    def save(self) -> Path:
        """The present battle's. One that has been renamed is known by its seed."""
        leg, folder = self.legs[-1], user_folder("saves")
        if _seed(folder / leg.save) == leg.seed:
            return folder / leg.save
        saves = files_in(folder, library.SUFFIX)
        return next((path for path in saves if _seed(path) == leg.seed), folder / leg.save)

    def resume(self) -> Game | Camp:
        """The battle under way, or the camp after it. A lost save is begun again, dice and all."""
        self._read()
        self._campaign = None
        leg, save, chapters = self.legs[-1], self.save, self.campaign.chapters
        if leg.camp and _roster(leg).exists():
            return Camp(_roster(leg))
        if _seed(save) != leg.seed:
            before = Camp(_roster(self.legs[-2])) if len(self.legs) > 1 else None
            setup = self._staged(chapters[leg.name], before)
            self._write([*self.legs[:-1], evolve(leg, camp="")])
            return Game.start(setup, leg.seed, save)
        outcome = reader.load(save).battle.outcome
        if outcome is None:
            return Game.resume(save)
        result = Result.of(outcome)
        ahead = self.campaign.after(leg.name, result)
        camp = Camp.open(save, ahead.time if isinstance(ahead, Chapter) else None)
        self._write([*self.legs[:-1], evolve(leg, result=result, camp=camp.path.name)])
        return camp

    def ahead(self, camp: Camp) -> Chapter | Ending:
        """What comes after the present camp."""
        leg = self.legs[-1]
        ahead = self.campaign.after(leg.name, leg.result)
        able = any(member.stands or camp.time_left != 0 for member in camp.members)
        return ahead if able or isinstance(ahead, Ending) else BEATEN

    def go_on(self, camp: Camp) -> Game:
        """Begin the next battle. BadInputError, and no change, if the party cannot."""
        chapter = self.ahead(camp)
        assert isinstance(chapter, Chapter)
        setup, leg = self._staged(chapter, camp), _leg(chapter)
        self._write([*self.legs, leg])
        return Game.start(setup, leg.seed, self.save)

    def end(self) -> None:
        """Its ending has been told, so it is no longer offered."""
        self._write(self.legs, ended=True)

    def _staged(self, chapter: Chapter, camp: Camp | None) -> Setup:
        told = "" if camp else self.campaign.story, chapter.story, chapter.setup.briefing
        setup = evolve(chapter.setup, briefing="\n\n".join(filter(None, told)))
        return camp.go_on(setup) if camp else setup

    def _read(self) -> None:
        report, self._text = Report(str(self.path)), read_text(self.path, 2, "progress file")
        self._progress = read(Progress, parse_toml(self._text, str(self.path)), report)
        including.check_format(self._progress, report, FORMAT)
        tables = enumerate(self._progress.battles, 1)
        self.legs = [read(Leg, table, report.at(f"battle {n}")) for n, table in tables]
        if not (report.errors or self.legs):
            report.error("has no [[battles]]")
        report.raise_errors()

    def _write(self, legs: list[Leg], ended: bool = False) -> None:
        if read_text(self.path, 2, "progress file") != self._text:
            raise BadInputError("The campaign has gone on elsewhere; continue it from home.")
        progress = evolve(self._progress, ended=ended)
        text = _text(progress, legs)
        files.write_text(self.path, text, force=True)
        self._progress, self.legs, self._text = progress, legs, text


def unfinished(complain: Callable[[str], object] = str) -> list[Journey]:
    """Those that can be read, the latest first."""
    journeys = []
    for path in progress_files():
        try:
            journeys.append(Journey(path))
        except BadInputError as error:
            complain(str(error))
    return [journey for journey in journeys if not journey.ended]


def camp_after(save: Path) -> tuple[Camp, Journey | None]:
    """With the journey whose present battle that is, if there is one."""
    camp = Camp.open(save)
    for journey in unfinished():
        if journey.save.resolve() == save.resolve() and isinstance(own := journey.resume(), Camp):
            return own, journey
    return camp, None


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


def _leg(chapter: Chapter) -> Leg:
    return Leg(name=chapter.name, seed=fresh_seed(), save=library.new_path(chapter.setup).name)


def _roster(leg: Leg) -> Path:
    return user_folder("camps") / leg.camp


def _seed(save: Path) -> object:
    with suppress(OSError, ValueError, LookupError, TypeError), save.open("rb") as file:
        return json.loads(file.readline())["seed"]
    return None


def _text(progress: Progress, legs: list[Leg]) -> str:
    battles = [
        asdict(leg, filter=lambda key, _: key.name in ("name", "seed", "save"))
        | ({"result": str(leg.result), "camp": leg.camp} if leg.camp else {})
        for leg in legs
    ]
    return _HEADING + tomlkit.dumps(asdict(progress) | {"battles": battles})
