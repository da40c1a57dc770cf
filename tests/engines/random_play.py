"""Random fights: rules, rosters and the GM's commands, most of them sensible and some not."""

from itertools import product

from whosup.protocol.presets import PRESETS

IDS = ("ann", "bob", "cat", "dan", "eve", "fox")
FACTIONS = ("ours", "theirs", "wild")
SKILLS = ("Guns", "guns", "Fists", "Alertness")
CONDITIONS = ("Stunned", "Dazed")
SOURCES = ("initiative", "sides", "speed-chart")
_RENEWABLE = ("as-reached", "each-round", "own")
_ROLLINGS = (
    {"method": "d20", "dice": "1d3"},
    {"method": "cards"},
    {"method": "cards", "deck": "numbers"},
    {"method": "typed"},
    {"method": "stat", "stat": "Guns"},
)
_TIES = (None, ["roll-off"], ["side", "modifier", "stats", "roll-off"], [])

FAMILIES = {
    **{name: [{"engine": name}] for name in ("advantage", "ladder")},
    "popcorn": [{"engine": "popcorn", "may_name_self": may} for may in (False, True)],
    "alternating": [{"engine": "alternating", "next_opener": opener} for opener in ("same", "other")],
    **{
        f"slots-{removal}": [{"removal": removal, "source": source} for source in SOURCES]
        for removal in ("acted-or-next", "traced", "last", "random", "gm", "keep")
    },
    **{
        f"slots-{allocation}": [
            {"allocation": allocation, "source": source}
            for source in SOURCES
            if (allocation, source) != ("whole-battle", "speed-chart")
        ]
        for allocation in ("each-round", "whole-battle", "own")
    },
    "new-order": [
        {"each_round": each_round, "allocation": allocation, "rolling": rolling, "ties": ties, "hold": hold}
        for each_round, allocation, rolling, ties, hold in product(
            ("reroll", "clear"), _RENEWABLE, _ROLLINGS, _TIES, ("round", "delay", "lasting")
        )
    ],
    "long-holds": [
        {"hold": hold, "allocation": allocation, "source": source}
        for hold, allocation, source in product(
            ("delay", "lasting"), (*_RENEWABLE, "whole-battle"), SOURCES[:2]
        )
    ],
    "sides-and-ties": [
        *(
            {**sides, "opens": opens, "each_round": each_round, "rolling": {"dice": "1d3"}}
            for sides in (
                {"source": "sides"},
                {"source": "sides", "allocation": "own"},
                {"engine": "alternating"},
            )
            for opens, each_round in (
                ("theirs", "keep"),
                ("roll", "keep"),
                ("roll", "reroll"),
                ("roll", "clear"),
            )
        ),
        *(
            {"engine": engine, "rolling": rolling, "ties": ties, "namesakes_share_a_roll": True}
            for engine, rolling, ties in product(("slots", "advantage"), _ROLLINGS[:3], _TIES[1:3])
        ),
    ],
    "presets": [rules.model_dump(mode="json") for rules in PRESETS.values()],
}
"""Between them, every engine and every option that changes how it plays."""

OPTIONS = {
    "auto_claim": (False, True),
    "hidden": ("absent", "absent", "masked"),
    "direction": ("high-first", "high-first", "low-first"),
    "ties_to": (None, None, "theirs"),
    "pool": ("round", "round", "segment", "tie"),
    "chart": ("standard", "even", {"2": [1, 7], "3": [2, 3, 4]}),
    "opening_segment": (None, 1, 5),
}
_LEVELS = [dict(zip(("Guns", "Fists"), ratings, strict=True)) for ratings in product((-2, 0, 2, 4), (-1, 1))]
_DRAWS_TWO = {"draw": {"cards": 2, "keep": "worst", "redraw_up_to": 5}}


def random_rules(rng, family=None):
    rules = rng.choice(FAMILIES[family or rng.choice(list(FAMILIES))])
    options = {name: rng.choice(values) for name, values in OPTIONS.items()}
    return options | rules | {"factions": list(FACTIONS)}


def _traits(rng):
    return {
        "initiative": rng.choice(([1], [2], [2, 1], [3], [0], [-1], [2], None)),
        "activations": rng.choice((1, 1, 1, 1, 2, 0)),
        "speed": rng.choice((2, 1, 3, 4)),
        "hidden": rng.randrange(6) == 5,
        "faction": rng.choice(("ours", "theirs", "ours", "theirs", "wild")),
        "modifier": rng.choice((None, 1, -1)),
        "skills": rng.choice(_LEVELS),
        "stunts": rng.choice((None, {"goes_next": True})),
    }


