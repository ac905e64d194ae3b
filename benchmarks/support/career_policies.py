"""Ways for the computer to run a career: what it buys, which job it takes, and when it leaves."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from tactical import ai
from tactical.ai import withdrawing
from tactical.campaign import gear, weapon_trial
from tactical.campaign.career import crew, jobs, market, weeks
from tactical.campaign.career.run import Career
from tactical.campaign.gear import GearKind
from tactical.engine.model.battle import Battle
from tactical.engine.model.combatant import FALLEN
from tactical.engine.model.setup import PLAYERS
from tactical.generation.forces import party_strength
from tactical.generation.party import Party, ready_crew
from tactical.rules.common.career_rules import FOUNDERS
from tactical.rules.common.recovery import DAY
from tactical.simulation.workers import with_dice
from tactical.util.errors import BadInputError, RefusedError

WEIGHED = 4  # battles for each job, by the policy that reads the risk
TRIED = 4  # of the dearest things in reach, for each purchase
WORTH_BUYING = 1.1  # times what is already carried
MOST_RESTS = 2  # weeks before a job


class Policy(NamedTuple):
    buys: str = "a mix"
    takes: str = "middle"


# Each gives the rank of an offer, and the highest is taken.
def _odds(career, offer):
    setup = jobs.setup_for(career.company, offer)
    fought = [ai.fight(Battle.begin(setup, seed)) for seed in range(WEIGHED)]
    return offer.pay * (sum(b.outcome.winner == PLAYERS for b in fought) / WEIGHED) ** 2


def _middle(career, offer):
    strengths = sorted(each.strength for each in career.state.offers)
    return offer.strength == strengths[len(strengths) // 2]


TAKES: dict[str, Callable] = {
    "lightest": lambda _, offer: -offer.strength,
    "middle": _middle,
    "richest": lambda _, offer: offer.pay,
    "shortest": lambda _, offer: (-offer.weeks, -offer.strength),
    "best odds": _odds,
}
# What spare money goes on. Every policy uses its loot, and keeps the crew at four.
BUYS = {
    "nothing": (),
    "weapons": (GearKind.WEAPON,),
    "armour": (GearKind.ARMOUR,),
    "recruits": ("recruits",),
    "doctors": ("doctors",),
    "a mix": ("doctors", GearKind.ARMOUR, GearKind.WEAPON),
}


def prepare(career: Career, policy: Policy):
    """All that is done between two jobs. Gives the job to take, or None if the career is over."""
    for rests in range(99):
        if career.state.is_over:
            return None
        _tend(career)
        _use_loot(career)
        if stores := market.for_sale(career.company):
            career.sell(list(stores))
        _spend(career, BUYS[policy.buys])
        members = career.camp.members
        fit = sum(member.goes and not _is_badly_hurt(member) for member in members)
        company, due = career.company, weeks.next_payment(career.company)
        is_pressed = company.state.arrears and due is not None and due <= 3
        is_ready = fit >= min(FOUNDERS, len(members))
        is_ready = is_ready or (fit == FOUNDERS - 1 and rests >= MOST_RESTS)
        if any(member.goes for member in members) and (is_ready or is_pressed):
            return max(career.state.offers, key=lambda offer: TAKES[policy.takes](career, offer))
        career.rest()
    raise AssertionError("the crew never became fit")


def _is_badly_hurt(member):
    return 3 * sum(member.condition.wounds) > sum(member.sheet.health)


def _tend(career):
    camp = career.camp
    if camp.artifacts_to_study and camp.time_left >= DAY:
        item = max(
            camp.artifacts_to_study, key=lambda g: career.company.rules.price("weapons", g.name)
        )
        if able := [member.name for member in camp.members if member.stands]:
            worker = max(able, key=lambda name: camp.study_odds(item, name, [], 16).success)
            camp.work_out(item, worker, [], 16)
    for span in camp.spans[0], DAY:
        if camp.time_left and any(member.hurt and not member.laid_up for member in camp.members):
            camp.rest(min(span, camp.time_left))


def _worth(party, name, kind):
    """Armour by the strength that it gives anyone, and a weapon by its damage at every range."""
    if kind is GearKind.WEAPON:
        return float(sum(band.damage for band in weapon_trial.in_hand(party, name).bands))
    return _armour_worth(party.loader.rules.name, party.units[name].get("armour", "None"))


@cache
def _armour_worth(ruleset, armour):
    party = ready_crew(ruleset, 0)
    return party_strength(Party(party.rules, (party.units[0] | {"armour": armour},)))


def _gain(career, name, kind, give):
    """How many times better off a member is, once `give` has changed a copy of the party."""
    party = career.camp.party.copy()
    try:
        give(party)
        return _worth(party, name, kind) / max(0.1, _worth(career.camp.party, name, kind))
    except (RefusedError, BadInputError):
        return 0


def _use_loot(career):
    """Offer each kind of thing in the stores to whoever has a cheaper one."""
    rules, tried = career.company.rules, set()
    while True:
        prices = market.for_sale(career.company)
        usable = [
            g
            for g in prices
            if g.kind in (GearKind.WEAPON, GearKind.ARMOUR)
            and not g.needs_study
            and g.name not in tried
        ]
        if not usable:
            return
        item = max(usable, key=prices.__getitem__)
        key = "weapons" if item.kind is GearKind.WEAPON else "armour"

        def give(party, name, item=item):
            (market.arm if item.kind is GearKind.WEAPON else gear.take)(party, name, item)

        poorer = [
            m.name
            for m in career.camp.members
            if _held_price(rules, m, item.kind) < rules.price(key, item.name)
        ]
        gains = {
            name: _gain(career, name, item.kind, lambda party, n=name: give(party, n))
            for name in poorer
        }
        best = max(gains, key=gains.__getitem__, default=None)
        if best and gains[best] > 1:
            career.camp.step(lambda party, n=best: give(party, n))
        else:
            tried.add(item.name)


def _held_price(rules, member, kind):
    held, worn = member.sheet.weapons[0], member.sheet.armour
    if kind is GearKind.WEAPON:
        return 0 if held.innate else rules.price("weapons", held.name)
    return rules.price("armour", worn) if worn else 0


def _spare(career):
    """The purse, less what is owed, and the next payment once that is near."""
    company, due = career.company, weeks.next_payment(career.company)
    kept = company.figures.payment if due is not None and due <= 3 else 0
    return company.state.money - company.state.arrears - kept


def _spend(career, wants):
    _hire(career, FOUNDERS, lambda: math.inf)
    for want in wants:
        if want == "recruits":
            _hire(career, 6, lambda: _spare(career))
        elif want == "doctors":
            for member in career.camp.members:
                offered = crew.treatment(career.company, member.name)
                if offered and offered.price <= _spare(career):
                    career.treat(member.name)
        else:
            for member in career.camp.members:
                _buy(career, member, want)


def _hire(career, size, means):
    while len(career.camp.members) < size and crew.hiring_price(career.company) <= means():
        if not (offered := crew.recruits(career.company)):
            return
        career.hire(offered[0])


def _buy(career, member, kind):
    least, most = _held_price(career.company.rules, member, kind), _spare(career)
    if most <= least:
        return
    goods = [
        g
        for g in market.goods(career.company)
        if g.kind is kind and not g.is_spent and least < g.price <= most
    ]
    gains = [
        _gain(career, member.name, kind, lambda party, g=g: market.hand_over(party, member.name, g))
        for g in goods[-TRIED:]
    ]
    if gains and max(gains) >= WORTH_BUYING:
        with suppress(RefusedError):
            career.buy(member.name, goods[-TRIED:][gains.index(max(gains))])


def _down(battle: Battle) -> int:
    return sum(unit.status in FALLEN for unit in battle.friends[PLAYERS])


def is_hopeless(battle: Battle) -> bool:
    """The side is outnumbered, and wins none of a few trials from here, with other dice."""
    ours, theirs = (sum(unit.active for unit in side) for side in battle.friends[:2])
    trials = (ai.fight(with_dice(battle, seed)) for seed in range(WEIGHED))
    return ours < theirs and not any(trial.outcome.winner == PLAYERS for trial in trials)


def fight(game, *, withdraws=True, on_leaving=lambda battle: None, after_step=lambda: None):
    """A veteran plays every side. After each loss the crew leaves, if the fight is hopeless."""
    leaving = any(step.why == withdrawing.WHY for step in game.recording.steps)
    down = 0
    while game.battle.turn:
        is_ours = game.battle.actor.side == PLAYERS
        if is_ours and withdraws and not leaving and down < (down := _down(game.battle)):
            leaving = is_hopeless(game.battle)
            if leaving:
                on_leaving(game.battle)
        game.play(
            *(
                withdrawing.choose(game.battle)
                if is_ours and leaving
                else ai.choose(game.referee.view)
            )
        )
        after_step()


def play_job(career: Career, policy: Policy, **watchers) -> bool:
    """Go on to the end of the next job. False if the career ends before it."""
    if not career.state.under_way:
        if not (offer := prepare(career, policy)):
            return False
        career.take(offer)
    fight(career.battle(), withdraws=not career.state.under_way.last, **watchers)
    return career.settle()
