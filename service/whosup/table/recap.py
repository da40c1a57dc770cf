"""The picture of a fight: who took which slot, what was lost, the tokens, and the time spent deciding."""

from collections import defaultdict
from dataclasses import replace
from statistics import median

from whosup.protocol.queries import Recap, RecapRound
from whosup.table.encounter import Encounter
from whosup.table.secrecy import Veil
from whosup.table.stored import Flow, flow_key


def recap(encounter: Encounter, veil: Veil | None) -> Recap:
    rounds: dict[int, RecapRound] = {}
    decided: dict[str, list[float]] = defaultdict(list)
    waits: dict[str, list[float]] = defaultdict(list)
    for step in encounter.steps():
        for who, seconds in step.decided.items():
            decided[who].append(seconds)
        for mark in step.marks:
            turn = mark.turn
            if veil and (mark.secret or turn.who in veil.secret):
                continue
            if veil and turn.why and not veil.shows(turn.why):
                turn = replace(turn, why=None)
            if turn.who and decided[turn.who]:
                turn = replace(turn, seconds=decided[turn.who].pop())
                waits[turn.faction].append(turn.seconds or 0)
            rounds.setdefault(mark.round, RecapRound(mark.round)).turns.append(turn)
    flow = encounter.draft.get(flow_key(encounter.id), Flow) or Flow()
    medians = {faction: median(seconds) for faction, seconds in waits.items()}
    return Recap([rounds[number] for number in sorted(rounds)], flow.counts, medians)
