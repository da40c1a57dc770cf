"""Health tracks. Nobody falls by damage but the members of a group: the GM is offered every other fall."""

from collections.abc import Iterable
from typing import Any

from whosup.engines.engine import Engine
from whosup.engines.fight import conditions
from whosup.engines.fight.roster import Roster, find, refusal
from whosup.engines.fight.state import Fight
from whosup.protocol.combatant import MAX_POINTS, Combatant, Track
from whosup.protocol.refusal import Refusal
from whosup.protocol.steps import Damage, Defeat, Revive, SetHealth
from whosup.protocol.views import Wounded


def _track(one: Combatant, name: str | None) -> Track:
    if not one.health:
        raise refusal("unknown-track.none", one)
    for track in one.health:
        if name is None or track.name.casefold() == name.casefold():
            return track
    tracks = ", ".join(track.name for track in one.health)
    raise refusal("unknown-track", one, track=name or "", tracks=tracks)


def _members_down(one: Combatant) -> int:
    return sum(member.fallen for member in one.members)


def at_limit(one: Combatant) -> bool:
    """A group has no limit of its own, since its members fall by themselves."""
    return not one.members and any(
        (track.max is not None and track.value > track.max) if track.counts_up else track.value == 0
        for track in one.health
    )


def in_a_word(one: Combatant) -> Wounded | None:
    """It goes by the first track. For a group, it is of all the members together."""
    if not one.health:
        return None
    track = one.health[0]
    if not track.max:
        return "hurt" if track.counts_up and track.value else "unhurt"
    lost = track.value if track.counts_up else _members_down(one) * track.max + track.max - track.value
    return (
        "badly-hurt" if 2 * lost >= track.max * (len(one.members) or 1) else "hurt" if lost > 0 else "unhurt"
    )


def _after(one: Combatant, track: Track, amount: int) -> tuple[Track, int]:
    """The track after this damage, and how many members of a group fall by it."""
    absorbed = min(track.temp, max(amount, 0))
    amount -= absorbed
    standing, falls = len(one.members) - _members_down(one), 0
    if track.counts_up:
        value = min(max(track.value + amount, 0), MAX_POINTS)
        if track.max and amount > 0:
            falls = min(max((value - 1) // track.max - _members_down(one), 0), standing)
    else:
        value = track.value - amount
        if track.max and amount > 0 and value <= 0:
            # A group's track shows the member who is being hit, and what is left over goes to the next.
            falls = min(-value // track.max + 1, standing)
            value += falls * track.max if falls < standing else 0
        value = min(max(value, 0), max(MAX_POINTS if track.max is None else track.max, track.value))
    return track.model_copy(update={"value": value, "temp": track.temp - absorbed}), falls


def _put(engine: Engine[Any], one: Combatant, track: Track, code: str, **params: int) -> None:
    """Players learn the numbers of their own side, and of anyone else at most a word."""
    rules = engine.rules
    after = one.but(health=tuple(track if other.name == track.name else other for other in one.health))
    engine.fight.roster[one.id] = after
    ours = one.faction == rules.factions[0]
    engine.note(
        f"health.{code}", after, secret=not ours, warning=False, track=track.name, value=track.value, **params
    )
    if not ours and not one.members and rules.foes_health == "word" and in_a_word(after) != in_a_word(one):
        engine.note(f"wounded.{in_a_word(after)}", after)
    if at_limit(one) and not at_limit(after):
        conditions.end_with_healing(engine, one.id)


def _fell_members(engine: Engine[Any], group: Combatant, count: int) -> None:
    """The last fall first, so that those who stand keep their numbers."""
    for member in [member for member in reversed(group.members) if not member.fallen][:count]:
        Roster(engine).defeat(Defeat(who=(group.id,), member=member.id))


def damage(engine: Engine[Any], step: Damage) -> None:
    fight = engine.fight
    if not set(step.halved) <= set(step.who):
        raise Refusal("unknown-combatant.halved")
    for who in dict.fromkeys(step.who):
        one = find(fight, who)
        amount = int(step.amount / 2) if who in step.halved else step.amount
        track, falls = _after(one, _track(one, step.track), amount)
        _put(engine, one, track, "healed" if step.amount < 0 else "damaged", amount=abs(amount))
        _fell_members(engine, one, falls)
        if amount > 0 and fight.round and not one.staged and not fight.roster[who].fallen:
            conditions.remind_of_concentration(engine, one)
            engine.damaged(fight.roster[who])


def follow_the_members(fight: Fight, before: Fight, who: Iterable[str]) -> None:
    """A member who falls or rises by the GM's hand takes their share of the group's wounds with them."""
    for one in (fight.roster[each] for each in who):
        track = next(iter(one.health), None)
        more_down = _members_down(one) - _members_down(before.roster[one.id])
        if track and track.counts_up and track.max and more_down:
            value = min(max(track.value + more_down * track.max, 0), MAX_POINTS)
            fight.roster[one.id] = one.but(
                health=(track.model_copy(update={"value": value}), *one.health[1:])
            )


def set_health(engine: Engine[Any], step: SetHealth) -> None:
    numbers = step.model_dump(include={"value", "max", "temp"}, exclude_none=True)
    for who in dict.fromkeys(step.who):
        one = find(engine.fight, who)
        track = _track(one, step.track).model_copy(update=numbers)
        if step.value is None and step.max is not None and not track.counts_up:
            track = track.model_copy(update={"value": min(track.value, step.max)})
        _put(engine, one, track, "set")
        if one.members and track.counts_up and track.max and step.value is not None:
            _make_members_fit(engine, one, max(track.value - 1, 0) // track.max)


def _make_members_fit(engine: Engine[Any], group: Combatant, down: int) -> None:
    fallen = [member for member in group.members if member.fallen]
    for member in fallen[: max(0, len(fallen) - down)]:
        Roster(engine).revive(Revive(who=(group.id,), member=member.id))
    _fell_members(engine, group, max(0, down - len(fallen)))


def words(combatants: Iterable[Combatant]) -> dict[str, Wounded]:
    return {one.id: word for one in combatants if not one.fallen and (word := in_a_word(one))}
