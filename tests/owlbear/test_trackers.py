"""Each tracker follows our order, and gets its rolls back."""

import json
from itertools import cycle

import pytest

from tests.hosts.owlbear.trackers import BattleBoard, Official, PrettySordid, Zipper
from tests.owlbear.desk import Desk
from tests.owlbear.evening import ROLLS
from whosup.protocol.presets import PRESETS
from whosup_adapters.owlbear.scene import FIGHT_KEY, SCENE_KEY, TOKEN_KEY

LISTS = [Official, PrettySordid, BattleBoard]
ALL = [*LISTS, Zipper]
FIRST_ROUND = ["Medic", "Dog", "Pilot", "Guard", "Captain"]


def rolls(desk):
    return {name: float(roll) for name, roll in desk.tracker.rolls().items()}


@pytest.mark.parametrize("tracker", ALL)
def test_who_is_in_their_rolls_and_their_sides_come_from_the_tracker(tracker):
    desk = Desk(tracker)
    assert desk.each("initiative") == {name: [roll] for name, roll in ROLLS.items()}
    assert [name for name, side in desk.each("faction").items() if side == "ours"] == ["Pilot", "Medic"]
    assert rolls(desk) == ROLLS
    assert desk.fight["phase"] == "setup"


@pytest.mark.parametrize("tracker", LISTS)
def test_the_rows_come_to_be_in_the_order_in_which_turns_were_taken(tracker):
    desk = Desk(tracker).do("start")
    for place, name in enumerate(FIRST_ROUND):
        desk.begin(name)
        assert desk.tracker.active() == [name]
        assert desk.tracker.order()[: place + 1] == FIRST_ROUND[: place + 1]
        assert desk.tracker.round() in (None, 1)
        desk.do("end-turn")
    assert desk.tracker.active() == []
    assert desk.tracker.order() == list(ROLLS)
    assert desk.tracker.round() == (None if tracker is Official else 2)
    assert desk.each("initiative") == {name: [roll] for name, roll in ROLLS.items()}


def test_the_zipper_shows_who_is_still_ready():
    desk = Desk(Zipper).do("start")
    desk.play("Medic")
    desk.begin("Dog")
    assert desk.tracker.order() == ["Medic", "Pilot", "Dog", "Captain", "Guard"]
    assert (desk.tracker.active(), desk.tracker.ready()) == (["Dog"], ["Pilot", "Captain", "Guard"])
    assert desk.room.scene.metadata[Zipper.prefix + "previousStack"] == [
        desk.tokens[n] for n in ("Medic", "Dog")
    ]
    desk.play(*FIRST_ROUND[1:])
    assert (desk.tracker.round(), len(desk.tracker.ready())) == (2, 5)


@pytest.mark.parametrize("tracker", ALL)
@pytest.mark.parametrize("how", [{"do": "end-encounter"}, {"do": "set-scene", "on": False, "now": True}])
def test_the_rolls_come_back(tracker, how):
    desk = Desk(tracker)
    before = {name: desk.metadata(name)[tracker.key] for name in ROLLS}
    desk.do("start").play(*FIRST_ROUND, "Medic")
    desk.begin("Dog")
    desk.do(**how)
    assert rolls(desk) == ROLLS
    assert not any("lent" in desk.metadata(name)[TOKEN_KEY] for name in ROLLS)
    if tracker is not Zipper:
        assert desk.tracker.order() == list(ROLLS)
    if how["do"] == "end-encounter":
        assert {name: {"ready": True} | desk.metadata(name)[tracker.key] for name in ROLLS} == {
            name: {"ready": True} | entry for name, entry in before.items()
        }
        assert desk.tracker.round() == {Official: None, BattleBoard: 0}.get(tracker, 1)
        assert FIGHT_KEY not in desk.room.scene.metadata
    else:
        assert desk.tracker.active() == ["Dog"]
        assert desk.tracker.round() in (None, 2)


