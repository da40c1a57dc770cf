"""One fight's state, whatever its engine."""

from copy import copy
from dataclasses import dataclass, field, fields, replace
from functools import cache
from hashlib import blake2b
from typing import Annotated, Any, Literal, Protocol, Self

from pydantic import GetPydanticSchema, PlainSerializer, TypeAdapter

from whosup.protocol.combatant import Combatant
from whosup.protocol.rules import Rules
from whosup.protocol.steps import Due
from whosup.protocol.views import Condition, Phase, Roll, Scores, SideRoll


class EngineState(Protocol):
    """An engine's own part of a fight: a dataclass that pydantic can store."""

    def copy(self) -> Self: ...


@dataclass(slots=True)
class FlatState:
    """A state whose lists and dicts hold only values that never change."""

    def copy(self) -> Self:
        return replace(self, **{part.name: copy(getattr(self, part.name)) for part in fields(self)})


@cache
def adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _plain(states: dict[str, EngineState]) -> dict[str, Any]:
    kinds: dict[str, type] = {name: type(state) for name, state in states.items()}
    return {
        name: adapter(kinds[name]).dump_python(state, mode="json", exclude_defaults=True, by_alias=True)
        for name, state in states.items()
    }


# Only an engine knows its state's type, so the states are stored and read one by one.
EngineStates = Annotated[
    dict[str, EngineState],
    GetPydanticSchema(lambda _, schema_of: schema_of(dict[str, Any])),
    PlainSerializer(_plain),
]


@dataclass(frozen=True, slots=True, kw_only=True)
class PointInRound:
    """A point in a round: a slot, a count, or a number of turns where there is neither. By default, its start."""

    entry: str | None = None
    initiative: Scores | None = None
    segment: int | None = None
    turns: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Timer:
    """A timed entry. It waits for `turns`; or for its person while they stand; or else for its place."""

    id: str
    name: str
    due: Due
    """The wait as the GM gave it."""
    follows: Literal["person", "place"] = "person"
    repeats: bool = False
    hidden: bool = False
    turns: int | None = None
    round: int = 0
    """The round in which it is due. It is 0 until the fight starts."""
    person: str | None = None
    place: PointInRound = PointInRound()
    ringing: bool = False
    caster: str | None = None
    ends_with_caster: bool = False
    stops: bool = False


@dataclass(frozen=True, slots=True)
class Departed:
    """One who left, as they were then."""

    combatant: Combatant
    roll: Roll | None = None
    round: int = 0


@dataclass(kw_only=True)
class Fight:
    """A step works on a copy, so a refusal changes nothing and undo is the copy before."""

    rules: Rules
    salt: str
    next_rules: Rules | None = None
    phase: Phase = "setup"
    round: int = 0
    roster: dict[str, Combatant] = field(default_factory=dict)
    """The combatants in the order of joining, the staged among them."""
    departed: dict[str, Departed] = field(default_factory=dict)
    """The latest of those who left. They return if they join the same side again."""
    join_order: tuple[str, ...] = ()
    """The order of joining with the departed still in it, so that one who returns keeps their place in ties."""
    awaiting_initiative: bool = False
    """New rules or a new round need initiatives that are missing, and no turn begins until they are there."""
    spent: dict[str, int] = field(default_factory=dict)
    """Turns begun or missed this round, by id. It outlasts a `leave` and a change of engine."""
    begun: tuple[str, ...] = ()
    """One id for each turn begun this round, a held one too. `turn_events.py` keeps this and `on_hold`."""
    on_hold: tuple[str, ...] = ()
    have_acted: tuple[str, ...] = ()
    """Everyone who has begun a turn in the whole fight."""
    turn: str = ""
    """The engine changes it whenever play moves to another slot, level or turn, or a claim is released."""
    turns_ended: int = 0
    """It counts through the whole fight. A closed level of the ladder counts as one."""
    began_by_itself: bool = False
    """Nobody claimed the turn in progress: the rules gave it."""
    rolls: dict[str, Roll] = field(default_factory=dict)
    """How each initiative that was not typed came about."""
    side_rolls: tuple[SideRoll, ...] = ()
    """First to last, where the sides roll for the order."""
    cards_drawn: tuple[Scores, ...] = ()
    """The playing cards that have been drawn in plain sight since the last shuffle."""
    cards_unseen: tuple[Scores, ...] = ()
    """Those that the hidden have drawn. They never bring a shuffle forward, which would give them away."""
    spin: int = 0
    next_spin: int = 0
    timers: tuple[Timer, ...] = ()
    conditions: dict[str, tuple[Condition, ...]] = field(default_factory=dict)
    """By bearer, the departed too. Read them through `borne`."""
    counters_spent: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By owner, a counter's name for each point that is spent."""
    counters_refilled: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What the turn in progress refilled, in case that turn is taken back."""
    states: EngineStates = field(default_factory=dict)
    """Each engine's own state. An engine that is switched away from keeps its state for its return."""

    def copy(self) -> Self:
        new = copy(self)
        new.roster, new.departed = dict(self.roster), dict(self.departed)
        new.spent, new.rolls = dict(self.spent), dict(self.rolls)
        new.states = {name: state.copy() for name, state in self.states.items()}
        return new

    def side_order(self) -> list[str]:
        """The factions from first to last, where they go side by side."""
        rules = self.rules
        first = [roll.faction for roll in self.side_rolls] if rules.opens == "roll" else [rules.opens or ""]
        return [faction for faction in dict.fromkeys((*first, *rules.factions)) if faction in rules.factions]

    def borne(self, who: str) -> list[Condition]:
        """One that ended as the turn in progress began is kept, out of sight, in case that turn is taken back."""
        return [
            one
            for one in self.conditions.get(who, ())
            if not (
                one.until and one.until.this_turn and (one.until.at, one.until.count) == ("turn-start", 1)
            )
        ]

    def is_unnamed(self, one: Combatant) -> bool:
        """Whether the rules still keep from the players who this foe is."""
        is_foe = one.faction != self.rules.factions[0]
        return self.rules.foes_unnamed and is_foe and not one.fallen and one.id not in self.have_acted

    def sits_out(self, who: str) -> bool:
        """Whether a condition keeps them from beginning a turn."""
        return who in self.conditions and any(one.no_turn for one in self.borne(who))

    def spend(self, who: str, turns: int = 1) -> None:
        """A negative number gives turns back."""
        self.spent[who] = max(0, self.spent.get(who, 0) + turns)

    def move_on(self) -> None:
        """Marks that play has moved to another slot, level or turn."""
        self.turn = self.opaque("after", self.turn)
        self.began_by_itself = False

    def opaque(self, *parts: object) -> str:
        """An id that names nobody and has no gaps to count, and is the same in a replay."""
        return blake2b(repr((self.salt, *parts)).encode(), digest_size=5).hexdigest()
