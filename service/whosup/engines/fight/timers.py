"""Timed entries: a spell, a lair action, a fuse. They read the order as it is drawn, so any engine has them."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from itertools import count, takewhile
from typing import Any

from whosup.engines.engine import Engine
from whosup.engines.fight.roster import find_in_play, refusal
from whosup.engines.fight.state import Fight, PointInRound, Timer
from whosup.engines.fight.turn_events import Kind, TurnEvent
from whosup.engines.rolling.ranking import by_initiative
from whosup.protocol.refusal import Refusal
from whosup.protocol.steps import AddTimer, Due, RemoveTimer, TimerDone
from whosup.protocol.views import EncounterView, Entry, Scores, TimerView

MAX_TIMERS = 100
STOPPED_STEPS = ("claim", "end-turn", "skip", "hold", "step-in", "go-next", "grant-turn")
"""These are refused while a timed entry stops play."""


class Progress:
    """Where play stands in its round, and where a place lies."""

    def __init__(self, view: EncounterView, fight: Fight) -> None:
        self.view = view
        self.slots = view.order if view.facts.has_slots else []
        self.indexes = {entry.id: index for index, entry in enumerate(self.slots)}
        self._ranks_by_length: dict[int, list[Scores | None]] = {}
        self.now = -1 if view.current is None else self._furthest()
        self.turns_behind = max(0, sum(fight.spent.values()) - len(view.acting))

    def _furthest(self) -> int:
        """The last slot that play has come to. A turn taken out of order does not move it."""
        played: Iterable[Entry] = takewhile(lambda entry: entry.state != "waiting", self.slots)
        if self.view.rules.hold != "round":
            # A hold that was carried into this round can lie ahead of play.
            up = self.indexes.get(self.view.current or "", 0)
            played = (entry for entry in played if entry.state != "held" or self.indexes[entry.id] < up)
        met = (
            self.indexes[entry.id]
            for entry in played
            if entry.state in ("current", "used", "skipped", "held")
        )
        return max(met, default=-1)

    def here(self) -> PointInRound:
        if self.view.current in self.indexes:
            return _place_of(self.slots[self.indexes[self.view.current]])
        if self.view.level is not None:
            return PointInRound(initiative=(self.view.level,))
        return PointInRound(turns=None if self.slots else self.turns_behind)

    def slot_of(self, who: str) -> Entry | None:
        """Finds the next slot that they hold, or else the last that they held, or else the first that they brought."""
        held = [entry for entry in self.slots if entry.who == who and not entry.removed]
        ahead = [entry for entry in held if self.indexes[entry.id] > self.now]
        brought = [entry for entry in self.slots if entry.source == who]
        return next(iter(ahead + held[::-1] + brought), None)

    def _ranks(self, length: int) -> list[Scores | None]:
        """Each slot's sort key by the first numbers of its initiative. Every timed entry is compared with them."""
        if length not in self._ranks_by_length:
            self._ranks_by_length[length] = [
                entry.initiative and by_initiative(self.view.rules, entry.initiative[:length])
                for entry in self.slots
            ]
        return self._ranks_by_length[length]

    def index(self, place: PointInRound) -> int:
        """The index of the slot that the place comes before, or one past the last if it is at the round's end."""
        if place.entry in self.indexes:
            return self.indexes[place.entry]
        count = place.initiative and by_initiative(self.view.rules, place.initiative)
        ranks = self._ranks(len(place.initiative or ()))
        for index, (entry, rank) in enumerate(zip(self.slots, ranks, strict=True)):
            if place.segment and entry.segment != place.segment:
                if (entry.segment or 0) > place.segment:
                    return index
            elif count is None or (rank is not None and rank > count and not self._lies_early(index, ranks)):
                return index
        return len(self.slots)

    def _lies_early(self, index: int, ranks: list[Scores | None]) -> bool:
        """Whether a slot was moved up past a better one, so that its initiative no longer says where play is."""
        slot, rank = self.slots[index], ranks[index]
        if not slot.moved or rank is None:
            return False
        later = zip(self.slots[index + 1 :], ranks[index + 1 :], strict=True)
        in_place = (
            other for entry, other in later if other and not entry.moved and entry.segment == slot.segment
        )
        return next(in_place, rank) < rank

    def reached(self, place: PointInRound) -> bool:
        if place.turns is not None:
            return self.turns_behind >= place.turns
        if place == PointInRound():
            return True
        if self.view.level is not None:
            return place.initiative is not None and self.view.level <= place.initiative[0]
        return self.now >= self.index(place)

    def passed(self, place: PointInRound, begun: bool) -> bool:
        """Whether it is too late for this round. `begun` says whether the turn that is up has begun."""
        if self.view.level is not None and place.initiative:
            return self.reached(place) and (begun or self.view.level < place.initiative[0])
        if place.segment and (self.view.segment or 0) > place.segment:
            return True
        return self.reached(place) and (begun or self.now > self.index(place))