def test_a_switch_that_waits_for_the_rounds_end_keeps_our_order_until_then():
    desk = Desk(Official).do("start")
    desk.play("Medic")
    desk.do("set-scene", on=False)
    assert desk.tracker.order()[0] == "Medic"
    desk.come_back()
    desk.play(*FIRST_ROUND[1:])
    assert not desk.hosted["on"]
    assert rolls(desk) == ROLLS


def test_while_the_rule_is_off_the_tracker_is_left_alone_and_the_fight_follows_it():
    desk = Desk(Official).do("start")
    desk.begin("Pilot")
    desk.do("set-scene", on=False, now=True)
    desk.written.clear()
    desk.next()
    desk.next()
    assert (desk.written, desk.acting) == ([], ["Medic"])
    desk.do("set-scene", on=True, now=True)
    assert desk.tracker.active() == ["Medic"]
    desk.do("end-turn")
    assert desk.eligible == ["Dog", "Guard"]


@pytest.mark.parametrize("tracker", ALL)
def test_a_second_fight_inherits_nothing(tracker):
    desk = Desk(tracker).do("start")
    desk.play(*FIRST_ROUND, "Medic")
    desk.begin("Captain")
    desk.do("defeat", "Dog").do("leave", "Guard")
    first = desk.fight["id"]
    desk.new_fight()
    assert (desk.fight["id"] != first, desk.fight["phase"], desk.fallen) == (True, "setup", [])
    assert desk.each("initiative") == {name: [roll] for name, roll in ROLLS.items()}
    assert (rolls(desk), desk.tracker.active()) == (ROLLS, [])
    desk.do("start")
    assert [(entry["state"], entry["initiative"]) for entry in desk.fight["order"]] == [
        ("waiting" if place else "current", [roll]) for place, roll in enumerate(ROLLS.values())
    ]


@pytest.mark.parametrize("tracker", LISTS)
def test_a_roll_typed_over_our_rank_is_a_roll(tracker):
    desk = Desk(tracker).do("start")
    desk.tracker.type_roll(desk.tokens["Dog"], 25)
    desk.sync()
    assert desk.each("initiative")["Dog"] == [25]
    assert desk.tracker.order()[0] == "Dog"
    desk.do("end-encounter")
    assert rolls(desk) == ROLLS | {"Dog": 25}


def test_a_field_emptied_in_mid_fight_loses_no_roll():
    desk = Desk(Official).do("start")
    desk.tracker.set(desk.tokens["Pilot"], count="")
    desk.sync()
    assert desk.each("initiative")["Pilot"] == [18]
    assert rolls(desk.do("end-encounter")) == ROLLS


@pytest.mark.parametrize(
    ("preset", "typed", "initiative"),
    [
        ("faction-slots", "0", [0]),
        ("faction-slots", "-2", [-2]),
        ("faction-slots", "3.2", [3.2]),
        ("faction-slots", "12,5", [12.5]),
        ("faction-slots", "1 foe", [1]),
        ("faction-slots", "3/1", [3, 1]),
        ("faction-slots", "", None),
        ("faction-slots", "soon", None),
        ("faction-slots", "9" * 400, None),
        ("star-wars", "3.2", [3, 2]),
    ],
)
def test_what_people_type_for_a_roll(preset, typed, initiative):
    desk = Desk(Official, preset, ROLLS | {"Dog": typed})
    assert desk.each("initiative")["Dog"] == initiative
    assert desk.tracker.rolls()["Dog"] == typed


@pytest.mark.parametrize("tracker", ALL)
@pytest.mark.parametrize("preset", ["d20", "star-wars"])
def test_a_trackers_placeholders_are_not_rolls_and_our_dice_take_their_place(tracker, preset):
    fresh = {name: 0 if tracker is BattleBoard else place for place, name in enumerate(ROLLS)}
    desk = Desk(tracker, preset, fresh)
    assert len(desk.fight["unrolled"]) == 5
    rolled = desk.do("roll").each("initiative")
    desk.do("start").do("end-encounter")
    assert desk.each("initiative") == rolled
    assert {name: int(roll) for name, roll in rolls(desk).items()} == {n: s[0] for n, s in rolled.items()}


