"""Where tables are kept: SQLite in the data folder, or PostgreSQL for several nodes."""

from whosup.store.folder import DataFolder
from whosup.store.interface import Conflict, Listing, NoSuchTable, Store, StoreError
from whosup.store.sqlite import SqliteStore

__all__ = ["Conflict", "DataFolder", "Listing", "NoSuchTable", "Store", "StoreError", "open_store"]


async def open_store(folder: DataFolder, database: str | None = None) -> Store:
    if database is None:
        return await SqliteStore.open(folder)
    try:
        from whosup.store.postgres import PostgresStore
    except ModuleNotFoundError as error:
        raise StoreError("no-driver") from error
    return await PostgresStore.open(database)
