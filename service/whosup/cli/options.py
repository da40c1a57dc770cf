"""The options that several commands take."""

from pathlib import Path
from typing import Annotated, Any

import typer


def setting(name: str, help: str, **more: Any) -> Any:
    """An option that the environment can give too: `--public-url` is `WHOSUP_PUBLIC_URL`."""
    variable = "WHOSUP_" + name.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return typer.Option(name, envvar=variable, help=help, **more)


Data = Annotated[
    Path | None, setting("--data", "The data folder. By default, one in your user folder.", metavar="DIR")
]
Database = Annotated[
    str | None,
    setting("--database", "A postgresql:// address, in place of the data folder's SQLite.", metavar="URL"),
]
PublicUrl = Annotated[
    str | None, setting("--public-url", "The address at which others reach the service.", metavar="URL")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