def _place_of(entry: Entry) -> PointInRound:
    return PointInRound(entry=entry.id, initiative=entry.initiative, segment=entry.segment)


def _alike(source: AddTimer | Timer, kind: type[Timer | TimerView]) -> dict[str, Any]:
    """The fields that the step, the stored entry and its view have under the same name."""
    return {field.name: getattr(source, field.name) for field in fields(kind) if hasattr(source, field.name)}


def _check(due: Due, fight: Fight) -> None:
    kinds = [due.initiative or due.segment, due.turns is not None, due.who]
    if sum(map(bool, kinds)) > 1 or (due.turns is not None and due.rounds is not None):
        raise Refusal("bad-timer")
    if not (due.initiative or due.segment or due.turns or due.who or due.rounds):
        raise Refusal("bad-timer")
    if due.segment and not fight.rules.has_segments:
        raise Refusal("bad-timer.segment")
    if due.who:
        find_in_play(fight, due.who)


class Timers:
    """One step's work on the timed entries."""

    def __init__(self, engine: Engine[Any]) -> None:
        self.engine = engine
        self.fight = engine.fight

    def _note(self, code: str, timer: Timer, warning: bool = False) -> None:
        person = self.fight.roster.get(timer.caster or timer.person or timer.due.who or "")
        self.engine.note(
            code, *([person] if person else []), secret=timer.hidden, warning=warning, name=timer.name
        )

    def add(self, step: AddTimer) -> None:
        fight = self.fight
        _check(step.due, fight)
        if step.caster is not None and (caster := find_in_play(fight, step.caster)).fallen:
            raise refusal("fallen", caster)
        if len(fight.timers) >= MAX_TIMERS:
            raise Refusal("bad-timer.too-many", limit=MAX_TIMERS)
        used = {timer.id for timer in fight.timers}
        ids = (fight.opaque("timer", fight.turn, step.name, n) for n in count())
        timer = Timer(id=next(id for id in ids if id not in used), **_alike(step, Timer))
        timer = timer if step.caster else replace(timer, ends_with_caster=False)
        fight.timers += (timer,)
        if not fight.round:
            self._note("timer.added", timer)

    def _find(self, id: str) -> Timer:
        for timer in self.fight.timers:
            if timer.id == id:
                return timer
        raise Refusal("unknown-timer")

    def _replace(self, old: Timer, new: Timer | None) -> None:
        timers = (new if timer is old else timer for timer in self.fight.timers)
        self.fight.timers = tuple(timer for timer in timers if timer)

    def remove(self, step: RemoveTimer) -> None:
        gone = self._find(step.timer)
        self._replace(gone, None)
        self._note("timer.lost" if gone.caster and not gone.ringing else "timer.removed", gone)

    def mark_done(self, step: TimerDone) -> None:
        timer = self._find(step.timer)
        if not timer.ringing:
            raise Refusal("bad-timer.not-due")
        self._replace(timer, replace(timer, ringing=False) if timer.repeats else None)
        self._note("timer.done", timer)

    def follow_the_roster(self, before: Fight) -> None:
        """A casting may end with its caster, and an entry of a hidden combatant stays unseen when they leave."""
        roster = self.fight.roster
        gone = {who for who in before.roster.keys() - roster.keys() if before.roster[who].hidden}
        for timer in self.fight.timers:
            kept = (
                replace(timer, hidden=True) if gone & {timer.person, timer.due.who, timer.caster} else timer
            )
            lost = timer.ends_with_caster and (timer.caster not in roster or roster[timer.caster].fallen)
            self._replace(timer, None if lost else kept)
            if lost:
                self._note("timer.lost", kept, warning=True)

    def tick(self, view: EncounterView, before: Fight, events: Sequence[TurnEvent], skipped: bool) -> None:
        """Runs after each step of a fight that has started, when the order is settled."""

        def whose(*kinds: Kind) -> set[str]:
            return {event.who for event in events if event.kind in kinds}

        progress = Progress(view, self.fight)
        moved_on = self.fight.turns_ended > before.turns_ended or self.fight.round != before.round
        # A turn that starts over with the same actor is neither given back nor new.
        began = whose("began", "resumed") - (set() if moved_on else whose("taken-back"))
        released = set() if moved_on else whose("taken-back") - set(view.acting)
        # Counting a hidden turn would give it away.
        counts = any(not self.engine.absent(before.roster[who]) for who in whose("ended"))
        timers = []
        fresh = progress.slots and not moved_on and all(entry.state != "used" for entry in progress.slots)
        for timer in self.fight.timers:
            if fresh and not skipped and self._lies_ahead_again(timer, progress):
                timer = replace(timer, ringing=False, round=self.fight.round)
            if timer.ringing and timer.person in released:
                # A turn that is given back has not begun, so the entry waits for their real turn.
                timer = replace(timer, ringing=False, round=min(timer.round, self.fight.round))
            elif timer.ringing and timer.stops:
                timers.append(timer)
                continue
            elif timer.ringing and timer.repeats:
                timer = replace(timer, ringing=not (moved_on or skipped))
            elif timer.ringing:
                timers += [] if moved_on or skipped else [timer]
                continue
            if not timer.round:
                timer = self._set(timer, progress, at_start=not before.round)
            elif timer.turns and counts:
                timer = replace(timer, turns=timer.turns - 1)
            timers.append(self._ring(timer) if self._is_due(timer, progress, began) else timer)
        self.fight.timers = tuple(timers)

    def _lies_ahead_again(self, timer: Timer, progress: Progress) -> bool:
        """Whether a count that play had come to in this round is now still to come, because the order has changed."""
        due, now = timer.due, self.fight.round
        if not (due.initiative or due.segment) or progress.reached(timer.place):
            return False
        if timer.ringing:
            return timer.round == now + ((due.rounds or 1) if timer.repeats else 0)
        # It was set too late for this round. One that stops play may instead have been dealt with already.
        return timer.round == now + 1 and not due.rounds and not timer.stops

    def _set(self, timer: Timer, progress: Progress, at_start: bool) -> Timer:
        due, acting, person = timer.due, progress.view.acting, timer.due.who
        if due.initiative or due.segment:
            place = PointInRound(initiative=due.initiative, segment=due.segment)
        elif due.who and (slot := progress.slot_of(due.who)):
            place = _place_of(slot)
        elif due.who:
            place = progress.here() if due.who in acting else PointInRound()
        else:
            place = PointInRound() if at_start else progress.here()
            actor = acting[0] if len(acting) == 1 and not at_start else None
            person = None if due.turns else timer.caster or actor
        if timer.follows == "place" and place != PointInRound():
            person = None
        ahead = due.rounds or int(
            place == PointInRound() or progress.passed(place, begun=bool(acting) and not at_start)
        )
        timer = replace(timer, round=self.fight.round + ahead, turns=due.turns, person=person, place=place)
        if not at_start:
            self._note("timer.added", timer)
        return timer

    def _is_due(self, timer: Timer, progress: Progress, began: set[str]) -> bool:
        if timer.turns is not None:
            return timer.turns == 0
        now, person = self.fight.round, self.fight.roster.get(timer.person or "")
        if person and person.activations and (not person.fallen or person.id in began):
            return person.id in began and (now >= timer.round or not timer.due.rounds)
        return now > timer.round or (now == timer.round and progress.reached(timer.place))

    def _ring(self, timer: Timer) -> Timer:
        self._note("timer.due", timer, warning=True)
        if not timer.repeats:
            return replace(timer, ringing=True)
        # One that lay at a round's very end rings as the next begins, and is due again in that one.
        rang_in = self.fight.round if timer.person else max(timer.round, self.fight.round - 1)
        return replace(timer, ringing=True, turns=timer.due.turns, round=rang_in + (timer.due.rounds or 1))


