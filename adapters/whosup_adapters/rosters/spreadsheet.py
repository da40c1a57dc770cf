"""CSV and TSV as spreadsheets save them, and pasted lists."""

import csv
import io
import re
from itertools import islice

from whosup.protocol.combatant import Newcomer
from whosup.protocol.language import say
from whosup.protocol.refusal import Refusal
from whosup.protocol.text import decode
from whosup_adapters.rosters import cells
from whosup_adapters.rosters.columns import column_of, meanings, newcomer, squeezed
from whosup_adapters.rosters.json_lists import looks_like_json, unfenced

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_THE_HEADER = 50
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_RULED = re.compile(r"[-=_:+ ]*")
_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)


def _place(row: int) -> str:
    return say("roster.row", {"number": row})


def _rows(lines: list[str], separator: str, above: int) -> list[tuple[int, list[str]]]:
    """Each with the number that a spreadsheet shows beside it."""
    rows: list[tuple[int, list[str]]] = []
    # Spaces after a closing quote are harmless; a quote that never closes would swallow the rows below.
    text = re.sub(rf'(?<=") +(?={re.escape(separator)}|\r|\n|$)', "", "".join(lines))
    try:
        for row in csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        ):
            rows.append((above + len(rows) + 1, row))
    except csv.Error:
        raise Refusal("bad-roster.quotes", place=_place(above + len(rows) + 1)) from None
    return rows


def _header(lines: list[str]) -> tuple[int, str] | None:
    """The line and the separator that give the most known columns, a name among them."""
    best, found = 0, None
    for index, line in enumerate(islice(lines, _ROWS_ABOVE_THE_HEADER)):
        for separator in [mark for mark in _SEPARATORS if mark in line] or ",":
            known = {column_of(cell) for cell in line.split(separator, 500)} - {None}
            # In a list of names, a "Monster" is one of them, and those above it are no title.
            if separator not in line and "name" not in squeezed(line) and any(map(str.strip, lines[:index])):
                continue
            if "name" in known and len(known) > best:
                best, found = len(known), (index, separator)
    return found


def _is_filler(row: list[str]) -> bool:
    filled = [cell for cell in map(cells.text, row) if cell]
    return all(map(_RULED.fullmatch, filled)) or (len(filled) == 1 and filled[0].startswith("# "))


def _bare_names(lines: list[str]) -> list[Newcomer]:
    named = [(number, line.strip()) for number, line in enumerate(lines, 1) if not _is_filler([line])]
    if several := [number for number, line in named if any(mark in line for mark in _SEPARATORS)]:
        raise Refusal("bad-roster.no-header", place=_place(several[0]))
    return [newcomer({"name": line}, {"name": "name"}, _place(number)) for number, line in named]


def spreadsheet_reader(data: bytes) -> list[Newcomer] | None:
    text = unfenced(decode(data)).rstrip("\0\x1a")
    if data.startswith(_NOT_TEXT) or "\0" in text or looks_like_json(text):
        return None
    lines = list(io.StringIO(text, newline=""))
    header = _header(lines)
    if header is None:
        return _bare_names(lines)
    above, separator = header
    (_, headings), *rows = _rows(lines[above:], separator, above)
    columns = meanings(headings, _place(above + 1))
    found = []
    for number, row in rows:
        if _is_filler(row) or row == headings:
            continue
        if any(map(cells.text, row[len(headings) :])):
            raise Refusal(
                "bad-roster.extra-cells", place=_place(number), separator=separator.replace("\t", "tab")
            )
        by_heading = dict(zip(headings, row, strict=False))
        filled = [cells.text(cell) for cell in row if cells.text(cell)]
        sided = any(
            cells.text(by_heading.get(heading, "")) not in ("", filled[0])
            for heading, column in columns.items()
            if column == "faction"
        )
        if _TOTAL.fullmatch(filled[0]) and not sided:
            continue
        # A note in a column that we do not read is nobody.
        if any(cells.text(by_heading.get(heading, "")) for heading in columns):
            found.append(newcomer(by_heading, columns, _place(number)))
    return found
