"""Makes a table: an empty one, or one from an export."""

from typing import NamedTuple

from whosup.protocol.commands import RenameTable
from whosup.protocol.language import say
from whosup.protocol.queries import Keys
from whosup.protocol.refusal import Refusal, parsed
from whosup.table.export import check_whole, read_export
from whosup.table.people import keys
from whosup.table.preparation import scenes
from whosup.table.records.cache import Records
from whosup.table.records.draft import ClockAndDice, Draft
from whosup.table.records.schema import FORMAT, Table


class NewTable(NamedTuple):
    id: str
    records: dict[str, str]
    keys: Keys


def new_table(
    name: str | None, secret: bytes, clock_and_dice: ClockAndDice, export: str | None = None
) -> NewTable:
    """If no name is given, an export keeps its own."""
    imported, records = {} if export is None else read_export(export), Records()
    records.load(-1, imported, wanted="")
    draft = Draft(records, clock_and_dice)
    if export is not None:
        check_whole(draft)
        draft.edit_table().format = FORMAT
    else:
        salt = keys.random_bytes(16, clock_and_dice.draw).hex()
        draft.put_table(Table(format=FORMAT, name=say("table.unnamed-table", {}), salt=salt))
        draft.table.scene = scenes.add_scene(draft, say("table.first-scene", {}))
    named = parsed(RenameTable.model_validate, {"name": draft.table.name if name is None else name})
    draft.table.name = named.name
    id = keys.new_table_id(clock_and_dice.draw)
    made = Keys(*(keys.new_key(id, clock_and_dice.draw) for _ in range(3)))
    draft.table.locks = keys.locks_for(made, secret)
    try:
        written = {key: text for key, text in draft.writes().items() if text is not None}
        return NewTable(id, imported | written, made)
    except ValueError:
        raise Refusal("bad-export") from None
