"""The rules of play: a fight and a step go in; a new fight and its log lines come out, or a refusal."""

from whosup.engines.fight.play import new_fight, play
from whosup.engines.fight.stored import StoredFight, dump_fight, load_fight
from whosup.engines.fight.view import acting, show
from whosup.engines.registry import check_rules

__all__ = ["StoredFight", "acting", "check_rules", "dump_fight", "load_fight", "new_fight", "play", "show"]