def stopping(fight: Fight) -> Timer | None:
    """The entry that play is waiting for, if any."""
    return next((timer for timer in fight.timers if timer.ringing and timer.stops), None)


def shown(fight: Fight, view: EncounterView) -> list[TimerView]:
    progress = Progress(view, fight)
    return [_shown(timer, fight, progress) for timer in fight.timers]


def _shown(timer: Timer, fight: Fight, progress: Progress) -> TimerView:
    view = TimerView(**_alike(timer, TimerView), before=_before(timer, progress))
    return replace(view, due=_left(timer, fight), follows="person" if timer.person else timer.follows)


def _left(timer: Timer, fight: Fight) -> Due:
    who = timer.person or timer.due.who
    left: dict[str, object] = {"who": who if who in fight.roster else None}
    if timer.turns is not None:
        left["turns"] = timer.turns
    elif timer.round and (timer.due.rounds or not left["who"] or not timer.person):
        left["rounds"] = max(0, timer.round - fight.round)
    return timer.due.model_copy(update=left)


def _before(timer: Timer, progress: Progress) -> str | None:
    view = progress.view
    if timer.ringing and not timer.repeats:
        return view.current
    if timer.turns is not None or not timer.round or (timer.due.rounds and timer.round > view.round):
        return None
    if timer.person and view.turns_left.get(timer.person) is not None:
        ahead = (entry for entry in view.order if entry.who == timer.person and entry.state == "waiting")
        return next((entry.id for entry in ahead), None) or _earliest_for_the_caster(timer, view)
    if timer.round > view.round or (index := progress.index(timer.place)) == len(progress.slots):
        return None
    return progress.slots[index].id if index > progress.now else None


def _earliest_for_the_caster(timer: Timer, view: EncounterView) -> str | None:
    """Until the caster has a slot, a casting stands before the first that they could take."""
    if timer.caster is None or not view.turns_left.get(timer.caster):
        return None
    [side] = (one.faction for one in view.combatants if one.id == timer.caster)
    free = (
        one
        for one in view.order
        if one.faction == side and not one.who and one.state in ("current", "waiting")
    )
    return next((entry.id for entry in free), None)
