"""Reading the files that commands are given. Any fault is one line: the file, the place and the cause."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from whosup.language import Complaint, word
from whosup.protocol.refusal import Refusal, place_and_cause

MEGABYTES = 256


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    place = ""
    try:
        yield
        return
    except OSError as error:
        cause = error.strerror or str(error)
    except json.JSONDecodeError as error:
        place, cause = word("file.line", line=error.lineno, column=error.colno), error.msg
    except ValidationError as error:
        place, cause = place_and_cause(error)
    except RecursionError:
        cause = word("file.too-deep")
    except (Refusal, ValueError) as error:
        cause = str(error)
    raise Complaint("file.fault-at" if place else "file.fault", path=path, place=place, cause=cause)


def read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MEGABYTES * 2**20 + 1)
    if len(data) > MEGABYTES * 2**20:
        raise ValueError(word("file.too-large", megabytes=MEGABYTES))
    return data
