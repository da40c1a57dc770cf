"""Gives combatants their initiatives, and logs how. The roster then tells the engine."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from typing import Any

from whosup.engines.engine import Engine
from whosup.engines.rolling import cards, initiative
from whosup.engines.rolling.initiative import Result
from whosup.engines.rolling.ranking import with_tie_breaks
from whosup.protocol.combatant import CardDraw, Combatant
from whosup.protocol.steps import RollInitiative
from whosup.protocol.views import Scores

WHILE_AWAITING = ("end-turn", "hit", "full-defense", "add-slot", "move-slot", "remove-slot")
"""The engine's steps that are taken while play waits for initiatives."""
_ROLL_OFF_DIE = 20
_NUMBERED = re.compile(r"\s+(#?\d+|\(\d+\)|[A-Z])$")
"""How namesakes are told apart: Goblin 2, Goblin #2, Goblin (2) or Goblin B."""


def may_roll(one: Combatant, again: bool = False) -> bool:
    """Whether a roll for everyone includes this one."""
    return not one.fallen and one.activations > 0 and (again or one.initiative is None)


class Rolls:
    def __init__(self, engine: Engine[Any]) -> None:
        self.engine = engine
        self.fight = engine.fight
        self.rules = engine.fight.rules

    def scored(self, one: Combatant, result: Result, code: str = "rolled") -> Combatant:
        self.fight.rolls[one.id] = result.roll
        # A d20's second number is only its modifier again.
        scores = result.initiative[:1] if self.rules.rolling.method == "d20" else result.initiative
        self.engine.note(
            code if result.roll.faces else "stat",
            one,
            initiative=initiative.written(scores),
            working=result.roll.working,
            faces=" ".join(result.roll.faces),
        )
        return one.but(
            initiative=result.initiative, further=result.further if code == "dealt" else one.further
        )

    def from_stat(self, one: Combatant) -> bool:
        return one.id in self.fight.rolls and not self.fight.rolls[one.id].faces

    def read_stat(self, one: Combatant, unlisted_too: bool = False) -> Combatant:
        if self.rules.rolling.method != "stat":
            return one
        if not unlisted_too and initiative.rating(one, initiative.order_stat(self.rules, one)) is None:
            return one
        result = initiative.by_stat(self.rules, one)
        return one if result.initiative == one.initiative else self.scored(one, result)

    def read_stats(self) -> None:
        """Where the order goes by a stat, nobody has to ask for it. Call this before the engine takes over.

        In set-up one who lacks the stat waits for a typed initiative; once play begins, it counts as 0.
        """
        setup, roster = self.fight.phase == "setup", self.fight.roster
        for one in list(roster.values()):
            if setup and self.from_stat(one):
                del self.fight.rolls[one.id]
                one = one.but(initiative=None)
            if one.initiative is None:
                roster[one.id] = self.read_stat(one, unlisted_too=not setup and not one.staged)
            elif self.from_stat(one):
                roster[one.id] = self.read_stat(one)
        self.roll_off(list(roster))

    def roll(
        self, several: Sequence[Combatant], step: RollInitiative, ignored: Collection[str] = ()
    ) -> Iterator[Combatant]:
        """Yields each with their new initiative. The dice of the `ignored` are thrown and not used."""
        dice, results = self.engine.dice, self._rolls_to_share(step)
        by_cards = self.rules.rolling.method == "cards" and not step.dice
        deck = self._deck([one for one in several if one.id not in ignored]) if by_cards else None
        # The hidden draw last, so that the cards in sight are dealt as they would be without them.
        for one in sorted(several, key=lambda one: by_cards and not cards.in_sight(one)):
            kind = self.kind(one)
            if deck:
                cut = cards.cut(dice)
                if kind not in results and one.id not in ignored:
                    results[kind] = deck.deal(one, cut)
                    self.fight.cards_drawn, self.fight.cards_unseen = tuple(deck.drawn), tuple(deck.unseen)
            elif kind not in results:
                results[kind] = initiative.roll(self.rules, one, step, dice)
            if one.id not in ignored:
                yield self.scored(one, results[kind], "dealt" if deck else "rolled")

    def kind(self, one: Combatant) -> Hashable:
        """Those of one kind share a roll. Namesakes whose sheets differ are not of a kind."""
        if not self.rules.namesakes_share_a_roll:
            return one.id
        sheet = one.model_dump_json(include={"modifier", "dice", "stats", "skills", "activations", "draw"})
        return _NUMBERED.sub("", one.name).casefold(), one.faction, one.staged, one.wave, sheet

    def _rolls_to_share(self, step: RollInitiative) -> dict[Hashable, Result]:
        """While initiatives are being gathered, one who rolls after a namesake gets that roll."""
        fight = self.fight
        if step.again or step.dice or not (fight.phase == "setup" or fight.awaiting_initiative):
            return {}
        return {
            self.kind(one): Result(one.initiative, fight.rolls[who], tuple(filter(None, one.further)))
            for who, one in fight.roster.items()
            if one.initiative and who in fight.rolls and not self.has_worst_cards(one)
        }

    def has_worst_cards(self, one: Combatant) -> bool:
        return one.id in self.fight.rolls and self.fight.rolls[one.id].working == cards.SURPRISED

    def _deck(self, several: Sequence[Combatant]) -> cards.Deck:
        fight, dealt_to = self.fight, {one.id for one in several}
        others = [one for who, one in fight.roster.items() if who not in dealt_to]
        in_hands = [card for one in others for card in cards.hand(one)]
        deck = cards.Deck(self.rules, fight.cards_drawn, fight.cards_unseen, in_hands)
        deck.reserved = [card for one in filter(self.has_worst_cards, others) for card in cards.hand(one)]
        # The cards of the hidden go back first, so that a card in sight never comes again sooner for their sake.
        if len(deck.left()) < self._cards_needed(several):
            deck.unseen = []
        if deck.drawn and len(deck.left()) < self._cards_needed(filter(cards.in_sight, several)):
            self.engine.note("shuffled.too-few", secret=True)
            deck.drawn = []
        return deck

    def _cards_needed(self, several: Iterable[Combatant]) -> int:
        hands = {
            self.kind(one): cards.hand_size(self.rules, one) * (one.draw or CardDraw()).cards
            for one in several
        }
        return sum(hands.values())

    def _hands_in_sight(self) -> list[Scores]:
        return [
            card for one in filter(cards.in_sight, self.fight.roster.values()) for card in cards.hand(one)
        ]

    def recall_cards(self, drawn: Iterable[Scores]) -> None:
        """Counts these as drawn in plain sight, as far as they are playing cards."""
        fight, rolling = self.fight, self.rules.rolling
        if (rolling.method, rolling.deck) == ("cards", "playing"):
            seen = (card for card in drawn if card in cards.DECKS["playing"])
            fight.cards_drawn = tuple(dict.fromkeys((*fight.cards_drawn, *seen)))
            fight.cards_unseen = tuple(card for card in fight.cards_unseen if card not in fight.cards_drawn)

    def count_the_hands(self) -> None:
        """Call this as the fight starts. Cards that were typed, or came with a backup, are out of the deck too."""
        self.recall_cards(self._hands_in_sight())

    def shuffle_after_a_joker(self) -> None:
        """Call this as a round ends. A Joker that is still hidden brings no shuffle, which would give it away."""
        fight = self.fight
        if fight.cards_unseen:
            self.recall_cards(card for card in self._hands_in_sight() if card in fight.cards_unseen)
        if any(card[0] == cards.JOKER for card in fight.cards_drawn):
            self.engine.note("shuffled.joker")
            fight.cards_drawn = fight.cards_unseen = ()

    def roll_off(self, ids: Sequence[str]) -> None:
        """Gives each of these a die for ties, unlike that of anyone they tie with, and logs it if it decides a tie.

        Everyone has one before it is needed, so that a newcomer's tie moves nobody else's slot.
        """
        rules, roster = self.rules, self.fight.roster
        if not rules.ties or "roll-off" not in rules.ties or self.fight.phase == "setup":
            return
        up_to_it = rules.model_copy(update={"ties": rules.ties[: rules.ties.index("roll-off") + 1]})
        ties: defaultdict[Scores | None, list[str]] = defaultdict(list)
        for who, one in roster.items():
            if one.initiative and not one.staged:
                ties[with_tie_breaks(up_to_it, one.but(roll_off=None), one.initiative)].append(who)
        for tied in ties.values():
            taken, rolled = {roster[who].roll_off for who in tied if who not in ids}, False
            for who in (who for who in tied if who in ids):
                if roster[who].roll_off in {None, *taken}:
                    faces = [
                        face for face in range(1, max(_ROLL_OFF_DIE, len(tied)) + 1) if face not in taken
                    ]
                    roster[who] = roster[who].but(roll_off=faces[self.engine.dice.below(len(faces))])
                    rolled = True
                taken.add(roster[who].roll_off)
            standing = [roster[who] for who in tied if not roster[who].fallen]
            for one in standing if rolled and len(standing) > 1 else ():
                alone_in_sight = sum(not each.hidden for each in standing) < 2
                self.engine.note("roll-off", one, secret=alone_in_sight, face=one.roll_off or 0)
