"""A slip that is put right leaves no trace. tests/scenarios/slips has more."""

import pytest

from tests.support.short_fights import in_play, news, one, preset, rest_of_the_round, scores, started
from tests.support.table import Sitting


def test_one_who_is_removed_and_added_again_keeps_every_slot():
    table = started("A20 x15 B10")
    table.do("leave", who="B")
    assert [gone["id"] for gone in table.fight()["removed"]] == ["B"]
    table.do("add-combatants", combatants=[{"name": "b", "faction": "ours"}])
    assert (scores(table), table.fight()["removed"]) == ([20, 15, 10], [])
    assert news(table) == ["slip.leave"]


def test_one_who_is_staged_comes_back_staged_and_in_their_place():
    table = started("A20 x15")
    table.do("join", combatant=one("y12") | {"staged": True})
    table.do("join", combatant=one("z5"))
    table.do("leave", who="y")
    table.do("join", combatant=one("y12") | {"staged": True})
    assert [(each["id"], each["staged"]) for each in table.fight()["combatants"][2:]] == [
        ("y", True),
        ("z", False),
    ]


def test_a_change_of_side_and_back_keeps_every_slot():
    table = started("A20 x15 B10")
    table.do("edit", who="B", changes={"faction": "theirs"})
    table.do("edit", who="B", changes={"faction": "ours"})
    assert scores(table) == [20, 15, 10]


def test_the_best_who_is_removed_and_added_again_still_has_round_1():
    table = started("A20 x15")
    table.do("leave", who="A")
    table.do("join", combatant=one("A20"))
    assert rest_of_the_round(table) == ["A", "x"]


def test_a_wrong_fall_that_turned_the_round_gives_the_round_back():
    table = started("A20 x15", preset("faction-slots"))
    table.do("end-turn")
    table.do("defeat", who="x", late="auto")
    assert table.fight()["round"] == 2
    table.do("revive", who="x", mistake="auto")
    assert (table.fight()["round"], table.fight()["acting"]) == (1, ["x"])
    [only_round] = table.ask("recap")["rounds"]
    assert [(turn["who"], turn["fate"]) for turn in only_round["turns"]] == [("A", "taken")]


def test_a_revival_is_no_longer_taken_for_a_slip_once_the_next_turn_has_really_begun():
    table = started("A20 B15 x10", preset("faction-slots"))
    table.do("defeat", who="B", late="auto")
    table.wait(11)
    table.do("revive", who="B", mistake="auto")
    assert table.fight()["acting"] == ["A"]
    assert "slip.defeat" not in [line["code"] for line in table.fight()["log"]]


def test_a_slip_that_is_mended_too_late_is_an_ordinary_revival_and_the_log_says_so():
    table = started("A20 B15 x10 y5")
    table.do("defeat", who="y")
    table.turns("A")
    table.do("revive", who="y", mistake=True)
    assert "slip.too-late.revive" in [line["code"] for line in table.fight()["log"]]
    assert sorted(rest_of_the_round(table)) == ["B", "x", "y"]


def test_hiding_and_revealing_leaves_the_slot_open():
    table = started("A20 B15", preset("faction-slots"))
    before = in_play(table)
    table.do("edit", who="B", changes={"hidden": True})
    table.do("edit", who="B", changes={"hidden": False})
    assert in_play(table) == before


def test_a_claim_that_completed_the_plan_can_be_released():
    table = started("A20 B15", preset("each-round"))
    before = in_play(table)
    table.do("claim", who="B")
    assert (table.fight()["phase"], table.fight()["slips"]["planned"]) == ("running", "B")
    table.do("release", who="B")
    assert in_play(table) == before


def test_a_score_that_is_typed_over_moves_the_turn_at_once():
    table = started("A20 x1 B10 y5", preset("d20"))
    table.do("end-turn")
    table.do("edit", who="x", changes={"initiative": 15}, mistake=True)
    assert sorted(scores(table), reverse=True) == scores(table) == [20, 15, 10, 5]
    assert sorted(rest_of_the_round(table)) == ["B", "x", "y"]


def test_typing_twice_over_a_struck_slot_does_not_make_it_the_sides_best():
    table = started("A20 x15 B10 C5")
    table.turns("A", "x", "C")
    table.do("defeat", who="B")
    for typed in (32, 3):
        table.do("edit", who="C", changes={"initiative": typed}, mistake=True)
        assert scores(table) == [20, 15, 10]


def test_a_foe_who_is_added_by_mistake_costs_its_side_nothing():
    table = started("A20 x15 y10")
    before = in_play(table)
    table.do("join", combatant=one("z1"))
    table.do("leave", who="z", mistake="auto")
    assert in_play(table) == before


