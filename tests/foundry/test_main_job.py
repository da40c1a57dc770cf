"""The main job, from nothing to two rounds of faction slots."""

import json

import pytest
from playwright.sync_api import expect

from tests.hosts.foundry.doubts import V13, V14_CONTRARY

AFTER_THE_KILL = ["current", "waiting", "waiting", "removed", "waiting"]


def play_two_rounds(night, gm, ann, bob, interrupt):
    gm.switch.check()
    gm.native("startCombat")

    # Both players tap for the first slot before either has heard of the other's claim.
    for screen in (ann, bob):
        screen.picker.expect_eligible("Pilot", "Medic")
    claims = {"pilot": ann, "medic": bob}
    for screen in claims.values():
        screen.page.evaluate("window.turn = game.modules.get('whosup').api.encounter(); 0")
    for who, screen in claims.items():
        order = f"{{do: 'claim', who: 'token-{who}', turn_id: turn.turn_id}}"
        screen.page.evaluate(f"window.ack = game.modules.get('whosup').api.send({order}); 0")
    acks = {who: screen.get("ack") for who, screen in claims.items()}
    first, second = sorted(acks, key=lambda who: not acks[who]["ok"])
    assert acks[first]["ok"]
    assert acks[second]["error"]["code"] == "taken"
    assert first.title() in acks[second]["error"]["message"]
    night.turn(claims[first], first, 1)

    night.claim(gm, "dog")
    interrupt()
    night.expect_agreement("dog", 1)
    gm.picker.end_turn()
    night.turn(claims[second], second)
    night.turn(gm, "captain")
    night.turn(gm, "guard")

    # The captain took the fourth slot, and is marked a click late, when round 2 has opened.
    gm.picker.expect_round(2)
    gm.skull("captain")
    ann.picker.expect_fallen("Captain")
    assert [state for _, state in ann.picker.slots] == AFTER_THE_KILL
    expect(ann.picker.log).to_contain_text("Captain")

    night.turn(bob, "medic", 2)
    night.turn(gm, "guard")
    night.turn(ann, "pilot")
    night.claim(gm, "dog", 2)
    night.expect_agreement("dog", 2)
    night.expect_turns(first, "dog", second, "captain", "guard", "medic", "guard", "pilot", "dog")

    gm.switch.uncheck()
    gm.button("Switch now").click()
    night.expect_rolls()
    night.until(lambda: night.world.combat()["flags"]["whosup"], {})
    gm.expect_current("dog", 2)
    expect(ann.picker.root).to_have_count(0)


@pytest.mark.parametrize("build", [V13, V14_CONTRARY], ids=str)
def test_two_rounds_through_a_service_that_only_the_gm_can_reach(evening, service, build):
    night = evening(build, service=service).cast(rules=False)
    gm, ann, bob = night.join("gm", paired=False), night.join("ann"), night.join("bob")
    assert (
        ann.get(f"fetch('{service.url}healthz', {{mode: 'no-cors'}}).then(() => true, () => false)") is False
    )
    gm.menu("connection")
    gm.pair(service.gm_link)
    expect(gm.window).to_contain_text("Connected to")
    gm.close_window()

    def restart():
        service.kill()
        bob.picker.expect_status("offline")
        service.start()

    play_two_rounds(night, gm, ann, bob, restart)
    public = json.dumps([night.world.database.data, night.world.writes, night.world.messages])
    assert service.gm_key.partition(".")[2] not in public


def test_a_kill_marked_before_the_last_end_turn_costs_the_same_slot(evening):
    night = evening(V13).cast()
    [gm] = night.start()
    for who in ("pilot", "dog", "medic", "captain"):
        night.turn(gm, who)
    night.claim(gm, "guard")
    gm.skull("captain")
    gm.picker.expect_fallen("Captain")
    gm.picker.end_turn()
    gm.picker.expect_round(2)
    assert [state for _, state in gm.picker.slots] == AFTER_THE_KILL
