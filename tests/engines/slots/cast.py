"""The fights that most of these tests play, and ways to read them."""

from tests.engines.fights import Fight, ours, theirs


def skirmish(*more, start=True, **rules):
    """The slots: pilot, captain, wookiee, troopers, medic."""
    party = ours("pilot", 9), ours("wookiee", 5), ours("medic", 1)
    return Fight(rules, *party, theirs("captain", 7), theirs("troopers", 3), *more, start=start)


def supers(*more, **rules):
    """On the standard chart Bolt has segments 3, 6, 9 and 12; Brick 6 and 12; Viper 4, 8 and 12."""
    heroes = ours("bolt", 26, speed=4), ours("brick", 14, speed=2)
    return Fight({"source": "speed-chart", **rules}, *heroes, theirs("viper", 20, speed=3), *more)


def sources(fight):
    return " ".join(entry.source or "-" for entry in fight.view.order if not entry.removed)


def struck(fight):
    return " ".join(entry.source or "-" for entry in fight.view.order if entry.removed)


def entry(fight, source):
    return next(entry for entry in fight.view.order if entry.source == source)


def rest_of_round(fight):
    """Plays on to the next round, always with the first who is eligible. Says who took each turn."""
    number, actors = fight.view.round, []
    while fight.view.round == number:
        if fight.view.acting:
            actors += fight.view.acting
            fight.end()
        else:
            fight.do("claim", fight.view.eligible[0])
    return " ".join(actors)
