"""An encounter as a tracker with one row for each combatant can show it."""

from collections.abc import Mapping
from typing import NamedTuple

from whosup.protocol.views import EncounterView


class Lineup(NamedTuple):
    acted: list[str]
    """Those with no turn left this round, in the order in which they had their last."""
    acting: list[str]
    waiting: list[str]
    """In the likeliest order: an open slot counts for whoever brought it, or else the next of their side."""
    out: list[str]
    """The fallen, and those who bring no slot."""

    def rows(self) -> list[str]:
        return [*self.acted, *self.acting, *self.waiting, *self.out]


def lineup(encounter: EncounterView, spent: Mapping[str, int]) -> Lineup:
    """Everyone but the staged, once each."""
    roster = {one.id: one for one in encounter.combatants if not one.staged}
    acting = [who for who in encounter.acting if who in roster]
    standing = {who for who, one in roster.items() if not one.fallen} - set(acting)
    left = encounter.turns_left
    done = {who for who in standing if spent.get(who) and not left.get(who)}
    due = {
        who: None
        for who in (*(entry.source for entry in encounter.order), *roster)
        if who in standing and who not in done and roster[who].activations and who not in encounter.unrolled
    }

    had = [entry.who for entry in encounter.order if entry.who in done]
    acted = list(reversed(dict.fromkeys(reversed(had))))
    acted += [who for who in roster if who in done and who not in had]

    waiting: list[str] = []
    coming = [entry for entry in encounter.order if entry.state in ("waiting", "current")]
    held = {entry.who for entry in coming}
    for entry in coming:
        allies = (who for who in due if roster[who].faction == entry.faction and who not in held)
        taker = entry.who or next(allies, None)
        if taker in due:
            del due[taker]
            waiting.append(taker)
    waiting += due
    placed = {*acted, *acting, *waiting}
    return Lineup(acted, acting, waiting, [who for who in roster if who not in placed])
