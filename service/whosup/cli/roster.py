"""`whosup roster`: a roster file, as the import would read it."""

import json
from pathlib import Path
from typing import Annotated

import typer
from pydantic import TypeAdapter
from rich.console import Console
from rich.table import Table

from whosup.cli import plugins
from whosup.cli.files import blaming, read
from whosup.cli.options import Json
from whosup.language import word
from whosup.protocol.combatant import Combatant
from whosup.protocol.rules import Rules
from whosup.table import enlist, read_roster

_COLUMNS = ("name", "faction", "initiative", "notes")


def roster(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A roster.")], as_json: Json = False
) -> None:
    """Show who a roster file would add to a fight."""
    rules: Rules = TypeAdapter(Rules).validate_python({"engine": "slots"})
    with blaming(file):
        combatants = enlist(read_roster(read(file), plugins.roster_readers()), rules)
    if as_json:
        print(json.dumps([one.model_dump(mode="json") for one in combatants]))
        return
    table = Table(*(word(f"roster.{column}") for column in _COLUMNS), box=None)
    for one in combatants:
        table.add_row(one.name, one.faction, ", ".join(map(str, one.initiative or ())), _notes(one))
    Console(markup=False, emoji=False, highlight=False).print(table)


def _notes(one: Combatant) -> str:
    rest = one.model_dump(mode="json", exclude_defaults=True, exclude={"id", "portrait", *_COLUMNS})
    if one.members:
        rest["members"] = len(one.members)
    named = rest.pop("skills", {}) | rest.pop("stats", {})
    return ", ".join(
        field if value is True else f"{field} {value}" for field, value in (rest | named).items()
    )
