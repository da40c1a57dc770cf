"""One step of undo in the making: its moves are played one after another, and all that they did is noted."""

from collections.abc import Callable
from dataclasses import replace

from whosup.engines import play
from whosup.engines.dice import Dice
from whosup.engines.fight import Fight
from whosup.protocol import steps
from whosup.protocol.commands import RetimeFall
from whosup.protocol.log import LogLine
from whosup.protocol.refusal import Refusal
from whosup.table import late, marks
from whosup.table.draft import Moment
from whosup.table.stored import Head, Move, State, Step, Trail

Playable = steps.AnyStep | RetimeFall


def went_on(before: State, after: State) -> bool:
    """Whether play is at another turn, after moves that were played in order."""
    one, other = before.fight, after.fight
    return one.turn != other.turn or one.turns_ended != other.turns_ended


def elsewhere(before: State, after: State) -> bool:
    """Whether play is at another turn after a jump in history, which the engine's own mark may not show."""
    one, other = before.view, after.view
    return (
        went_on(before, after)
        or (one.round, one.phase, one.level) != (other.round, other.phase, other.level)
        or (one.phase == "running" and one.layout in ("slots", "segments") and one.current != other.current)
        or not set(one.acting) <= set(other.acting)
    )


class Telling:
    def __init__(self, head: Head, state_at: Callable[[int], State], moment: Moment) -> None:
        self.state = state_at(head.at)
        self.step = Step(time=moment.now)
        self.dice = Dice(moment.draw)
        self.moved_on = False
        self._head = head
        self._state_at = state_at
        self._in_order: list[Move] | None = []
        """The moves so far, until one of them is a retelling."""
        self._marked = self.state

    def play(self, move: Playable) -> None:
        before, retold = self.state, None
        # Marks need the whole fight drawn, so a crowd that joins is marked once.
        if not isinstance(move, steps.Join):
            self.mark()
        if isinstance(move, RetimeFall):
            if not late.last_fall(before) or not (base := self._base()):
                raise Refusal("cannot-retime")
            retold = late.retime(before, base, self.dice.below)
        else:
            if isinstance(move, steps.Defeat) and move.late:
                move = move.model_copy(update={"late": move.late is True or not self._turn_has_begun()})
                if move.late and (base := self._base()):
                    retold = late.fall_late(before, base, move, self.dice.below)
            if not retold:
                move = self._play_in_order(move)
        if retold:
            self._in_order = None
            self._take(retold.fight, retold.log, retold.trail)
        self.step.commands.append(late.written(move))
        if not isinstance(move, steps.Join):
            self.mark()
        self.moved_on |= (elsewhere if retold else went_on)(before, self.state)

    def mark(self) -> None:
        """Brings the step's marks up to date."""
        if self._marked.fight is not self.state.fight:
            self.step.marks += marks.between(self._marked, self.state)
            self._marked = self.state

    def _play_in_order(self, step: steps.AnyStep) -> steps.AnyStep:
        before, house = self.state, None
        if before.house and isinstance(step, steps.SetRules):
            house, step = step.rules, step.model_copy(update={"rules": step.rules.switched_off()})
        drawn = len(self.dice.draws)
        fight, log = play(before.fight, step, self.dice)
        move, fresh = late.move_of(step, self.dice.draws[drawn:], before), None
        if self._in_order is not None:
            fresh = Trail(base=self._head.at, moves=tuple(self._in_order), ending=0)
            self._in_order.append(move)
        if house:
            self.state = replace(before, house=house)
        self._take(fight, log, late.extended(before.trail, move, before.fight, fight, fresh))
        return step

    def _take(self, fight: Fight, log: list[LogLine], trail: Trail | None) -> None:
        before = self.state
        gone = before.fight.roster.keys() - fight.roster.keys()
        unseen = [who for who in before.unseen if who not in fight.roster]
        unseen += sorted(who for who in gone if before.fight.roster[who].hidden)
        on = before.on if fight.next_rules else before.house is None
        self.state = State(fight=fight, on=on, house=before.house, trail=trail, unseen=tuple(unseen))
        self.step.log += log

    def _base(self) -> Fight | None:
        trail = self.state.trail
        return self._state_at(trail.base).fight if trail and trail.base >= self._head.oldest else None

    def _turn_has_begun(self) -> bool:
        if not self.state.view.acting:
            return False
        lately = self.moved_on or self.step.time - self._head.turn_began < late.AUTOMATIC_SECONDS
        return not (self.state.fight.began_by_itself and lately)
