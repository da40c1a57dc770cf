"""What every model shares. Each value is bounded: one stored NaN would disconnect every browser for good."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

MAX_COMBATANTS = 1000
MAX_NAME = 120
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Model(BaseModel):
    """Something that a client sends, checked whole before anything acts on it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def _printable(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("it has a line break or another control character")
    return text


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _number(value: Any) -> Any:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError("it should be a number")
    if not -1e9 <= value <= 1e9:
        raise ValueError("it should be between -1,000,000,000 and 1,000,000,000")
    return int(value) if value == int(value) else value


Id = Annotated[str, StringConstraints(min_length=1, max_length=160), AfterValidator(_printable)]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME),
    AfterValidator(_printable),
]
Score = Annotated[int | float, BeforeValidator(_number)]
Rating = Annotated[int, Field(strict=True, ge=-1000, le=1000)]
Count = Annotated[int, Field(strict=True, ge=0, le=1000)]

_Scores = Annotated[tuple[Score, ...], Field(min_length=1, max_length=4)]
Initiative = Annotated[_Scores, BeforeValidator(_listed, json_schema_input_type=_Scores | Score)]
"""One to four numbers, compared left to right. A bare number is read as a list of one."""

_Ids = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_COMBATANTS)]
Who = Annotated[_Ids, BeforeValidator(_listed, json_schema_input_type=_Ids | Id)]
"""One combatant's id, or several."""
