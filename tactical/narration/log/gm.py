"""The log's lines for what the GM does."""

from tactical.engine.events import gm
from tactical.engine.model.rolls import OPPOSED
from tactical.narration.captions import player_name, side_names
from tactical.narration.log.base import (
    LogLine,
    Tone,
    dice_text,
    health_changes,
    line_for,
    roll_text,
)
from tactical.narration.witness import Witness


@line_for(gm.HandedOver)
def handed_over(event: gm.HandedOver, witness: Witness) -> LogLine:
    side = witness.battle.setup.sides[event.side]
    return LogLine(f"The GM hands {side.name} to {player_name(event.control, event.level)}.")


@line_for(gm.Reseeded)
def reseeded(event: gm.Reseeded, witness: Witness) -> LogLine:
    return LogLine(f"The GM takes fresh dice, seed {event.seed}.")


@line_for(gm.ManualDiceSet)
def manual_dice_set(event: gm.ManualDiceSet, witness: Witness) -> LogLine:
    return LogLine(f"The GM types in dice for {side_names(witness.battle.setup, event.sides)}.")


@line_for(gm.DiceTyped)
def dice_typed(event: gm.DiceTyped, witness: Witness) -> LogLine | None:
    if not (event.roll and witness.may_read(event.roll)):
        return None
    return LogLine(f"Typed in: {dice_text(event.dice)} ({event.roll}).", Tone.QUIET)


@line_for(gm.SeeAllSet)
def see_all_set(event: gm.SeeAllSet, witness: Witness) -> LogLine:
    return LogLine(f"The GM {'looks through' if event.on else 'puts back'} the fog of war.")


@line_for(gm.HealthSet)
def health_set(event: gm.HealthSet, witness: Witness) -> LogLine | None:
    if not witness.sees(event.unit):
        return None
    unit = witness.battle.units[event.unit]
    changes = health_changes(unit, event.health)
    return LogLine(f"The GM sets {unit.name}'s wounds{changes}.", Tone.WOUND)


@line_for(gm.Placed)
def placed(event: gm.Placed, witness: Witness) -> LogLine | None:
    if not witness.sees(event.unit):
        return None
    where = f" to {witness.place(event.cell)}" if witness.knows_route(event.unit) else ""
    return LogLine(f"The GM moves {witness.battle.units[event.unit].name}{where}.")


@line_for(gm.Reopened)
def reopened(event: gm.Reopened, witness: Witness) -> LogLine:
    return LogLine("The GM sets the result aside.")


@line_for(gm.Joined)
def joined(event: gm.Joined, witness: Witness) -> LogLine | None:
    unit = event.newcomer
    if not witness.is_on(unit.side):
        return None
    return LogLine(f"The GM adds {unit.name} to {witness.battle.setup.sides[unit.side].name}.")


@line_for(gm.Removed)
def removed(event: gm.Removed, witness: Witness) -> LogLine | None:
    return _on_unit(witness, event.unit, "takes", " out of the battle")


@line_for(gm.WeaponGiven)
def weapon_given(event: gm.WeaponGiven, witness: Witness) -> LogLine | None:
    return _on_unit(witness, event.unit, "gives", f" the {event.weapon.name}")


@line_for(gm.WeaponTaken)
def weapon_taken(event: gm.WeaponTaken, witness: Witness) -> LogLine | None:
    weapon = witness.battle.units[event.unit].weapons[event.weapon].weapon
    return _on_unit(witness, event.unit, f"takes the {weapon.name} from")


@line_for(gm.ArmourChanged)
def armour_changed(event: gm.ArmourChanged, witness: Witness) -> LogLine | None:
    return _on_unit(witness, event.unit, "sets", f"'s armour: {event.sheet.armour or 'none'}")


@line_for(gm.OrderSet)
def order_set(event: gm.OrderSet, witness: Witness) -> LogLine | None:
    return _on_unit(witness, event.queue[0], "lets", " act now" if event.at_once else " act next")


@line_for(gm.Painted)
def painted(event: gm.Painted, witness: Witness) -> LogLine:
    places = dict.fromkeys(map(witness.place, (event.cells[0], event.cells[-1])))
    name = event.terrain.label
    return LogLine(f"The GM paints {name} at {' to '.join(places)}.")


@line_for(gm.Noted)
def noted(event: gm.Noted, witness: Witness) -> LogLine | None:
    if event.secret and witness.side is not None:
        return None
    text = f"{'GM, in secret' if event.secret else 'GM'}: {event.text}"
    if roll := event.roll:
        text += f": {roll_text(roll)}"
        if roll.needs != OPPOSED:
            text += ": passed" if roll.total >= roll.needs else ": failed"
        text += "."
    return LogLine(text)


def _on_unit(witness: Witness, unit: int, before: str, after: str = "") -> LogLine | None:
    """What the GM does to a combatant, for those who see it. One yet to arrive is secret."""
    listed = witness.battle.units[unit]
    if not witness.sees(unit) or (listed.awaited and witness.side is not None):
        return None
    return LogLine(f"The GM {before} {listed.name}{after}.")
