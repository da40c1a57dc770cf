"""What a move adds to the picture of the fight: turns taken, and slots skipped or lost."""

from typing import Literal

from whosup.protocol.queries import RecapTurn
from whosup.protocol.views import Entry
from whosup.table.stored import Mark, State


def _unused(round: int, entry: Entry, fate: Literal["skipped", "lost"]) -> Mark:
    return Mark(round, RecapTurn(faction=entry.faction, fate=fate, why=entry.why), entry.secret)


def between(before: State, after: State) -> list[Mark]:
    old, new, roster = before.view, after.view, before.fight.roster
    marks = []
    if after.fight.turns_ended > before.fight.turns_ended or new.phase == "ended":
        for one in (roster[who] for who in old.acting if who in roster):
            marks.append(
                Mark(old.round, RecapTurn(faction=one.faction, who=one.id, name=one.name), one.hidden)
            )
    if old.round == 0 or new.layout not in ("slots", "segments"):
        return marks

    if new.round > old.round and old.layout == new.layout:
        unused = ("waiting",) if old.acting else ("waiting", "current")
        marks += [_unused(old.round, entry, "skipped") for entry in old.order if entry.state in unused]
    changed = [entry for entry in new.order if entry.state in ("removed", "skipped")]
    was = {entry.id: entry.state for entry in old.order} if changed else {}
    for entry in changed:
        if entry.removed and was.get(entry.id) != "removed":
            marks.append(_unused(old.round, entry, "lost"))
        elif not entry.removed and (new.round > old.round or was.get(entry.id) != "skipped"):
            marks.append(_unused(new.round, entry, "skipped"))
    return marks
