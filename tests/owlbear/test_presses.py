"""The trackers' own buttons work, and cost nobody a turn."""

from itertools import cycle

import pytest

from tests.hosts.owlbear.trackers import BattleBoard, Official, PrettySordid, Zipper
from tests.owlbear.desk import Desk
from tests.owlbear.evening import ROLLS
from whosup.protocol.presets import PRESETS
from whosup_adapters.owlbear.scene import SCENE_KEY, TOKEN_KEY

LISTS = [Official, PrettySordid, BattleBoard]


def flag(desk, name, by="gm"):
    desk.tracker.take_turn(desk.tokens[name], by)
    desk.sync()


@pytest.mark.parametrize("tracker", LISTS)
def test_next_ends_a_turn_and_then_gives_the_open_slot_to_the_row_below(tracker):
    desk = Desk(tracker).do("start")
    desk.begin("Medic")
    desk.next()
    assert (desk.acting, desk.tracker.active(), desk.eligible) == ([], [], ["Captain", "Dog", "Guard"])
    desk.next()
    assert desk.acting == desk.tracker.active() == ["Captain"]


@pytest.mark.parametrize(("preset", "tracker"), list(zip(sorted({*PRESETS} - {"fate-ladder"}), cycle(LISTS))))
def test_next_alone_plays_a_round_of_any_preset(tracker, preset):
    desk = Desk(tracker, preset).do("start")
    acted = set()
    for _ in range(20):
        acted |= set(desk.acting)
        desk.next()
        if desk.fight["round"] == 2:
            break
    assert (desk.fight["round"], acted) == (2, set(ROLLS))


@pytest.mark.parametrize("tracker", [Official, PrettySordid])
def test_next_starts_the_fight_but_last_weeks_marker_does_not(tracker):
    desk = Desk(tracker, rolls={})
    desk.add("Pilot", 18)
    desk.tracker.set(desk.add("Guard", 9), active=True)
    desk.sync()
    desk.new_table()
    assert desk.fight["phase"] == "setup"
    desk.next()
    assert (desk.fight["round"], desk.acting) == (1, ["Pilot"])


def test_on_the_ladder_next_closes_the_level_for_all_who_act_in_it():
    desk = Desk(Official, "fate-ladder").do("edit", "Pilot", changes={"skills": {"Guns": 1}})
    desk.do("edit", "Dog", changes={"skills": {"Bite": 1}}).do("start")
    desk.do("claim", "Pilot", skill="Guns").do("claim", "Dog", skill="Bite")
    assert sorted(desk.tracker.active()) == ["Dog", "Pilot"]
    desk.next()
    assert (desk.fight["level"], desk.tracker.active()) == (0, [])


def test_a_press_counts_once_however_long_our_answer_is_refused():
    desk = Desk(Official, "d20").do("start")
    desk.tracker.next()
    for _ in range(3):
        assert desk.snapshot()
    desk.sync()
    assert desk.acting == desk.tracker.active() == ["Captain"]


def test_next_and_end_turn_at_once_end_one_turn():
    desk = Desk(Official, "d20").do("start")
    desk.tracker.next()
    desk.do("end-turn")
    assert desk.acting == desk.tracker.active() == ["Captain"]


def test_a_kill_and_next_in_one_snapshot_both_count():
    desk = Desk(BattleBoard, "d20").do("start")
    desk.tracker.set(desk.tokens["Captain"], currentHP=0)
    desk.next()
    assert (desk.fallen, desk.acting) == (["Captain"], ["Medic"])


@pytest.mark.parametrize("tracker", [PrettySordid, BattleBoard])
@pytest.mark.parametrize("claimed", [True, False])
def test_previous_goes_back_a_turn(tracker, claimed):
    desk = Desk(tracker).do("start")
    desk.play("Medic")
    if claimed:
        desk.begin("Dog")
    desk.next(step=-1)
    assert desk.acting == desk.tracker.active() == ["Medic"]


