"""Other extensions' trackers and health bars. `trackers.json` describes each; the extension reads it too."""

import json
import math
import re
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, Literal

from whosup.protocol.rules import Rules
from whosup.protocol.views import Scores
from whosup_adapters.owlbear.scene import Snapshot, Token, fields_of

Roll = str | int | float

_NUMBER = re.compile(r"\s*([-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+))(?!\d)", re.ASCII)
_SEVERAL = re.compile(r"\s*-?\d{1,9}(?:\s*/\s*-?\d{1,9}){1,3}\s*", re.ASCII)
_SUCCESSES_AND_ADVANTAGES = re.compile(r"\s*(\d{1,9})[.,](\d{1,2})\s*", re.ASCII)


def number(value: object) -> float | None:
    """As JavaScript's `parseFloat`, by which the trackers sort, within the bounds of a score."""
    if isinstance(value, str):
        found = _NUMBER.match(value)
        return float(found[1]) if found else None
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if abs(value) <= 1e9 else None


def scores(roll: Roll | None, rules: Rules) -> Scores | None:
    """`17`, `12,5`, `3/1`; and under Star Wars dice `3.1` is three successes and an advantage."""
    text = "" if roll is None else str(roll)
    if _SEVERAL.fullmatch(text):
        return tuple(map(int, text.split("/")))
    if rules.rolling.method == "star-wars" and (pair := _SUCCESSES_AND_ADVANTAGES.fullmatch(text)):
        return int(pair[1]), int(pair[2])
    value = number(roll.replace(",", ".") if isinstance(roll, str) else roll)
    return None if value is None else (int(value) if value == int(value) else value,)


@dataclass(frozen=True, kw_only=True)
class Tracker:
    """Each keeps `active` and a roll in one key on every token that it lists."""

    id: str
    name: str
    key: str
    roll: str
    sorts_by: Literal["roll", "scene", "side"]
    """`scene`: by the ids in `order_key`. `side`: two lists of flags, with the turns taken in `order_key`."""
    numeric: bool = False
    """Whether the roll is a number. Otherwise it is text, and the wrong type makes a row vanish."""
    fractions_ascend: bool = False
    """13, 12.1, 12.5."""
    unless: dict[str, bool] = field(default_factory=dict)
    friendly: str | None = None
    room_flag: str | None = None
    """This is the mode in use only while the room has that flag."""
    order_key: str | None = None
    round_key: str | None = None
    state_key: str | None = None
    """Holds `started` and `round`."""
    previous_from_nobody: int | None = None
    """The row that its Previous button goes to while nobody is active. With none, it has no such button."""

    def lists(self, token: Token) -> bool:
        entry = token.entry(self.key)
        return (
            type(entry.get(self.roll)) in ((int, float) if self.numeric else (str,))
            and isinstance(entry.get("active"), bool)
            and not any(entry.get(name) is value for name, value in self.unless.items())
        )

    def rows(self, snapshot: Snapshot) -> list[Token]:
        """Top to bottom, as the tracker shows them now."""
        listed = [token for token in snapshot.tokens if self.lists(token)]
        if self.sorts_by == "scene":
            order = fields_of(snapshot.scene.get(self.order_key or ""))
            places = {str(who): number(place) or 0 for place, who in order.items()}
            return sorted(listed, key=lambda token: places.get(token.id, math.inf))
        return sorted(listed, key=lambda token: self.place(token.entry(self.key)[self.roll]))

    def place(self, roll: Roll | None) -> tuple[float, float]:
        value = number(roll)
        if value is None:
            return math.inf, 0
        return (-math.floor(value), value) if self.fractions_ascend else (-value, 0)

    def roll_of(self, token: Token) -> Roll:
        """What was rolled: never the rank that we put in its place, nor a field emptied to type in."""
        shown: Roll = token.entry(self.key)[self.roll]
        lent = token.own.lent
        had = lent.had.get(self.roll) if lent and lent.key == self.key else None
        if lent and isinstance(had, Roll) and (shown == lent.put.get(self.roll) or number(shown) is None):
            return had
        return shown

    def written(self, initiative: Scores, rules: Rules) -> Roll:
        first, *rest = initiative
        if rules.rolling.method == "star-wars" and first >= 0 and rest and 0 < rest[0] < 10:
            first = round(first + rest[0] / 10, 1)
        return first if self.numeric else str(first)

    def rank(self, whole: int, hidden: int) -> Roll:
        """Sorts `hidden` places below the rank `whole`, and above the next one."""
        value: float = whole
        if hidden:
            value = round(whole + hidden / 10_000 * (1 if self.fractions_ascend else -1), 4)
        return value if self.numeric else str(value)

    def says_friendly(self, token: Token) -> bool | None:
        entry = token.entry(self.key)
        if self.sorts_by == "side":
            return entry["group"] == 0 if "group" in entry else None
        return True if self.friendly and entry.get(self.friendly) is True else None

    def started(self, snapshot: Snapshot) -> bool:
        return fields_of(snapshot.scene.get(self.state_key or "")).get("started") is True

    def round(self, snapshot: Snapshot) -> int | None:
        state = fields_of(snapshot.scene.get(self.state_key or ""))
        value = number(state.get("round", snapshot.scene.get(self.round_key or "")))
        return int(value) if value and value >= 1 else None


@dataclass(frozen=True, kw_only=True)
class Health:
    id: str
    key: str
    now: str
    most: str
    extra: str | None = None
    """Temporary points: losing them is a hit too."""

    def points(self, token: Token) -> float | None:
        """None for a bar that nobody has filled in: zero out of zero is not a fall."""
        entry = token.entry(self.key)
        if (number(entry.get(self.most)) or 0) <= 0:
            return None
        return number(entry.get(self.now, 0))

    def is_empty(self, token: Token) -> bool:
        points = self.points(token)
        return points is not None and points <= 0

    def dropped(self, before: Token, after: Token) -> bool:
        had, has = self.points(before), self.points(after)
        if had is None or has is None:
            return False
        spare = [number(token.entry(self.key).get(self.extra or "")) or 0 for token in (before, after)]
        return has + spare[1] < had + spare[0]


_described: dict[str, Any] = json.loads(files(__package__).joinpath("trackers.json").read_text("utf-8"))
TRACKERS = [Tracker(**each) for each in _described["trackers"]]
HEALTH = [Health(**each) for each in _described["health"]]


def present(snapshot: Snapshot) -> list[Tracker]:
    """The trackers that list anyone, each in its mode, the one with the most rows first."""
    modes: dict[str, Tracker] = {}
    for tracker in TRACKERS:
        if not tracker.room_flag or snapshot.room.get(tracker.room_flag) is True:
            modes.setdefault(tracker.key, tracker)
    rows = {key: sum(map(tracker.lists, snapshot.tokens)) for key, tracker in modes.items()}
    return sorted((modes[key] for key in modes if rows[key]), key=lambda tracker: -rows[tracker.key])


def in_use(snapshot: Snapshot) -> Tracker | None:
    """The GM's choice; else the one that this fight is being written to; else the fullest."""
    found = present(snapshot)
    if snapshot.own.tracker:
        return next((tracker for tracker in found if tracker.key == snapshot.own.tracker), None)
    lent = {token.own.lent.key for token in snapshot.tokens if token.own.lent and not token.is_copy}
    return next((tracker for tracker in found if tracker.key in lent), found[0] if found else None)
