"""The commands for the time between battles, and for campaigns and careers."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tactical.cli import arguments, output, sources
from tactical.cli.screens import need_terminal
from tactical.util.errors import BadInputError

if TYPE_CHECKING:
    from tactical.campaign.camp import Camp
    from tactical.campaign.progress import CampaignRun
    from tactical.saves.game import Game


def register(commands: arguments.Commands) -> None:
    parser = arguments.command(commands, "camp", camp, "fight.jsonl")
    parser.add_argument("save", metavar="SAVE", help=arguments.SAVE_HELP)

    parser = arguments.command(commands, "campaign", campaign_file, "bad-cargo")
    parser.add_argument("campaign", metavar="CAMPAIGN", nargs="?", help=arguments.SCENARIO_HELP)
    parser.add_argument("--new", action="store_true", help="begin afresh, and keep the other party")

    parser = arguments.command(commands, "career", career, '"The Bad Penny" --new --ruleset lite')
    parser.add_argument("name", metavar="NAME", nargs="?", help="the crew's name")
    parser.add_argument("--new", action="store_true", help="begin another, and keep the others")
    parser.add_argument("--ruleset", metavar="NAME", help="of a new career (default: mesh)")
    parser.takes_seed()
    parser.add_argument(
        "--roster", type=Path, metavar="FILE", help="a new crew: a roster, or a file of characters"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write its chronicle, as .html or .md"
    )
    parser.takes_force()


def camp(given: Namespace) -> int:
    """Open the time between battles, for the players' side."""
    from tactical.campaign.progress import camp_after
    from tactical.saves import library

    stage, campaign_run = camp_after(library.find(given.save))
    need_terminal()
    return _open(stage, campaign_run, given)


def campaign_file(given: Namespace) -> int:
    """Begin a campaign or go on with it; by default, the last unfinished one."""
    from tactical.campaign.progress import CampaignRun, unfinished

    chosen = None if given.campaign is None else sources.campaign(given.campaign, for_player=True)
    begun = [run for run in unfinished(output.warn) if not chosen or run.follows(chosen.path)]
    if chosen and (given.new or not begun):
        need_terminal()
        campaign_run = CampaignRun.begin(chosen)
    elif given.new or not begun:
        raise BadInputError("name a campaign to begin, as in `tactical campaign bad-cargo`")
    else:
        need_terminal()
        campaign_run = begun[0]
    return _open(campaign_run.resume(), campaign_run, given)


def career(given: Namespace) -> int:
    """Begin an open-ended campaign with a crew of your own, or go on with one."""
    from tactical.campaign.career import library

    if given.name is None:
        listed = [each for each in library.listing() if given.output or not each.is_over]
        folder = listed[0].folder if listed else None
    else:
        folder = library.find(given.name)
    for_new = [f"--{key}" for key in ("ruleset", "seed", "roster") if vars(given)[key] is not None]
    if given.output:
        if given.new or for_new:
            raise BadInputError(
                "-o writes the chronicle of a career that has begun; give only NAME"
            )
        return _write_chronicle(folder, given)
    if folder is None or given.new or (for_new and given.name is None):
        return _begin_career(given)
    if for_new:
        raise BadInputError(
            f"{for_new[0]}: is for a new career, and this one has begun; leave it out to go on, or "
            "give another NAME"
        )
    from tactical.campaign.career.run import Career

    Career(folder)  # so that a damaged file is reported even with no terminal
    need_terminal()
    from tactical.ui.app import run

    opened = Career.open(folder)
    return run(opening=lambda app: app.open_career(opened), ascii_only=given.ascii)


def _begin_career(given: Namespace) -> int:
    from tactical.campaign.career import founding
    from tactical.campaign.career.run import check_new_name
    from tactical.importers.crews import read_crew
    from tactical.rules import TITLES
    from tactical.scenario.library import DEFAULT_RULESET

    name, seed = (given.name or "").strip(), arguments.seed(given.seed)
    if given.name is not None:
        try:
            check_new_name(name)
        except ValueError as error:
            raise BadInputError(f"NAME: {error}") from None
    if given.ruleset is not None:
        arguments.pick("--ruleset", TITLES, given.ruleset)
    ruleset = given.ruleset and TITLES.name(given.ruleset)
    if given.roster:
        founders, notes = read_crew(given.roster, ruleset)
        output.show_warnings(notes)
    else:
        founders = founding.roll_crew(ruleset or DEFAULT_RULESET, seed)
    need_terminal()
    from tactical.ui.app import run

    return run(opening=lambda app: app.open_founding(name, seed, founders), ascii_only=given.ascii)


def _write_chronicle(folder: Path | None, given: Namespace) -> int:
    from tactical.campaign.career import library
    from tactical.campaign.career.run import Career
    from tactical.handouts import chronicle, export

    if folder is None:
        names = ", ".join(each.name for each in library.listing())
        advice = f"yours are: {names}" if names else "`tactical career` begins one"
        raise BadInputError(f"there is no such career; {advice}")
    export.check(given.output, given.force)
    found = Career(folder)
    page = chronicle.compose(found.company, found.chapters())
    export.write(page, given.output, given.force, "chronicle")
    output.show([(output.written(given.output), "")])
    return 0


def _open(stage: Game | Camp, campaign_run: CampaignRun | None, given: Namespace) -> int:
    from tactical.ui.app import run

    return run(opening=lambda app: app.open_stage(stage, campaign_run), ascii_only=given.ascii)
