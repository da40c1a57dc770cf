"""The fight as the GM sees it: the engine's order, and all that is the same around every engine."""

from dataclasses import replace
from typing import Any

from whosup.engines.engine import Engine
from whosup.engines.fight import conditions, counters, health, timers
from whosup.engines.fight.ordering import sides
from whosup.engines.fight.rolls import WHILE_AWAITING, may_roll
from whosup.engines.fight.state import Fight
from whosup.engines.registry import engine_of
from whosup.engines.rolling.dice import NO_DICE
from whosup.engines.rolling.initiative import is_fate_roll
from whosup.protocol.views import EncounterView


def acting(fight: Fight) -> list[str]:
    return _reader(fight).acting() if fight.round else []


def _reader(fight: Fight) -> Engine[Any]:
    """An engine makes its state on first use, which must not reach the fight that was given."""
    if not fight.round or fight.rules.engine not in fight.states:
        fight = replace(fight, states=dict(fight.states), phase=fight.phase if fight.round else "setup")
    return engine_of(fight, NO_DICE, [])


def show(fight: Fight) -> EncounterView:
    view = EncounterView(
        round=fight.round,
        phase=fight.phase,
        rules=fight.rules,
        next_rules=fight.next_rules,
        combatants=list(fight.roster.values()),
        rolls=dict(fight.rolls),
        side_rolls=list(fight.side_rolls) if fight.rules.opens == "roll" else [],
        spin=fight.spin,
        next_spin=fight.next_spin,
    )
    engine = _reader(fight)
    if fight.round:
        view.acting = engine.acting()
    view.unrolled, view.unrolled_sides = engine.unrolled(), sides.due(engine)
    engine.draw(view)
    view.wounded = health.words(view.combatants)
    view.facts = engine.facts(view.layout)
    if not any(entry.number for entry in view.order):
        # The slots engine has numbered its own, because its log lines name them.
        for number, entry in enumerate((entry for entry in view.order if not entry.secret), 1):
            entry.number = number
    if fight.phase == "ended":
        return _closed(view)
    if fight.awaiting_initiative:
        _pause(view)
    _offer(view, engine)
    view.removed = [departed.combatant for departed in fight.departed.values() if departed.round]
    if fight.timers:
        view.timers = timers.shown(fight, view)
    if timers.stopping(fight):
        view.offers = [step for step in view.offers if step not in timers.STOPPED_STEPS]
        view.eligible, view.stakes, view.stakes_of_waiting = [], {}, {}
    view.conditions, view.counters = conditions.shown(fight), counters.shown(fight)
    view.at_limit = [one.id for one in engine.standing() if health.at_limit(one)]
    return view


def _closed(view: EncounterView) -> EncounterView:
    """The order stays on show, but nobody is up."""
    return EncounterView(
        round=view.round,
        phase=view.phase,
        rules=view.rules,
        combatants=view.combatants,
        rolls=view.rolls,
        wounded=view.wounded,
        layout=view.layout,
        facts=view.facts,
        order=[replace(entry, state="used") if entry.state == "current" else entry for entry in view.order],
    )


def _pause(view: EncounterView) -> None:
    """Whoever is acting finishes their turn, and nobody else is up."""
    view.awaiting_initiative = True
    view.offers = [step for step in view.offers if step in WHILE_AWAITING]
    view.eligible, view.may_abort, view.may_go_next = [], [], []
    view.stakes, view.stakes_of_waiting = {}, {}
    if not view.acting:
        view.current = view.up = view.segment = None
        view.order = [
            replace(each, state="waiting") if each.state == "current" else each for each in view.order
        ]


def _offer(view: EncounterView, engine: Engine[Any]) -> None:
    fight = engine.fight
    rolling, setup = fight.rules.rolling, fight.phase == "setup"
    fate = engine.fate or rolling.method == "fate" or (rolling.stat or "").casefold() == "alertness"
    offered = {
        "start": setup
        or view.unrolled_sides
        or (fight.awaiting_initiative and any(one.initiative for one in fight.roster.values())),
        "roll": rolling.method != "typed"
        and not rolling.by_vtt
        and any(map(may_roll, fight.roster.values())),
        "roll-sides": view.unrolled_sides,
        "invoke": setup and any(map(is_fate_roll, fight.rolls.values())),
        "note-spin": fate and not setup,
    }
    view.offer(offered)
