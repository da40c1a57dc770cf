"""What other games put on screen: cards, a side's dice, Delay, a new roll each round, surprise and a swap."""

import pytest
from playwright.sync_api import expect

from tests.picker.picker_table import CAST, unrolled
from tests.support.picker import check_accessibility


def scores(evening):
    return {each["id"]: each.get("initiative") for each in evening.client.encounter["combatants"]}


def test_cards_look_like_cards_and_a_real_one_can_be_typed(evening):
    evening.fight("savage-worlds", unrolled(), start=False)
    gm = evening.gm
    for name, text in (("Pilot", "joker"), ("Medic", "10h")):
        gm.type_initiative(name, text)
    gm.press("Deal to all")
    gm.start()
    expect(gm.tile("Pilot").locator(".playing-card.joker")).to_have_text("Joker")
    expect(gm.tile("Medic").locator(".playing-card.red")).to_have_text("10\N{BLACK HEART SUIT}")
    expect(gm.root.locator(".tile .playing-card")).to_have_count(len(CAST))
    check_accessibility(gm.root.page)
    expect(gm.tools().get_by_text("Bennies", exact=True)).to_be_visible()


def test_a_sides_roll_shows_its_dice(evening):
    evening.fight("old-school-sides", unrolled())
    rolls = evening.client.encounter["side_rolls"]
    shown = evening.gm.root.locator(".side > .heading .die")
    in_roster_order = sorted(rolls, key=lambda roll: roll["faction"])
    expect(shown).to_have_text([str(total) for roll in in_roster_order for total in roll["totals"]])


def test_real_dice_are_typed_for_the_sides_and_can_be_corrected(evening):
    evening.fight("old-school-sides", unrolled(CAST[2:4]), start=False, each_round="clear")
    gm, ann = evening.gm, evening.player("Ann", "scout")

    def type_roll(picker, side, total):
        box = picker.root.get_by_role("textbox", name=f"The roll for {side}")
        box.fill(str(total))
        picker.answered(lambda: box.press("Enter"))

    type_roll(gm, "Ours", 2)
    type_roll(gm, "Theirs", 5)
    gm.start()
    gm.expect_eligible("Guard")
    gm.root.get_by_role("button", name="This side rolled 2.").click()
    gm.sheet.get_by_label("Ours").fill("6")
    gm.press("Use these rolls")
    gm.expect_eligible("Scout")

    evening.turns("scout", "guard")
    expect(gm.stage).to_contain_text("Play waits for Ours and Theirs to roll.")
    evening.caught_up(ann)
    type_roll(ann, "Ours", 3)
    evening.client.wait_for(lambda view: view["encounter"]["unrolled_sides"] == ["theirs"])
    evening.caught_up(gm)
    type_roll(gm, "Theirs", 3)
    expect(gm.stage).to_contain_text("The sides tie, so they roll again.")
    check_accessibility(gm.root.page)
    type_roll(gm, "Theirs", 4)
    gm.expect_eligible("Guard")


def test_start_asks_about_those_who_have_no_initiative(evening):
    evening.fight(
        cast=[*CAST[:3], *unrolled(CAST[3:4], modifier=2), *unrolled(CAST[4:], dice="7")], start=False
    )
    gm = evening.gm
    gm.button("Start the fight").click()
    expect(gm.sheet).to_contain_text("Guard and Droid get no turn without one.")
    gm.sheet.get_by_label("Dice").fill("1d1")
    gm.button("Roll for them and start").click()
    gm.expect_phase("running")
    evening.client.wait_for(lambda view: view["encounter"]["round"])
    assert [scores(evening)[who][0] for who in ("guard", "droid")] == [3, 7]


def test_one_who_delays_has_step_in_under_their_thumb(evening):
    evening.fight("pathfinder")
    ann = evening.player("Ann", "pilot")
    ann.press("Delay")
    expect(evening.gm.tile("Pilot")).to_contain_text("Step in")
    ann.rested()
    ann.press("Step in")
    evening.do("end-turn")
    ann.expect_acting("Pilot")


def test_when_rolls_are_cleared_a_phone_asks_for_its_own_and_the_gm_sees_who_is_missing(evening):
    evening.fight("d20", CAST[:2], each_round="clear")
    gm, ann = evening.gm, evening.player("Ann", "medic")
    evening.do("end-turn")
    evening.do("end-turn")
    expect(gm.stage).to_contain_text("Play waits for Pilot and Medic.")
    expect(ann.root.locator(".dock")).to_contain_text("Play waits for your initiative.")
    ann.press("Roll")
    expect(gm.stage).to_contain_text("Play waits for Pilot.")


def surprise(gm, *choices):
    gm.button("Someone is surprised").click()
    for choice in choices:
        gm.sheet.get_by_role("button", name=choice, exact=True).click()
    gm.press("They are surprised")
    expect(gm.sheet).to_be_hidden()


@pytest.mark.parametrize(("preset", "first"), [("dnd-2014", "Guard"), ("pathfinder", "Pilot")])
def test_the_surprised_sit_out_or_keep_their_turn_as_the_game_says(evening, preset, first):
    evening.fight(preset, start=False)
    surprise(evening.gm, "Pilot")
    evening.gm.start()
    evening.gm.expect_acting(first)
    expect(evening.gm.tile("Pilot").locator(".tag")).to_have_text(["Surprised"])


def test_a_surprised_side_rolls_with_disadvantage_or_lets_the_other_open(evening):
    evening.fight("dnd-2024", start=False)
    gm = evening.gm
    surprise(gm, "All of Theirs")
    expect(gm.log.get_by_text("disadvantage")).to_have_count(2)
    evening.fight("draw-steel", start=False)
    evening.caught_up(gm)
    surprise(gm, "All of Ours")
    gm.start()
    gm.expect_eligible("Guard", "Droid")


def test_the_surprised_get_the_last_cards_or_a_lower_score(evening):
    evening.fight("year-zero", unrolled(), start=False)
    gm = evening.gm
    surprise(gm, "All of Theirs")
    evening.client.wait_for(lambda _: scores(evening)["guard"])
    assert sorted(scores(evening)[who] for who in ("guard", "droid")) == [[9], [10]]
    evening.fight("dnd-2024-score", unrolled(modifier=2), start=False)
    evening.caught_up(gm)
    surprise(gm, "Pilot")
    evening.client.wait_for(lambda _: scores(evening)["pilot"] == [7])


def test_the_gm_swaps_two_initiatives(evening):
    evening.fight("d20", start=False)
    evening.gm.more("Pilot").get_by_label("Swap initiatives with").select_option("Scout")
    evening.gm.press("Swap")
    evening.client.wait_for(lambda _: scores(evening)["pilot"] == [4])
    assert scores(evening)["scout"] == [20]
