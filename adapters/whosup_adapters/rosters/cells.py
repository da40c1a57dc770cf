"""Values as people type them and spreadsheets save them. What cannot be read for sure is an `Unreadable`."""

import re
import unicodedata
from typing import Any

_BLANK = {"", "-", "--", "\N{EM DASH}", "\N{EN DASH}", "n/a", "na", "null", "none"}
_YES = {
    "yes",
    "y",
    "true",
    "t",
    "1",
    "x",
    "on",
    "ja",
    "wahr",
    "oui",
    "vrai",
    "si",
    "s\xed",
    "verdadero",
    "\N{CHECK MARK}",
}
_NO = {"no", "n", "false", "f", "0", "off", "nein", "falsch", "non", "faux", "falso"}
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,10}(?:[.,][0-9]{0,17})?|[.,][0-9]{1,17})(?:[eE][-+]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:[, '][0-9]{3})+")
_DATE = re.compile(r"[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}")
_RATED = re.compile(r"(.*?\S)\s*[:= ]\s*\(?([-+]?[0-9]{1,4})\)?")


class Unreadable(Exception):
    """Its argument says what was wanted, as the phrase `roster.<wanted>`."""


def text(value: Any) -> str:
    """One tidy line."""
    if isinstance(value, list | dict):
        raise Unreadable("text")
    spaced = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in str(value))
    return unicodedata.normalize("NFC", " ".join(spaced.replace("\N{ZERO WIDTH SPACE}", "").split()))


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and text(value).casefold() in _BLANK)


def _plain(value: Any) -> str:
    return (
        unicodedata.normalize("NFKC", text(value)).replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    )


def number(value: Any) -> int | float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    if isinstance(value, list | dict):
        raise Unreadable("number")
    given = re.sub(r"^([-+]) ", r"\1", _plain(value).lstrip("'"))
    if _THOUSANDS.fullmatch(given):
        raise Unreadable("thousands")
    if not _NUMBER.fullmatch(given):
        raise Unreadable("number")
    read = float(given.replace(",", "."))
    return int(read) if read.is_integer() else read


def whole(value: Any) -> int:
    read = number(value)
    if isinstance(read, float) and not read.is_integer():
        raise Unreadable("whole")
    return int(read)


def initiative(value: Any) -> list[int | float]:
    """One number, or several: `2/3`, `2 3`, `2, 3` or `[2,3]`. A bare `2,3` has a decimal comma."""
    if isinstance(value, list):
        return [number(part) for part in value]
    if not isinstance(value, str):
        return [number(value)]
    given = _plain(value)
    if _DATE.fullmatch(given):
        raise Unreadable("date")
    if _THOUSANDS.fullmatch(given):
        raise Unreadable("thousands")
    if given.startswith("[") and given.endswith("]"):
        return [number(part) for part in given[1:-1].split(",")]
    return [number(part) for part in re.split(r" ?[/;|] ?|, |(?<![-+]) ", given)]


def yes_or_no(value: Any, column: str) -> bool:
    """A cell may also repeat its column's name, as in a column `hidden` that holds `hidden` or nothing."""
    given = _plain(value).casefold().removesuffix(".0")
    if given not in _YES | _NO | {column}:
        raise Unreadable("yes-or-no")
    return given not in _NO


def ratings(value: Any) -> dict[str, int | float]:
    """`Alertness 3, Guns: +2`."""
    if isinstance(value, dict):
        return {text(name): number(rating) for name, rating in value.items()}
    parts = [
        _RATED.fullmatch(part.strip()) for part in re.split("[,;|]", _plain(value)[:5000]) if part.strip()
    ]
    if not all(parts):
        raise Unreadable("ratings")
    return {part[1].rstrip(":= "): int(part[2]) for part in parts if part}
