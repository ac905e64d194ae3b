"""The command that puts a scenario or a battle on paper."""

from argparse import Namespace
from pathlib import Path

from tactical.cli import arguments, output, sources


def register(commands: arguments.Commands) -> None:
    parser = arguments.command(commands, "handout", handout, "hold -o hold.html")
    parser.add_argument(
        "source", metavar="SCENARIO-OR-SAVE", help="a save gives the after-action report"
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE", help="ending in .html or .md"
    )
    parser.add_argument(
        "-n",
        "--battles",
        type=int,
        metavar="N",
        help="how many to simulate for the risks; 0 leaves them out (default: 1000)",
    )
    parser.add_argument(
        "--players", action="store_true", help="only what the first side knows, and no risks"
    )
    parser.takes_seed()
    parser.takes_force()


def handout(given: Namespace) -> int:
    """Write a page to print: the map, stat blocks, to-hit tables and risks."""
    from tactical.handouts import export, page
    from tactical.saves import reader
    from tactical.simulation.batches import simulate

    subject: page.Subject
    if path := sources.find_save(given.source):
        subject = reader.load(path)
        for notice in filter(None, (*subject.notices, subject.damage)):
            output.warn(notice)
    else:
        subject = sources.scenario(given.source)
    export.check(given.output, given.force)
    battles, simulated = export.BATTLES if given.battles is None else given.battles, None
    if battles and not given.players and (start := page.undecided(subject)):
        seed = arguments.seed(given.seed)
        tallies = simulate(start, battles, seed)
        tally = output.to_the_end(tallies, lambda t: t.battles, battles, "battles", given.ascii)
        simulated = page.Simulated(tally, seed)
    content = page.for_players(subject) if given.players else page.compose(subject, simulated)
    export.write(content, given.output, given.force)
    output.show([(output.written(given.output), "")])
    return 0
