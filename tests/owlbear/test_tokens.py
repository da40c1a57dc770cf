"""What tokens say: who is in, their sides and traits, their health."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hosts.owlbear.trackers import BattleBoard, Official, PrettySordid, Zipper, grimoire, stat_bubbles
from tests.owlbear.desk import Desk
from tests.owlbear.evening import ROLLS
from whosup_adapters.owlbear.scene import FIGHT_KEY, SCENE_KEY, TOKEN_KEY


def battle_board(health, most):
    return {BattleBoard.key: {"currentHP": health, "maxHP": most}}


BARS = [battle_board, stat_bubbles, grimoire]


def heal(desk, name, bar, health, most=10):
    desk.patch(desk.tokens[name], bar(health, most))
    desk.sync()


def test_with_no_tracker_traits_stay_with_the_token_and_last_fights_rolls_do_not():
    desk = Desk(rolls=dict.fromkeys(ROLLS))
    traits = {"speed": 5, "stats": {"DEX": 23}, "skills": {"Guns": 4}, "activations": 2}
    desk.do("edit", "Pilot", changes={**traits, "initiative": [3, 1]})
    desk.patch_scene({FIGHT_KEY: None})
    desk.new_table()
    assert desk.each("initiative")["Pilot"] == [3, 1]
    desk.do("start").do("defeat", "Dog").new_fight()
    assert {name: desk.each(name)["Pilot"] for name in traits} == traits
    assert (len(desk.fight["unrolled"]), desk.fallen) == (5, [])


def test_under_a_stat_the_trackers_placeholder_gives_way_to_the_stat():
    desk = Desk(Official, "hero", {"Pilot": 0, "Guard": 1})
    desk.do("edit", "Pilot", changes={"stats": {"DEX": 23}})
    assert (desk.each("initiative")["Pilot"], desk.tracker.rolls()["Pilot"]) == ([23], "23")
    desk.new_fight()
    desk.do("edit", "Pilot", changes={"stats": {"DEX": 26}})
    assert (desk.each("initiative")["Pilot"], desk.tracker.rolls()["Pilot"]) == ([26], "26")


def test_the_menus_marks_join_change_sides_fall_and_leave():
    desk = Desk().do("start")
    desk.mark("Dog", side="ours")
    desk.mark("Guard", fallen=True)
    desk.mark("Captain", joined=False)
    desk.sync()
    assert desk.each("faction") == {"Pilot": "ours", "Medic": "ours", "Guard": "theirs", "Dog": "ours"}
    assert desk.fallen == ["Guard"]
    desk.mark("Guard", fallen=False)
    desk.sync()
    assert desk.fallen == []


@pytest.mark.parametrize("tracker", [None, Official])
def test_one_removed_in_the_picker_stays_out_until_added_again(tracker):
    desk = Desk(tracker).do("start").do("leave", "Dog")
    desk.come_back()
    assert "Dog" not in desk.each("id")
    desk.mark("Dog", joined=True)
    desk.sync()
    assert desk.each("initiative")["Dog"] == [4]


def test_undoing_a_removal_brings_the_token_back():
    desk = Desk(Official).do("start").do("leave", "Dog").do("undo")
    desk.do("defeat", "Dog")
    assert desk.metadata("Dog")[TOKEN_KEY]["fallen"]


def test_one_added_by_our_menu_fights_beside_the_trackers_rows():
    desk = Desk(Official)
    desk.tokens["Ship"] = desk.room.add_token("Ship")
    desk.mark("Ship", joined=True)
    desk.sync()
    desk.do("edit", "Ship", changes={"initiative": 30}).do("start").begin("Ship")
    assert Official.key not in desk.metadata("Ship")
    desk.next()
    assert desk.eligible == ["Medic", "Pilot"]


def test_hiding_goes_both_ways():
    desk = Desk().do("start").do("edit", "Dog", changes={"hidden": True})
    assert not desk.room.item(desk.tokens["Dog"])["visible"]
    desk.show(desk.tokens["Dog"], True)
    desk.sync()
    assert not desk.each("hidden")["Dog"]


def test_a_token_handed_to_a_player_is_theirs_to_play_and_changes_side_only_before_the_start():
    desk = Desk(Official)

    def hand(name):
        desk.room.edit([desk.tokens[name]], lambda item: item.update(createdUserId="ann"))
        desk.sync()

    hand("Dog")
    desk.do("start")
    hand("Guard")
    assert (desk.each("faction")["Dog"], desk.each("faction")["Guard"]) == ("ours", "theirs")
    owners = desk.fight["controllers"]
    assert owners[desk.tokens["Guard"]] == owners[desk.tokens["Pilot"]] != owners[desk.tokens["Medic"]]


def test_a_co_gms_tokens_are_foes_after_the_co_gm_has_left():
    desk = Desk(Official)
    desk.gms = ["gm", "dee"]
    desk.add("Ogre", 3, owner="dee")
    desk.sync()
    desk.gms = ["gm"]
    desk.new_fight()
    assert desk.each("faction")["Ogre"] == "theirs"


@pytest.mark.parametrize("bar", BARS)
def test_health_at_zero_is_a_fall_and_healing_a_revival(bar):
    desk = Desk(Official).do("start")
    heal(desk, "Dog", bar, 0, most=0)
    heal(desk, "Guard", bar, 1)
    assert desk.fallen == []
    heal(desk, "Guard", bar, -3)
    assert desk.fallen == ["Guard"]
    heal(desk, "Guard", bar, 4)
    assert desk.fallen == []


@pytest.mark.parametrize("bar", BARS)
def test_the_gm_overrules_a_health_bar_and_it_is_never_written(bar):
    desk = Desk(Official).do("start")
    heal(desk, "Guard", bar, 0)
    heal(desk, "Dog", bar, 10)
    desk.do("undo").do("defeat", "Dog").come_back()
    heal(desk, "Dog", bar, 9)
    assert desk.fallen == ["Dog"]
    assert bar(0, 10).items() <= desk.metadata("Guard").items()


def test_one_at_zero_is_still_down_in_the_next_fight():
    desk = Desk(Official).do("start")
    heal(desk, "Guard", stat_bubbles, 0)
    desk.new_fight()
    assert desk.fallen == ["Guard"]


@pytest.mark.parametrize("bar", BARS)
def test_under_advantage_lost_health_is_a_hit(bar):
    desk = Desk(Official, "fate-advantage")
    for name in ("Captain", "Medic"):
        heal(desk, name, bar, 8)
    desk.do("start")
    heal(desk, "Captain", bar, 5)
    heal(desk, "Medic", bar, 10)
    assert desk.names("hit") == ["Captain"]
    desk.next()
    assert desk.tracker.active() == ["Medic"]


def test_a_scene_that_empties_on_its_way_out_is_not_everyone_leaving():
    desk = Desk(Official).do("start")
    desk.play("Medic")
    before, items = desk.fight, desk.room.scene.items
    desk.room.scene.items = {}
    desk.sync()
    desk.room.scene.items = items
    desk.sync()
    assert desk.fight == before


def test_a_forged_loan_cannot_make_us_write_to_another_key():
    desk = Desk(Official).do("start")
    [(key, bar)] = stat_bubbles(10, 10).items()
    desk.patch(desk.tokens["Dog"], {key: bar})
    desk.mark("Dog", lent={"key": key, "put": {"health": 10}, "had": {"health": 0}})
    desk.sync()
    assert desk.metadata("Dog")[key] == bar


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)
FIELDS = "joined side fallen down initiative shown_as traits lent of count active group ready currentHP maxHP"
SCENE_FIELDS = "rules tracker ended lent started round 0"


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.sampled_from([Official, PrettySordid, Zipper, BattleBoard]), st.data())
def test_whatever_anyone_writes_in_the_metadata_the_fight_goes_on(tracker, data):
    def junk(fields):
        return data.draw(
            JUNK | st.dictionaries(st.sampled_from(fields.split()), JUNK, min_size=1, max_size=4)
        )

    desk = Desk(tracker).do("start")
    desk.patch(desk.tokens["Dog"], {TOKEN_KEY: junk(FIELDS), tracker.key: junk(FIELDS)})
    keys = [
        SCENE_KEY,
        FIGHT_KEY,
        *(PrettySordid.prefix + key for key in ("order", "roundCount", "previousStack")),
    ]
    desk.patch_scene({data.draw(st.sampled_from(keys)): junk(SCENE_FIELDS)})
    desk.sync()
    assert desk.fight["round"] == 1
    desk.do("end-encounter")
    assert float(desk.tracker.rolls()["Pilot"]) == 18
