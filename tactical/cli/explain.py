"""The command that finds which single changes matter most to a fight."""

from argparse import Namespace

from tactical.cli import arguments, output, sources
from tactical.util.errors import BadInputError

FEWEST, MOST = 20, 100_000  # battles for a change


def register(commands: arguments.Commands) -> None:
    parser = arguments.command(commands, "explain", explain, "hold --side Crew")
    parser.takes_scenario()
    parser.add_argument("--side", required=True, metavar="NAME", help="whose chances to explain")
    parser.add_argument(
        "-n",
        "--battles",
        type=int,
        metavar="N",
        help="the most for each change (default: 150 to 600, by the length of the fight)",
    )
    parser.takes_seed()
    parser.takes_json()


def explain(given: Namespace) -> int:
    """Find the single changes that most move a side's chances to win and to die."""
    from tactical.simulation.explain import report, search
    from tactical.simulation.workers import in_new_pool

    budget = search.BUDGET
    if (most := given.battles) is not None:
        if not FEWEST <= most <= MOST:
            raise BadInputError(f"-n: {most} is outside the limit of {FEWEST} to {MOST:,} battles")
        budget = budget._replace(fewest=most, most=most)
    draft, side = sources.draft_and_side(given)
    explainer = search.Explainer(draft, side, arguments.seed(given.seed), budget)
    progress = output.to_the_end(
        in_new_pool(explainer.run), lambda p: 100 * p.battles // p.most, 100, "% done", given.ascii
    )
    assert progress.result
    if given.json:
        output.show_json(report.as_json(progress.result))
    else:
        output.show_lines(report.report_lines(progress.result))
    return 0
