"""Sheets, mutations and conditions in the game's own terms."""

from typing import cast

from tactical.engine.mechanics import supplies
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rules import Display
from tactical.engine.model.sheet import CarriedWeapon, Stats
from tactical.rules.common import bursts, units, weapon_text
from tactical.rules.common.export import non_empty
from tactical.rules.mutant_future import (
    attacks,
    counters,
    encumbrance,
    hazards,
    medicines,
    mutation_rows,
    wounds,
)
from tactical.rules.mutant_future.charts import ABILITIES, Save
from tactical.rules.mutant_future.creatures import HitDice
from tactical.rules.mutant_future.harm import DamageType
from tactical.rules.mutant_future.mutation_text import mutation_line
from tactical.rules.mutant_future.sheet import (
    MutantSheet,
    MutantWeapon,
    feet,
    lasting_sheet,
    sheet_of,
    shield_is_slung,
)
from tactical.util.text import listing


class MutantDisplay(Display):
    def distance(self, metres: float) -> str:
        return f"{feet(metres)} ft"

    def as_json(self, unit: Combatant) -> dict[str, object]:
        sheet = sheet_of(unit.stats)
        printed = {
            "hit_dice_bonus": sheet.hit_dice_bonus,
            "damage_bonus": sheet.damage_bonus,
            "extra_attacks": sheet.extra_attacks,
            "morale": sheet.morale,
            "fly": sheet.flying,
        }
        return {
            "kind": sheet.kind.value,
            "level": sheet.level,
            "hit_dice": sheet.hit_dice or None,
            "mook": sheet.mook,
            "hp": unit.stats.health[0],
            "ac": attacks.armour_class(unit.stats),
            "thac0": sheet.thac0,
            "move": encumbrance.movement(sheet, unit.weapons)._asdict(),
            "abilities": dict(zip(map(str.lower, ABILITIES), sheet.abilities, strict=True)),
            "saves": {against.value: sheet.save(against) for against in Save},
            "skills": list(sheet.skills),
            "armour": sheet.armour or None,
            "shield": sheet.shield,
            "weapons": [carried.weapon.name for carried in unit.weapons],
            "items": list(sheet.items),
            "mutations": mutation_rows.as_listed(lasting_sheet(unit.stats).mutations),
            **{key: value for key, value in printed.items() if value},
            **units.hands_json(sheet),
            **non_empty(medicines={s.name: s.charges for s in supplies.remaining(unit.stats)}),
        }

    def stat_block(self, unit: Combatant) -> list[tuple[str, str]]:
        stats, sheet = unit.stats, sheet_of(unit.stats)
        dice = HitDice(sheet.hit_dice, sheet.hit_dice_bonus)
        rank = f"{dice} HD" if sheet.hit_dice else f"level {sheet.level}"
        shield = "shield slung" if shield_is_slung(stats) else "shield"
        worn = listing(sheet.armour, shield if sheet.shield else "")
        quivers = ["quiver"] * encumbrance.quivers(sheet, unit.weapons)
        turn, encounter, running = encumbrance.movement(sheet, unit.weapons)
        flying, race = "flying " if sheet.flying else "", sheet.traits.get(sheet.kind)
        scores = zip(ABILITIES, sheet.abilities, strict=True)
        lines = [
            ("Kind", listing(sheet.kind.replace("-", " "), rank, "mook" if sheet.mook else "")),
            ("Abilities", "  ".join(f"{name} {score}" for name, score in scores)),
            ("HP", f"{stats.health[0]} of {stats.full[0]}"),
            ("AC", f"{attacks.armour_class(stats)}" + (f" ({worn})" if worn else "")),
            ("THAC0", str(sheet.thac0)),
            ("Saves", ", ".join(f"{against} {sheet.save(against)}" for against in Save)),
            ("Move", f"{flying}{encounter} ft, running {running} ft, {turn} ft a turn"),
            ("Morale", str(sheet.morale or "")),
            ("Built with", mutation_line(race) if race else ""),
            ("Skills", ", ".join(sheet.skills)),
            ("Items", listing(*sheet.items, *quivers)),
            *units.hands_lines(sheet),
        ]
        for carried in unit.weapons:
            if not cast(MutantWeapon, carried.weapon).effect:
                lines.append((carried.weapon.name, _weapon_line(stats, carried)))
        lines += [(n, mutation_line(row)) for n, row in lasting_sheet(stats).mutations.items()]
        lines += medicines.sheet_lines(stats)
        return [line for line in lines if line[1]]

    def protection(self, stats: Stats) -> str:
        return listing(f"AC {attacks.armour_class(stats)}", stats.sheet.armour)

    def own_conditions(self, stats: Stats) -> list[str]:
        found = []
        if screen := stats.condition(counters.SCREEN):
            found.append(f"screen {screen}")
        if spare := stats.condition(counters.SPARE):
            found.append(f"{spare} spare HP")
        if turning := wounds.turns_back(stats):
            found.append(f"turns back {turning}")
        if lent := stats.condition(counters.LINKED):
            found.append(f"WIL {lent:+}")
        if absorbed := stats.condition(counters.ABSORBED):
            found.append(f"absorbs {stats.full[0] - absorbed} more")
        return found


def _blow_text(sheet: MutantSheet, weapon: MutantWeapon, pull: int) -> str:
    pool, keys = attacks.damage(sheet, weapon, weapon.melee, pull), weapon.hit(pull)
    text = wounds.dice_text(pool, attacks.extra_dice(sheet, weapon, weapon.melee))
    if keys.type not in (DamageType.PLAIN, DamageType.BLUNT):
        text += f" {keys.type}"
    return f"{text} ({listing(*hazards.describe(keys))})" if keys.afflicts else text


def _weapon_line(stats: Stats, carried: CarriedWeapon) -> str:
    sheet, weapon = sheet_of(stats), cast(MutantWeapon, carried.weapon)
    if weapon.burst:
        strange = "" if weapon.understood else "not yet understood"
        return listing(bursts.weapon_line(carried, MutantDisplay()), strange)
    pulls = range(attacks.modes(stats, weapon)[0].pulls)
    bonus = sum(modifier.value for modifier in attacks.aptitude(sheet, weapon.melee))
    ranges = "/".join(str(feet(band.metres)) for band in weapon.bands[1:])
    thrown = "thrown " if weapon.melee else ""
    return listing(
        " and ".join(_blow_text(sheet, weapon, pull) for pull in pulls),
        f"{bonus:+} to hit" if bonus else "",
        "two hands" if weapon.two_handed else "",
        f"{thrown}{ranges} ft" if ranges else "",
        weapon_text.ammunition(carried),
        "ancient" if weapon.ancient else "",
        "" if weapon.understood else "not yet understood",
    )
