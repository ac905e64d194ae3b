"""The command that balances a scenario."""

from argparse import Namespace
from pathlib import Path

from tactical.cli import arguments, output, sources
from tactical.util.errors import BadInputError


def register(commands: arguments.Commands) -> None:
    example = "hold --side Crew --target 0.7 -o hold-fair.toml"
    parser = arguments.command(commands, "balance", balance, example)
    parser.takes_scenario()
    parser.add_argument("--side", required=True, metavar="NAME", help="it is left as it is")
    parser.add_argument("--target", metavar="RATE", help="how often it should win: 0.7 or 70%%")
    parser.add_argument(
        "--deaths",
        metavar="RATE",
        help="a cap on the chance that anyone of it dies; alone, it asks for the hardest",
    )
    parser.add_argument(
        "--pin",
        action="append",
        default=[],
        metavar="WHAT",
        help="leave this as it is: a name; numbers, skill, armour or weapon; or NAME:weapon",
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE", help="the changed scenario"
    )
    parser.takes_seed()
    parser.takes_force()
    parser.takes_json()


def balance(given: Namespace) -> int:
    """Change the opposition until one side wins, or dies, as often as you want."""
    from tactical.simulation.balance import search
    from tactical.simulation.balance.goal import Goal
    from tactical.simulation.tally import wilson_interval
    from tactical.simulation.workers import in_new_pool
    from tactical.util import files

    goal = Goal(_chance("--target", given.target), _chance("--deaths", given.deaths))
    if goal == Goal():
        raise BadInputError("give --target, --deaths or both, as in --target 70% --deaths 5%")
    (draft, side), seed = sources.draft_and_side(given), arguments.seed(given.seed)
    files.check_writable(given.output, given.force)

    balancer = search.Balancer(draft, side, goal, seed, search.BUDGET, given.pin)
    work = in_new_pool(balancer.run)
    result = output.to_the_end(
        work, lambda update: update.battles, balancer.most, "battles at most", given.ascii
    ).result
    assert result
    balancer.opposition.apply(result.plan, draft)
    draft.save(given.output, given.force)

    if given.json:
        output.show_json(
            {
                "side": result.side,
                "target": goal.target,
                "deaths": goal.deaths,
                "reached": result.reached,
                "rate": result.rate,
                "interval": wilson_interval(*result.after),
                "any_down": result.any_down,
                "any_dead": result.any_dead,
                "changes": [change._asdict() for change in result.changes],
                "before": result.before._asdict(),
                "confirmation": result.after._asdict() | {"seed": result.confirmation_seed},
                "battles": result.battles,
                "seed": seed,
            }
        )
    else:
        changes = [f"  {change}" for change in result.changes] or ["  Nothing was changed."]
        rest = [*changes, *result.evidence(), output.written(given.output)]
        output.show([(result.verdict(), "bold"), *[(line, "") for line in rest]])
    return 0


def _chance(option: str, typed: str | None) -> float | None:
    from tactical.simulation.balance.goal import read_chance

    try:
        return None if typed is None else read_chance(typed)
    except ValueError as error:
        raise BadInputError(f"{option}: {error}") from None
