"""One fight's state, whatever its engine."""

from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Protocol, Self

from whosup.protocol.combatant import Combatant
from whosup.protocol.rules import Rules
from whosup.protocol.views import Phase


class State(Protocol):
    """An engine's own part of a fight: a dataclass that pydantic can store."""

    def copy(self) -> Self: ...


@dataclass(slots=True, kw_only=True)
class Fight:
    """A step works on a copy, so a refusal changes nothing and undo is the copy before."""

    rules: Rules
    salt: str
    next_rules: Rules | None = None
    phase: Phase = "setup"
    round: int = 0
    roster: dict[str, Combatant] = field(default_factory=dict)
    """In the order of joining; the staged too."""
    spent: dict[str, int] = field(default_factory=dict)
    """Turns begun or missed this round, by id. It outlasts a `leave` and a change of engine."""
    turn: str = ""
    """The engine changes it whenever play moves to another slot, level or turn, or a claim is released."""
    turns_ended: int = 0
    """In the whole fight; a closed ladder level is one."""
    began_by_itself: bool = False
    """Nobody claimed the turn in progress: the rules gave it."""
    states: dict[str, State] = field(default_factory=dict)
    """By engine. An engine that is switched away from keeps its state for its return."""

    def copy(self) -> Self:
        states = {name: state.copy() for name, state in self.states.items()}
        return replace(self, roster=dict(self.roster), spent=dict(self.spent), states=states)

    def opaque(self, *parts: object) -> str:
        """An id that names nobody and has no gaps to count, and is the same in a replay."""
        return blake2b(repr((self.salt, *parts)).encode(), digest_size=5).hexdigest()
