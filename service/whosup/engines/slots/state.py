"""What the slots engine stores."""

from copy import copy
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field

from whosup.protocol.views import Scores

SlotUse = Literal["waiting", "current", "used", "skipped", "missed", "held"]
SPENT: tuple[SlotUse, ...] = ("current", "used", "missed")
LOSS_REASONS = {
    "used", "in-use", "planned", "held", "missed", "skipped", "next", "spare",
    "own", "traced", "last", "random", "gm", "unpicked", "replaced", "gone", "by-hand",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Loss:
    """Why a slot is struck out."""

    reason: str
    """One of `LOSS_REASONS`. `log.slot-lost.<reason>` words it."""
    who: str | None = None
    """Whose fall or edit it was; nobody's, if the GM struck the slot."""
    name: str = ""
    round: int = 0
    final: bool = False
    """No revival brings the slot back."""
    until_return: bool = False
    """It is final because `who` left the fight, and ends if they return."""
    traced: bool = False
    """It lasts only for this round."""
    secret: bool = False


@dataclass(kw_only=True)
class ThisRound:
    """How a slot is used in the round that is being played."""

    who: str | None = None
    mark: SlotUse = "waiting"
    passed: Literal["openly", "unseen"] | None = None
    """It was begun or skipped in its place, so the slots before it are behind."""
    released: bool = False
    free: bool = False
    """It costs its holder no activation."""
    extra: bool = False
    """It is there for one turn only."""
    interrupt_position: Annotated[int, Field(alias="cue")] = 0
    """Its place among the turns that wait to be taken out of order."""
    after: str | None = None
    """The open slot that goes before this turn."""
    remark: str | None = None
    """The code of the log line that says why it is out of the ordinary."""

    def vacate(self) -> None:
        self.who = self.after = self.remark = None
        self.interrupt_position = 0

    def clear_round(self) -> None:
        """Makes it as it is when a round opens."""
        self.vacate()
        self.mark, self.passed, self.released, self.free = "waiting", None, False, False


@dataclass
class Slot(ThisRound):
    """A place in the order. A combatant brings it, a faction owns it, and a combatant holds it for a round."""

    id: str
    faction: str
    source: str | None = None
    joined: int = 0
    """Its source's place in the order of joining."""
    nth: int = 0
    initiative: Scores | None = None
    segment: int | None = None
    orphan: bool = False
    """Its source no longer brings it: they left, changed sides or have new slots."""
    source_left: bool = False
    """It is an orphan because its source left the fight, and is theirs again if they return."""
    moved: bool = False
    """It was put in its place by hand."""
    moved_to: int | None = None
    """The segment that it was moved to. It stays in the pool that it came from."""
    loss: Loss | None = None
    loss_at_round_end: Annotated[Loss | None, Field(alias="doom")] = None
    """The loss that it meets when this round ends."""
    hidden_holder: Annotated[str | None, Field(alias="owner")] = None
    """The hidden combatant who keeps it outside the pool."""
    planned_holder: Annotated[str | None, Field(alias="keeper")] = None
    """Who holds it in the plan for the whole battle."""

    @property
    def shown_segment(self) -> int | None:
        return self.moved_to or self.segment

    def swap_sources(self, other: Self) -> None:
        for name in ("source", "joined", "nth", "orphan", "source_left", "loss_at_round_end"):
            mine, theirs = getattr(self, name), getattr(other, name)
            setattr(self, name, theirs)
            setattr(other, name, mine)

    def lost_to(self, who: str) -> bool:
        """Whether a revival of this combatant would bring it back."""
        return self.loss is not None and self.loss.who == who and not self.loss.final

    def struck_by_hand(self) -> bool:
        return self.loss is not None and self.loss.who is None


@dataclass
class SlotsState:
    slots: list[Slot] = field(default_factory=list)
    """First to last."""
    joined: int = 0
    round: int = 0
    """The round that the slots' marks belong to."""
    chart: str = ""
    """Stands for the speed chart that the slots came from, if any."""
    shape: str = ""
    """Stands for the rules that the marks were made under."""
    at: str = ""
    """Where play was when `Fight.turn` last changed."""
    reopened: int = 0
    """Counts releases and holds, after which the same slot is a new turn."""
    claimed: bool = False
    """The turn in progress began on an open slot, and so can be released."""
    under_way: bool = False
    """This round can no longer start over."""
    recovered: bool = False
    """The table has been reminded of this round's recovery."""
    planned: int = 0
    """The round in which the plan for the whole battle was made."""
    fell_early: tuple[str, ...] = ()
    """Those who were defeated before the fight started."""
    holds: tuple[tuple[int, str, str], ...] = ()
    """The holds that outlast their round, each as the round that it lasts into, the slot and its holder."""
    owing: tuple[str, ...] = ()
    """Those who aborted their first phase of the next round."""

    def copy(self) -> Self:
        new = copy(self)
        new.slots = [Slot(**vars(slot)) for slot in self.slots]
        return new
