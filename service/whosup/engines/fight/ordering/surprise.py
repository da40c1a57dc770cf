"""What surprise does to the order."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from whosup.engines.engine import Engine
from whosup.engines.fight import conditions
from whosup.engines.fight.rolls import Rolls
from whosup.engines.fight.roster import Roster, find_in_play
from whosup.engines.fight.state import Fight
from whosup.engines.rolling import cards
from whosup.engines.rolling.expression import parse
from whosup.engines.rolling.initiative import DISADVANTAGE
from whosup.protocol.combatant import Changes, Combatant
from whosup.protocol.refusal import Refusal, parsed
from whosup.protocol.steps import AddCondition, Edit, RollInitiative, Surprise, Until
from whosup.protocol.views import Scores

_LOWER_WITHOUT_A_ROLL = 5


def apply(engine: Engine[Any], step: Surprise) -> None:
    fight = engine.fight
    if fight.phase != "setup":
        raise Refusal("started.surprise")
    surprised = [find_in_play(fight, who) for who in dict.fromkeys(step.who)]
    # One who is named a second time keeps the initiative that the first surprise gave them.
    newly = [one for one in surprised if not (one.initiative and conditions.named(fight, one.id, step.name))]
    sits_out = step.effect in ("sits-out", "others-first")
    until = Until(at="turn-end" if sits_out else "round-end")
    conditions.add(engine, AddCondition(who=step.who, name=step.name, until=until, no_turn=sits_out))
    if step.effect == "others-first":
        caught = {one.faction for one in engine.standing() if conditions.named(fight, one.id, step.name)}
        engine.start_holding([one.id for one in engine.standing() if one.faction not in caught])
    elif step.effect == "worst-cards":
        if engine.rules.rolling.method != "cards" or engine.rules.rolling.by_vtt:
            raise Refusal("not-in-these-rules")
        _deal_the_worst(engine, surprised)
    elif step.effect == "vigilance" and newly:
        Roster(engine).roll(RollInitiative(who=tuple(one.id for one in newly), again=True, skill="Vigilance"))
    elif step.effect == "disadvantage":
        _give_disadvantage(engine, newly)
    elif side := opener(fight, step):
        # Players get the line only if it would be there without the hidden too.
        alert = [one for one in _alert(fight, step) if not one.hidden]
        secret = not alert or all(one.hidden for one in surprised)
        engine.note("opens-by-surprise", secret=secret, warning=True, **engine.side_params(side))


def opener(fight: Fight, step: Surprise) -> str | None:
    """The side that is to open because of this surprise, if any. That is a change of rules, which the table makes."""
    sides = {one.faction for one in _alert(fight, step)}
    return sides.pop() if step.effect == "others-open" and len(sides) == 1 else None


def _alert(fight: Fight, step: Surprise) -> list[Combatant]:
    return [
        one
        for who, one in fight.roster.items()
        if not (one.fallen or one.staged or who in step.who or conditions.named(fight, who, step.name))
    ]


def _give_disadvantage(engine: Engine[Any], surprised: Sequence[Combatant]) -> None:
    """It is the worse of two dice, or cancels an advantage. A score that is not rolled is lowered instead."""
    roster, usual = Roster(engine), parse(engine.rules.rolling.dice)
    if not usual.throws:
        for one in surprised:
            score, *tie_breaks = one.initiative or (usual.modifier + (one.modifier or 0),)
            lowered = {"initiative": [score - _LOWER_WITHOUT_A_ROLL, *tie_breaks]}
            roster.edit(Edit(who=(one.id,), changes=parsed(Changes.model_validate, lowered)))
        return
    by_dice: defaultdict[str, list[str]] = defaultdict(list)
    for one in surprised:
        by_dice["1d20" if _has_advantage(one) else DISADVANTAGE].append(one.id)
    for dice, several in by_dice.items():
        roster.roll(RollInitiative(who=tuple(several), again=True, dice=dice))


def _has_advantage(one: Combatant) -> bool:
    throws = parse(one.dice).throws if one.dice else ()
    return any(throw.highest and throw.keep < throw.count for throw in throws)


def _deal_the_worst(engine: Engine[Any], surprised: Sequence[Combatant]) -> None:
    """Whoever had one of those cards draws another. The hidden take none away, which would give them away."""
    roster, rolls = engine.fight.roster, Rolls(engine)
    named = {one.id for one in surprised}
    last = [one for one in roster.values() if one.id in named or rolls.has_worst_cards(one)]
    others = [one for one in roster.values() if one not in last]
    taken = _share_out(rolls, [one for one in last if not one.hidden], [])
    in_hands = [card for one in others for card in cards.hand(one)]
    _share_out(rolls, [one for one in last if one.hidden], taken + in_hands)
    displaced = [one for one in others if any(card in taken for card in cards.hand(one))]
    for one in rolls.roll(displaced, RollInitiative(again=True)):
        roster[one.id] = one


def _share_out(rolls: Rolls, several: Sequence[Combatant], in_hands: Sequence[Scores]) -> list[Scores]:
    """Gives them the worst cards that are free, at random, and returns those."""
    rules, dice = rolls.rules, rolls.engine.dice
    deck = cards.Deck(rules, (), (), in_hands)
    sizes = {rolls.kind(one): cards.hand_size(rules, one) for one in several}
    worst = deck.worst(sum(sizes.values()))
    pile = list(worst)
    hands: dict[Hashable, list[Scores]] = {
        kind: [pile.pop(dice.below(len(pile))) for _ in range(size)] for kind, size in sizes.items()
    }
    for one in several:
        rolls.fight.roster[one.id] = rolls.scored(one, deck.hand_out(hands[rolls.kind(one)]), "dealt")
    return worst
