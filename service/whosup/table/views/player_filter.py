"""The one exit for secrets: all that a player gets of a fight passes through a `PlayerFilter`."""

from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from whosup.engines.fight.state import Fight
from whosup.protocol.combatant import Combatant, Member
from whosup.protocol.language import say
from whosup.protocol.log import LogLine, Param
from whosup.protocol.refusal import Refusal
from whosup.protocol.rules import Rules
from whosup.protocol.views import Condition, EncounterView, Entry, TimerView
from whosup.table.records.schema import EncounterState

T = TypeVar("T")

WAITING = "waiting"
"""The players' `turn_id` for as long as play waits for the GM, so that hidden turns cannot be counted."""

# A player gets only the fields of a combatant that are named here, so a new field is secret until it is.
_OF_ANYONE = {
    "id", "name", "faction", "fallen", "portrait", "members", "initiative", "further", "activations", "speed",
    "roll_off",
}  # fmt: skip
_OF_THE_PLAYED = _OF_ANYONE | {"skills", "stats", "modifier", "dice", "stunts", "draw", "wave"}
"""These are for the players' faction, and for anyone whom a player controls."""
_OF_ONES_OWN_SIDE = _OF_THE_PLAYED | {"health", "defense", "counters"}

# The same goes for the fields of a view. Each is named once, by what is done to it.
_AS_THEY_ARE = (
    "id", "round", "phase", "turn_id", "layout", "facts", "current", "segment", "level", "unrolled_sides",
    "awaiting_initiative", "tracker_leads", "spin", "next_spin",
)  # fmt: skip
_IDS_WITH_MASKS = ("unrolled", "holding", "defending", "hit", "next_queue", "acting", "eligible", "nominees")
_IDS_WITHOUT_MASKS = ("may_abort", "may_go_next", "health_in_vtt", "open_to_all")
_BY_COMBATANT = (
    "turns_left", "rolls", "conditions", "wounded", "counters", "controllers", "stakes", "stakes_of_waiting",
    "usable_skills", "claimed_skills",
)  # fmt: skip
_EACH_IN_ITS_OWN_WAY = (
    "rules", "next_rules", "combatants", "order", "up", "offers", "side_rolls", "timers", "volunteers", "pencilled",
    "choosing",
)  # fmt: skip
_OF_A_VIEW = {*_AS_THEY_ARE, *_IDS_WITH_MASKS, *_IDS_WITHOUT_MASKS, *_BY_COMBATANT, *_EACH_IN_ITS_OWN_WAY}
_OF_THE_TURN = {
    "turn_id", "current", "up", "segment", "level", "acting", "eligible", "nominees", "stakes", "stakes_of_waiting",
    "usable_skills", "claimed_skills", "choosing", "awaiting_initiative",
}  # fmt: skip
"""These are withheld while play waits for the GM."""

_NAMES = (("name", "old", "member"), ("other", "next"))
"""The parameters that name the first combatant whom a line is about, and those that name the second."""
_SCORES = {"initiative", "further", "roll_off"}
_GIVE_A_SCORE = {"initiative", "rolled", "dealt", "roll-off", "stat", "invoked-bonus", "invoked-reroll"}
_OFFERED_OUT_OF_TURN = {"full-defense", "abort", "roll"}

_BLANK = {
    name: field.get_default(call_default_factory=True) for name, field in Combatant.model_fields.items()
}
_EMPTY_VIEW = vars(EncounterView(rules=Rules.model_construct(), turn_id=WAITING))
_WITHHELD = {name: blank for name, blank in _EMPTY_VIEW.items() if name not in _OF_A_VIEW}
_WITHHELD_WHILE_WAITING = _WITHHELD | {name: _EMPTY_VIEW[name] for name in _OF_THE_TURN}


