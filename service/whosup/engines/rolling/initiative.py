"""Getting an initiative: a stat, Fate dice, a d20 expression or a Star Wars pool."""

from dataclasses import dataclass

from whosup.engines.rolling.dice import Dice
from whosup.engines.rolling.expression import MAX_DICE, parse
from whosup.protocol.combatant import Combatant, Stunts
from whosup.protocol.refusal import Refusal
from whosup.protocol.rules import Rules
from whosup.protocol.steps import RollInitiative
from whosup.protocol.views import Roll, Scores

FATE = {"-": -1, "0": 0, "+": 1}
# S success, A advantage, F failure, T threat.
ABILITY = ("-", "S", "S", "SS", "A", "A", "SA", "AA")
PROFICIENCY = ("-", "S", "S", "SS", "SS", "A", "SA", "SA", "SA", "AA", "AA", "Triumph")
BOOST = ("-", "-", "S", "SA", "AA", "A")
SETBACK = ("-", "-", "F", "F", "T", "T")
CHARACTERISTICS = {"cool": "Presence", "vigilance": "Willpower"}
AVERAGE_CHARACTERISTIC = 2
ADDED = ("boost", "successes", "advantages")
MAX_ADDED = 20
DISADVANTAGE = "2d20kl1"

_NO_STUNTS = Stunts()


@dataclass(frozen=True, slots=True)
class Result:
    initiative: Scores
    roll: Roll
    further: tuple[Scores, ...] = ()
    """Only cards give each activation an initiative of its own."""


def rating(one: Combatant, name: str) -> int | float | None:
    """A stat or a skill, whatever its case."""
    wanted = name.casefold()
    listed = (*one.stats.items(), *one.skills.items())
    return next((value for key, value in listed if key.casefold() == wanted), None)


def order_stat(rules: Rules, one: Combatant) -> str:
    return (one.stunts or _NO_STUNTS).skill or rules.rolling.stat or "Alertness"


def written(initiative: Scores) -> str:
    return " / ".join(map(str, initiative))


def _result(scores: Scores, faces: list[str], working: str, invoked: int = 0) -> Result:
    # A sum must stay inside what a stored combatant may hold.
    bounded = (max(-1e9, min(1e9, score)) for score in scores)
    initiative = tuple(int(score) if score == int(score) else score for score in bounded)
    return Result(initiative, Roll(faces=tuple(faces), working=working, invoked=invoked))


def by_stat(rules: Rules, one: Combatant, faces: tuple[str, ...] = (), skill: str | None = None) -> Result:
    """The stat with its stunts and any Fate dice, then the tie-breaks. What is not listed is 0."""
    stunts = one.stunts or _NO_STUNTS
    stat = skill or order_stat(rules, one)
    value = rating(one, stat) or 0
    working = f"{stat} {value}"
    if faces:
        thrown = sum(FATE[face] for face in faces)
        value += thrown
        working += f", 4dF {thrown:+}"
    if extra := stunts.bonus + edge(rules, one):
        value += extra
        working += f", {extra:+g}"
    return _result((value, *tie_break_stats(rules, one)), list(faces), working)


def edge(rules: Rules, one: Combatant) -> float:
    """Half a point wins every tie and passes nobody."""
    if one.stunts and one.stunts.wins_ties:
        return -0.5 if rules.direction == "low-first" else 0.5
    return 0


def tie_break_stats(rules: Rules, one: Combatant) -> Scores:
    return tuple(rating(one, name) or 0 for name in rules.rolling.tie_breaks)


def _fate_dice(dice: Dice) -> tuple[str, ...]:
    return tuple(tuple(FATE)[dice.below(len(FATE))] for _ in range(4))


