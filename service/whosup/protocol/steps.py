"""Steps: the commands that play or change one fight. Each is one step of undo."""

from typing import Annotated, Literal

from pydantic import Field

from whosup.protocol.base import MAX_COMBATANTS, Count, Id, Initiative, Model, Name, Rating, Score, Who
from whosup.protocol.combatant import MAX_POINTS, Changes, Combatant, Expression, Points
from whosup.protocol.rules import Rules, Segment


class Start(Model):
    """Begins round 1, or goes on without the initiatives that play is waiting for."""

    do: Literal["start"] = "start"


class Claim(Model):
    """Takes the open slot, a slot in the plan, or a place at the ladder's level."""

    do: Literal["claim"] = "claim"
    who: Id
    skill: Name | None = None
    slot: Id | None = None


class Release(Model):
    """Opens a claimed slot again. In a plan or on the ladder, `who` or `slot` says which claim is meant."""

    do: Literal["release"] = "release"
    who: Id | None = None
    slot: Id | None = None


class EndTurn(Model):
    """Ends the turn, or closes the ladder's level. Under popcorn, `next` names who follows."""

    do: Literal["end-turn"] = "end-turn"
    next: Id | None = None


class Skip(Model):
    """Lets an open slot go unused."""

    do: Literal["skip"] = "skip"


class Defeat(Model):
    """Marks a fall."""

    do: Literal["defeat"] = "defeat"
    who: Who
    late: bool | Literal["auto"] = False
    """The fall counts in the turn that has just ended. With `auto`, it does so if the next turn has not really
    begun.
    """
    slots: Annotated[tuple[Id, ...], Field(max_length=MAX_COMBATANTS)] = ()
    """The slots that the side loses, if the rules' `removal` is `gm`."""
    member: Id | None = None
    """Only this member of the group falls; the group falls with its last."""


class Revive(Model):
    """Brings the fallen back, with the slots that their fall removed."""

    do: Literal["revive"] = "revive"
    who: Who
    now: bool = False
    member: Id | None = None
    mistake: bool | Literal["auto"] = False
    """The fall was a slip, and should leave no trace. With `auto`, it is one if the next turn has not really begun."""


class Join(Model):
    """Adds a combatant. One who had left this side returns, and keeps any trait that is not given."""

    do: Literal["join"] = "join"
    combatant: Combatant
    now: bool = False


class JoinTogether(Model):
    """Adds several combatants before play moves on. `add-combatants` uses it for more than 100."""

    do: Literal["join-together"] = "join-together"
    combatants: Annotated[tuple[Combatant, ...], Field(min_length=1, max_length=MAX_COMBATANTS)]
    now: bool = False


class Leave(Model):
    """Deletes combatants. With `own_slots`, their side loses the slots that they brought."""

    do: Literal["leave"] = "leave"
    who: Who
    own_slots: bool = False
    mistake: bool | Literal["auto"] = False
    """Adding them was a slip. It works as in `revive`."""


class Edit(Model):
    """Changes a combatant: its initiative, side, name, hiding or any other trait."""

    do: Literal["edit"] = "edit"
    who: Who
    changes: Changes
    mistake: bool = False
    """The old initiative was mistyped, so the slots move to the new one at once."""


class RevealWave(Model):
    """Brings staged combatants into the fight: those in `who`, or else those of the `wave`."""

    do: Literal["reveal-wave"] = "reveal-wave"
    wave: Name | None = None
    who: Who | None = None
    now: bool = False


class Hit(Model):
    """Records an injury or a forced move under Advantage. With `now`, the target goes to the bottom at once."""

    do: Literal["hit"] = "hit"
    who: Who
    now: bool = False
    mistake: bool = False
    """Takes back a hit that was recorded in this turn."""


class FullDefense(Model):
    """Sends a combatant to the bottom of the Advantage queue, with +2 to defenses."""

    do: Literal["full-defense"] = "full-defense"
    who: Who


class FillPlan(Model):
    """Gives every slot that is still open in the plan to someone."""

    do: Literal["fill-plan"] = "fill-plan"


class Hold(Model):
    """Makes the actor wait. They may step in later."""

    do: Literal["hold"] = "hold"


class StepIn(Model):
    """Gives a combatant who is holding their turn."""

    do: Literal["step-in"] = "step-in"
    who: Id


class Abort(Model):
    """Spends a Hero System character's next phase, and the slot for it, on a defense."""

    do: Literal["abort"] = "abort"
    who: Id


class GoNext(Model):
    """Uses a Fate stunt to take this round's turn next, out of order."""

    do: Literal["go-next"] = "go-next"
    who: Id