@pytest.mark.parametrize(
    "takers", [["Medic"], ["Pilot", "Captain", "Medic"], ["Medic", "Dog", "Pilot", "Guard", "Captain"]]
)
def test_pretty_sordids_sort_button_is_not_next(takers):
    desk = Desk(PrettySordid).do("start")
    desk.play(*takers[:-1])
    desk.begin(takers[-1])
    desk.tracker.sort()
    desk.sync()
    assert desk.acting == desk.tracker.active() == takers[-1:]
    assert desk.tracker.order()[: len(takers)] == takers


def test_battle_boards_start_and_end_are_the_fights():
    desk = Desk(BattleBoard)
    for _ in range(2):
        desk.tracker.start()
        desk.sync()
        assert (desk.fight["round"], desk.eligible) == (1, ["Medic", "Pilot"])
        desk.play("Medic")
        desk.tracker.end()
        desk.sync()
        assert (desk.fight["phase"], desk.tracker.rolls()) == ("ended", ROLLS)


def test_switching_on_in_the_middle_of_a_battle_board_fight_takes_it_over():
    desk = Desk(BattleBoard).do("set-scene", on=False)
    desk.tracker.start()
    for _ in range(7):
        desk.next()
    desk.do("set-scene", on=True)
    assert (desk.fight["round"], desk.acting) == (2, ["Medic"])


def test_in_the_zipper_flags_take_turns_and_the_reset_ends_the_round():
    desk = Desk(Zipper)
    for name in ["Medic", "Dog", "Pilot", "Guard", "Captain"]:
        flag(desk, name)
        assert desk.acting == desk.tracker.active() == [name]
    desk.tracker.reset()
    desk.sync()
    assert (desk.fight["round"], desk.tracker.round(), len(desk.tracker.ready())) == (2, 2, 5)
    assert not desk.notices


def test_in_the_zipper_a_flag_out_of_turn_goes_back_up_and_the_gm_is_told():
    desk = Desk(Zipper).do("start")
    flag(desk, "Dog")
    assert (desk.acting, len(desk.tracker.ready()), len(desk.notices)) == ([], 5, 1)


def test_in_the_zipper_lifting_a_flag_releases_the_slot():
    desk = Desk(Zipper).do("start")
    flag(desk, "Medic")
    desk.tracker.set(desk.tokens["Medic"], ready=True, active=False)
    desk.sync()
    assert desk.eligible == ["Medic", "Pilot"]


def test_in_the_zipper_a_reset_in_mid_round_gives_nobody_a_second_turn():
    desk = Desk(Zipper).do("start")
    flag(desk, "Medic")
    flag(desk, "Dog")
    desk.tracker.reset()
    desk.sync()
    assert (desk.fight["round"], "Medic" in desk.tracker.ready()) == (1, False)


def test_sides_go_both_ways_in_the_zipper():
    desk = Desk(Zipper).do("start")
    desk.tracker.set(desk.tokens["Dog"], group=0)
    desk.mark("Pilot", side="theirs")
    desk.sync()
    assert (desk.each("faction")["Dog"], desk.metadata("Pilot")[Zipper.key]["group"]) == ("ours", 1)
    desk.tracker.set(desk.tokens["Pilot"], group=0)
    desk.sync()
    assert desk.each("faction")["Pilot"] == "ours"


@pytest.mark.parametrize("tracker", LISTS)
def test_a_players_next_does_what_that_player_could_do_in_the_picker(tracker):
    desk = Desk(tracker).do("start")
    desk.next(by="bob")
    assert desk.acting == ["Medic"]
    desk.next(by="ann")
    assert desk.acting == desk.tracker.active() == ["Medic"]
    desk.next(by="bob")
    desk.next(by="bob")
    assert (desk.acting, desk.tracker.active(), desk.eligible) == ([], [], ["Captain", "Dog", "Guard"])


def test_a_players_next_does_not_get_round_a_vote():
    desk = Desk(Official).do("set-consensus", method="vote").do("start")
    desk.next(by="bob")
    assert desk.acting == []