def random_combatant(rng, id):
    group = {"members": [{"id": "1", "name": "One"}, {"id": "2", "name": "Two"}]}
    oddity = rng.choice(
        ({},) * 9 + (group, {"staged": True}, {"fallen": True}, {"further": [[0]]}, _DRAWS_TWO)
    )
    sheet = {"health": [{"name": "HP", "value": 6, "max": 6}], "counters": [{"name": "Reaction"}]}
    return {"id": id, "name": id.capitalize(), **_traits(rng), **sheet, **oddity}


def random_encounter(rng, family=None):
    combatants = [random_combatant(rng, id) for id in IDS[: rng.choice((4, 3, 5, 2))]]
    return {"do": "new-encounter", "rules": random_rules(rng, family), "combatants": combatants}


def way_on(view, choose=lambda several: several[0], claim_too=False):
    """A command that the view offers to move play on, if there is one.

    With `claim_too`, all who can claim at a level of the ladder do so before it closes.
    """
    if "start" in view.offers:
        return {"do": "start"}
    if view.awaiting_initiative and not view.acting:
        return {"do": "edit", "who": view.unrolled[0], "changes": {"initiative": 2}}
    if stopping := [timer.id for timer in view.timers if timer.ringing and timer.stops]:
        return {"do": "timer-done", "timer": stopping[0]}
    if view.eligible and (not view.acting or claim_too):
        who = choose(view.eligible)
        return {"do": "claim", "who": who, "skill": next(iter(view.usable_skills.get(who, ())), None)}
    if view.nominees:
        return {"do": "end-turn", "next": choose([*view.nominees, None])}
    return next(({"do": do} for do in ("end-turn", "skip", "fill-plan") if do in view.offers), None)


