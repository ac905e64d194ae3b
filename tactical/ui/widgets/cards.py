"""Builds styled lines of text for combatants and sides. Users' words are never markup."""

import math
import textwrap
from collections.abc import Container, Iterable, Sequence
from fractions import Fraction

from rich.cells import cell_len
from rich.text import Text

from tactical.engine.model.battle import Battle, Phase, SideState
from tactical.engine.model.combatant import ActionKind, Combatant, Status
from tactical.engine.model.rolls import Modifier
from tactical.engine.model.setup import ObjectiveKind, Setup
from tactical.narration.captions import briefing_paragraphs, objectives_text
from tactical.narration.log import LogLine, Tone
from tactical.ui.widgets.perspective import Perspective, secret_at_start, token
from tactical.util.text import plural, printable

Part = str | Text | tuple[str, str]

_ROUND_AND_ORDER_WIDTH = len("  Round 10    Ve Ok Li")
_NEAR_LIMIT = 15  # rounds; a round limit further off is no deadline

PAGE_WIDTH = 70  # columns of text on a dialog's page

_TONE_INKS = {
    Tone.ROUND: "heading",
    Tone.QUIET: "faint",
    Tone.HIT: "bold",
    Tone.WOUND: "warning",
    Tone.DOWN: "bad",
    Tone.RESULT: "heading",
}


def styled_line(line: LogLine) -> Text:
    return Text(line.text, _TONE_INKS.get(line.tone, ""))


def error_lines(error: object, ink: str = "bad") -> list[Text]:
    return [Text(printable(line), ink) for line in str(error).splitlines()]


def with_modifiers(needs: str, modifiers: Iterable[Modifier]) -> str:
    return f"{needs}: {', '.join(map(str, modifiers)) or 'no modifiers'}"


def mean(damage: Fraction) -> str:
    """An expected damage, in at most four columns. Only none at all is a dash."""
    if not damage:
        return "-"
    return f"{max(0.1, float(damage)):.1f}" if damage < 99 else str(round(damage))


def row(*parts: Part) -> Text:
    """A line that is cut short rather than wrapped."""
    return Text.assemble(*parts, no_wrap=True)


def keyed(*parts: str) -> Text:
    """A row whose parts alternate between words and the names of keys."""
    return row(*[(part, "key") if index % 2 else part for index, part in enumerate(parts)])


def column(text: Text, width: int) -> Text:
    """Cut or pad text to a width, in place."""
    text.truncate(max(1, width), overflow="ellipsis", pad=True)
    return text


def height(lines: Iterable[Text], width: int) -> int:
    """How many rows the lines take once wrapped."""
    return sum(1 if line.no_wrap else len(textwrap.wrap(line.plain, width)) for line in lines)


def rule(title: str, width: int) -> Text:
    """A horizontal line with a title in it."""
    text = row(("── ", "rule"), (title, "faint"), (" " + "─" * width, "rule"))
    text.overflow = "crop"
    text.truncate(width)
    return text


def named(setup: Setup, unit: Combatant) -> Text:
    return row(token(setup, unit), " ", (unit.name, "bold"))


def bar(now: int, full: int, length: int, ink: str = "") -> Text:
    filled = max(0, min(length, math.ceil(length * now / max(1, full))))
    if not ink:
        wounded = "warning" if 2 * now > full else "bad"
        ink = "good" if now >= full else wounded
    return row(("━" * filled, ink), ("·" * (length - filled), "faint"))


