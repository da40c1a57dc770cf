"""One encounter's history: playing a step, undo and redo."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from whosup.engines import new_fight
from whosup.engines.twin import twin
from whosup.protocol import steps
from whosup.protocol.combatant import Combatant
from whosup.protocol.commands import NewEncounter
from whosup.protocol.log import LogLine
from whosup.protocol.refusal import Refusal
from whosup.protocol.rules import Rules
from whosup.protocol.views import EncounterSummary
from whosup.table import choice, late, tokens
from whosup.table.draft import Draft
from whosup.table.stored import (
    Head,
    State,
    Step,
    Switch,
    Tail,
    flow_key,
    head_key,
    state_key,
    step_key,
)
from whosup.table.telling import Playable, Telling, elsewhere, went_on

MAX_ENCOUNTERS = 2000
UNDO_DEPTH = 1000
TAIL = 12
_LOOK_BACK = 320
_STEPS_A_READ = 16


class Encounter:
    """Reads and changes one encounter within a draft."""

    def __init__(self, draft: Draft, id: str | None = None) -> None:
        """By default, the table's current one."""
        table = draft.table
        if id is None and table.current is None:
            raise Refusal("no-encounter")
        self.draft = draft
        self.id = id or table.current or ""
        if self.id not in table.encounters:
            raise Refusal("no-encounter.unknown")
        self._head_key = head_key(self.id)

    @classmethod
    def create(
        cls,
        draft: Draft,
        scene: str,
        name: str,
        rules: Rules | None = None,
        combatants: Sequence[Combatant] = (),
        salt: str | None = None,
    ) -> "Encounter":
        """By default with the scene's rules. It does not become current."""
        if len(draft.table.encounters) >= MAX_ENCOUNTERS:
            raise Refusal("table-full.encounters", limit=MAX_ENCOUNTERS)
        place = draft.table.scenes[scene]
        house = rules or place.rules
        rules = house if place.on else house.switched_off()
        id = draft.new_id()
        fight = new_fight(rules, combatants, salt or draft.opaque("fight", id))
        draft.edit_table().encounters[id] = EncounterSummary(id=id, name=name, scene=scene)
        opening = late.written(NewEncounter(rules=rules, combatants=tuple(combatants)))
        draft.put(step_key(id, 0), Step(time=draft.moment.now, commands=[opening]))
        draft.put(state_key(id, 0), State(fight=fight, on=place.on, house=None if place.on else house))
        draft.put(head_key(id), Head(changed=draft.revision, turn_id=draft.opaque("turn", id)))
        return cls(draft, id)

    @classmethod
    def several(cls, draft: Draft, ids: Iterable[str]) -> list["Encounter"]:
        """Read together: each record that is lacking makes the whole request start again."""
        found = [cls(draft, id) for id in ids]
        draft.fetch(head_key(one.id) for one in found)
        draft.fetch(state_key(one.id, one.head.at) for one in found)
        return found

    @property
    def summary(self) -> EncounterSummary:
        return self.draft.table.encounters[self.id]

    @property
    def head(self) -> Head:
        return self.draft.need(self._head_key, Head)

    def edit_head(self) -> Head:
        if self._head_key not in self.draft.changes:
            self.draft.put(self._head_key, twin(self.head))
        return self.head

    @property
    def state(self) -> State:
        return self.state_at(self.head.at)

    def state_at(self, number: int) -> State:
        return self.draft.need(state_key(self.id, number), State)

    def steps(self, numbers: Sequence[int] | None = None) -> list[Step]:
        """By default, all that have not been undone."""
        keys = [
            step_key(self.id, number) for number in (range(self.head.at + 1) if numbers is None else numbers)
        ]
        self.draft.fetch(keys)
        return [self.draft.need(key, Step) for key in keys]

    def tail(self) -> Tail:
        state, at = self.state, self.head.at
        if state.tail is None:
            lines: list[LogLine] = []
            for end in range(at, max(0, at - _LOOK_BACK), -_STEPS_A_READ):
                earlier = self.steps(range(max(0, end - _STEPS_A_READ) + 1, end + 1))
                lines[:0] = [line for step in earlier for line in step.log]
                if sum(not line.secret for line in lines) >= TAIL:
                    break
            state.tail = _longer(Tail([], []), lines)
        tail: Tail = state.tail
        return tail

    def undone(self) -> LogLine | None:
        head = self.head
        return next(iter(self.steps([head.at + 1])[0].log), None) if head.at < head.top else None

    def play(
        self,
        moves: Sequence[Playable],
        *,
        undoable: bool = True,
        lenient: bool = False,
        why: LogLine | None = None,
    ) -> list[Refusal]:
        """Plays the moves as one step of undo. If `lenient`, those that are refused are left out, and returned."""
        telling, refusals = self._telling(), []
        telling.step.log += [why] if why else []
        for move in moves:
            drawn = len(telling.dice.draws)
            try:
                telling.play(move)
            except Refusal as refusal:
                if not lenient:
                    raise
                del telling.dice.draws[drawn:]
                refusals.append(refusal)
        if telling.step.commands:
            self._append(telling, undoable)
        return refusals

    def follow(self, was: Switch, wanted: Switch, new_rules: bool, now: bool) -> None:
        """The scene's switch or rules have changed. Unless the rules are new, the fight keeps its own."""
        telling, state = self._telling(), self.state
        own = state.house or state.fight.next_rules or state.fight.rules
        rules = wanted.rules if new_rules else own
        telling.state = replace(state, house=None if wanted.on else rules)
        telling.play(steps.SetRules(rules=rules, now=now))
        telling.step.switched = (was, wanted)
        self._append(telling, undoable=True)

    def _telling(self) -> Telling:
        return Telling(self.head, self.state_at, self.draft.moment)

    def _append(self, telling: Telling, undoable: bool) -> None:
        telling.mark()
        before, after, step = self.state, telling.state, telling.step
        head = self.edit_head()
        if head.choice:
            waited = round(self.draft.moment.now - head.choice.opened, 1)
            step.decided = {one["who"]: waited for one in step.commands if one["do"] == "claim"}
        step.draws = telling.dice.draws
        after.tail = before.tail and _longer(before.tail, step.log)
        self._erase(range(head.at + 1, head.top + 1))
        head.at = head.top = head.at + 1
        self.draft.put(step_key(self.id, head.at), step)
        self.draft.put(state_key(self.id, head.at), after)
        if head.at - head.oldest > UNDO_DEPTH:
            self.draft.put(state_key(self.id, head.oldest), None)
            head.oldest += 1
        head.floor = max(head.floor, head.oldest) if undoable else head.at
        self._moved(before, telling.moved_on, step)

    def undo(self) -> None:
        head, before = self.head, self.state
        if head.at <= head.floor:
            raise Refusal("nothing-to-undo.host" if head.floor > head.oldest else "nothing-to-undo")
        self.draft.fetch([step_key(self.id, head.at), state_key(self.id, head.at - 1)])
        [step] = self.steps([head.at])
        self.edit_head().at -= 1
        self._switch_scene(step.switched and step.switched[0])
        claimed = any(command["do"] in ("claim", "fill-plan") for command in step.commands)
        self._moved(before, claimed or elsewhere(before, self.state), step)

    def redo(self) -> None:
        head, before = self.head, self.state
        if head.at >= head.top:
            raise Refusal("nothing-to-redo")
        self.draft.fetch([step_key(self.id, head.at + 1), state_key(self.id, head.at + 1)])
        [step] = self.steps([head.at + 1])
        self.edit_head().at += 1
        self._switch_scene(step.switched and step.switched[1])
        retold = any(command.get("late") or command["do"] == "retime-fall" for command in step.commands)
        moved_on = (elsewhere if retold else went_on)(before, self.state)
        self._moved(before, moved_on, step)

    def _switch_scene(self, switch: Switch | None) -> None:
        if switch:
            scene = self.draft.edit_table().scenes[self.summary.scene]
            scene.on, scene.rules = switch.on, switch.rules

    def _moved(self, before: State, moved_on: bool, step: Step) -> None:
        draft, head, after = self.draft, self.edit_head(), self.state
        head.changed = draft.revision
        if moved_on:
            head.turns += 1
            head.turn_id = draft.opaque("turn", self.id, head.turns, draft.revision)
        if moved_on or after.view.acting != before.view.acting:
            head.turn_began = draft.moment.now
        claimed = [command["who"] for command in step.commands if command["do"] == "claim"]
        choice.keep_up(draft, head, before.view, after.view, moved_on, claimed)
        # A plan opens every round under some rules, which is no reason to store the table again.
        phase = "running" if after.fight.phase == "planning" else after.fight.phase
        if phase != self.summary.phase:
            if self.summary.phase == "setup":
                tokens.count(draft, self.id, after.fight.round)
            draft.edit_table().encounters[self.id].phase = phase

    def _erase(self, numbers: range) -> None:
        for number in numbers:
            self.draft.put(step_key(self.id, number), None)
            self.draft.put(state_key(self.id, number), None)

    def make_current(self) -> None:
        table = self.draft.edit_table()
        table.shown = [*(id for id in table.shown if id != self.id), self.id]
        table.current, table.scene = self.id, self.summary.scene
        if (open_choice := self.head.choice) and open_choice.deadline:
            self.edit_head().choice = choice.with_countdown(self.draft, open_choice)

    def delete(self) -> None:
        self._erase(range(self.head.top + 1))
        self.draft.put(self._head_key, None)
        self.draft.put(flow_key(self.id), None)
        table = self.draft.edit_table()
        del table.encounters[self.id]
        table.shown = [id for id in table.shown if id != self.id]
        if table.current == self.id:
            table.current = None


def _longer(tail: Tail, lines: list[LogLine]) -> Tail:
    public = [line for line in lines if not line.secret]
    return Tail((tail.whole + lines)[-TAIL:], (tail.public + public)[-TAIL:])