def _fields(rng, view):
    """For each command, how to fill it in."""

    def one(likely=()):
        present = [one.id for one in view.combatants]
        return rng.choice(list(likely) or present or IDS) if rng.randrange(8) < 7 else rng.choice(IDS)

    def some(likely=()):
        return [one(likely) for _ in range(rng.choice((1, 1, 1, 2)))]

    def slot():
        return rng.choice([entry.id for entry in view.order] or ["none"])

    def maybe(value, otherwise=None):
        return value if rng.randrange(3) == 2 else otherwise

    def edit():
        name, value = rng.choice(list(_traits(rng).items()))
        return {"who": some(), "changes": {name: value}, "mistake": maybe(True, False)}

    def defeat():
        who = some(view.turns_left)
        losable = [slot for slots in view.losable.values() for slot in slots]
        picked = [rng.choice(losable) for _ in who] if losable else []
        late = rng.choice((False, False, True, "auto"))
        return {"who": who, "late": late, "slots": picked, "member": maybe(maybe("1"))}

    def timer():
        dues = ({"turns": 2}, {"rounds": 1}, {"initiative": 2}, {"segment": 6}, {"who": one()})
        follows = rng.choice(("person", "place"))
        casting = maybe({"caster": one(), "ends_with_caster": maybe(True, False)}, {})
        options = {"follows": follows, "repeats": maybe(True, False), "stops": maybe(True, False)}
        return {"name": "Fuse", "due": rng.choice(dues), **options, **casting}

    def a_timer():
        return {"timer": rng.choice([timer.id for timer in view.timers] or ["none"])}

    def condition():
        at = rng.choice(("turn-start", "turn-end", "round-end", "healed", None))
        until = at and {"at": at, "of": maybe(one()), "count": maybe(2, 1), "this_turn": maybe(True, False)}
        options = {"held_by": maybe(one()), "no_turn": maybe(False, True), "hidden": maybe(True, False)}
        return {"who": some(), "name": rng.choice(CONDITIONS), "until": until, **options}

    def revive():
        options = {"now": maybe(True, False), "member": maybe(maybe("1")), "mistake": mistake()}
        return {"who": some(fallen), **options}

    def mistake():
        return rng.choice((False, False, True, "auto"))

    def resume():
        acted = rng.sample(list(view.turns_left), rng.randrange(len(view.turns_left) + 1))
        return {"round": max(1, view.round + rng.choice((0, 1, -1))), "who": maybe(one()), "acted": acted}

    fallen = [one.id for one in view.combatants if one.fallen]
    absent = [id for id in IDS if id not in {one.id for one in view.combatants}]
    return {
        **dict.fromkeys(("start", "end-turn", "skip", "fill-plan", "hold", "end-encounter"), dict),
        **dict.fromkeys(("undo", "redo", "retime-fall"), dict),
        "claim": lambda: {"who": one(), "skill": rng.choice(SKILLS), "slot": maybe(maybe(slot()))},
        "release": lambda: {"who": maybe(one(view.acting))},
        "defeat": defeat,
        "revive": revive,
        "join": lambda: {"combatant": random_combatant(rng, one(absent)), "now": maybe(True, False)},
        "join-together": lambda: {
            "combatants": [random_combatant(rng, who) for who in some(absent)],
            "now": maybe(True, False),
        },
        "leave": lambda: {"who": some(), "own_slots": maybe(True, False), "mistake": mistake()},
        "edit": edit,
        "reveal-wave": lambda: {"now": maybe(True, False)},
        "hit": lambda: {"who": some(), "now": maybe(True, False), "mistake": maybe(True, False)},
        "full-defense": lambda: {"who": some()},
        "step-in": lambda: {"who": one(view.holding)},
        "abort": lambda: {"who": one(view.may_abort)},
        "go-next": lambda: {"who": one(view.may_go_next)},
        "grant-turn": lambda: {"who": one()},
        "add-slot": lambda: {"faction": rng.choice(FACTIONS), "before": maybe(slot())},
        "move-slot": lambda: {"slot": slot(), "before": maybe(None, slot())},
        "remove-slot": lambda: {"slot": slot()},
        "roll": lambda: {"who": maybe(some()), "dice": maybe("1d4"), "again": maybe(True, False)},
        "roll-sides": lambda: {
            "totals": {side: maybe(None, rng.randrange(3)) for side in FACTIONS if maybe(0, 1)}
        },
        "surprise": lambda: {
            "who": some(),
            "effect": rng.choice(("sits-out", "others-first", "worst-cards", "disadvantage", "vigilance")),
        },
        "swap": lambda: {"who": [one(view.acting), one()]},
        "invoke": lambda: {"who": one(view.rolls), "effect": rng.choice(("bonus", "reroll"))},
        "note-spin": lambda: {"spin": rng.choice((1, -1, 0))},
        "add-timer": timer,
        "remove-timer": a_timer,
        "timer-done": a_timer,
        "add-condition": condition,
        "remove-condition": lambda: {"who": some(view.conditions), "name": rng.choice(CONDITIONS)},
        "damage": lambda: {"who": some(), "amount": rng.choice((2, 6, 13, -4)), "late": maybe("auto", False)},
        "set-health": lambda: {"who": some(), rng.choice(("value", "max", "temp")): rng.randrange(9)},
        "spend": lambda: {"who": one(), "counter": "Reaction", "amount": maybe(-1, 1)},
        "set-rules": lambda: {"rules": random_rules(rng), "now": maybe(False, True)},
        "set-scene": lambda: {"on": maybe(False, True), "now": maybe(False, True)},
        "resume": resume,
    }


_OFTEN = {"defeat": 8, "revive": 6, "edit": 6, "join": 4, "leave": 3, "undo": 4, "redo": 2}
_OFTEN |= {"add-condition": 5, "remove-condition": 2, "damage": 3, "swap": 3}
_OFTEN_IF_OFFERED = {
    "hit": 12,
    "full-defense": 6,
    "hold": 4,
    "step-in": 15,
    "go-next": 4,
    "release": 4,
    "skip": 6,
}
_OFTEN_IF_OFFERED |= {"abort": 3, "grant-turn": 2, "fill-plan": 6, "invoke": 30, "roll": 4, "roll-sides": 30}


def commands(view):
    """The name of every command that `random_command` can make."""
    return list(_fields(None, view))


def random_command(rng, view, do=None):
    """By default, half of them just move play on."""
    if view.phase == "ended" and rng.randrange(4) < 3:
        return {"do": "undo"}
    if do is None and rng.randrange(2) == 0 and (command := way_on(view, rng.choice, rng.randrange(2))):
        return command
    fields = _fields(rng, view)
    weights = _OFTEN | {name: _OFTEN_IF_OFFERED.get(name, 1) for name in view.offers}
    do = do or rng.choice([name for name in fields for _ in range(weights.get(name, 1))])
    # A fight that is reopened follows its scene, so undo would rightly not bring back the view that it had.
    do = "undo" if (do, view.phase) == ("set-scene", "ended") else do
    return {"do": do, **fields[do]()}
