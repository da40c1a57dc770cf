"""Improved Initiative's stat blocks, which is also what Kobold+ Fight Club hands over."""

from typing import Any

from whosup.protocol.combatant import Newcomer
from whosup_adapters.rosters import cells
from whosup_adapters.rosters.columns import checked, newcomer, squeezed

_DICE = {"advantage": "2d20kh1", "disadvantage": "2d20kl1"}
_COLUMNS = {"Name": "name", "Dex": "dex", "InitiativeModifier": "modifier", "Hidden": "hidden"}


def _keys(value: Any) -> dict[str, Any]:
    return {squeezed(key): inner for key, inner in value.items()} if isinstance(value, dict) else {}


def is_ours(entry: dict[str, Any]) -> bool:
    """It has a side or a roll, which a stat block does not."""
    block = _keys(entry)
    return bool(block.keys() & {"faction", "side", "team", "initiative"}) and "statblock" not in block


def is_stat_block(entry: dict[str, Any]) -> bool:
    block = _keys(entry)
    if is_ours(entry):
        return False
    nested = any(isinstance(block.get(key), dict) for key in ("hp", "abilities", "statblock"))
    return nested or "totalinitiativemodifier" in block or block.keys() == {"id"}


def read(entry: dict[str, Any], place: str) -> Newcomer:
    outer = _keys(entry)
    block = _keys(outer.get("statblock")) or outer
    # An entry may only point into a library, as `mm.goblin` does.
    from_id = cells.text(str(block.get("id") or "")).rpartition(".")[2].replace("-", " ").title()
    total = block.get("totalinitiativemodifier")
    row = {
        "Name": outer.get("alias") or block.get("name") or from_id,
        "Dex": _keys(block.get("abilities")).get("dex") if total is None else None,
        "InitiativeModifier": block.get("initiativemodifier") if total is None else total,
        "Hidden": outer.get("hidden") or None,
    }
    line = newcomer(row, _COLUMNS, place)
    fields = line.model_dump(exclude_unset=True)
    fields["faction"] = "ours" if squeezed(str(block.get("player"))) == "player" else "theirs"
    if "DEX" in line.stats:
        # Its InitiativeModifier comes on top of the Dexterity modifier.
        fields["modifier"] = (line.modifier or 0) + (line.stats["DEX"] - 10) // 2
    special = (
        "advantage" if block.get("initiativeadvantage") is True else str(block.get("initiativespecialroll"))
    )
    if special in _DICE:
        fields["dice"] = _DICE[special]
    return checked(fields, place)
