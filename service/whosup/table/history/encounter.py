"""One encounter's history: playing a step, undo and redo."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from whosup.engines import new_fight
from whosup.protocol.combatant import Combatant
from whosup.protocol.commands import NewEncounter
from whosup.protocol.log import LogLine
from whosup.protocol.refusal import Refusal
from whosup.protocol.rules import Rules
from whosup.protocol.steps import Join
from whosup.protocol.views import EncounterSummary
from whosup.table import choice, tokens
from whosup.table.history import replay, switch
from whosup.table.history.size_limits import SizeLimits
from whosup.table.history.step import Playable, UndoStepBuilder, elsewhere, went_on
from whosup.table.records.cache import RECENT_STEPS
from whosup.table.records.draft import Draft
from whosup.table.records.packing import dictionary_key
from whosup.table.records.schema import (
    EncounterState,
    History,
    OwnRules,
    SceneSwitch,
    Step,
    flow_key,
    history_key,
    state_key,
    step_key,
)

MAX_ENCOUNTERS = 2000
UNDO_DEPTH = 1000
TAIL = 12
_LOOK_BACK = 320


class Tail(NamedTuple):
    """The log lines of each of the last steps that have any."""

    whole: list[list[LogLine]]
    public: list[list[LogLine]]
    """It is counted by itself, so that secret lines do not push others out."""


class _CaughtUp(NamedTuple):
    """What becomes of a stored state under a scene, and the log lines that say so."""

    stored: EncounterState
    scene: SceneSwitch
    state: EncounterState
    log: list[LogLine]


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
        self._history_key = history_key(self.id)
        self._known: _CaughtUp | None = None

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
        own = OwnRules(rules, place.rules) if rules else OwnRules()
        rules = switch.as_played(rules or place.rules, SceneSwitch(place.on, place.rules))
        id = draft.new_id()
        limits = SizeLimits(new_fight(rules, (), ""))
        for one in combatants:
            limits.admit(Join(combatant=one))
        fight = new_fight(rules, combatants, salt or draft.opaque("fight", id))
        draft.edit_table().encounters[id] = EncounterSummary(id=id, name=name, scene=scene)
        opening = replay.written(NewEncounter(rules=rules, combatants=tuple(combatants)))
        draft.put(step_key(id, 0), Step(time=draft.now, commands=[opening]))
        draft.put(state_key(id, 0), EncounterState(fight=fight, table_leads=place.on, own_rules=own))
        draft.put(history_key(id), History(changed=draft.revision, turn_id=draft.opaque("turn", id)))
        return cls(draft, id)

    @classmethod
    def unfinished(cls, draft: Draft, scene: str) -> list["Encounter"]:
        """A scene's fights, read together: each record that is lacking makes the whole request start again."""
        listed = draft.table.encounters.values()
        found = [cls(draft, one.id) for one in listed if one.scene == scene and one.phase != "ended"]
        draft.fetch(history_key(one.id) for one in found)
        draft.fetch(state_key(one.id, one.history.cursor) for one in found)
        return found

    @property
    def summary(self) -> EncounterSummary:
        return self.draft.table.encounters[self.id]

    @property
    def history(self) -> History:
        return self.draft.need(self._history_key, History)

    def edit_history(self) -> History:
        if self._history_key not in self.draft.changes:
            self.draft.put(self._history_key, copy(self.history))
        return self.history

    @property
    def scene(self) -> SceneSwitch:
        scene = self.draft.table.scenes[self.summary.scene]
        return SceneSwitch(scene.on, scene.rules)

    @property
    def state(self) -> EncounterState:
        """As it stands once it has been told of any change of its scene that it has missed."""
        return self._caught_up().state

    def _caught_up(self) -> _CaughtUp:
        known = self._known
        if known and not self.draft.changes:
            return known
        stored, scene = self.state_at(self.history.cursor), self.scene
        if known is None or known.stored is not stored or known.scene != scene:
            known = _CaughtUp(stored, scene, stored, [])
            if not switch.in_step(stored, scene):
                builder = self._builder(scene)
                known = _CaughtUp(stored, scene, builder.state, builder.step.log)
        self._known = known
        return known

    @property
    def tracker_leads(self) -> bool:
        return (
            self.history.in_vtt
            and not self.state.table_leads
            and self.state.fight.phase in ("planning", "running")
        )

    def state_at(self, number: int) -> EncounterState:
        return self.draft.need(state_key(self.id, number), EncounterState)

    def steps(self, numbers: Sequence[int] | None = None) -> list[Step]:
        """By default, all that have not been undone."""
        keys = [
            step_key(self.id, number)
            for number in (range(self.history.cursor + 1) if numbers is None else numbers)
        ]
        self.draft.fetch(keys)
        return [self.draft.need(key, Step) for key in keys]

    def tail(self) -> Tail:
        """The recent steps are in memory. Earlier ones are read only if those have too few public lines."""
        end = self.history.cursor + 1
        for count in (RECENT_STEPS, _LOOK_BACK):
            logs = [step.log for step in self.steps(range(max(1, end - count), end))]
            whole = [log for log in (*logs, self._caught_up().log) if log]
            public = [lines for log in whole if (lines := [line for line in log if not line.secret])]
            if sum(map(len, public)) >= TAIL:
                break
        return Tail(*([lines[-TAIL:] for lines in logs[-TAIL:]] for logs in (whole, public)))

    def undone(self) -> LogLine | None:
        history = self.history
        return (
            next(iter(self.steps([history.cursor + 1])[0].log), None)
            if history.cursor < history.redo_limit
            else None
        )

    def play(
        self,
        moves: Sequence[Playable],
        *,
        undoable: bool = True,
        lenient: bool = False,
        why: LogLine | None = None,
    ) -> list[Refusal]:
        """Plays the moves as one step of undo. If `lenient`, those that are refused are left out, and returned."""
        builder, refusals = self._builder(self.scene), []
        builder.step.log += [why] if why else []
        limits = SizeLimits(builder.state.fight, len(builder.state.view.order))
        for move in () if lenient else moves:
            limits.admit(move)
        for move in moves:
            drawn = len(builder.dice.draws)
            try:
                if lenient:
                    limits.admit(move)
                builder.play(move)
            except Refusal as refusal:
                if not lenient:
                    raise
                del builder.dice.draws[drawn:]
                refusals.append(refusal)
        if len(refusals) < len(moves):
            self._append(builder, undoable)
        return refusals

    def follow(self, was: SceneSwitch, *, new_rules: bool, now: bool, let_go: bool) -> None:
        """The GM has changed the scene, or hurries a change that waits. If that concerns this fight, it is a step."""
        builder = self._builder(was)
        state = builder.state
        if (
            new_rules
            or was.on != self.scene.on
            or (now and state.fight.next_rules)
            or (let_go and state.table_leads)
        ):
            builder.switch(self.scene, new_rules, now, let_go)
            self._append(builder, undoable=True)

    def _builder(self, scene: SceneSwitch) -> UndoStepBuilder:
        return UndoStepBuilder(self.history, self.state_at, scene, self.draft.clock_and_dice)

    def _append(self, builder: UndoStepBuilder, undoable: bool) -> None:
        builder.mark()
        before, after, step = builder.before, builder.state, builder.step
        history = self.edit_history()
        if history.choice:
            waited = round(self.draft.now - history.choice.opened, 1)
            step.decided = {one["who"]: waited for one in step.commands if one["do"] == "claim"}
        step.draws = builder.dice.draws
        self._erase(range(history.cursor + 1, history.redo_limit + 1))
        history.cursor = history.redo_limit = history.cursor + 1
        self.draft.put(step_key(self.id, history.cursor), step)
        self.draft.put(state_key(self.id, history.cursor), after)
        if history.cursor - history.oldest > UNDO_DEPTH:
            self._erase_state(history.oldest, history.oldest + 1)
            history.oldest += 1
        history.undo_limit = max(history.undo_limit, history.oldest) if undoable else history.cursor
        self._moved(before, builder.moved_on, step)

    def add_to_log(self, lines: Sequence[LogLine]) -> None:
        """This is for what is no part of undo, such as a token that is spent. It is kept with the last step."""
        cursor = self.history.cursor
        [step] = self.steps([cursor])
        self.draft.put(step_key(self.id, cursor), replace(step, log=[*step.log, *lines]))

    def undo(self) -> None:
        history, before = self.history, self.state
        if history.cursor <= history.undo_limit:
            raise Refusal(
                "nothing-to-undo.host" if history.undo_limit > history.oldest else "nothing-to-undo"
            )
        self.draft.fetch([step_key(self.id, history.cursor), state_key(self.id, history.cursor - 1)])
        [step] = self.steps([history.cursor])
        self.edit_history().cursor -= 1
        if lasting := [line for line in step.log if line.code.startswith("token.")]:
            own = [line for line in step.log if line not in lasting]
            self.draft.put(step_key(self.id, self.history.cursor + 1), replace(step, log=own))
            self.add_to_log(lasting)
        if step.switched:
            self._switch_scene(*reversed(step.switched))
        claimed = any(command["do"] in ("claim", "fill-plan") for command in step.commands)
        self._moved(before, claimed or elsewhere(before, self.state), step)

    def redo(self) -> None:
        history, before = self.history, self.state
        if history.cursor >= history.redo_limit:
            raise Refusal("nothing-to-redo")
        self.draft.fetch([step_key(self.id, history.cursor + 1), state_key(self.id, history.cursor + 1)])
        [step] = self.steps([history.cursor + 1])
        self.edit_history().cursor += 1
        if step.switched:
            self._switch_scene(*step.switched)
        # The first release replayed only falls, and did not note that it had.
        replayed = step.replayed or any(
            one.get("late") or one["do"] == "retime-fall" for one in step.commands
        )
        moved_on = (elsewhere if replayed else went_on)(before, self.state)
        self._moved(before, moved_on, step)

    def _switch_scene(self, expected: SceneSwitch, wanted: SceneSwitch) -> None:
        """Undo and redo change the scene only while it is as the step left or found it."""
        if self.scene != expected or wanted == expected:
            return
        others = [
            (other, other.state)
            for other in self.unfinished(self.draft, self.summary.scene)
            if other.id != self.id
        ]
        scene = self.draft.edit_table().scenes[self.summary.scene]
        scene.on, scene.rules = wanted.on, wanted.rules
        for other, before in others:
            other._moved(before, elsewhere(before, other.state), Step(time=self.draft.now))

    def _moved(self, before: EncounterState, moved_on: bool, step: Step) -> None:
        draft, history, after = self.draft, self.edit_history(), self.state
        history.changed = draft.revision
        if moved_on:
            history.turns += 1
            history.turn_id = draft.opaque("turn", self.id, history.turns, draft.revision)
        if moved_on or after.view.acting != before.view.acting:
            history.turn_began = draft.now
        claimed = [command["who"] for command in step.commands if command["do"] == "claim"]
        choice.keep_up(draft, history, before.view, after.view, moved_on, claimed)
        # A plan opens every round under some rules, which is no reason to store the table again.
        phase = "running" if after.fight.phase == "planning" else after.fight.phase
        if phase != self.summary.phase:
            if self.summary.phase == "setup":
                tokens.count(draft, self.id, after.fight.round)
            draft.edit_table().encounters[self.id].phase = phase

    def _erase(self, numbers: range) -> None:
        for number in numbers:
            self.draft.put(step_key(self.id, number), None)
            self._erase_state(number, number - 1)

    def _erase_state(self, number: int, neighbour: int) -> None:
        """Its dictionary goes too, unless the neighbour shares it. States are erased only from either end."""
        shared = dictionary_key(state_key(self.id, number))
        self.draft.put(state_key(self.id, number), None)
        if shared != dictionary_key(state_key(self.id, neighbour)):
            self.draft.put(shared, None)

    def make_current(self) -> None:
        table = self.draft.edit_table()
        table.shown = [*(id for id in table.shown if id != self.id), self.id]
        table.current, table.scene = self.id, self.summary.scene
        if (open_choice := self.history.choice) and open_choice.deadline:
            self.edit_history().choice = choice.with_countdown(self.draft, open_choice)

    def delete(self) -> None:
        self._erase(range(self.history.redo_limit + 1))
        self.draft.put(self._history_key, None)
        self.draft.put(flow_key(self.id), None)
        table = self.draft.edit_table()
        del table.encounters[self.id]
        table.shown = [id for id in table.shown if id != self.id]
        if table.current == self.id:
            table.current = None
