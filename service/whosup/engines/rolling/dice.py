"""The only source of chance in the rules."""

from collections.abc import Callable

Draw = Callable[[int], int]
"""Given n, one of 0 to n - 1."""


class Dice:
    """Keeps what it drew, so that a replay gets the same faces."""

    def __init__(self, draw: Draw) -> None:
        self.draw = draw
        self.draws: list[int] = []

    def below(self, sides: int) -> int:
        self.draws.append(self.draw(sides))
        return self.draws[-1]


def _no_draw(sides: int) -> int:
    raise RuntimeError("dice are thrown only in a step")


NO_DICE = Dice(_no_draw)
