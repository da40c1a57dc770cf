"""Keeps the replay log, and plays a fight again from a changed copy of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, TypeAdapter

from whosup.engines import acting, play, show
from whosup.engines.fight.rule_change import only_adds_factions, with_new_factions
from whosup.engines.fight.state import Fight
from whosup.engines.rolling.dice import Dice, Draw
from whosup.protocol import steps
from whosup.protocol.log import LogLine
from whosup.protocol.refusal import Refusal
from whosup.table.records.schema import Move, ReplayLog

T = TypeVar("T")

LONGEST_LOG = 100
_STEPS: TypeAdapter[steps.AnyStep] = TypeAdapter(steps.Step, config={"defer_build": True})
_ABOUT_THE_TURN = (steps.Skip, steps.Hold, steps.Release)
"""These name nobody, so they are played again only in the turn that they were about."""
_MUST_STAND = (
    steps.JoinTogether
    | steps.Start | steps.Join | steps.Leave | steps.Defeat | steps.Revive | steps.Edit | steps.RevealWave
    | steps.RollInitiative | steps.SetRules | steps.Resume | steps.EndTurn | steps.AddTimer
    | steps.Damage | steps.SetHealth | steps.RollSides
)  # fmt: skip
"""If one of these is refused, the replay is given up. Any other move lapses."""


class Replayed(NamedTuple):
    moves: list[Move]
    fights: list[Fight]
    """From the first to the last, one more than the moves that were played."""
    log: list[LogLine]

    @property
    def fight(self) -> Fight:
        return self.fights[-1]


def written(command: BaseModel) -> dict[str, Any]:
    """A command as JSON, with only the fields that were given: an edit depends on that."""
    return {"do": command.__dict__["do"]} | command.model_dump(mode="json", exclude_unset=True)


def reread(step: dict[str, Any]) -> steps.AnyStep:
    return _STEPS.validate_python(step)


def without(
    some: Iterable[T], others: Iterable[T], key: Callable[[T], object] = lambda each: each
) -> list[T]:
    """Takes one of `some` away for each of the `others` that is like it."""
    unmatched, rest = [key(other) for other in others], []
    for each in some:
        if key(each) in unmatched:
            unmatched.remove(key(each))
        else:
            rest.append(each)
    return rest


def _turn(fight: Fight) -> tuple[str | None, ...]:
    view = show(fight)
    return (view.current, *view.acting)


def record(
    step: steps.AnyStep, draws: Sequence[int], before: Fight, after: Fight, log: list[LogLine]
) -> Move:
    """The move as it has just been played, with all that a replay needs to do the same again."""
    now = acting(after)
    move = Move(
        step=written(step),
        draws=tuple(draws),
        turn=_turn(before) if isinstance(step, _ABOUT_THE_TURN) else None,
        ended=after.turns_ended > before.turns_ended,
        began=bool(now) and (after.turn != before.turn or now != acting(before)),
    )
    match step:
        case steps.Claim() if (before.phase, after.phase) == ("planning", "running"):
            return replace(move, completed_plan=True)
        case steps.SetRules():
            return replace(move, adds_sides=only_adds_factions(before.next_rules or before.rules, step.rules))
        case steps.Release():
            return replace(move, about=log[0].about)
        case steps.RollInitiative():
            # If the roll lets a round end, the next round's own rolls follow in the log.
            lines = takewhile(lambda line: line.code != "round", log)
            rolls = [line for line in lines if line.code in ("rolled", "dealt", "stat")]
            threw = tuple(line.about[0] for line in rolls for _ in range(_draws_for(line)))
            return replace(move, step=move.step | {"who": [line.about[0] for line in rolls]}, about=threw)
        case steps.Damage():
            return replace(move, about=tuple(line.about[0] for line in log if line.code == "fell"))
        case steps.AddTimer():
            return replace(move, timer=after.timers[-1].id)
    return move


def _draws_for(roll: LogLine) -> int:
    return 1 if roll.code == "dealt" else len(str(roll.params["faces"]).split())


def extended(log: ReplayLog | None, this_step: ReplayLog | None, move: Move) -> ReplayLog | None:
    """The log after an ordinary move. It starts again from `this_step`, the moves so far of the step of undo."""
    starts_again = log is None or len(log.moves) >= LONGEST_LOG or move.do in ("start", "end-turn", "resume")
    log = (this_step or log) if starts_again else log
    if log is None or len(log.moves) >= LONGEST_LOG:
        return None
    return log.then(move)


def _in_playing_order(moves: Sequence[Move]) -> list[int]:
    """A late fall comes just before the move that had last ended a turn when it was marked."""
    order: list[int] = []
    ending = None
    for index, move in enumerate(moves):
        order.insert(order.index(ending) if move.late and ending is not None else len(order), index)
        ending = index if move.ended else ending
    return order


class Replay:
    """A fight as it stands, and the moves that led to it."""

    def __init__(self, fight: Fight, moves: Sequence[Move], first: Callable[[], Fight], draw: Draw) -> None:
        """`first` loads the fight that the moves began from. `draw` is for dice that were not thrown before."""
        self.fight = fight
        self.moves = list(moves)
        self._first = first
        self._draw = draw

    @cached_property
    def as_it_was(self) -> Replayed | None:
        return self._play(self.moves, lambda _: 0)

    def instead(self, moves: Sequence[Move]) -> Replayed | None:
        """The fight as it would be after these moves, or None if they cannot be played."""
        return self.as_it_was and self._play(moves, self._draw)

    def new_lines(self, replayed: Replayed) -> list[LogLine]:
        return without(replayed.log, self.as_it_was.log if self.as_it_was else ())

    def _play(self, moves: Sequence[Move], draw: Draw) -> Replayed | None:
        played = Replayed(list(moves), [self._first()], [])
        for index in _in_playing_order(moves):
            move, before = moves[index], played.fight
            played.moves[index] = replace(move, began=False)
            if move.turn is not None and move.turn != _turn(before):
                continue
            step, dice = reread(move.step), _same_dice(move, draw)
            if move.adds_sides and isinstance(step, steps.SetRules):
                step = steps.SetRules(rules=with_new_factions(before.next_rules or before.rules, step.rules))
            try:
                after, lines = play(before, step, dice)
            except Refusal:
                if isinstance(step, _MUST_STAND):
                    return None
                continue
            if move.timer:
                # Screens and later moves know the entry by the id that it got the first time.
                after.timers = (*after.timers[:-1], replace(after.timers[-1], id=move.timer))
            played.moves[index] = replace(record(step, dice.draws, before, after, lines), late=move.late)
            played.fights.append(after)
            played.log.extend(lines)
        return played


def _same_dice(move: Move, fresh: Draw) -> Dice:
    kept = iter(move.draws)

    def draw(sides: int) -> int:
        face = next(kept, sides)
        return face if face < sides else fresh(sides)

    return Dice(draw)