class PlayerFilter:
    def __init__(self, state: EncounterState) -> None:
        fight, view, rules = state.fight, state.view, state.fight.rules
        self.secret = set(state.unseen)
        self.aliases = dict(state.former_aliases)
        self._masks: dict[str, str] = {}
        for who, one in fight.roster.items():
            if one.hidden or one.staged:
                self.secret.add(who)
                if rules.hidden == "masked" and not one.staged:
                    self._masks[who] = fight.opaque("mask", who)
            if one.alias:
                self.aliases[who] = one.alias
        self._unnamed: set[str] = set()
        if rules.foes_unnamed:
            self._unnamed = {one.id for one in _everyone(fight) if fight.is_unnamed(one)} - self.secret
            self._masks |= {who: fight.opaque("mask", who) for who in self._unnamed}
            self.secret |= self._unnamed
        self._fight = fight
        self._players = rules.factions[0]
        self._scores_hidden = rules.foes_scores == "hidden"
        self._secret_sides = {
            faction: rules.side(faction)
            for faction in rules.factions[2:]
            if not any(one.faction == faction and self._id(who) for who, one in fight.roster.items())
        }
        stopped = any(timer.ringing and timer.stops and not self._shows_timer(timer) for timer in view.timers)
        self.waiting = stopped or (
            bool(self.secret) and view.phase == "running" and self._only_the_hidden_are_up(view)
        )

    def _only_the_hidden_are_up(self, view: EncounterView) -> bool:
        if view.awaiting_initiative and not view.acting:
            return not (self._ids(view.unrolled) or view.unrolled_sides)
        if view.secret_level or any(entry.secret for entry in view.order if entry.id == view.current):
            return True
        up = view.acting + view.eligible if view.facts.simultaneous else view.acting or view.eligible
        return bool(up) and not self._ids(up)

    def _id(self, who: str | None) -> str | None:
        return self._masks.get(who) if who in self.secret else who

    def _ids(self, ids: list[str]) -> list[str]:
        """A masked combatant is there under its mask's id."""
        return [seen for who in ids if (seen := self._id(who))]

    def shows(self, line: LogLine) -> bool:
        if self._scores_hidden and line.code in _GIVE_A_SCORE and not self._is_about_our_side(line):
            return False
        return not line.secret and self.secret.isdisjoint(line.about) and not self._of_a_secret_side(line)

    def _is_about_our_side(self, line: LogLine) -> bool:
        return bool(line.about) and self._ours.issuperset(line.about)

    @cached_property
    def _ours(self) -> set[str]:
        return {one.id for one in _everyone(self._fight) if one.faction == self._players}

    def _of_a_secret_side(self, line: LogLine) -> bool:
        if "faction" in line.params:
            return line.params["faction"] in self._secret_sides
        # A line that the first release stored has the side's name, but not its id.
        return line.params.get("side") in self._secret_sides.values()

    def lines(self, lines: Iterable[LogLine]) -> list[LogLine]:
        return [
            replace(line, params=self._aliased(line.code, line.params, line.about)) if self.aliases else line
            for line in lines
            if self.shows(line)
        ]

    def _aliased(self, code: str, params: dict[str, Param], about: tuple[str, ...]) -> dict[str, Param]:
        """The parameters with an alias wherever they name one who has one. A timed entry's name is its own."""
        aliases = () if code.startswith("timer.") else map(self.aliases.get, about)
        named = (
            (name, alias) for names, alias in zip(_NAMES, aliases, strict=False) if alias for name in names
        )
        return params | {name: alias for name, alias in named if name in params}

    def refusal(self, refusal: Refusal) -> Refusal:
        """Even the kind of a refusal could tell what a hidden combatant is doing."""
        if refusal.code in ("forbidden", "invalid", "stale") and not refusal.about:
            return refusal
        if self.waiting or not self.secret.isdisjoint(refusal.about):
            return Refusal("waiting-for-gm")
        params = self._aliased(refusal.phrase, refusal.params, refusal.about)
        return Refusal(refusal.phrase, about=refusal.about, **params)

    def _combatant(self, one: Combatant, fields: set[str]) -> Combatant:
        if one.id in self._masks:
            name = say("table.unnamed-foe" if one.id in self._unnamed else "table.masked", {})
            return Combatant(
                id=self._masks[one.id], name=name, faction=one.faction, hidden=True, fallen=one.fallen
            )
        secret = one.model_fields_set - fields
        if not (secret or one.alias or one.members):
            return one
        shown = {name: _BLANK[name] for name in secret}
        if one.alias:
            shown["name"] = one.alias
        if one.members:
            shown["members"] = tuple(
                Member(id=member.id, name=one.alias or member.name, fallen=member.fallen)
                for member in one.members
            )
        return one.but(**shown)

    def _entry(self, entry: Entry) -> Entry:
        why = entry.why and next(iter(self.lines([entry.why])), None)
        of_the_unseen = entry.source in self.secret and entry.source not in self._unnamed
        withheld = of_the_unseen or (self._scores_hidden and entry.faction != self._players)
        initiative = None if withheld else entry.initiative
        if (why, initiative) == (entry.why, entry.initiative) and self.secret.isdisjoint(
            (entry.source, entry.who)
        ):
            return entry
        return replace(
            entry, source=self._id(entry.source), who=self._id(entry.who), initiative=initiative, why=why
        )

    def _condition(self, one: Condition) -> Condition:
        """Players are not told of an end that depends on someone whom they cannot see."""
        if one.until and one.until.of in self.secret:
            one = replace(one, until=None)
        return replace(one, held_by=None) if one.held_by in self.secret else one

    def _shows_timer(self, timer: TimerView) -> bool:
        return not timer.hidden and self.secret.isdisjoint((timer.due.who, timer.caster))

    def _timer(self, timer: TimerView, order: list[Entry]) -> TimerView:
        ids = [entry.id for entry in order]
        later = order[ids.index(timer.before) :] if timer.before in ids else []
        return replace(timer, before=next((entry.id for entry in later if not entry.secret), None))

    def encounter(self, view: EncounterView, sides: Collection[str]) -> EncounterView:
        """The GM's view, for those who play for `sides`."""
        shown = copy(view)
        vars(shown).update(_WITHHELD_WHILE_WAITING if self.waiting else _WITHHELD)
        shown.waiting_for_gm = self.waiting
        shown.order = [self._entry(entry) for entry in view.order if not entry.secret]
        self._hide_others_numbers(shown, sides)
        if self.secret or len(shown.order) < len(view.order):
            self._hide_secret_combatants(shown)
        shown.timers = [self._timer(timer, view.order) for timer in view.timers if self._shows_timer(timer)]
        shown.conditions = {
            who: some
            for who, borne in shown.conditions.items()
            if (some := [self._condition(one) for one in borne if not one.hidden])
        }
        if len(view.rules.factions) > 2 or view.next_rules:
            self._hide_empty_sides(shown)
        if view.volunteers or view.pencilled or view.choosing:
            self._hide_others_plans(shown, sides)
        if self.secret or self.waiting:
            shown.offers = self._offers(shown)
        return shown

    def _hide_others_numbers(self, shown: EncounterView, sides: Collection[str]) -> None:
        played, roster = {*shown.controllers, *shown.open_to_all}, self._fight.roster
        own = {who for who in played if roster[who].faction in (self._players, *sides)}
        of_foes = _OF_ANYONE - _SCORES if self._scores_hidden else _OF_ANYONE
        fields = dict.fromkeys(played, _OF_THE_PLAYED) | dict.fromkeys(own, _OF_ONES_OWN_SIDE)
        shown.combatants = [
            self._combatant(one, fields.get(one.id, of_foes)) for one in shown.combatants if self._id(one.id)
        ]
        shown.health_in_vtt = [who for who in shown.health_in_vtt if who in own]
        shown.counters, shown.usable_skills = _only(own, shown.counters), _only(played, shown.usable_skills)
        if self._scores_hidden:
            shown.rolls = _only(played, shown.rolls)
        if shown.rules.foes_health != "word":
            shown.wounded = _only(own, shown.wounded)

    def _hide_secret_combatants(self, shown: EncounterView) -> None:
        for name in _IDS_WITH_MASKS:
            setattr(shown, name, self._ids(getattr(shown, name)))
        for name in _IDS_WITHOUT_MASKS:
            setattr(shown, name, [who for who in getattr(shown, name) if who not in self.secret])
        for name in _BY_COMBATANT:
            by_id = getattr(shown, name)
            setattr(shown, name, {who: value for who, value in by_id.items() if who not in self.secret})
        slots = {entry.id for entry in shown.order}
        shown.stakes, shown.stakes_of_waiting = (
            {who: [one for one in lost if one in slots] for who, lost in stakes.items()}
            for stakes in (shown.stakes, shown.stakes_of_waiting)
        )
        if shown.facts.simultaneous:
            up = {one.faction for one in shown.combatants if one.id in shown.acting}
            shown.up = shown.up and (up.pop() if len(up) == 1 else None)

    def _hide_empty_sides(self, shown: EncounterView) -> None:
        """A third side's very name would give away its ambush."""
        in_play = {*(one.faction for one in shown.combatants), *(entry.faction for entry in shown.order)}
        shown.rules = _with_only(in_play, shown.rules)
        shown.next_rules = shown.next_rules and _with_only(in_play, shown.next_rules)
        shown.side_rolls = [roll for roll in shown.side_rolls if roll.faction not in self._secret_sides]

    def _hide_others_plans(self, shown: EncounterView, sides: Collection[str]) -> None:
        friends = {one.id for one in shown.combatants if one.faction in sides and not one.hidden}
        slots = {entry.id for entry in shown.order}
        shown.volunteers = [who for who in shown.volunteers if who in friends]
        shown.pencilled = {
            slot: who for slot, who in shown.pencilled.items() if who in friends and slot in slots
        }
        choosing, shown.choosing = shown.choosing, None
        if choosing and shown.eligible:
            votes = {seat: who for seat, who in choosing.votes.items() if who in friends}
            fallback = choosing.fallback if choosing.fallback in friends else None
            shown.choosing = replace(choosing, votes=votes, fallback=fallback)

    def _offers(self, shown: EncounterView) -> list[str]:
        someone = {
            "claim": shown.eligible,
            "release": shown.acting or shown.phase == "planning",
            "hold": shown.acting,
            "step-in": shown.holding,
            "abort": shown.may_abort,
            "go-next": shown.may_go_next,
            "invoke": shown.rolls,
            "roll": any(
                not (one.initiative or one.fallen or one.hidden) and one.activations
                for one in shown.combatants
            ),
        }
        return [
            step
            for step in shown.offers
            if someone.get(step, True) and (not self.waiting or step in _OFFERED_OUT_OF_TURN)
        ]


def _everyone(fight: Fight) -> list[Combatant]:
    return [*fight.roster.values(), *(departed.combatant for departed in fight.departed.values())]


def _only(some: Collection[str], by_id: dict[str, T]) -> dict[str, T]:
    return {who: value for who, value in by_id.items() if who in some}


def _with_only(in_play: Collection[str], rules: Rules) -> Rules:
    """The first two sides are always named."""
    factions = tuple(
        faction for place, faction in enumerate(rules.factions) if place < 2 or faction in in_play
    )
    if factions == rules.factions:
        return rules
    names = {faction: name for faction, name in rules.faction_names.items() if faction in factions}
    ties_to = rules.ties_to if rules.ties_to in factions else None
    opens = rules.opens if rules.opens in (*factions, "roll") else None
    return rules.model_copy(
        update={"factions": factions, "faction_names": names, "ties_to": ties_to, "opens": opens}
    )