@pytest.mark.parametrize("slip, opposite", [("defeat", "revive"), ("hit", "hit")])
def test_under_advantage_the_victim_of_a_slip_keeps_their_place(slip, opposite):
    table = started("A20 x15 B10 y5", preset("fate-advantage"))
    table.do(slip, who="x")
    table.do(opposite, who="x", mistake=True)
    table.do("end-turn")
    assert table.fight()["acting"] == ["x"]


def test_under_advantage_a_mistyped_score_moves_one_who_has_had_no_turn():
    table = started("A20 x1 B10 y5", preset("fate-advantage"))
    table.do("edit", who="x", changes={"initiative": 15}, mistake=True)
    assert [entry["who"] for entry in table.fight()["order"]] == ["A", "x", "B", "y"]


def test_one_who_returns_later_keeps_their_spent_turn_and_brings_no_new_slot():
    table = started("A20 x15 B10 y5")
    table.turns("B")
    table.do("leave", who="B")
    table.turns("x")
    table.do("join", combatant=one("B"))
    assert scores(table) == [20, 15, 10, 5]
    assert rest_of_the_round(table) == ["A", "y"]


def test_the_news_does_not_say_that_a_revived_foes_slot_is_struck_out():
    table = started("A20 x15 y10")
    table.do("defeat", who="y")
    assert [code.split(".")[0] for code in news(table)] == ["slot-lost"]
    table.turns("A")
    table.do("revive", who="y")
    assert not any(code.startswith("slot-lost") for code in news(table))


def test_a_lair_action_is_due_for_one_slot_only():
    table = started("A20 x15 B10 y5")
    table.do("add-timer", name="Lair", due={"initiative": 16}, repeats=True)
    due = []
    for who in "AxBy":
        due.append("timer.due" in news(table))
        table.turns(who)
    assert due == [False, True, False, False]


def test_players_keep_hearing_the_alias_of_one_who_was_removed():
    table = started("A20 x15")
    table.join("ann")
    table.do("join", combatant=one("y10") | {"name": "Vampire", "alias": "Stranger"})
    table.do("leave", who="y")
    assert "Stranger" in str(table.heard["ann"])
    assert "Vampire" not in str(table.heard["ann"]) + table.ask("log", by="ann")["text"]


@pytest.mark.parametrize(
    ("game", "effect"),
    [
        ("dnd-2024", "disadvantage"),
        ("dnd-2024-score", "disadvantage"),
        ("genesys", "vigilance"),
        ("draw-steel", "others-open"),
    ],
)
def test_one_undo_takes_back_all_that_a_surprise_did(game, effect):
    table = Sitting()
    table.do("new-encounter", rules=preset(game), combatants=[one("A50"), one("B40"), one("x30")])

    def fight():
        return [table.fight()[part] for part in ("rules", "combatants", "conditions")]

    before = fight()
    table.do("surprise", who=["A", "B"], effect=effect)
    assert fight()[:2] != before[:2] and list(table.fight()["conditions"]) == ["A", "B"]
    table.do("undo")
    assert fight() == before


@pytest.mark.parametrize(
    ("surprises", "opens"), [(["AB"], "theirs"), (["A", "B"], "theirs"), (["A"], "ours"), (["ABx"], "ours")]
)
def test_the_other_side_opens_only_if_one_side_is_wholly_surprised(surprises, opens):
    table = Sitting()
    table.do("new-encounter", rules=preset("draw-steel"), combatants=[one("A5"), one("B4"), one("x3")])
    for several in surprises:
        table.do("surprise", who=list(several), effect="others-open")
    assert ("opens-by-surprise" in news(table)) == (opens == "theirs")
    table.do("start")
    assert table.fight()["up"] == opens


@pytest.mark.parametrize(
    ("hidden", "surprised", "players_told"), [("xy", "A", 0), ("xy", ["x", "y"], 0), ("y", "A", 1)]
)
def test_the_news_of_who_opens_gives_no_hidden_foe_away(hidden, surprised, players_told):
    cast = [one(word) | {"hidden": word[0] in hidden} for word in ("A5", "x3", "y2")]
    table = Sitting()
    table.do("new-encounter", rules=preset("draw-steel"), combatants=cast)
    table.join("ann")
    table.do("surprise", who=surprised, effect="others-open")
    logs = [[line["code"] for line in table.fight(by)["log"]] for by in ("gm", "ann")]
    assert [log.count("opens-by-surprise") for log in logs] == [1, players_told]
