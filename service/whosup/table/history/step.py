"""Builds one step of undo: its moves are played one after another, and all that they did is noted."""

from collections.abc import Callable
from dataclasses import replace

from whosup.engines import play
from whosup.engines.fight.ordering import surprise
from whosup.engines.fight.state import Fight
from whosup.engines.rolling.dice import Dice
from whosup.protocol import steps
from whosup.protocol.commands import RetimeFall
from whosup.protocol.log import LogLine
from whosup.protocol.refusal import Refusal
from whosup.table.history import late_falls, recap_events, replay, slips, switch
from whosup.table.history.replay import Replay, Replayed
from whosup.table.records.draft import ClockAndDice
from whosup.table.records.schema import EncounterState, History, OwnRules, ReplayLog, SceneSwitch, Step

Playable = steps.AnyStep | RetimeFall

AUTOMATIC_SECONDS = 10
"""For this long, a turn that began by itself has not really begun."""


def went_on(before: EncounterState, after: EncounterState) -> bool:
    """Whether play is at another turn, after moves that were played in order."""
    one, other = before.fight, after.fight
    return one.turn != other.turn or one.turns_ended != other.turns_ended


def elsewhere(before: EncounterState, after: EncounterState) -> bool:
    """Whether play is at another turn after a jump in history, which the engine's own mark may not show."""
    one, other = before.view, after.view
    return (
        went_on(before, after)
        or (one.round, one.phase, one.level) != (other.round, other.phase, other.level)
        or (one.phase == "running" and one.facts.has_slots and one.current != other.current)
        or not set(one.acting) <= set(other.acting)
    )