def test_a_latecomers_zero_waits_for_the_number_that_is_typed_over_it():
    desk = Desk(Official).do("start")
    desk.play("Medic")
    ogre = desk.add("Ogre", 0)
    desk.sync()
    assert desk.names("unrolled") == ["Ogre"]
    desk.patch(ogre, {desk.tracker.key: {"count": "13"}})
    desk.sync()
    assert [entry["initiative"][0] for entry in desk.fight["order"]] == [18, 15, 13, 12, 9, 4]


def test_while_the_rule_is_off_the_trackers_next_round_is_followed():
    desk = Desk(PrettySordid).do("start")
    desk.play("Medic")
    desk.begin("Dog")
    desk.do("set-scene", on=False, now=True)
    desk.next()
    assert (
        (desk.fight["round"], desk.acting) == (desk.tracker.round(), desk.tracker.active()) == (2, ["Pilot"])
    )


@pytest.mark.parametrize("tracker", ALL)
def test_tokens_come_and_go_in_mid_turn(tracker):
    desk = Desk(tracker).do("start")
    desk.begin("Medic")
    desk.add("Droid", 7)
    desk.tracker.remove(desk.tokens["Guard"])
    desk.room.delete(desk.tokens["Dog"])
    desk.sync()
    assert sorted(desk.each("id")) == sorted(desk.tracker.order()) == ["Captain", "Droid", "Medic", "Pilot"]
    assert desk.acting == desk.tracker.active() == ["Medic"]
    assert TOKEN_KEY not in desk.metadata("Guard") or "lent" not in desk.metadata("Guard")[TOKEN_KEY]
    if tracker is BattleBoard:
        assert desk.metadata("Guard")[tracker.key]["initiative"] == 0


@pytest.mark.parametrize("tracker", ALL)
def test_a_copy_of_the_actor_has_its_roll_and_not_its_turn_or_its_fall(tracker):
    desk = Desk(tracker).do("start")
    desk.play("Medic")
    desk.begin("Dog")
    desk.do("defeat", "Dog")
    twin = desk.room.duplicate(desk.tokens["Dog"])
    desk.room.edit([twin], lambda item: item.update(name="Twin"))
    desk.sync()
    assert (desk.each("initiative")["Twin"], desk.fallen) == ([4], ["Dog"])
    assert desk.acting == desk.tracker.active() == ["Dog"]
    assert rolls(desk.do("end-encounter")) == ROLLS | {"Twin": 4}


@pytest.mark.parametrize("tracker", ALL)
def test_only_the_order_the_turn_and_the_round_are_ever_written(tracker):
    desk = Desk(tracker).do("start")
    desk.play(*FIRST_ROUND)
    desk.do("defeat", "Dog").do("revive", "Dog").new_fight()
    patches = [update["metadata"] for write in desk.written for update in write.get("items", ())]
    assert {key for patch in patches for key in patch} == {TOKEN_KEY, tracker.key}
    assert {name for patch in patches for name in patch.get(tracker.key, ())} == {
        Official: {"active", "count"},
        PrettySordid: {"active"},
        Zipper: {"active", "ready", "groupIndex"},
        BattleBoard: {"active", "initiative"},
    }[tracker]
    theirs = {key for write in desk.written for key in write.get("scene", ())} - {SCENE_KEY, FIGHT_KEY}
    assert {key.removeprefix(getattr(tracker, "prefix", "")) for key in theirs} == {
        Official: set(),
        PrettySordid: {"order", "roundCount"},
        Zipper: {"previousStack", "roundCount"},
        BattleBoard: {"sceneState"},
    }[tracker]


