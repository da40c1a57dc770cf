"""Who is in the fight, as the scene's tokens have it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from whosup.protocol.adapter import Situation
from whosup.protocol.combatant import Combatant
from whosup.protocol.steps import AnyStep, Hit, Join
from whosup_adapters import tokens
from whosup_adapters.mirror import Mirror
from whosup_adapters.owlbear.scene import Snapshot, Token
from whosup_adapters.owlbear.trackers import HEALTH, Roll, Tracker, in_use, number, scores

TRAITS = {"further", "activations", "speed", "skills", "stats", "modifier", "dice", "stunts"}
"""What stays with a token from fight to fight."""


class Memory(BaseModel):
    mirror: Mirror = Field(default_factory=Mirror)
    renewing: bool = False
    """New Fight was pressed, and waits until the tokens are clear of this one."""
    turn: tuple[str, list[str]] | None = None
    """The turn and its actors, when the backup last changed."""
    backup: int = 0
    """That backup's checksum."""
    backup_waits: bool = False
    scene_written: bool = False
    """Whether that change took a write to the scene anyway."""


Now = Situation[Snapshot, Memory]


def empty_bars(token: Token) -> list[str]:
    return [bar.id for bar in HEALTH if bar.is_empty(token)]


def _fallen(token: Token) -> bool:
    empty, were_empty = set(empty_bars(token)), set(token.own.down)
    return token.own.fallen if empty == were_empty else bool(empty - were_empty)


@dataclass
class Board:
    """One snapshot, read with the tracker that is in use."""

    now: Now
    tracker: Tracker | None = field(init=False)
    rows: dict[str, Token] = field(init=False)
    """The tracker's, top to bottom."""

    def __post_init__(self) -> None:
        self.tracker = in_use(self.now.snapshot)
        self.rows = {row.id: row for row in self.tracker.rows(self.now.snapshot)} if self.tracker else {}

    def fights(self, token: Token) -> bool:
        return token.own.joined is True or (token.id in self.rows and token.own.joined is not False)

    def roll(self, token: Token) -> Roll | None:
        return self.tracker.roll_of(token) if self.tracker and token.id in self.rows else None

    def player(self, token: Token) -> str | None:
        return token.owner if token.owner and token.owner not in self.now.snapshot.known_gms else None

    def says_friendly(self, token: Token) -> bool | None:
        return self.tracker.says_friendly(token) if self.tracker and token.id in self.rows else None

    def usual_side(self, token: Token) -> str:
        friendly = self.says_friendly(token)
        return tokens.side(
            self.now.encounter.rules, bool(self.player(token)) if friendly is None else friendly
        )

    def combatants(self) -> list[Combatant]:
        return [self._combatant(token) for token in self.now.snapshot.tokens if self.fights(token)]

    def _combatant(self, token: Token) -> Combatant:
        own, rules, roll = token.own, self.now.encounter.rules, self.roll(token)
        return tokens.token(
            token.id,
            token.name,
            own.side if own.side in rules.factions else self.usual_side(token),
            **{name: value for name, value in own.traits.items() if name in TRAITS},
            initiative=own.initiative if roll == own.shown_as else scores(roll, rules),
            hidden=not token.visible,
            fallen=_fallen(token),
            portrait=token.image or None,
        )

    def owners(self) -> dict[str, list[str]]:
        fighting = (token for token in self.now.snapshot.tokens if self.fights(token))
        return {token.id: [player] if (player := self.player(token)) else [] for token in fighting}

    def changes(self) -> list[AnyStep]:
        """Arrivals, edits, falls, departures and hits since the last snapshot."""
        steps = self.now.memory.mirror.read(self.combatants(), self.now.encounter, rejoin=False)
        joining = [step.combatant for step in steps if isinstance(step, Join)]
        unrolled = {*self._placeholders([one.id for one in joining]), *self._rated(joining)}
        return [
            Join(combatant=step.combatant.but(initiative=None))
            if isinstance(step, Join) and step.combatant.id in unrolled
            else step
            for step in steps
        ] + self._hits()

    def _placeholders(self, joining: Sequence[str]) -> list[str]:
        """Trackers give new rows 0, or 0, 1, 2 and so on. Where we roll or read a stat, those are not rolls.

        Nor in mid-fight, where they would fix a latecomer's slot before its number could be typed.
        """
        latecomers = self.now.previous is not None and self.now.encounter.round > 0
        if self.now.encounter.rules.rolling.method == "typed" and not latecomers:
            return []
        fresh = [who for who in joining if who in self.rows and self.rows[who].own.shown_as is None]
        rolls = [number(self.roll(self.rows[who])) or 0 for who in fresh]
        # Tokens that were added before our eyes were numbered in the order of their selection.
        counted = sorted(rolls) if self.now.previous else rolls
        return fresh if not any(rolls) or counted == list(range(len(rolls))) else []

    def _rated(self, joining: Sequence[Combatant]) -> list[str]:
        """Where a stat gives the order, the stat counts and not the number that the last fight left behind."""
        rolling = self.now.encounter.rules.rolling
        stat = (rolling.stat or "").casefold() if rolling.method == "stat" else ""
        return [one.id for one in joining if stat in map(str.casefold, (*one.stats, *one.skills))]

    def _hits(self) -> list[AnyStep]:
        now = self.now
        if "hit" not in now.encounter.offers or not now.previous or now.returning or not now.on:
            return []
        before = {token.id: token for token in now.previous.tokens}
        return [
            Hit(who=(token.id,))
            for token in now.snapshot.tokens
            if token.id in before
            and self.fights(token)
            and not _fallen(token)
            and any(bar.dropped(before[token.id], token) for bar in HEALTH)
        ]
