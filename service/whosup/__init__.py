"""Who's Up: better turn order for tabletop groups."""

__version__ = "0.1.0"
