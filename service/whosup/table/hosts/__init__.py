"""The VTTs that are attached to a table."""
