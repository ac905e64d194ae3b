"""The GM's menus for newcomers, gear, conditions and terrain. Each may raise BadInputError."""

from attrs import evolve

from tactical.aids.outfitter import Outfitter
from tactical.engine.gm import changes
from tactical.engine.gm.commands import GmCommand
from tactical.engine.model import conditions
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.setup import MOST_COMBATANTS, Unit
from tactical.grid.cells import Cell, each
from tactical.grid.terrain import Grid
from tactical.importers.result import Imported
from tactical.scenario.library import is_roster
from tactical.ui.battle.gm_choices import GmChoices
from tactical.ui.battle.placement_screen import Placement
from tactical.ui.dialogs.importing import ImportInput, ImportReview, as_path, read_typed
from tactical.ui.dialogs.text_input import Prompt, Search
from tactical.ui.editor.add_combatant import summary
from tactical.util.errors import BadInputError
from tactical.util.text import plural

_PASTED = "Paste, or give a file"
_NO_ARMOUR = "None"


async def newcomers(ask: GmChoices) -> GmCommand | None:
    outfitter, sides = Outfitter(ask.battle), ask.battle.setup.sides
    if not (units := outfitter.named_apart(await _choose_newcomers(ask, outfitter))):
        return None
    if (side := await ask.one_of("On which side?", [(each.name, "") for each in sides])) is None:
        return None

    def add(cell: Cell, _: Cell) -> GmCommand:
        return changes.AddUnits(tuple([evolve(unit, side=side, cell=cell) for unit in units]))

    who = units[0].name if len(units) == 1 else plural(len(units), "newcomer")
    return await ask.place(Placement(who, ask.near(side), add))


async def _choose_newcomers(ask: GmChoices, outfitter: Outfitter) -> list[Unit]:
    ready_made = outfitter.ready_made()
    copies = {f"Another like {unit.name}": unit for unit in ask.known}
    choices = {_PASTED: "Characters or creatures, or the path of a roster or a file of them."}
    choices |= {name: summary(table) for name, table in ready_made.items()}
    choices |= dict.fromkeys(copies, "")
    if (name := await ask.answer(Search("Add whom?", choices))) is None:
        return []
    if name == _PASTED:
        return await _pasted(ask, outfitter)
    if name in copies:
        unit = outfitter.copy_of(copies[name])
    else:
        unit = outfitter.units([ready_made[name] | {"count": 1}])[0]
    number = await ask.answer(Prompt("How many?", "1", "", _how_many))
    return [unit] * _how_many(number) if number else []


async def _pasted(ask: GmChoices, outfitter: Outfitter) -> list[Unit]:
    typed, units = "", ask.battle.units
    while typed := await ask.answer(ImportInput(typed)) or "":
        try:
            if (path := as_path(typed)) and is_roster(path):
                return outfitter.roster(path)
            reading = read_typed(typed, outfitter.loader, [unit.name for unit in units])
            room = MOST_COMBATANTS - len(units)
            if not isinstance(reading.found, Imported):
                raise BadInputError("That is a map, which only the editor takes.")
            if await ask.answer(ImportReview(reading, room)):
                tables = [each.unit for each in reading.found.first(room)]
                return outfitter.units(tables, reading.found.with_rows(outfitter.loader))
        except BadInputError as error:
            await ask.tell(error)
    return []


def _how_many(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 4 and 1 <= int(typed) <= MOST_COMBATANTS):
        raise BadInputError(f"Type a number from 1 to {MOST_COMBATANTS}.")
    return int(typed)


async def gear(ask: GmChoices) -> GmCommand | None:
    if not (unit := await ask.unit("Whose gear?")):
        return None
    outfitter = Outfitter(ask.battle)
    carried = [(index, w.weapon) for index, w in enumerate(unit.weapons) if not w.weapon.innate]
    labels = ["Give a weapon", f"Change the armour, now {unit.stats.sheet.armour or 'none'}"]
    labels += [f"Take away the {weapon.name}" for _, weapon in carried]
    match await ask.one_of(unit.name, [(label, "") for label in labels]):
        case 0:
            name = await ask.answer(Search("Weapon", dict.fromkeys(outfitter.names("weapons"), "")))
            return changes.GiveWeapon(unit.id, outfitter.weapon(name)) if name else None
        case 1:
            names = dict.fromkeys([_NO_ARMOUR, *outfitter.names("armour")], "")
            if name := await ask.answer(Search("Armour", names)):
                sheet = outfitter.in_armour(unit, "" if name == _NO_ARMOUR else name)
                return changes.ChangeArmour(unit.id, sheet)
        case int(index):
            return changes.TakeWeapon(unit.id, carried[index - 2][0])
    return None


async def condition(ask: GmChoices) -> GmCommand | None:
    if not (unit := await ask.unit("Whose conditions?")):
        return None
    held = [name for name, _ in unit.stats.conditions if name in conditions.CONDITIONS]
    labels = [f"End: {_label(name)}" for name in held]
    labels += [_label(name).capitalize() for name in changes.SETTABLE]
    if (index := await ask.one_of(unit.name, [(label, "") for label in labels])) is None:
        return None
    if index < len(held):
        return changes.SetCondition(unit.id, held[index], 0)
    return await _condition_value(ask, unit, changes.SETTABLE[index - len(held)])


def _label(name: str) -> str:
    row = conditions.CONDITIONS[name]
    return "a modifier on the next attack" if row.value_to_hit else row.label


async def _condition_value(ask: GmChoices, unit: Combatant, name: str) -> GmCommand | None:
    row = conditions.CONDITIONS[name]

    def read(typed: str) -> GmCommand:
        try:
            value = conditions.ENDLESS if row.timed and not typed else int(typed)
        except ValueError:
            raise BadInputError("Type a whole number.") from None
        command = changes.SetCondition(unit.id, name, value)
        if refusal := command.refusal(ask.battle):
            raise BadInputError(refusal)
        return command

    advice = "Type it with its sign, such as +2." if row.value_to_hit else "Damage each round."
    if row.timed:
        advice = "For how many rounds, counting this one? With none, until you end it."
    typed = await ask.answer(Prompt(f"{unit.name}: {_label(name)}", "", advice, read))
    return None if typed is None else read(typed)


async def terrain(ask: GmChoices) -> GmCommand | None:
    names = [kind.name.lower().replace("_", " ") for kind in changes.PAINTABLE]
    choices = [(name.capitalize(), "") for name in names]
    if (index := await ask.one_of("Paint what?", choices)) is None:
        return None

    def paint(cell: Cell, corner: Cell) -> GmCommand:
        cells = _rectangle(ask.battle.board.grid, cell, corner)
        return changes.Paint(changes.PAINTABLE[index], cells)

    return await ask.place(Placement(names[index], ask.near(), paint, is_area=True))


def _rectangle(grid: Grid, one: Cell, other: Cell) -> tuple[Cell, ...]:
    (left, right), (top, bottom) = map(sorted, zip(grid.place(one), grid.place(other), strict=True))
    return tuple(each(grid.box(grid.cell(left, top), right - left + 1, bottom - top + 1)))