class GrantTurn(Model):
    """Gives anyone an extra turn, now."""

    do: Literal["grant-turn"] = "grant-turn"
    who: Id


class AddSlot(Model):
    """Gives a faction one more slot, before another or at the end."""

    do: Literal["add-slot"] = "add-slot"
    faction: Id
    before: Id | None = None


class MoveSlot(Model):
    """Moves an entry of the order before another, or to the end. Use it to settle a tie or to order a queue."""

    do: Literal["move-slot"] = "move-slot"
    slot: Id
    before: Id | None = None


class RemoveSlot(Model):
    """Strikes a slot out."""

    do: Literal["remove-slot"] = "remove-slot"
    slot: Id


class RollInitiative(Model):
    """Rolls initiative by the rules' method for those in `who`. Without `who`, it rolls for everyone who has
    none, or only for those of the `faction`.
    """

    do: Literal["roll"] = "roll"
    who: Who | None = None
    faction: Id | None = None
    again: bool = False
    """Those who have an initiative roll again."""
    skill: Name | None = None
    dice: Expression | None = None
    boost: Annotated[int, Field(strict=True, ge=0, le=20)] = 0
    setback: Annotated[int, Field(strict=True, ge=0, le=20)] = 0


class RollSides(Model):
    """Gets the rolls that decide which side opens. In mid-round it corrects them, and nobody gains or loses a turn."""

    do: Literal["roll-sides"] = "roll-sides"
    totals: Annotated[dict[Id, Score | None], Field(max_length=32)] = Field(default_factory=dict)
    """What real dice showed, by faction. With `null`, the service rolls. By default it rolls all that are due."""


class Surprise(Model):
    """Marks combatants as surprised before the fight starts."""

    do: Literal["surprise"] = "surprise"
    who: Who
    effect: Literal[
        "marked", "sits-out", "others-first", "worst-cards", "disadvantage", "vigilance", "others-open"
    ] = "sits-out"
    """With `sits-out` they miss round 1, and `others-first` also lets the other sides begin that round. With the rest
    they keep their turn. `worst-cards` gives them the worst cards, and `disadvantage` and `vigilance` roll for them
    in that way. With `others-open`, a side opens every round if it is the only one that is not wholly surprised.
    """
    name: Name = "Surprised"
    """The condition that they bear in round 1."""


class Swap(Model):
    """Exchanges the initiatives of the two combatants in `who` at once. Nobody gains or loses a turn."""

    do: Literal["swap"] = "swap"
    who: tuple[Id, Id]


class Invoke(Model):
    """Invokes a Fate aspect on an initiative roll, before the fight starts."""

    do: Literal["invoke"] = "invoke"
    who: Id
    effect: Literal["bonus", "reroll"] = "bonus"


class NoteSpin(Model):
    """Notes Fate's spin of +1 or -1 for the very next action. A spin of 0 takes it back."""

    do: Literal["note-spin"] = "note-spin"
    spin: Literal[-1, 0, 1]


class Until(Model):
    """When a condition ends. It ends once `at` has happened `count` times, or when its bearer is healed."""

    at: Literal["turn-start", "turn-end", "round-end", "healed"]
    of: Id | None = None
    """The combatant whose turns are counted. By default it is the bearer."""
    count: Annotated[int, Field(strict=True, ge=1, le=1000)] = 1
    this_turn: bool = False
    """The turn in progress counts as the first. Otherwise only turns that begin later are counted."""


class AddCondition(Model):
    """Puts a condition on combatants. It replaces any condition of the same name."""

    do: Literal["add-condition"] = "add-condition"
    who: Who
    name: Name
    value: Rating | None = None
    until: Until | None = None
    """By default, it lasts until it is removed."""
    held_by: Id | None = None
    """It ends when this combatant falls or leaves, as with concentration."""
    no_turn: bool = False
    """The bearer sits out, and their side keeps its slots."""
    hidden: bool = False


class RemoveCondition(Model):
    """Takes a condition off."""

    do: Literal["remove-condition"] = "remove-condition"
    who: Who
    name: Name
    mistake: bool | Literal["auto"] = False
    """Putting it on was a slip. It works as in `revive`."""


class Damage(Model):
    """Deals damage to a health track. A negative amount heals."""

    do: Literal["damage"] = "damage"
    who: Who
    amount: Annotated[int, Field(strict=True, ge=-MAX_POINTS, le=MAX_POINTS)]
    track: Name | None = None
    """The track's name. By default it is the first track."""
    halved: Annotated[tuple[Id, ...], Field(max_length=MAX_COMBATANTS)] = ()
    """Those of `who` who take half, rounded down."""
    late: bool | Literal["auto"] = False
    """It works as in `defeat`, if the damage fells a group's last member."""


