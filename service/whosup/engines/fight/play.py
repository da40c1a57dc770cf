"""What is the same around every engine: the start, the rounds, the switch, spin and the end."""

from collections import Counter
from collections.abc import Iterable

from whosup.engines.fight import conditions, counters, health, rule_change, timers
from whosup.engines.fight.ordering import new_order, sides, surprise
from whosup.engines.fight.rolls import WHILE_AWAITING, Rolls
from whosup.engines.fight.roster import Roster, find_in_play, refusal
from whosup.engines.fight.state import Fight
from whosup.engines.fight.turn_events import Listener, TurnWatcher
from whosup.engines.fight.view import show
from whosup.engines.registry import check_rules, engine_of
from whosup.engines.rolling.dice import NO_DICE, Dice
from whosup.protocol import steps
from whosup.protocol.combatant import Combatant
from whosup.protocol.log import LogLine
from whosup.protocol.refusal import Refusal
from whosup.protocol.rules import Rules
from whosup.protocol.views import EncounterView

LISTENERS: list[Listener] = [conditions.on_turn, counters.on_turn]
"""All that must happen the moment that a turn or a round begins or ends."""

_EMPTY_ROUNDS = conditions.LONGEST_WAIT + 4
"""More rounds than this in one step would be rounds without end."""
_TAKE_A_TURN = ("claim", "step-in", "go-next", "abort", "end-turn")
"""These are refused if the one whom they name sits out."""


def new_fight(rules: Rules, combatants: Iterable[Combatant], salt: str) -> Fight:
    check_rules(rules)
    fight = Fight(rules=rules, salt=salt)
    roster = Roster(engine_of(fight, NO_DICE, []))
    for one in combatants:
        roster.join(one)
    return fight


def play(fight: Fight, step: steps.AnyStep, dice: Dice) -> tuple[Fight, list[LogLine]]:
    """The fight after one step and all that follows by itself. The fight that was given is not changed."""
    if fight.phase == "ended":
        raise Refusal("ended")
    playing = _Play(fight, dice)
    playing.play(step)
    return playing.fight, playing.log