@pytest.mark.parametrize("tracker", [None, *ALL])
@pytest.mark.parametrize("takers", [FIRST_ROUND, list(ROLLS)])
def test_a_turn_costs_at_most_three_writes(tracker, takers):
    desk = Desk(tracker).do("start")
    for name in takers * 2:
        desk.written.clear()
        desk.play(name)
        assert 1 <= len(desk.written) <= 3, (name, desk.written)


def test_a_turn_among_a_hundred_writes_only_the_tokens_that_change():
    desk = Desk(Official, rolls={f"Guard {number}": 200 - number for number in range(100)}).do("start")
    desk.written.clear()
    desk.play("Guard 1")
    touched = {update["id"] for write in desk.written for update in write.get("items", ())}
    assert touched == {desk.tokens["Guard 0"], desk.tokens["Guard 1"]}


@pytest.mark.parametrize("tracker", ALL)
@pytest.mark.parametrize("hidden", ["absent", "masked"])
def test_nothing_about_a_hidden_token_is_written_anywhere_but_on_it(tracker, hidden):
    desk = Desk(tracker, hidden=hidden)
    sniper = desk.add("Sniper", 16.777, visible=False)
    desk.sync()
    desk.do("start").play("Medic")
    desk.begin("Sniper")
    assert desk.tracker.active() == ["Sniper"]
    if tracker in (Official, BattleBoard):
        assert desk.tracker.order()[:2] == ["Medic", "Sniper"]
        assert sorted(roll for name, roll in rolls(desk).items() if name != "Sniper") == [1, 2, 3, 4, 5]
    desk.do("end-turn").do("defeat", "Sniper").do("end-encounter")
    assert rolls(desk)["Sniper"] == 16.777
    elsewhere = [
        each for write in desk.written for each in write.get("items", [write]) if each.get("id") != sniper
    ]
    assert not any(secret in json.dumps(elsewhere) for secret in (sniper, "Sniper", "16.777"))


@pytest.mark.parametrize("tracker", ALL)
def test_a_token_that_is_hidden_in_mid_fight_leaves_the_scenes_keys(tracker):
    desk = Desk(tracker).do("start")
    desk.play("Medic", "Dog")
    desk.show(desk.tokens["Dog"], False)
    desk.sync()
    assert desk.tokens["Dog"] not in json.dumps(desk.room.scene.metadata)


def test_the_tracker_in_use_is_the_fullest_until_a_fight_starts_or_the_gm_chooses():
    desk = Desk(Official)
    board = BattleBoard(desk.room)
    for name in ("Pilot", "Dog"):
        board.add(desk.tokens[name], 7)
    desk.do("start")
    for name in ("Medic", "Guard", "Captain"):
        board.add(desk.tokens[name], 8)
    board.add(desk.room.add_token("Ghost"), 9)
    desk.sync()
    assert (desk.hosted["status"]["tracker"], board.rolls()["Pilot"]) == ("Initiative Tracker", 7)

    desk.patch_scene({SCENE_KEY: {"tracker": BattleBoard.key}})
    desk.sync()
    assert desk.hosted["status"]["tracker"] == "Battle Board"
    assert (rolls(desk), board.round(), len(desk.each("id"))) == (ROLLS, 1, 6)


@pytest.mark.parametrize(("preset", "tracker"), list(zip(PRESETS, cycle(ALL))))
def test_under_every_preset_the_tracker_marks_whoever_is_acting(tracker, preset):
    desk = Desk(tracker, preset).do("start")
    desk.do("defeat", "Dog").do("revive", "Dog")
    while desk.fight["round"] < 3:
        fight = desk.fight
        if fight["eligible"] and not fight["acting"]:
            desk.do("claim", desk.eligible[-1])
        else:
            desk.do("end-turn", next=next(iter(fight["nominees"]), None))
        assert sorted(desk.tracker.active()) == sorted(desk.acting)
        assert desk.tracker.round() in (None, desk.fight["round"])
    assert rolls(desk.do("end-encounter")) == ROLLS
    assert not desk.notices