class UndoStepBuilder:
    """Begins by telling the fight of any change of its scene that it has missed."""

    def __init__(
        self,
        history: History,
        state_at: Callable[[int], EncounterState],
        scene: SceneSwitch,
        clock_and_dice: ClockAndDice,
    ) -> None:
        self.state = self._marked = state_at(history.cursor)
        self.step = Step(time=clock_and_dice.now)
        self.moved_on = False
        self._history = history
        self._state_at = state_at
        self._scene = scene
        self._own_rules = switch.own_rules(self.state, scene)
        self._this_step: ReplayLog | None = ReplayLog(base=history.cursor)
        """The moves so far, until one of them is made by a replay."""
        # Every reader of the fight catches up for itself, and all must get the same.
        self.dice = Dice(lambda _: 0)
        if missed := switch.missed(self.state, scene):
            self._play(steps.SetRules(rules=missed))
        else:
            self._take(self.state.fight, [], self.state.replay_log)
        self.dice.draw, self.moved_on = clock_and_dice.draw, False
        self.before = self.state

    def play(self, move: Playable) -> None:
        for each in self._spelled_out(move):
            if isinstance(each, steps.SetRules):
                self._set_rules(each)
            else:
                self._play(each)

    def switch(self, scene: SceneSwitch, new_rules: bool, now: bool, let_go: bool) -> None:
        """The scene has been changed to this. Unless its rules are new, the fight keeps any of its own."""
        self.step.switched, self._scene = (self._scene, scene), scene
        rules = scene.rules if new_rules else switch.house_rules_with_sides(self.state, scene)
        if new_rules:
            self._own_rules = OwnRules()
        self._play(steps.SetRules(rules=switch.as_played(rules, scene), now=now or let_go))
        if let_go:
            self.state = replace(self.state, table_leads=False)

    def mark(self) -> None:
        """Brings what the step adds to the recap up to date."""
        if self._marked.fight is not self.state.fight:
            self.step.marks += recap_events.between(self._marked, self.state)
            self._marked = self.state

    def _set_rules(self, step: steps.SetRules) -> None:
        """Gives the fight rules of its own, unless they are only those that it is waiting for."""
        hurries = step.rules == switch.heading_for(self.state.fight)
        self._play(step.model_copy(update={"rules": switch.as_played(step.rules, self._scene)}))
        if not hurries:
            self._own_rules = OwnRules(step.rules, self._scene.rules)
            self.state = replace(self.state, own_rules=self._own_rules)

    def _spelled_out(self, move: Playable) -> list[Playable]:
        """Decides what `auto` means now, so that the history holds no clock, and adds what a surprise leads to."""
        if isinstance(move, steps.Surprise) and (side := surprise.opener(self.state.fight, move)):
            return [steps.SetRules(rules=self.state.fight.rules.model_copy(update={"opens": side})), move]
        if isinstance(move, steps.Defeat | steps.Damage) and move.late == "auto":
            return [move.model_copy(update={"late": not self._turn_has_begun()})]
        if not isinstance(move, slips.Opposite) or move.mistake != "auto":
            return [move]
        slipped = tuple(who for who in move.who if self._just_slipped(move, who))
        meant = tuple(who for who in move.who if who not in slipped)
        parts = ((slipped, True), (meant, False))
        return [move.model_copy(update={"who": who, "mistake": mistake}) for who, mistake in parts if who]

    def _just_slipped(self, move: slips.Opposite, who: str) -> bool:
        moves = self.state.moves
        slip = slips.slip_behind(moves, move, who)
        return slip is not None and not (any(each.began for each in moves[slip:]) and self._turn_has_begun())

    def _turn_has_begun(self) -> bool:
        if not self.state.view.acting:
            return False
        lately = self.moved_on or 0 <= self.step.time - self._history.turn_began < AUTOMATIC_SECONDS
        return not (self.state.fight.began_by_itself and lately)

    def _play(self, move: Playable) -> None:
        before = self.state
        # Marks need the whole fight drawn, so a crowd that joins is marked once.
        if not isinstance(move, steps.Join):
            self.mark()
        if self._by_replay(move):
            self.moved_on |= isinstance(move, steps.Release) or elsewhere(before, self.state)
        elif isinstance(move, RetimeFall):
            raise Refusal("cannot-retime")
        else:
            self._in_order(move)
            self.moved_on |= went_on(before, self.state)
        self.step.commands.append(replay.written(move))
        if not isinstance(move, steps.Join):
            self.mark()

    def _in_order(self, step: steps.AnyStep) -> None:
        before, drawn = self.state, len(self.dice.draws)
        fight, lines = play(before.fight, step, self.dice)
        move = replay.record(step, self.dice.draws[drawn:], before.fight, fight, lines)
        underway = fight.phase in ("planning", "running")
        self._take(
            fight, lines, replay.extended(before.replay_log, self._this_step, move) if underway else None
        )
        if self._this_step and len(self._this_step.moves) < replay.LONGEST_LOG:
            self._this_step = self._this_step.then(move)

    def _by_replay(self, move: Playable) -> bool:
        """Makes a late fall or mends a slip, if the move is one and that can be done."""
        state, log = self.state, self.state.replay_log
        if log is None or log.base < self._history.oldest:
            return False
        # Turns that a VTT's own tracker has run are in no log, so switching back is no slip then.
        if isinstance(move, steps.SetRules) and self._history.in_vtt and not state.table_leads:
            return False
        past = Replay(state.fight, log.moves, lambda: self._state_at(log.base).fight, self.dice.below)
        mended: Replayed | None = None
        if isinstance(move, RetimeFall):
            replayed: Replayed | None = late_falls.retime(past)
        elif isinstance(move, steps.Defeat | steps.Damage):
            replayed = late_falls.fall_late(past, move) if move.late else None
        else:
            replayed = mended = slips.mend(past, move)
        if replayed is None:
            return False
        self.mark()
        self._this_step = None
        # A round that ended only because of the slip may have handed the tracker back.
        led = replayed.fight.round < state.fight.round and self._state_at(log.base).table_leads
        self._take(replayed.fight, replayed.log, replace(log, moves=tuple(replayed.moves)), led)
        if mended and past.as_it_was:
            recap_events.correct(self.step, past.as_it_was.fights, mended.fights)
            self._marked = self.state
        self.step.replayed = True
        return True

    def _take(self, fight: Fight, lines: list[LogLine], log: ReplayLog | None, led: bool = False) -> None:
        before = self.state
        leads = switch.table_leads(led or before.table_leads, before.fight.round, fight, self._scene)
        if fight is before.fight and leads == before.table_leads:
            return
        unseen, aliases = before.unseen, before.former_aliases
        if fight.roster.keys() != before.fight.roster.keys():
            unseen, aliases = _of_the_departed(before, fight)
        self.state = EncounterState(
            fight=fight,
            table_leads=leads,
            own_rules=self._own_rules,
            replay_log=log,
            unseen=unseen,
            former_aliases=aliases,
        )
        self.step.log += lines


def _of_the_departed(before: EncounterState, fight: Fight) -> tuple[tuple[str, ...], dict[str, str]]:
    """Gives those who have left while hidden, and the aliases of all who have left."""
    gone = [before.fight.roster[who] for who in sorted(before.fight.roster.keys() - fight.roster.keys())]
    unseen = [who for who in before.unseen if who not in fight.roster] + [
        one.id for one in gone if one.hidden
    ]
    aliases = {who: alias for who, alias in before.former_aliases.items() if who not in fight.roster}
    return tuple(unseen), aliases | {one.id: one.alias for one in gone if one.alias}
