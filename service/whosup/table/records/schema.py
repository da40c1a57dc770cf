"""The records that a table is stored as. Defaults are left out, so a field's default is part of the format."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from whosup.engines import StoredFight, show
from whosup.engines.fight.state import adapter
from whosup.protocol.base import Id, Name
from whosup.protocol.combatant import Combatant, Newcomer, Track
from whosup.protocol.commands import Consensus
from whosup.protocol.log import LogLine
from whosup.protocol.queries import RecapTurn, TokenCount
from whosup.protocol.rules import Rules
from whosup.protocol.views import EncounterSummary, EncounterView, Role, Scene, Tokens

FORMAT = 2
TABLE = "table"

T = TypeVar("T")


def history_key(encounter: str) -> str:
    return f"encounter/{encounter}"


def step_key(encounter: str, number: int) -> str:
    return f"step/{encounter}/{number}"


def state_key(encounter: str, number: int) -> str:
    return f"state/{encounter}/{number}"


def flow_key(encounter: str) -> str:
    return f"tokens/{encounter}"


@dataclass(slots=True, frozen=True)
class Lock:
    """What is stored of a key: its hash, and a sealed copy so that its link can be shown again."""

    digest: str
    sealed: str


@dataclass(slots=True, kw_only=True)
class Seat:
    name: Name | None = None
    in_vtt: bool = False
    merged: list[str] = field(default_factory=list)
    """The seats that its player's other devices would have had. Whoever comes for one of them gets this one."""
    asks_for: str | None = None
    characters: list[Id] = field(default_factory=list)
    """Ids that hold in every encounter, but only for a combatant on the players' side."""
    names: dict[Id, str] = field(default_factory=dict)
    """What each of the `characters` was called when it was taken. It is empty where that is not known."""
    given: dict[str, list[Id]] = field(default_factory=dict)
    """For each encounter, those of other sides whom the GM gave to this seat there."""


@dataclass(slots=True, kw_only=True)
class Table:
    format: int
    name: Name
    salt: str
    locks: dict[Role, Lock] = field(default_factory=dict)
    made: int = 0
    """How many ids it has given out."""
    scene: str = ""
    scenes: dict[str, Scene] = field(default_factory=dict)
    current: str | None = None
    encounters: dict[str, EncounterSummary] = field(default_factory=dict)
    shown: list[str] = field(default_factory=list)
    """The encounters that have been current, the latest last."""
    seats: dict[str, Seat] = field(default_factory=dict)
    party: tuple[Combatant, ...] = ()
    parties: dict[Name, tuple[Combatant, ...]] = field(default_factory=dict)
    """Those with a name, besides `party`."""
    presets: dict[Name, Rules] = field(default_factory=dict)
    tokens: Tokens | None = None
    tokens_shown: bool = True
    consensus: dict[str, Consensus] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # The first release did not note what the GM gave. In the fights that were paused then, nobody loses anyone.
        for seat in self.seats.values():
            if older := [who for who in seat.characters if who not in seat.names]:
                seat.names |= dict.fromkeys(older, "")
                for id in self.shown:
                    if id in self.encounters and self.encounters[id].phase != "ended":
                        seat.given[id] = [*seat.given.get(id, ()), *older]


@dataclass(slots=True)
class LibraryPart:
    """A part of the library, by name in lower case. It is stored in parts so that one new entry is a small write."""

    entries: dict[str, Newcomer] = field(default_factory=dict)


@dataclass(slots=True, frozen=True, kw_only=True)
class Choice:
    """A side is deciding who takes its slot."""

    faction: str
    opened: float
    votes: dict[str, str] = field(default_factory=dict)
    deadline: float | None = None
    paused_with: float | None = None


@dataclass(kw_only=True)
class History:
    """Where an encounter is in its history, and all of it that is outside undo.

    It is copied shallowly, so give a field a new value rather than changing it in place.
    """

    cursor: Annotated[int, Field(alias="at")] = 0
    """The number of the present step."""
    redo_limit: Annotated[int, Field(alias="top")] = 0
    undo_limit: Annotated[int, Field(alias="floor")] = 0
    oldest: int = 0
    """The first state that is still kept."""
    changed: int = 0
    """The table's revision at the last step, undo or redo."""
    turns: int = 0
    turn_id: str = ""
    turn_began: float = 0
    choice: Choice | None = None
    choices: dict[str, int] = field(default_factory=dict)
    """How many choices each side has had. The captaincy passes round by this count."""
    volunteers: tuple[str, ...] = ()
    pencilled: dict[str, str] = field(default_factory=dict)
    owners: dict[str, list[str]] = field(default_factory=dict)
    """The seats that a VTT says control each combatant."""
    vtt_health: dict[str, tuple[Track, ...]] = field(default_factory=dict)
    """Health as a VTT last showed it. It is no part of the fight, so undo leaves it alone."""
    in_vtt: bool = False


