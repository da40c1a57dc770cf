"""Routes each step and each change of the roster to the rule that deals with it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from weakref import proxy

from whosup.engines.engine import Engine
from whosup.engines.slots import sources
from whosup.engines.slots.board import Board
from whosup.engines.slots.changes import arrivals, edits, falls, hiding
from whosup.engines.slots.changes.falls import Falls
from whosup.engines.slots.rebuild import Hints, before_the_start, from_roster, hints_on, rebuild
from whosup.engines.slots.round import interrupts, overrides, planning, rounds, turns
from whosup.engines.slots.state import Slot, SlotsState
from whosup.engines.slots.view import draw_slots
from whosup.protocol import steps
from whosup.protocol.combatant import Combatant
from whosup.protocol.refusal import Refusal
from whosup.protocol.rules import Rules
from whosup.protocol.views import EncounterView, Facts

_SHAPE = {
    "source",
    "allocation",
    "pool",
    "chart",
    "opening_segment",
    "direction",
    "ties_to",
    "hidden",
    "ties",
    "opens",
}
"""When one of these options changes, the round's marks no longer fit and the slots are rebuilt."""


class Slots(Engine[SlotsState]):
    name = "slots"
    state_type = SlotsState

    _starts_over = False
    _laid_out = False
    _afresh = False

    @classmethod
    def check_rules(cls, rules: Rules) -> None:
        if rules.source == "speed-chart" and (rules.each_round, rules.hold) != ("keep", "round"):
            raise Refusal("rules-do-not-fit.speed-chart")
        if rules.allocation == "whole-battle" and rules.each_round != "keep":
            raise Refusal("rules-do-not-fit.whole-battle")
        if rules.opens is not None and rules.source != "sides":
            raise Refusal("rules-do-not-fit.opens")

    @cached_property
    def board(self) -> Board:
        # Without the proxy, these two would keep each other and the whole fight in memory after every step.
        return Board(proxy(self), self.state)

    @cached_property
    def falls(self) -> Falls:
        return Falls(self.board)

    def take_over(self, acting: Sequence[str]) -> None:
        board, state = self.board, self.state
        shape = self.fight.opaque(self.rules.model_dump(include=_SHAPE), board.removal == "keep")
        if (state.shape, state.round) == (shape, self.fight.round):
            board.sort()
            for one in edits.outdated(board):
                if not board.brought_by(one.id):
                    arrivals.join(board, one)
                elif rounds.may_start_over(board):
                    self._starts_over = True
        else:
            if not state.round and self.fight.round == 1:
                before_the_start.set_up(board)
            state.shape = shape
            from_roster.follow_chart(board)
            rebuild(board, acting, hints_on(board))
        if acting:
            self.state.at = self._where()

    def stand_down(self) -> None:
        self.state.shape = self.state.at = ""

    def open_round(self) -> None:
        rounds.open_round(self.board, self._afresh)
        self._afresh = False

    def forget_order(self) -> None:
        self._afresh = True

    def sides_reordered(self) -> None:
        board = self.board
        before = list(board.slots)
        board.sort()
        if board.slots != before:
            self._starts_over |= rounds.may_start_over(board)
            for slot in board.slots:
                slot.passed = None
            board.pass_the_played()

    def start_holding(self, ambushers: Sequence[str]) -> None:
        self.state.holds = tuple((1, "", who) for who in ambushers)

    def holding_over(self) -> list[str]:
        return [who for round, _, who in self.state.holds if round == self.fight.round]

    def resume(self, step: steps.Resume) -> None:
        self.state.reopened += 1
        if step.who and self.fight.spent.get(step.who, 0) < len(self.board.brought_by(step.who)):
            self.fight.spend(step.who)
        rebuild(self.board, [step.who] if step.who else [], Hints())

    def recall(self, step: steps.Resume, order: Sequence[steps.PastEntry]) -> None:
        self.state.reopened += 1
        rebuild(self.board, [step.who] if step.who else [], Hints(order=order))

    def settle(self) -> bool:
        self.falls.finish()
        over = self._start_over() if self._starts_over else turns.move_on(self.board)
        if (where := self._where()) != self.state.at:
            self.state.at = self.fight.turn = where
        if over and self.rules.source == "speed-chart" and not self.state.recovered:
            self.state.recovered = True
            self.note("recovery", warning=True)
        return over

    def _start_over(self) -> bool:
        self._starts_over, acting = False, self.acting()
        rounds.start_over(self.board)
        lines = len(self.log)
        over = turns.move_on(self.board)
        if not over and (self._where(), self.acting()) == (self.state.at, acting):
            # Play is where it was, so there is nothing new to say.
            del self.log[lines:]
        elif (slot := self.board.current()) and not slot.hidden_holder:
            for who in filter(self.board.stands, set(acting) - set(self.acting())):
                self.note("turn.put-back", self.fight.roster[who])
        return over

    def _where(self) -> str:
        slot = self.board.current()
        return f"{self.fight.round}:{slot.id if slot else self.fight.phase}:{self.state.reopened}"

    def acting(self) -> list[str]:
        slot = self.board.in_use()
        return [slot.who] if slot and slot.who else []

    def is_granted(self, who: str) -> bool:
        return self._turn_in_progress().extra

    def play(self, step: steps.AnyStep) -> None:
        board, roster = self.board, self.fight.roster
        if self.fight.phase == "setup":
            before_the_start.set_up(board)
        match step:
            case steps.Claim():
                turns.claim(board, step)
            case steps.EndTurn():
                slot = self._turn_in_progress()
                turns.end_turn(board, slot)
                self.note("turn.ends", roster[slot.who or ""])
            case steps.Release():
                turns.release(board, step)
            case steps.Skip():
                turns.skip(board)
            case steps.FillPlan():
                planning.fill_plan(board)
            case steps.Hold():
                interrupts.hold(board, self._turn_in_progress())
            case steps.StepIn():
                interrupts.step_in(board, roster[step.who])
            case steps.Abort():
                interrupts.abort(board, roster[step.who])
            case steps.GoNext():
                interrupts.go_next(board, roster[step.who])
            case steps.GrantTurn():
                interrupts.grant_turn(board, roster[step.who])
            case steps.AddSlot():
                overrides.add_slot(board, step)
            case steps.MoveSlot():
                overrides.move_slot(board, step)
            case steps.RemoveSlot():
                overrides.remove_slot(board, step)
            case _:
                super().play(step)

    def _turn_in_progress(self) -> Slot:
        if slot := self.board.in_use():
            return slot
        raise Refusal("nobody-acting.planning" if self.fight.phase == "planning" else "nobody-acting.open")

    def arrived(self, newcomer: Combatant, now: bool) -> None:
        falls.end_absence(self.board, newcomer, returns=False)
        arrivals.join(self.board, newcomer, now)

    def returned(self, before: Combatant, after: Combatant, now: bool) -> None:
        if not falls.end_absence(self.board, after, returns=True):
            self.arrived(after, now)
            return
        # What has changed comes first, so that one who returns hidden is never seen.
        self.fight.roster[after.id] = down = after.but(fallen=True)
        self.changed(before.but(fallen=True), down)
        self.fight.roster[after.id] = after
        if not after.fallen:
            self.revived(after, now)

    def corrected(self, before: Combatant, after: Combatant) -> None:
        self._starts_over |= rounds.may_start_over(self.board)
        self.changed(
            before.but(initiative=after.initiative, further=after.further, roll_off=after.roll_off), after
        )
        edits.rescore(self.board, after)

    def swapped(self, one: Combatant, other: Combatant) -> None:
        board = self.board
        self._starts_over |= rounds.may_start_over(board)
        pair, slot = {one.id, other.id}, board.in_use()
        if slot and board.own and slot.who in pair and not slot.extra and not self._starts_over:
            # One who swaps in their own turn, with one who has yet to act, gives that turn to them.
            yet_to_act = any(each.who in pair - {slot.who} for each in board.ahead())
            if yet_to_act and slot.passed:
                turns.take_back(board, slot)
                slot.who = slot.source
        for who in (one.id, other.id):
            edits.rescore(board, self.fight.roster[who], "slot-swapped")

    def unrolled(self) -> list[str]:
        return [one.id for one in self.standing() if sources.unrolled(self.rules, one)]

    def fell(self, fallen: Combatant, slots: Sequence[str]) -> None:
        self.falls.fall(fallen, slots)

    def fell_in_setup(self, fallen: Combatant) -> None:
        before_the_start.fall_early(self.board, fallen, self._laid_out)
        self._laid_out = True

    def revived(self, revived: Combatant, now: bool) -> None:
        arrivals.revive(self.board, revived, now)

    def left(self, gone: Combatant, own_slots: bool) -> None:
        self.falls.depart(gone, own_slots)
        if (slot := self.board.in_use()) and slot.who == gone.id:
            turns.end_turn(self.board, slot)

    def changed(self, before: Combatant, after: Combatant) -> None:
        board = self.board
        if after.faction != before.faction:
            self.falls.depart(before)
            arrivals.join(board, after, changed_sides=True)
            return
        if self.absent(after) != self.absent(before):
            (hiding.hide if after.hidden else hiding.reveal)(board, after)
        if self._starts_over or sources.timings(self.rules, before) == sources.timings(self.rules, after):
            return
        if rounds.may_start_over(board):
            self._starts_over = True
        elif sources.unrolled(self.rules, before) and not board.brought_by(after.id):
            arrivals.join(board, after)
        elif not sources.up_to_date(self.rules, after, board.brought_by(after.id)):
            self.note("slot-edit-waits", after)

    def facts(self, layout: str) -> Facts:
        return replace(
            super().facts(layout),
            by_initiative=self.rules.source != "sides",
            sides_choose=not self.board.own,
            chosen_as_reached=self.board.as_reached,
        )

    def draw(self, view: EncounterView) -> None:
        board = self.board
        if self.fight.phase == "setup":
            board = Board(self, self.state.copy())
            before_the_start.set_up(board)
            planning.deal(board)
        draw_slots(board, view)