class SetHealth(Model):
    """Sets the given numbers of a health track. This does not count as a hit. A group's members fall or rise to
    match its wounds.
    """

    do: Literal["set-health"] = "set-health"
    who: Who
    track: Name | None = None
    """The track's name. By default it is the first track."""
    value: Points | None = None
    max: Points | None = None
    temp: Points | None = None


class Spend(Model):
    """Spends from a counter, at any moment. A negative amount refills it."""

    do: Literal["spend"] = "spend"
    who: Id
    counter: Name
    amount: Annotated[int, Field(strict=True, ge=-100, le=100)] = 1


class Due(Model):
    """When a timed entry falls due. Beside `initiative` or `segment`, `rounds` says how many rounds later."""

    initiative: Initiative | None = None
    segment: Segment | None = None
    turns: Count | None = None
    rounds: Count | None = None
    who: Id | None = None
    """It falls due at this combatant's next turn."""


class AddTimer(Model):
    """Adds a timed entry that no faction owns: a spell, a lair action, a fuse."""

    do: Literal["add-timer"] = "add-timer"
    name: Name
    due: Due
    follows: Literal["person", "place"] = "person"
    repeats: bool = False
    hidden: bool = False
    caster: Id | None = None
    """The combatant who is casting it. A wait in `rounds` is then counted in their turns."""
    ends_with_caster: bool = False
    """It is lost if the caster falls or leaves."""
    stops: bool = False
    """Once it is due, play waits for `timer-done`."""


class TimerDone(Model):
    """Marks a timed entry that is due as dealt with."""

    do: Literal["timer-done"] = "timer-done"
    timer: Id


class RemoveTimer(Model):
    """Takes a timed entry away."""

    do: Literal["remove-timer"] = "remove-timer"
    timer: Id


class SetRules(Model):
    """Changes this fight's rules at the round's end, or now."""

    do: Literal["set-rules"] = "set-rules"
    rules: Rules
    now: bool = False


class PastEntry(Model):
    """An entry of the order, as a view showed it."""

    faction: Id
    source: Id | None = None
    who: Id | None = None
    state: Literal["waiting", "current", "used", "skipped", "missed", "held", "removed"] = "waiting"
    initiative: Initiative | Annotated[tuple[Score, ...], Field(min_length=5, max_length=8)] | None = None
    """Tie-breaks can make this longer than a combatant's initiative."""
    segment: Segment | None = None
    why: Id | None = None
    """The code of its log line."""
    about: Id | None = None
    """The combatant whom that line named."""


class Resume(Model):
    """Takes over a fight that went on elsewhere: its round, who has acted in it, and who is acting."""

    do: Literal["resume"] = "resume"
    round: Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
    who: Id | None = None
    acted: Annotated[tuple[Id, ...], Field(max_length=12 * MAX_COMBATANTS)] = ()
    """It has one id for each turn that was spent this round."""
    order: Annotated[tuple[PastEntry, ...], Field(max_length=24 * MAX_COMBATANTS)] | None = None
    """The round's order, if the fight went on under the same rules."""
    level: Annotated[int, Field(strict=True, ge=-1000, le=1000)] | None = None
    """The ladder's level, if the fight went on under the same rules."""
    eligible: Annotated[tuple[Id, ...], Field(max_length=MAX_COMBATANTS)] = ()
    """Those who could claim, if the fight went on under the same rules and these have no fixed order."""
    cards: Annotated[tuple[Initiative, ...], Field(max_length=54)] = ()
    """The playing cards that have been drawn since the last shuffle."""


class EndEncounter(Model):
    """Ends the fight, which stays saved."""

    do: Literal["end-encounter"] = "end-encounter"


AnyStep = (
    Start | Claim | Release | EndTurn | Skip | Defeat | Revive | Join | JoinTogether | Leave | Edit | RevealWave
    | Hit | FullDefense | FillPlan | Hold | StepIn | Abort | GoNext | GrantTurn
    | AddSlot | MoveSlot | RemoveSlot | RollInitiative | Swap | Invoke | NoteSpin | AddTimer | TimerDone | RemoveTimer
    | AddCondition | RemoveCondition | Damage | SetHealth | Spend
    | RollSides | Surprise | SetRules | Resume | EndEncounter
)  # fmt: skip
Step = Annotated[AnyStep, Field(discriminator="do")]