@dataclass(slots=True, frozen=True, kw_only=True)
class Move:
    """A step as it was played, so that it can be played again."""

    step: dict[str, Any]
    draws: tuple[int, ...] = ()
    turn: tuple[str | None, ...] | None = None
    """For a step that names nobody, the slot and the actors that it was about."""
    ended: bool = False
    """A turn ended with it."""
    began: bool = False
    """A turn began with it."""
    late: bool = False
    """It is a fall that counts in the turn before."""
    about: tuple[str, ...] = ()
    """For a release, whose claim it was. For a roll, who threw each of the `draws`. For damage, who fell by it."""
    timer: str | None = None
    """The id of the timed entry that it added."""
    completed_plan: bool = False
    adds_sides: bool = False
    """It is a change of rules that does nothing but add sides."""

    @property
    def do(self) -> str:
        do: str = self.step["do"]
        return do

    @property
    def who(self) -> tuple[str, ...]:
        who = self.step["combatant"]["id"] if self.do == "join" else self.step.get("who")
        return (who,) if isinstance(who, str) else tuple(who or ())

    @property
    def fallen(self) -> tuple[str, ...]:
        """Those whom it was meant to fell."""
        return {"defeat": self.who, "damage": self.about}.get(self.do, ())


@dataclass(slots=True, frozen=True, kw_only=True)
class ReplayLog:
    """The moves that lead from the kept state numbered `base` to now, in the order in which they were made."""

    base: int
    moves: tuple[Move, ...] = ()

    def then(self, move: Move) -> "ReplayLog":
        return ReplayLog(base=self.base, moves=(*self.moves, move))


def _with_flags(log: Any) -> Any:
    """The first release kept the moves in playing order, with the places of the turn's end and the last fall."""
    if not isinstance(log, dict) or "ending" not in log:
        return log
    moves, ending, fall = [dict(move) for move in log["moves"]], log["ending"], log.get("fall")
    moves[ending]["ended"] = True
    if fall is not None and fall < ending:
        moves.insert(log.get("marked", 0), moves.pop(fall) | {"late": True})
    return {"base": log["base"], "moves": moves}


@dataclass(slots=True, frozen=True)
class OwnRules:
    """Rules that one fight was given, if any, and the scene's rules that they stand in for."""

    rules: Rules | None = None
    instead_of: Rules | None = None


@dataclass(frozen=True, kw_only=True)
class EncounterState:
    """All that undo takes back."""

    fight: StoredFight
    table_leads: Annotated[bool, Field(alias="on")] = True
    """Whether the table runs the order in a VTT. If not, the VTT's own tracker does."""
    own_rules: OwnRules | None = None
    """It is None only in a state that the first release stored."""
    house: Rules | None = None
    """Only the first release stored this: the rules that the switch would bring back, while it was off."""
    replay_log: Annotated[ReplayLog | None, BeforeValidator(_with_flags), Field(alias="trail")] = None
    unseen: tuple[str, ...] = ()
    """Those who left while hidden."""
    former_aliases: dict[str, str] = field(default_factory=dict)
    """The aliases of those who have left, since the log still names them."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.replay_log.moves if self.replay_log else ()

    @cached_property
    def view(self) -> EncounterView:
        """The fight as its engine shows it. Every reader shares it, so copy it to change it."""
        return show(self.fight)


@dataclass(slots=True, frozen=True)
class RecapEvent:
    """A turn that was taken, skipped or lost, as the recap shows it."""

    round: int
    turn: RecapTurn
    secret: bool = False


@dataclass(slots=True, frozen=True)
class SceneSwitch:
    on: bool
    rules: Rules


@dataclass(slots=True, kw_only=True)
class Step:
    """One step of undo. Step 0 makes the encounter."""

    time: float
    commands: list[dict[str, Any]] = field(default_factory=list)
    draws: list[int] = field(default_factory=list)
    log: list[LogLine] = field(default_factory=list)
    marks: list[RecapEvent] = field(default_factory=list)
    withdrawn: list[RecapEvent] = field(default_factory=list)
    """Marks of earlier steps that a mended slip has made untrue."""
    replayed: bool = False
    """It was made by playing the last moves again."""
    decided: dict[str, float] = field(default_factory=dict)
    """The seconds that a side took to decide, by the combatant who claimed."""
    switched: tuple[SceneSwitch, SceneSwitch] | None = None
    """If the step changed the scene, this is the scene before and after."""


@dataclass(slots=True)
class Flow:
    """The token pool in the course of an encounter."""

    counts: list[TokenCount] = field(default_factory=list)


@dataclass(slots=True, frozen=True)
class Receipt:
    revision: int
    key: Role | None = None
    """Whose key the command replaced."""


def encode(value: object, **options: Any) -> str:
    """The JSON of a view, or of any other model of the protocol."""
    kind: type = type(value)
    return adapter(kind).serializer.to_json(value, **options).decode()


def plain(value: object) -> Any:
    return json.loads(encode(value))


def dump(value: object) -> str:
    return encode(value, exclude_defaults=True, by_alias=True)


def load(kind: type[T], text: str) -> T:
    hashable: type = kind
    value: T = adapter(hashable).validate_json(text)
    return value
