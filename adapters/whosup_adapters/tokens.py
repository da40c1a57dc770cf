"""Makes combatants of whatever a VTT holds. One odd token must not stop a whole snapshot."""

from typing import Any

from pydantic import ValidationError

from whosup.protocol.base import MAX_NAME
from whosup.protocol.combatant import Combatant
from whosup.protocol.rules import Rules


def tidy_name(text: object) -> str:
    """One line of at most the length of a name, and never empty."""
    plain = str(text or "").encode("utf-8", "replace").decode()
    spaced = "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in plain)
    return " ".join(spaced.split())[:MAX_NAME].strip() or "?"


def side(rules: Rules, friendly: bool, chosen: str | None = None) -> str:
    """The faction that the GM chose, if these rules have it; or else the players' or their foes'."""
    if chosen in rules.factions:
        return chosen
    return rules.factions[0 if friendly else min(1, len(rules.factions) - 1)]


def token(id: str, name: object, faction: str, **traits: Any) -> Combatant:
    """A combatant with just these fields set, leaving out any trait that is out of bounds."""
    identity = {"id": id, "name": tidy_name(name), "faction": faction}
    try:
        return Combatant.model_validate(traits | identity)
    except ValidationError as error:
        odd = {fault["loc"][0] for fault in error.errors()}
        return Combatant.model_validate({key: traits[key] for key in traits.keys() - odd} | identity)
