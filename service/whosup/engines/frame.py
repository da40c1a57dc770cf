"""These names were released at this place. They live in `fight/play.py` and `fight/view.py`."""

from whosup.engines.fight.play import new_fight, play
from whosup.engines.fight.view import show

__all__ = ["new_fight", "play", "show"]
