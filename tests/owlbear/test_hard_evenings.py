"""Whatever happens to a tab, a scene or the service, the fight is where it was."""

import pytest
from playwright.sync_api import expect

from tests.hosts.owlbear.room import Scene
from tests.hosts.owlbear.trackers import BattleBoard, Official, PrettySordid
from tests.owlbear.evening import ROLLS

TYPED = {name: str(roll) for name, roll in ROLLS.items()}


def in_mid_round(evening, kind=Official):
    """The Medic has acted, and the Dog is acting."""
    tracker = kind(evening.room)
    evening.skirmish(tracker)
    gm, ann = evening.gm(), evening.enter("ann")
    gm.picker.start()
    gm.picker.claim("Medic")
    gm.picker.end_turn()
    gm.picker.claim("Dog")
    evening.sees(tracker.active, ["Dog"])
    return tracker, gm, ann


def goes_on(evening, tracker, gm, ann):
    for person in (gm, ann):
        person.picker.expect_status("online")
        person.picker.expect_acting("Dog")
    gm.picker.end_turn()
    evening.sees(tracker.active, ["Pilot"])
    ann.picker.end_turn()
    gm.picker.expect_eligible("Captain", "Guard")
    evening.sees(tracker.order, ["Medic", "Dog", "Pilot", "Captain", "Guard"])


def test_reloads_and_a_restart_of_the_service(evening):
    tracker, gm, ann = in_mid_round(evening)
    writes = len(evening.room.writes())
    gm.reload()
    ann.reload()
    ann.picker.expect_status("online")
    evening.service.kill()
    ann.says("cannot reach")
    gm.says("Nothing answered at")
    evening.service.start()
    ann.picker.expect_status("online")
    assert len(evening.room.writes()) - writes <= 1, "at most the backup, which a claim leaves for later"
    goes_on(evening, tracker, gm, ann)


def test_another_scene_and_no_scene(evening):
    tracker, gm, ann = in_mid_round(evening)
    cellar = Scene()
    hangar = evening.room.open_scene(cellar)
    tracker.add(evening.place("Rat"), 3)
    ann.says("The house rule is off in this scene.")
    gm.switch_on()
    gm.picker.start()
    ann.picker.expect_acting("Rat")
    assert ann.picker.names == ["Rat"]

    evening.room.open_scene(None)
    for person in (gm, ann):
        person.says("Open a scene")
        expect(person.up).to_be_empty()
    evening.room.open_scene(hangar)
    goes_on(evening, tracker, gm, ann)
    assert gm.picker.read()["fallen"] == []


def test_a_duplicated_scene_gets_a_fight_of_its_own(evening):
    tracker, gm, ann = in_mid_round(evening)
    original = evening.room.open_scene(evening.room.duplicate_scene())
    gm.settings()
    gm.panel.get_by_text("Tracker and scene").click()
    gm.button("This scene is a copy").click()
    ann.picker.expect_phase("setup")
    evening.sees(tracker.rolls, TYPED)
    gm.button("Back to the fight").click()
    evening.room.open_scene(original)
    goes_on(evening, tracker, gm, ann)


def test_a_second_gm_tab_plays_along_and_takes_over(evening):
    tracker, gm, ann = in_mid_round(evening)
    second = evening.enter("gm", "GM", page=gm.page.context.new_page())
    second.picker.expect_acting("Dog")
    tracker.next()
    second.picker.expect_acting("Pilot")
    second.picker.undo()
    evening.sees(tracker.active, ["Dog"])
    assert len({call.connection for call in evening.room.writes()}) == 1
    gm.page.close()
    goes_on(evening, tracker, second, ann)


def test_a_duplicated_token_joins_with_the_roll_and_not_the_rank(evening):
    tracker, gm, ann = in_mid_round(evening)
    twin = evening.room.duplicate(evening.tokens["Dog"])
    evening.room.edit([twin], lambda item: item["text"].update(plainText="Pup"))
    expect(ann.picker.tile("Pup")).to_be_visible()
    ann.picker.expect_acting("Dog")
    evening.sees(tracker.active, ["Dog"])
    gm.button("End fight").click()
    evening.sees(lambda: evening.room.item(twin)["metadata"][Official.key], {"count": "4", "active": False})


def test_a_roll_is_not_written_over_while_it_is_being_typed(evening):
    tracker, gm, _ = in_mid_round(evening)
    writes = len(evening.room.writes())
    tracker.set(evening.tokens["Guard"], count="")
    gm.page.evaluate("() => owlbear.askRoom('SCENE_IS_READY')")
    tracker.type_roll(evening.tokens["Guard"], 117)
    evening.sees(lambda: tracker.rolls()["Guard"] != "117", True)
    assert len(evening.room.writes()) - writes <= 2
    gm.button("End fight").click()
    evening.sees(tracker.rolls, TYPED | {"Guard": "117"})


def test_rate_limits(evening):
    tracker, gm, ann = in_mid_round(evening, PrettySordid)
    for call in ("SCENE_ITEMS_UPDATE_ITEMS", "SCENE_SET_METADATA", "BROADCAST_SEND_MESSAGE"):
        evening.room.rate_limit(call, 2)
    goes_on(evening, tracker, gm, ann)
    evening.sees(evening.room.refusals_left, 0)
    evening.room.rate_limit("SCENE_ITEMS_UPDATE_ITEMS", 1)
    gm.choose("Mark fallen", evening.tokens["Guard"])
    ann.picker.expect_fallen("Guard")
    expect(gm.notifications).to_have_count(0)


def test_with_the_service_down_the_switch_gives_the_rolls_back_and_the_tracker_runs_on(evening):
    tracker, gm, ann = in_mid_round(evening)
    evening.service.kill()
    gm.choose("Switch the house rule off", evening.tokens["Dog"])
    evening.sees(tracker.rolls, TYPED)
    tracker.next()
    evening.service.start()
    gm.says("Connected to")
    ann.says("The house rule is off in this scene.")
    gm.switch.click()
    gm.button("Switch now").click()
    ann.picker.expect_round(2)
    ann.picker.expect_acting("Pilot")


def test_with_the_service_down_ending_the_fight_gives_the_rolls_back(evening):
    tracker, gm, ann = in_mid_round(evening, BattleBoard)
    evening.service.kill()
    gm.picker.expect_status("offline")
    gm.button("End fight").click()
    gm.button("Yes, end it").click()
    evening.sees(lambda: (tracker.rolls(), tracker.active(), tracker.round()), (ROLLS, [], 0))
    evening.service.start()
    ann.picker.expect_phase("ended")
    assert tracker.rolls() == ROLLS


@pytest.mark.parametrize("storage", [False])
def test_where_storage_is_denied_the_link_lasts_until_a_reload(evening):
    tracker, gm, ann = in_mid_round(evening)
    gm.reload()
    gm.says("cannot run without a service")
    gm.paste(evening.service.gm_link)
    goes_on(evening, tracker, gm, ann)


@pytest.mark.parametrize("storage", [True, False])
def test_with_no_service_a_reload_loses_nothing(evening_without_service, storage):
    tracker, gm, ann = in_mid_round(evening_without_service)
    gm.reload()
    gm.comes_online()
    assert ("Medic takes" in gm.picker.log.text_content()) == storage, "only the log needs storage"
    goes_on(evening_without_service, tracker, gm, ann)