def invoked(before: Result, dice: Dice | None) -> Result:
    """An aspect on a Fate roll: +2 or, given dice, a reroll. Earlier bonuses stay."""
    faces, change, working = before.roll.faces, 2, f"{before.roll.working}, +2"
    if dice:
        faces = _fate_dice(dice)
        old, new = (sum(FATE[face] for face in four) for four in (before.roll.faces, faces))
        head, _, tail = before.roll.working.rpartition(f"4dF {old:+}")
        change, working = new - old, f"{head}4dF {new:+}{tail}"
    first, *tie_breaks = before.initiative
    return _result((first + change, *tie_breaks), list(faces), working, before.roll.invoked + 1)


def is_fate_roll(roll: Roll) -> bool:
    return len(roll.faces) == 4 and set(roll.faces) <= set(FATE) and "4dF" in roll.working


def bonus(rules: Rules, one: Combatant) -> int | float:
    """What is added to their dice, wherever it was written. Dice of their own that have a bonus are complete."""
    usual = parse(one.dice or rules.rolling.dice)
    in_the_dice = usual.modifier if usual.throws else 0
    return in_the_dice + (0 if one.dice and usual.modifier else one.modifier or 0)


def _d20(rules: Rules, one: Combatant, step: RollInitiative, dice: Dice) -> Result:
    text = step.dice or one.dice or rules.rolling.dice
    expression = parse(text)
    total, faces = expression.roll(dice)
    if step.dice:
        # Other dice replace only the dice, unless they come with a bonus of their own.
        added = 0 if expression.modifier else bonus(rules, one)
    else:
        added = 0 if one.dice and expression.modifier else one.modifier or 0
    modifier = expression.modifier + added
    if step.dice == DISADVANTAGE:
        # Surprise chooses these dice, so the GM may not know their code.
        working = "disadvantage" + (f", {added:+}" if added else "")
    else:
        working = "".join(text.split()) + (f"{added:+}" if added else "")
    return _result((total + modifier, modifier), faces, working)


def _star_wars(rules: Rules, one: Combatant, step: RollInitiative, dice: Dice) -> Result:
    skill = step.skill or rules.rolling.stat or "Vigilance"
    if skill.casefold() not in CHARACTERISTICS:
        raise Refusal("bad-dice.skill", skill=skill)
    listed = rating(one, CHARACTERISTICS[skill.casefold()])
    characteristic = AVERAGE_CHARACTERISTIC if listed is None else listed
    fewer, more = sorted(max(0, int(value)) for value in (characteristic, rating(one, skill) or 0))
    if more > MAX_DICE:
        raise Refusal("bad-dice.pool", about=[one.id], name=one.name, count=MAX_DICE)
    # Talents and gear add to every roll of a skill, and are listed as stats such as "Cool successes".
    added = {kind: max(0, min(MAX_ADDED, int(rating(one, f"{skill} {kind}") or 0))) for kind in ADDED}
    pool = (
        ("P", PROFICIENCY, fewer),
        ("A", ABILITY, more - fewer),
        ("B", BOOST, step.boost + added["boost"]),
        ("S", SETBACK, step.setback),
    )
    faces = [die[dice.below(len(die))] for _, die, count in pool for _ in range(count)]
    free = {"S": added["successes"], "A": added["advantages"]}
    symbols = "".join([*faces, *(symbol * count for symbol, count in free.items())]).replace("Triumph", "S")
    score = (symbols.count("S") - symbols.count("F"), symbols.count("A") - symbols.count("T"))
    letters = " ".join(f"{count}d{letter}" for letter, _, count in pool if count)
    bonuses = "".join(f", +{count} {symbol}" for symbol, count in free.items() if count)
    return _result(score, faces, f"{skill.capitalize()} {letters}".strip() + bonuses)


def roll(rules: Rules, one: Combatant, step: RollInitiative, dice: Dice) -> Result:
    method = rules.rolling.method
    if step.dice or method == "d20" or (method == "typed" and one.dice):
        return _d20(rules, one, step, dice)
    if method == "star-wars":
        return _star_wars(rules, one, step, dice)
    if method == "typed":
        raise Refusal("no-dice")
    return by_stat(rules, one, _fate_dice(dice) if method == "fate" else (), step.skill)
