"""Reads a text file as people really save it."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark; failing those, Windows-1252."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    start = data[:200]
    if encoding is None and start.count(0) * 4 > len(start):
        encoding = "utf-16-be" if start[0::2].count(0) > start[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode(encoding or "cp1252", errors="replace")
    return text.lstrip("\N{BYTE ORDER MARK}")
