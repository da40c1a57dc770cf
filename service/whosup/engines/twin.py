"""A shallow copy at a fraction of the cost of `copy` or `replace`, for what every step copies."""

from typing import TypeVar

T = TypeVar("T")


def twin(original: T) -> T:
    """Of a dataclass without slots."""
    made = object.__new__(type(original))
    made.__dict__ = original.__dict__.copy()
    return made
