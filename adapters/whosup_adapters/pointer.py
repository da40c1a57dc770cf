"""Takes over a tracker's own round and turn, when play has gone on in it."""

from collections.abc import Mapping, Sequence

from whosup.protocol.steps import AnyStep, Resume, Start
from whosup.protocol.views import EncounterView

Position = tuple[int | None, str | None]
"""The tracker's round (None if it keeps none, 0 before the start) and whose turn it shows."""


def take_over(
    encounter: EncounterView, spent: Mapping[str, int], position: Position, order: Sequence[str]
) -> list[AnyStep]:
    """The tracker went on without us, so it wins. All above its actor in `order`, its rows, have acted."""
    round_, who = position
    if encounter.phase == "ended" or round_ == 0:
        return []
    if round_ is None:
        if who is None:
            return []
        # A tracker with no round has wrapped if it is back at someone whose turn is over.
        wrapped = who in spent and who not in encounter.acting and not encounter.turns_left.get(who)
        round_ = max(1, encounter.round + wrapped)
    if round_ == encounter.round and who in encounter.acting:
        return []
    above = list(order[: order.index(who)]) if who in order else []
    fallen = {one.id for one in encounter.combatants if one.fallen}
    turns = {one: 1 for one in above if one not in fallen}
    if round_ == encounter.round:
        turns |= {one: count for one, count in spent.items() if one in above}
    acted = tuple(one for one, count in turns.items() for _ in range(count))
    resume = Resume(round=min(round_, 1_000_000), who=None if who in fallen else who, acted=acted)
    return [Start(), resume] if encounter.phase == "setup" else [resume]
