import errno
import hashlib
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tactical.campaign.career import founding, library, market
from tactical.campaign.career.battle_files import RecordLostError
from tactical.campaign.career.run import Career
from tactical.campaign.career.state import JobResult
from tactical.engine.gm.commands import StartRefereeing
from tactical.importers.crews import read_crew
from tactical.saves.game import Game
from tactical.saves.writer import SaveWriter
from tactical.util.errors import BadInputError, RefusedError
from tests.campaign.career.sample_careers import NAMES, begin, founders, idle, surrender

EXAMPLE = Path(__file__).parent / "format-1"


@pytest.fixture
def career():
    with closing(begin()) as begun:
        yield begun


def reopened(career):
    career.close()
    return Career.open(career.folder)


def jack(career):
    return next(good for good in market.goods(career.company) if good.name == "Jack")


def no_space(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_seed_gives_the_same_crew_and_jobs_and_reopening_changes_nothing(career):
    first, second = (founding.roll_crew("cepheus", 7) for _ in range(2))
    assert first.units == second.units != founding.roll_crew("cepheus", 8).units
    career.buy("ann", jack(career))
    with closing(reopened(career)) as again:
        assert again.state == career.state
        assert again.camp.member("Ann").sheet.armour == "Jack"


def test_a_second_terminal_is_told_and_can_still_read(career):
    with pytest.raises(BadInputError, match="open in another terminal"):
        Career.open(career.folder)
    assert Career(career.folder).state.week == 1
    with pytest.raises(BadInputError, match="already a career"):
        begin(name="CREW")
    reopened(career).close()


def test_a_full_disk_refuses_the_step_and_keeps_what_there_was(career, monkeypatch):
    before = career.camp.path.read_bytes()
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", no_space)
        for step in career.rest, lambda: career.take(career.state.offers[0]):
            with pytest.raises(BadInputError, match="No space left"):
                step()
    assert (career.camp.path.read_bytes(), career.state.under_way) == (before, None)


def test_a_career_that_a_full_disk_refuses_leaves_its_name_free(user_folder, monkeypatch):
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", no_space)
        with pytest.raises(BadInputError, match="No space left"):
            begin()
    assert not [*(user_folder / "careers").iterdir()]


def test_a_battle_fought_on_a_full_disk_is_settled_once_there_is_room(career, monkeypatch):
    game = career.take(career.state.offers[0])
    with monkeypatch.context() as full:
        full.setattr(SaveWriter, "_write", no_space)
        full.setattr(os, "fsync", no_space)
        surrender(game)
        assert "No space left" in game.take_notices()[0]
        with pytest.raises(BadInputError, match="No space left"):
            career.settle()
    assert career.settle()
    assert career.replay(1).battle.outcome == game.battle.outcome
    assert sorted(path.name for path in (career.folder / "jobs").iterdir()) == [
        "000.toml",
        "001.jsonl",
    ]


def refereed(save):
    Game.resume(save).apply_gm(StartRefereeing())


def played_otherwise(save):
    save.write_bytes(b"".join(save.read_bytes().splitlines(keepends=True)[:2]))
    surrender(Game.resume(save))


@pytest.mark.parametrize(
    "tamper",
    [
        Path.unlink,
        lambda save: save.write_bytes(b"".join(save.read_bytes().splitlines(keepends=True)[:3])),
        lambda save: save.write_text("nonsense"),
        lambda save: save.with_suffix(".copy").unlink(),
        refereed,
        played_otherwise,
    ],
)
def test_a_battle_goes_on_from_where_it_was_whatever_is_done_to_its_save(career, tamper):
    game = career.take(career.state.offers[0])
    idle(game, 12)
    tamper(game.path)
    with closing(reopened(career)) as again:
        assert again.battle().recording.steps == game.recording.steps


def test_a_save_that_is_cut_in_mid_battle_loses_no_later_step(career):
    game = career.take(career.state.offers[0])
    idle(game, 3)
    game.path.write_bytes(b"")
    idle(game, 3)
    with closing(reopened(career)) as again:
        assert len(again.battle().recording.steps) == 7


def test_a_job_under_way_allows_no_gm_and_no_other_step(career):
    offers, good = career.state.offers, jack(career)
    game = career.take(offers[0])
    steps = [career.rest, career.give_up, lambda: career.take(offers[1]), game.gm_undo]
    for step in [*steps, lambda: career.buy("Ann", good), lambda: game.apply_gm(StartRefereeing())]:
        with pytest.raises(RefusedError):
            step()
    assert not career.settle()


def test_with_both_files_gone_the_job_can_only_be_lost(career):
    career.take(career.state.offers[0])
    shutil.rmtree(career.folder / "jobs")
    with closing(reopened(career)) as again:
        with pytest.raises(RecordLostError):
            again.battle()
        again.give_up()
        assert again.state.chapter.result is JobResult.LOST
        assert not any(member.goes for member in again.camp.members)


def test_a_job_is_settled_once_and_opening_reads_no_earlier_chapter(career):
    surrender(career.take(career.state.offers[0]))
    with closing(reopened(career)) as again:
        assert (again.settle(), again.settle(), again.state.jobs) == (True, False, 1)
    (career.folder / "jobs/000.toml").write_text("[")
    earlier, latest = Career(career.folder).chapters()
    assert (earlier.title, latest.result) == ("This chapter cannot be read", JobResult.LOST)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[career]\nformat = 1", "[career]\nformat = 2\nships = 3", "a later format needs a later"),
        ("money = 1500", 'money = "lots"', "money: expected a whole number"),
        ("[career]", "[carer]", "not a career"),
    ],
)
def test_a_damaged_or_later_file_is_reported_and_left_alone(career, old, new, message):
    text = career.camp.path.read_text().replace(old, new)
    career.camp.path.write_text(text)
    career.close()
    for _ in range(2):  # the first failure lets go of the lock
        with pytest.raises(BadInputError, match=message):
            Career.open(career.folder)
    assert career.camp.path.read_text() == text


