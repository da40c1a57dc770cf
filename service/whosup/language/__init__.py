"""The wording of the command line and the service's log. Unlike the protocol's, no browser downloads it."""

import json
from functools import cache
from importlib.resources import files


@cache
def _phrases() -> dict[str, str]:
    return dict(json.loads(files(__name__).joinpath("en.json").read_text(encoding="utf-8")))


def word(phrase: str, /, **params: object) -> str:
    return _phrases()[phrase].format_map(params)


class Complaint(Exception):
    """Something that whoever ran the command can mend. It is shown as one line, with no traceback."""

    def __init__(self, phrase: str, /, **params: object) -> None:
        super().__init__(word(phrase, **params))
