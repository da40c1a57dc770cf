"""What a roster's columns mean, in a spreadsheet or as the keys of JSON."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from pydantic import ValidationError

from whosup.protocol.combatant import Newcomer
from whosup.protocol.language import say
from whosup.protocol.refusal import Refusal, place_and_cause
from whosup_adapters.rosters import cells

_HEADINGS = {
    "name": "name names character charactername combatant creature monster",
    "faction": "faction side team",
    "initiative": "initiative init ini initiativeroll",
    "modifier": "modifier mod initmod initiativemod initmodifier initiativemodifier initbonus initiativebonus",
    "speed": "speed spd",
    "activations": "activations turns",
    "count": "count quantity qty",
    "hidden": "hidden",
    "fallen": "fallen defeated",
    "challenge": "cr challenge challengerating",
}
_AS_THEY_ARE = ("further", "stunts", "members")
_STATS = {"dex": "DEX", "presence": "Presence", "willpower": "Willpower", "baseattack": "Base attack"}
_SKILLS = {"alertness": "Alertness", "resolve": "Resolve", "cool": "Cool", "vigilance": "Vigilance"}
_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("name", "id", "faction", "wave", "dice", "portrait"), cells.text),
    **dict.fromkeys(("speed", "activations", "count", *_SKILLS), cells.whole),
    **dict.fromkeys(("modifier", *_STATS), cells.number),
    **dict.fromkeys(("skills", "stats"), cells.ratings),
    **{column: partial(cells.yes_or_no, column=column) for column in ("hidden", "fallen", "staged", "group")},
    **dict.fromkeys(_AS_THEY_ARE, lambda value: value),
    "initiative": cells.initiative,
}
_COLUMNS = {column: column for column in _READERS} | {
    heading: column for column, headings in _HEADINGS.items() for heading in headings.split()
}


def squeezed(heading: str) -> str:
    """Without case, spaces, punctuation or a note in brackets."""
    return re.sub(r"\([^()]*\)|[\W_]", "", unicodedata.normalize("NFKC", heading[:200])).casefold()


def column_of(heading: str) -> str | None:
    return _COLUMNS.get(squeezed(heading))


def meanings(headings: Iterable[str], place: str) -> dict[str, str]:
    """The column that each known heading stands for."""
    found: dict[str, str] = {}
    for heading in headings:
        if column := column_of(heading):
            # Beside `name`, a heading such as `creature` is about something else.
            if column == "name" and "name" in found and "name" in map(squeezed, (heading, found["name"])):
                if squeezed(found["name"]) != "name":
                    found["name"] = heading
                    continue
                if squeezed(heading) != "name":
                    continue
            if column in found and column != "challenge":
                first, second = cells.text(found[column]), cells.text(heading)
                raise Refusal("bad-roster.twice", place=place, first=first, second=second)
            found[column] = heading
    # A bestiary has no sides and no rolls: its `init` is a modifier, and its speed is in feet.
    if found.pop("challenge", None) is not None:
        if "faction" not in found:
            found.pop("speed", None)
        bare = "faction" not in found or squeezed(found.get("initiative", "")) == "init"
        if bare and "initiative" in found and "modifier" not in found:
            found["modifier"] = found.pop("initiative")
    return {heading: column for column, heading in found.items()}


def newcomer(row: Mapping[str, Any], columns: Mapping[str, str], place: str) -> Newcomer:
    fields: dict[str, Any] = {}
    for heading, column in columns.items():
        value = row.get(heading)
        if value is None or (cells.is_blank(value) and (column != "name" or not cells.text(value))):
            continue
        try:
            fields[column] = _READERS[column](value)
        except cells.Unreadable as error:
            wanted, shown = say(f"roster.{error}", {}), cells.text(str(value))[:40]
            raise Refusal(
                "bad-roster.cell", place=place, column=cells.text(heading), value=shown, wanted=wanted
            ) from None
    if "name" not in fields:
        raise Refusal("bad-roster.no-name", place=place)
    for group, names in (("stats", _STATS), ("skills", _SKILLS)):
        if own_columns := {name: fields.pop(column) for column, name in names.items() if column in fields}:
            fields[group] = fields.get(group, {}) | own_columns
    return checked(fields, place)


def checked(fields: Mapping[str, Any], place: str) -> Newcomer:
    try:
        return Newcomer.model_validate(fields)
    except ValidationError as error:
        column, cause = place_and_cause(error)
        raise Refusal("bad-roster.value", place=place, column=column, cause=cause) from None