def test_the_pinned_example_of_format_1_opens_and_goes_on(user_folder):
    """Never write these files again: they stand for careers that users have."""
    stored = sorted(path for path in EXAMPLE.rglob("*") if path.is_file())
    digest = hashlib.sha256(b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in stored))
    assert digest.hexdigest()[:16] == "9949a36c7d8bec77"
    folder = shutil.copytree(EXAMPLE, user_folder / "careers/example")
    assert library.listing()[0].stage == "week 9, on job 4"
    with closing(Career.open(folder)) as career:
        state = career.state
        assert (state.money, state.wins, state.dead) == (8324, 3, ("Farrow",))
        assert (state.rivals[0].name, state.patrons[0].jobs) == ("Corporal Hollis", 3)
        assert (state.crew[2].points, state.crew[2].course) == (7, "Assault Rifle")
        assert [chapter.result for chapter in career.chapters()] == [None, *[JobResult.WON] * 3]
        assert (len(career.camp.pile), len(career.battle().recording.steps)) == (9, 7)
        surrender(career.battle())
        assert career.settle()
        assert len(career.chapters()) == career.state.jobs + 1 == 5


def test_the_chronicle_keeps_names_as_text(tactical, tmp_path):
    crew = founders()
    name = "<b>*A*</b> [x](y)"
    crew.units["Ann"]["name"] = "<i>Ann</i>"
    crew.units = {unit["name"]: unit for unit in crew.units.values()}
    Career.begin(name, crew, 1).close()
    for suffix in "html", "md":
        page = tmp_path / f"page.{suffix}"
        assert tactical("career", "-o", str(page))[0] == 0
        text = page.read_text("utf-8")
        assert ("&lt;i&gt;Ann" in text, "<i>" in text, "<b>" in text) == (True, False, False)
    assert r"\*A\*" in text
    assert "use --force" in tactical("career", name, "-o", str(page))[2]


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["Crew", "--new"], "already a career"),
        (["crew", "--seed", "3"], "--seed: is for a new career"),
        (["Other", "--ruleset", "mash"], 'did you mean "mesh"'),
        (["x" * 41], "from 1 to 40"),
        (["Other", "-o", "page.md"], "yours are: Crew"),
        (["Other", "--roster", "nowhere.toml"], "cannot be read"),
    ],
)
def test_mistakes_on_the_command_line(career, tactical, argv, message):
    code, _, err = tactical("career", *argv)
    assert (code, message in err) == (2, True)


def test_a_crew_comes_from_a_roster_with_its_own_gear_or_from_characters(tmp_path, career):
    (tmp_path / "house.toml").write_text('[weapons.Needler]\ndamage = "2D"')
    roster = tmp_path / "crew.toml"
    head = 'format = 1\nruleset = "Mesh"\ninclude = ["house.toml"]\n'
    roster.write_text(
        f'{head}[[units]]\nName = "Hand"\ncount = 2\nUPP = "777777"\nweapons = ["needler"]'
    )
    crew, _ = read_crew(roster, None)
    with closing(Career.begin("Hands", crew, 1)) as hands:
        setup = hands.take(hands.state.offers[0]).battle.setup
    assert [(u.name, u.sheet.weapons[0].name) for u in setup.units[:2]] == [
        ("Hand 1", "Needler"),
        ("Hand 2", "Needler"),
    ]
    (from_notepad := tmp_path / "crew.toml.txt").write_text(roster.read_text())
    assert read_crew(from_notepad, None)[0].units == crew.units
    with pytest.raises(BadInputError, match="is for Mesh, and not for Traveller Lite"):
        read_crew(roster, "lite")
    roster.write_text(f'{head}[[units]]\nname = "Hand"\ncount = 7\nupp = "777777"')
    with pytest.raises(BadInputError, match="limit of 6"):
        read_crew(roster, None)
    (typed := tmp_path / "crew.txt").write_text("Vega 7B8965 Age 30 Rifle-2")
    assert read_crew(typed, "cepheus")[0].member("Vega").sheet.skills == {"Slug Rifle": 2}
    assert list(read_crew(career.camp.path, None)[0].units) == NAMES
