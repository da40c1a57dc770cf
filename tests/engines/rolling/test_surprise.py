"""What surprise does to the order."""

from random import Random

import pytest

from tests.engines.fights import Fight, ours, preset, theirs


def prepared(name, *cast, seed=0):
    fight = Fight(preset(name), *cast, start=False)
    fight.draw = Random(seed).randrange
    return fight


def cards_of(fight, *several):
    return sorted(entry.initiative[0] for entry in fight.view.order if entry.source in several)


@pytest.mark.parametrize("dealt_first", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_the_ambushed_get_the_worst_cards_and_nobody_else_has_one(seed, dealt_first):
    cast = ours("ace"), ours("ape", activations=2), ours("elk"), theirs("spy"), theirs("rat"), theirs("imp")
    fight = prepared("year-zero", *cast, seed=seed)
    if dealt_first:
        fight.do("roll")
    for who in ("ace", "ape"):
        fight.do("surprise", who, effect="worst-cards")
    if not dealt_first:
        fight.do("roll")
    others = cards_of(fight.do("start"), "elk", "spy", "rat", "imp")
    assert cards_of(fight, "ace", "ape") == [8, 9, 10] and len(set(others)) == 4 and max(others) < 8


def test_a_namesake_who_is_not_surprised_draws_for_themselves():
    goblins = [theirs(f"goblin-{number}", name=f"Goblin {number}") for number in (1, 2, 3)]
    fight = prepared("dragonbane", *goblins).do("surprise", ["goblin-1", "goblin-2"], effect="worst-cards")
    assert cards_of(fight.do("roll"), "goblin-3") < [10]
    assert cards_of(fight, "goblin-1", "goblin-2") == [10, 10]


def test_in_a_crowd_the_ambushed_are_still_last():
    fight = prepared("year-zero", ours("ace"), *(theirs(f"foe{number}x") for number in range(25)))
    assert fight.do("surprise", "ace", effect="worst-cards").do("roll").do("start").queue[-1] == "ace"


def test_one_who_is_hidden_and_surprised_takes_no_card_from_anyone():
    fight = prepared("year-zero", ours("ace", 10), theirs("spy", hidden=True))
    fight.do("surprise", "spy", effect="worst-cards")
    assert (cards_of(fight, "ace"), cards_of(fight, "spy")) == ([10], [9])
    assert all(line.secret for line in fight.log)


@pytest.mark.parametrize("name", ["savage-worlds", "savage-worlds-slots"])
def test_ambushers_are_up_first_and_may_hold_while_the_surprised_sit_out(name):
    cast = ours("ace", [14, 4]), ours("ape", [13, 4]), theirs("spy", [3, 1]), theirs("rat", [5, 1])
    fight = prepared(name, *cast).do("surprise", "ace", effect="others-first").do("start")
    assert fight.fork().rest_of_round() == ["rat", "spy", "ape"]
    assert fight.do("hold").rest_of_round() == ["spy", "ape"] and fight.view.holding == ["rat"]
    assert sorted(fight.do("step-in", "rat").rest_of_round()) == ["ace", "ape", "rat", "spy"]


@pytest.mark.parametrize(
    ("traits", "faces", "total"),
    [({"modifier": 2}, [17, 5], 7), ({"dice": "2d20kh1+3"}, [17], 20), ({"dice": "1d20+3"}, [4, 9], 7)],
)
def test_disadvantage_keeps_the_worse_die_or_cancels_an_advantage(traits, faces, total):
    fight = Fight(preset("dnd-2024"), ours("ace", 30, **traits), theirs("spy", 12), start=False)
    fight.draws = [face - 1 for face in faces]
    fight.do("surprise", "ace", effect="disadvantage")
    assert (cards_of(fight, "ace"), cards_of(fight, "spy"), fight.draws) == ([total], [12], [])


@pytest.mark.parametrize(("typed", "lowered"), [(None, 7), (17, 12)])
def test_disadvantage_lowers_a_score_by_five(typed, lowered):
    fight = prepared("dnd-2024-score", ours("ace", typed, modifier=2))
    assert cards_of(fight.do("surprise", "ace", effect="disadvantage"), "ace") == [lowered]


@pytest.mark.parametrize(
    ("game", "effect"),
    [("dnd-2024", "disadvantage"), ("dnd-2024-score", "disadvantage"), ("genesys", "vigilance")],
)
def test_a_second_surprise_changes_only_the_initiatives_of_those_who_are_new_to_it(game, effect):
    fight = prepared(game, ours("ace"), ours("ape")).do("surprise", "ace", effect=effect)
    first = fight.one("ace").initiative
    for _ in range(2):
        fight.do("surprise", ["ace", "ape"], effect=effect)
        assert fight.one("ace").initiative == first and fight.one("ape").initiative
    assert {line.code for line in fight.log}.isdisjoint({"rolled", "initiative"})


def test_the_surprised_roll_vigilance():
    fight = prepared("genesys", ours("ace", [3, 3], skills={"Cool": 5, "Vigilance": 1}))
    fight.do("surprise", "ace", effect="vigilance")
    assert fight.view.rolls["ace"].working.startswith("Vigilance")


def test_surprise_is_refused_once_the_fight_has_started():
    assert Fight("slots", ours("ace", 3)).refused("surprise", "ace") == "started"
