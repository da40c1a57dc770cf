"""A fall that is marked a click late: the fight is played again from just before the last turn ended."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter

from whosup.engines import play, show
from whosup.engines.dice import Dice, Draw
from whosup.engines.fight import Fight
from whosup.protocol import steps
from whosup.protocol.log import LogLine
from whosup.protocol.refusal import Refusal
from whosup.protocol.views import EncounterView, LastFall
from whosup.table.stored import Move, State, Trail

AUTOMATIC_SECONDS = 10
"""For this long, a turn that began by itself has not really begun."""
_LONGEST_TRAIL = 100
_NAMING_NOBODY = (steps.Skip, steps.Hold, steps.Release)
_MAY_LAPSE = (*_NAMING_NOBODY, steps.Claim, steps.FillPlan)


class Retold(NamedTuple):
    fight: Fight
    trail: Trail
    log: list[LogLine]
    """What the first telling did not have."""


@cache
def _steps() -> TypeAdapter[steps.AnyStep]:
    return TypeAdapter(steps.Step)


def written(command: BaseModel) -> dict[str, Any]:
    """A command as JSON, with only the fields that were given: an edit depends on that."""
    return {"do": command.__dict__["do"]} | command.model_dump(mode="json", exclude_unset=True)


def reread(step: dict[str, Any]) -> steps.AnyStep:
    return _steps().validate_python(step)


def _turn(view: EncounterView) -> tuple[str | None, ...]:
    return (view.current, *view.acting)


def move_of(step: steps.AnyStep, draws: Sequence[int], before: State) -> Move:
    return Move(written(step), tuple(draws), _turn(before.view) if isinstance(step, _NAMING_NOBODY) else None)


def extended(
    trail: Trail | None, move: Move, before: Fight, after: Fight, fresh: Trail | None
) -> Trail | None:
    """The trail after an ordinary move. `fresh` leads to `before` from the last kept state, if plain moves do."""
    ended = after.turns_ended > before.turns_ended
    trail = fresh if ended and fresh else trail
    if trail is None or len(trail.moves) >= _LONGEST_TRAIL or move.step["do"] in ("resume", "end-encounter"):
        return None
    index, moves = len(trail.moves), (*trail.moves, move)
    if ended:
        return Trail(base=trail.base, moves=moves, ending=index)
    if move.step["do"] == "defeat" and any(after.roster[who].fallen for who in move.step["who"]):
        return replace(trail, moves=moves, fall=index, marked=index)
    return replace(trail, moves=moves)


def last_fall(state: State) -> LastFall | None:
    trail, roster = state.trail, state.fight.roster
    if trail is None or trail.fall is None:
        return None
    who = tuple(trail.moves[trail.fall].step["who"])
    if not all(one in roster and roster[one].fallen for one in who):
        return None
    return LastFall(who=who, late=trail.fall < trail.ending)


def _again(move: Move, fresh: Draw) -> Dice:
    kept = iter(move.draws)

    def draw(sides: int) -> int:
        face = next(kept, sides)
        return face if face < sides else fresh(sides)

    return Dice(draw)


def _replay(fight: Fight, moves: Sequence[Move], draw: Draw) -> tuple[Fight, list[Move], list[LogLine]]:
    played, log = list(moves), []
    for index, move in enumerate(moves):
        if move.turn is not None and move.turn != _turn(show(fight)):
            continue
        step, dice = reread(move.step), _again(move, draw)
        try:
            fight, lines = play(fight, step, dice)
        except Refusal:
            if isinstance(step, _MAY_LAPSE):
                continue
            raise
        played[index] = replace(move, draws=tuple(dice.draws))
        log += lines
    return fight, played, log


def _retell(state: State, base: Fight, trail: Trail, expected: Fight, draw: Draw) -> Retold | None:
    """None if it would disturb anything but the order: the roster, or a turn that someone has claimed."""
    assert state.trail
    try:
        _, _, told = _replay(base, state.trail.moves, lambda _: 0)
        fight, moves, log = _replay(base, trail.moves, draw)
    except Refusal:
        return None
    claimed = () if state.fight.began_by_itself else state.view.acting
    if fight.roster != expected.roster or not set(claimed) <= set(show(fight).acting):
        return None
    news = []
    for line in log:
        if line in told:
            told.remove(line)
        else:
            news.append(line)
    return Retold(fight, replace(trail, moves=tuple(moves)), news)


def _noted(retold: Retold | None, code: str, fallen: Sequence[str]) -> Retold | None:
    if retold:
        fight = retold.fight
        for one in (fight.roster[who] for who in fallen if fight.roster[who].fallen):
            retold.log.append(
                LogLine(code, {"name": one.name}, (one.id,), one.hidden or one.staged, fight.round)
            )
    return retold


def fall_late(state: State, base: Fight, step: steps.Defeat, draw: Draw) -> Retold | None:
    """None where it has to count as an ordinary fall."""
    trail = state.trail
    assert trail
    ordinary, _ = play(state.fight, step, Dice(lambda _: 0))
    if not any(ordinary.roster[who].fallen and not ordinary.roster[who].staged for who in step.who):
        return None
    moves = (*trail.moves[: trail.ending], Move(written(step)), *trail.moves[trail.ending :])
    late = Trail(
        base=trail.base, moves=moves, ending=trail.ending + 1, fall=trail.ending, marked=len(trail.moves)
    )
    return _noted(_retell(state, base, late, ordinary, draw), "fell-late", step.who)


def retime(state: State, base: Fight, draw: Draw) -> Retold:
    trail, fall = state.trail, last_fall(state)
    assert trail and trail.fall is not None and fall
    moves = list(trail.moves)
    place = trail.marked if fall.late else trail.ending
    moves.insert(place, moves.pop(trail.fall))
    other = replace(trail, moves=tuple(moves), fall=place, ending=trail.ending + (-1 if fall.late else 1))
    retold = _noted(
        _retell(state, base, other, state.fight, draw), "fell-now" if fall.late else "fell-late", fall.who
    )
    if retold is None:
        raise Refusal("cannot-retime.claimed")
    return retold