def test_a_player_cannot_take_back_a_turn_or_flag_a_foe():
    desk = Desk(PrettySordid, "d20").do("start").do("end-turn")
    desk.next(by="ann", step=-1)
    assert desk.acting == ["Captain"]
    desk = Desk(Zipper).do("start")
    flag(desk, "Pilot", by="ann")
    flag(desk, "Dog", by="ann")
    assert desk.acting == ["Pilot"]


@pytest.mark.parametrize("tracker", LISTS)
@pytest.mark.parametrize(("presses", "round", "actor"), [(2, 1, "Pilot"), (6, 2, "Captain")])
def test_after_an_outage_the_tracker_wins(tracker, presses, round, actor):
    desk = Desk(tracker).do("start")
    desk.begin("Medic")
    if presses > 2:
        desk.play("Medic", "Captain")
        presses -= 2
    for _ in range(presses):
        desk.tracker.next()
    desk.come_back()
    assert (desk.fight["round"], desk.acting, desk.tracker.active()) == (round, [actor], [actor])


@pytest.mark.parametrize("tracker", [None, *LISTS, Zipper])
@pytest.mark.parametrize("takers", [["Medic", "Dog", "Pilot"], ["Pilot", "Captain", "Medic"]])
@pytest.mark.parametrize("ended", [True, False])
def test_a_table_that_has_lost_the_fight_goes_on_from_the_scene(tracker, takers, ended):
    desk = Desk(tracker, auto_claim=False).do("start")
    desk.play(*takers[:2])
    desk.do("defeat", "Guard")
    (desk.play if ended else desk.begin)(takers[2])

    def state():
        order = [(entry["state"], entry["who"], entry["initiative"]) for entry in desk.fight["order"]]
        return order, desk.acting, desk.eligible, desk.fallen

    before = state()
    desk.new_table()
    assert state() == before


def test_a_tracker_with_no_round_has_begun_one_when_its_marker_goes_back_to_the_top():
    desk = Desk(Official).do("start")
    desk.play("Medic")
    desk.begin("Dog")
    desk.do("set-scene", on=False, now=True).tracker.next()
    desk.come_back()
    assert (desk.fight["round"], desk.acting) == (2, ["Pilot"])


def test_a_rebuilt_fight_takes_over_what_the_tracker_did_while_the_rule_was_off():
    desk = Desk(Official).do("start")
    desk.begin("Pilot")
    desk.do("set-scene", on=False, now=True).next()
    desk.next()
    desk.patch_scene({SCENE_KEY: {"on": True}})
    desk.new_table()
    assert (desk.hosted["on"], desk.acting) == (True, ["Medic"])


def test_the_tracker_wins_although_the_table_never_heard_that_its_last_write_was_made():
    desk = Desk(Official).do("start")
    desk.play("Medic")
    desk.send("claim", "Dog")
    for write in desk.snapshot():
        desk.write(write)
    # The extension switches off and gives the rolls back by itself.
    for name, roll in ROLLS.items():
        desk.patch(desk.tokens[name], {Official.key: {"count": str(roll)}, TOKEN_KEY: {"lent": None}})
    desk.patch_scene({SCENE_KEY: {"on": False}})
    desk.tracker.next()
    desk.come_back()
    assert (desk.hosted["on"], desk.fight["round"], desk.acting) == (False, 2, ["Pilot"])


def test_a_hidden_turn_ends_nobody_elses_when_the_fight_is_rebuilt():
    desk = Desk(Official, "d20")
    desk.add("Sniper", 16, visible=False)
    desk.sync()
    desk.do("start").do("end-turn")
    assert desk.acting == ["Sniper"]
    desk.new_table()
    assert desk.fight["turns_left"][desk.tokens["Captain"]] or desk.acting == ["Captain"]


def test_a_player_who_writes_the_scenes_switch_changes_nothing():
    desk = Desk(Official).do("start")
    desk.patch_scene({SCENE_KEY: {"on": False, "rules": {"engine": "popcorn"}, "ended": True}})
    desk.sync()
    desk.come_back()
    assert (desk.hosted["on"], desk.fight["phase"], desk.fight["next_rules"]) == (True, "running", None)
    assert desk.room.scene.metadata[SCENE_KEY]["on"]