class _Play:
    """Plays one step on a copy of the fight."""

    def __init__(self, fight: Fight, dice: Dice) -> None:
        self.before = fight
        self.fight = fight.copy()
        self.dice = dice
        self.log: list[LogLine] = []
        self.engine = engine_of(self.fight, dice, self.log)
        self.watcher = TurnWatcher(self.engine, LISTENERS)

    def play(self, step: steps.AnyStep) -> None:
        fight = self.fight
        self._apply(step)
        if fight.timers:
            timers.Timers(self.engine).follow_the_roster(self.before)
        if isinstance(step, steps.Defeat | steps.Revive) and step.member:
            health.follow_the_members(fight, self.before, set(step.who))
        conditions.end_with_their_holders(self.engine)
        if fight.phase in ("setup", "ended"):
            return
        self.watcher.look(self.engine, holds=isinstance(step, steps.Hold))
        self._settle()
        events = self.watcher.events
        if any(event.kind == "ended" for event in events):
            fight.spin, fight.next_spin = fight.next_spin, 0
        if fight.timers:
            timers.Timers(self.engine).tick(show(fight), self.before, events, isinstance(step, steps.Skip))

    def _apply(self, step: steps.AnyStep) -> None:
        roster = Roster(self.engine)
        match step:
            case steps.Start() if self.fight.awaiting_initiative:
                if not sides.due(self.engine):
                    self.engine.note("going-on")
                self._stop_waiting()
            case steps.Start():
                if self.fight.phase != "setup":
                    raise Refusal("started")
                self._open_round(1)
                self.fight.awaiting_initiative |= self.fight.rules.rolling.by_vtt and bool(
                    self.engine.unrolled()
                )
            case steps.Join():
                roster.join(step.combatant, step.now)
            case steps.JoinTogether():
                for one in step.combatants:
                    roster.join(one, step.now)
            case steps.Leave():
                roster.leave(step)
            case steps.Defeat():
                roster.defeat(step)
            case steps.Revive():
                roster.revive(step)
            case steps.Edit():
                roster.edit(step)
            case steps.RevealWave():
                roster.reveal_wave(step)
            case steps.RollInitiative():
                roster.roll(step)
            case steps.RollSides():
                for faction in step.totals:
                    roster.check_faction(faction)
                sides.take(self.engine, step)
            case steps.Surprise():
                surprise.apply(self.engine, step)
            case steps.Swap():
                roster.swap(step)
            case steps.Invoke():
                roster.invoke(step)
            case steps.AddTimer():
                timers.Timers(self.engine).add(step)
            case steps.RemoveTimer():
                timers.Timers(self.engine).remove(step)
            case steps.TimerDone():
                timers.Timers(self.engine).mark_done(step)
            case steps.AddCondition():
                conditions.add(self.engine, step)
            case steps.RemoveCondition():
                conditions.remove(self.engine, step)
            case steps.Damage():
                health.damage(self.engine, step)
            case steps.SetHealth():
                health.set_health(self.engine, step)
            case steps.Spend():
                counters.spend(self.engine, step)
            case steps.SetRules():
                self._set_rules(step)
            case steps.Resume():
                self._resume(step)
            case steps.EndEncounter():
                self.fight.phase, self.fight.turn, self.fight.next_rules = "ended", "ended", None
                self.engine.note("ended")
            case steps.AddSlot() | steps.MoveSlot() | steps.RemoveSlot():
                if isinstance(step, steps.AddSlot):
                    roster.check_faction(step.faction)
                self.engine.play(step)
            case steps.NoteSpin() if self.fight.phase != "setup":
                self._note_spin(step.spin)
            case _:
                self._play_turn(step)

    def _play_turn(self, step: steps.AnyStep) -> None:
        if self.fight.phase == "setup":
            raise Refusal("not-started")
        if self.fight.awaiting_initiative and (
            step.do not in WHILE_AWAITING or (step.do == "end-turn" and not self.engine.acting())
        ):
            raise Refusal("not-started.sides" if sides.due(self.engine) else "not-started.initiative")
        if step.do in timers.STOPPED_STEPS and (timer := timers.stopping(self.fight)):
            raise Refusal("timer-stops.hidden") if timer.hidden else Refusal("timer-stops", name=timer.name)
        named = getattr(step, "who", None) or getattr(step, "next", None) or ()
        for who in [named] if isinstance(named, str) else named:
            one = find_in_play(self.fight, who)
            if step.do in _TAKE_A_TURN and not one.fallen and self.fight.sits_out(who):
                raise refusal("not-eligible.sits-out", one)
        self.engine.play(step)

    def _settle(self) -> None:
        fight = self.fight
        if self.before.awaiting_initiative and fight.roster != self.before.roster:
            self._lay_out_again()
        for _ in range(_EMPTY_ROUNDS):
            if fight.awaiting_initiative and not (self.engine.unrolled() or sides.due(self.engine)):
                self._stop_waiting()
            over = not fight.awaiting_initiative and self.engine.settle()
            self.watcher.look(self.engine)
            if over and not self._rests():
                self._open_round(fight.round + 1, played_here=True)
            elif fight.next_rules and not timers.stopping(fight) and _cannot_end(show(fight)):
                self._change_rules(fight.next_rules, self.engine.acting())
            else:
                return
        if not any(map(fight.sits_out, fight.roster)):
            raise Refusal("nobody-could-act")

    def _stop_waiting(self) -> None:
        waited, self.fight.awaiting_initiative = self.fight.awaiting_initiative, False
        if waited and self.fight.rules.opens == "roll":
            sides.roll_the_rest(self.engine)
            self.engine.sides_reordered()

    def _rests(self) -> bool:
        """After a round in which all sat out, play waits for the GM if the next would be the same."""
        fight, before = self.fight, self.before
        closed_by_hand = fight.round == before.round and fight.turns_ended > before.turns_ended
        if fight.begun or closed_by_hand or not conditions.all_sit_out_for_long(self.engine):
            return False
        if fight.round != before.round:
            self.engine.note("all-sit-out", warning=True)
        return True

    def _lay_out_again(self) -> None:
        acting = self.engine.acting()
        self.engine.stand_down()
        self.engine = engine_of(self.fight, self.dice, self.log)
        self._take_over(acting)

    def _open_round(self, number: int, played_here: bool = False) -> None:
        """If the last round was not `played_here`, whoever played it has also seen to this one's initiatives."""
        fight = self.fight
        first, later = fight.phase == "setup", number > fight.round
        if number != fight.round and not first:
            self.watcher.end_round(self.engine)
        same_round, fight.round, fight.spent = number == fight.round, number, {}
        if not same_round:
            self.engine.note("round", number=number)
        if fight.next_rules and later:
            renewed = played_here and fight.next_rules.each_round != "keep"
            self._change_rules(fight.next_rules, [], renewed)
        elif first:
            fight.phase = "running"
            Rolls(self.engine).count_the_hands()
            self._take_over([], first=True)
        if played_here:
            new_order.renew(self.engine)
        self.engine.open_round()

    def _change_rules(self, rules: Rules, acting: list[str], renewed: bool = False) -> None:
        """Changes the rules in mid-fight. Those who need an initiative only now must not lose their turn for it."""
        unrolled = set(self.engine.unrolled())
        self._adopt(rules)
        self._take_over(acting, renewed)
        if not renewed and not unrolled.issuperset(self.engine.unrolled()):
            self.fight.awaiting_initiative = True
            self.engine.note("awaiting-initiative", warning=True)

    def _adopt(self, rules: Rules) -> None:
        fight = self.fight
        if rules.engine != fight.rules.engine:
            self.engine.stand_down()
            if fight.round:
                fight.phase = "running"
        fight.rules, fight.next_rules = rule_change.with_factions_in_use(fight, rules), None
        self.engine = engine_of(fight, self.dice, self.log)
        self.engine.note("rules", **rule_change.log_params(rules))

    def _take_over(self, acting: list[str], renewed: bool = False, first: bool = False) -> None:
        """If the order is about to be `renewed`, nothing is rolled for it now."""
        if not renewed:
            Rolls(self.engine).read_stats()
            if self.fight.rules.opens != "roll":
                self.fight.side_rolls = ()
            elif first or not (self.fight.side_rolls or self.fight.awaiting_initiative):
                sides.roll_the_rest(self.engine)
        self.engine.take_over(acting)

    def _set_rules(self, step: steps.SetRules) -> None:
        check_rules(step.rules)
        fight = self.fight
        rules = rule_change.with_factions_in_use(fight, step.rules)
        if rule_change.only_adds_factions(fight.next_rules or fight.rules, rules) and not step.now:
            # The log gets no line, because that would tell the players of an ambush that is being prepared.
            fight.rules = rule_change.with_new_factions(fight.rules, rules)
            fight.next_rules = fight.next_rules and rules
            self.engine = engine_of(fight, self.dice, self.log)
            return
        if rules == (fight.next_rules or fight.rules) and not (step.now and fight.next_rules):
            return
        if fight.phase == "setup":
            self._adopt(rules)
            Rolls(self.engine).read_stats()
            return
        current = rule_change.with_new_factions(fight.rules, rules)
        if rule_change.same_order(current, rules) and rules.rolling.method != "stat":
            self._adopt(rules)
        elif step.now or rule_change.same_order(current, rules):
            self._change_rules(rules, self.engine.acting())
        else:
            fight.rules, fight.next_rules = current, rules
            self.engine = engine_of(fight, self.dice, self.log)
            self.engine.note("rules-waiting", **rule_change.log_params(rules))

    def _resume(self, step: steps.Resume) -> None:
        if step.who is not None:
            find_in_play(self.fight, step.who)
        afresh = step.round > self.fight.round and not (step.who or step.acted or step.order)
        if afresh and self.fight.rules.rolling.by_vtt:
            # The VTT has yet to deal for this round, and nobody may begin it on the last one's cards.
            self._open_round(step.round, played_here=True)
            return
        self._open_round(step.round)
        self.engine.note("resumed", number=step.round)
        self.fight.spent, self.fight.begun = dict(Counter(step.acted)), step.acted
        self.fight.spin = self.fight.next_spin = 0
        self._stop_waiting()
        Rolls(self.engine).recall_cards(step.cards)
        if step.order is None:
            self.engine.resume(step)
        else:
            sides.recall(self.engine, step.order)
            self.engine.recall(step, step.order)

    def _note_spin(self, spin: int) -> None:
        # While nobody has begun, the very next action is the one that is up.
        if self.engine.acting():
            self.fight.next_spin = spin
        else:
            self.fight.spin = spin
        self.engine.note("spin" if spin else "spin-cleared", spin=f"{spin:+}")


def _cannot_end(view: EncounterView) -> bool:
    """Whether the round is stuck, so that a change of rules would wait for it in vain."""
    return view.awaiting_initiative or not (view.eligible or {"end-turn", "skip"} & set(view.offers))