def gauges(unit: Combatant, width: int) -> Text:
    stats = unit.stats
    length = max(2, min(10, (width + 1) // len(stats.health) - 8))
    return Text(" ").join(
        row((name, "faint"), f" {now:<2} ", bar(now, full, length))
        for name, now, full in zip(stats.sheet.gauges, stats.health, stats.full, strict=True)
    )


def weapon_and_armour(setup: Setup, unit: Combatant) -> Text:
    carried = unit.weapons[unit.held]
    ammunition = f" {carried.rounds}/{carried.weapon.clip}" if carried.weapon.clip else ""
    armour = setup.rules.display.protection(unit.stats)
    grenades = sum(each.rounds for each in unit.weapons if each.weapon.is_grenade)
    if grenades and not carried.weapon.is_grenade:
        armour = f"{armour} · {plural(grenades, 'grenade')}"
    return row(
        carried.weapon.name,
        (ammunition, "none" if carried.rounds else "bad"),
        (f" · {armour}", "faint"),
    )


def conditions(setup: Setup, unit: Combatant, round: int) -> list[str]:
    found = [] if unit.status is Status.ACTIVE else [unit.state]
    if unit.awaited:
        found.append("yet to arrive")
    if unit.active and unit.taking_cover:
        found.append("taking cover")
    if unit.active and 0 < round <= unit.winded_until:
        found.append("ran: cannot attack")
    if unit.carrier is not None:
        found.append(f"carried by {setup.units[unit.carrier].name}")
    if unit.carrying is not None:
        found.append(f"carrying {setup.units[unit.carrying].name}")
    if unit.work:
        doing = "stabilising" if unit.work.job is ActionKind.STABILISE else "at a task"
        found.append(f"{doing}, {unit.work.rounds} to go")
    if unit.active and unit.initiative:
        found.append(f"initiative {unit.initiative.total}")
    return found + setup.rules.display.conditions(unit.stats)


def card(setup: Setup, unit: Combatant, round: int, width: int) -> list[Text]:
    lines = [named(setup, unit), weapon_and_armour(setup, unit), gauges(unit, width)]
    if states := conditions(setup, unit, round):
        lines.append(Text(", ".join(states), "warning"))
    return lines


def sheet(setup: Setup, unit: Combatant, round: int, width: int) -> list[Text]:
    return [
        *card(setup, unit, round, width),
        Text(),
        *stats(setup.rules.display.stat_block(unit), width),
    ]


def stats(block: Sequence[tuple[str, str]], width: int) -> list[Text]:
    widest = max(len(label) for label, _ in block) + 2
    return [
        Text.assemble((("" if index else label).ljust(widest), "faint"), part)
        for label, text in block
        for index, part in enumerate(textwrap.wrap(text, max(20, width - widest)))
    ]


def deadline(battle: Battle, secret: Container[int]) -> str:
    """The rounds left, this one included, until a side has lasted out or the limit is near."""
    setup = battle.setup
    ends = [setup.round_limit] if setup.round_limit - battle.round < _NEAR_LIMIT else []
    for index, side in enumerate(setup.sides):
        goals = [goal for goal in side.objectives if goal.kind is not ObjectiveKind.PROTECT]
        lasts_out = goals and all(goal.kind is ObjectiveKind.SURVIVE for goal in goals)
        if lasts_out and index not in secret and not battle.sides[index].broken:
            ends.append(min(setup.round_limit, max(goal.rounds for goal in goals)))
    left = min(ends, default=0) - max(1, battle.round) + 1
    if left < 1 or battle.outcome:
        return ""
    return "last round" if left == 1 else f"{left} rounds left"


def headline(battle: Battle, perspective: Perspective, side: int | None, width: int) -> Text:
    """The round, how many stand on each side and the turn order, after the title if it fits."""
    setup = battle.setup
    counts = []
    for index, listed in enumerate(setup.sides):
        standing = sum(unit.active for unit in perspective.units if unit.side == index)
        hidden = setup.fog and side not in (None, index)
        if listed.name:  # it has none if it is redacted
            counts.append(f"{listed.name} {standing}{' seen' if hidden else ''}")
    order = Text(" ").join(
        row(token(setup, u, u is perspective.actor)) for u in perspective.order[:24]
    )
    score = " v ".join(counts)
    left = deadline(battle, perspective.secret)
    titled = cell_len(setup.title + score + left) + _ROUND_AND_ORDER_WIDTH <= width
    return row(
        (f"{setup.title}  " if titled else "", "heading"),
        "Deployment" if battle.phase is Phase.DEPLOYMENT else f"Round {battle.round}",
        (f", {left}  " if left else "  ", "warning"),
        ("Declare  " if battle.phase is Phase.DECLARE else "", "warning"),
        ("GM view  " if battle.see_all and side is None else "", "warning"),
        score,
        "  ",
        order,
    )


def briefing(
    setup: Setup, states: Sequence[SideState] = (), secret: Container[int] | None = None
) -> list[Text]:
    """The briefing, without the numbers and objectives of the `secret` sides.

    By default those are the sides that the fog of war hides at the start.
    """
    secret = secret_at_start(setup) if secret is None else secret
    lines = [line for paragraph in briefing_paragraphs(setup) for line in (Text(paragraph), Text())]
    for index, side in enumerate(setup.sides):
        count = sum(unit.side == index for unit in setup.units)
        now = states[index] if states else side
        player = "you" if now.control == "human" else f"computer, {now.level}"
        if index in secret:
            facts, goal = player, "numbers and objectives hidden by the fog of war"
        else:
            facts, goal = f"{count}, {player}", objectives_text(setup, index)
        lines.append(Text.assemble((side.name, "bold"), (f" ({facts}): ", "faint"), f"{goal}."))
    return lines
