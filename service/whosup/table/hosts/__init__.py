"""The VTTs that are attached to a table."""

from whosup.table.hosts.attached import Hosts

__all__ = ["Hosts"]
