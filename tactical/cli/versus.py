"""The command that gives the odds of a fight with no scenario file."""

from argparse import Namespace
from pathlib import Path

from tactical.cli import arguments, output


def register(commands: arguments.Commands) -> None:
    example = '"4 Soldiers" "6 Thugs with Shotgun, Sergeant in Cloth" --range 30m'
    parser = arguments.command(commands, "versus", versus, example)
    parser.add_argument(
        "forces",
        nargs=2,
        metavar="FORCE",
        help="a roster, a file of characters, or groups parted by commas, "
        "each [COUNT] NAME [with WEAPON] [in ARMOUR]",
    )
    parser.add_argument("--range", metavar="RANGE", help="30m or 100ft (default: 15m)")
    parser.add_argument("--ground", default="open", help="open (default), cover or rooms")
    parser.add_argument("--ruleset", metavar="NAME", help="default: a roster's own, or mesh")
    parser.add_argument(
        "-n", "--battles", type=int, metavar="N", help="how many (default: until within 5 points)"
    )
    parser.takes_seed()
    parser.add_argument("-o", "--output", type=Path, metavar="SCENARIO", help="keep it in a file")
    parser.takes_force()
    parser.takes_json()


def versus(given: Namespace) -> int:
    """Give the odds of one force against another, with no file."""
    from tactical.engine.model.battle import Battle
    from tactical.importers.forces import quick_fight
    from tactical.rules import LOADERS
    from tactical.scenario.versus import GROUNDS, USUAL_RANGE
    from tactical.simulation import batches, report
    from tactical.simulation.workers import in_new_pool
    from tactical.util import files

    arguments.pick("--ground", GROUNDS, given.ground)
    if given.ruleset is not None:
        arguments.pick("--ruleset", LOADERS, given.ruleset)
    if given.output:
        files.check_writable(given.output, given.force)
    (first, second), distance = given.forces, USUAL_RANGE if given.range is None else given.range
    draft, setup, notes = quick_fight(first, second, distance, given.ground, given.ruleset)
    output.show_warnings(notes)
    start, seed = Battle.begin(setup, 0), arguments.seed(given.seed)
    if given.battles is None:
        tallies = in_new_pool(lambda workers: batches.until_settled(workers, start, seed))
        noun, most = "battles at most", batches.QUICK_STAGES[-1]
    else:
        tallies = batches.simulate(start, given.battles, seed)
        noun, most = "battles", given.battles
    tally = output.to_the_end(tallies, lambda t: t.battles, most, noun, given.ascii)
    if given.output:
        draft.save(given.output, given.force)
    if given.json:
        output.show_json(report.as_json(setup, tally, seed))
    else:
        title, verdict, *tables = report.report_lines(setup, tally, seed, output.block(given.ascii))
        output.show_lines([title, verdict, *report.force_lines(setup), *tables])
    if given.output and not given.json:
        output.show([("", ""), (output.written(given.output), "")])
    return 0
