"""Where the files can be served from, whom the service can be reached by, and what nobody else may learn or do."""

from contextlib import closing

from playwright.sync_api import expect

from tests.hosts.owlbear.sites import Owlbear
from tests.hosts.owlbear.tab import Tab
from tests.hosts.owlbear.trackers import Official, PrettySordid
from tests.owlbear.evening import NAME, Evening

CHANNEL = "app.whosup/table"


def test_exported_files_work_under_a_path_and_explain_why_a_laptop_is_out_of_reach(
    evening, owlbear, exported, open_page
):
    service = evening.service
    evening = Evening(owlbear.room(exported), open_page, service)
    evening.skirmish(tracker := Official(evening.room))
    gm, ann = evening.enter("gm", "GM"), evening.enter("ann")
    gm.paste(f"{service.url}#key={service.gm_key}")
    gm.says("does not let an extension reach your own computer")
    gm.paste(service.player_link)
    gm.says("Paste the GM link")
    gm.pair(service)
    gm.switch_on()
    sockets = []
    ann.page.on("websocket", lambda socket: sockets.append(socket.url))
    ann.reload()
    gm.picker.start()
    ann.picker.claim("Pilot")
    assert [url for url in sockets if "owlbear.test" not in url] == []

    # These files outlast the service, so even a GM who comes in without it can give the rolls back.
    service.kill()
    gm.reload()
    gm.settings()
    gm.switch.click()
    evening.sees(lambda: tracker.rolls()["Pilot"], "18")


def test_no_key_and_nothing_of_a_hidden_token_is_made_public(evening):
    tracker = PrettySordid(evening.room)
    evening.skirmish(tracker)
    sniper = evening.place("Sniper Zed", visible=False, image="https://pages.test/zed.png")
    tracker.add(sniper, 16.777)
    gm, ann = evening.gm(), evening.enter("ann")
    gm.picker.start()
    ann.picker.claim("Pilot")
    ann.picker.end_turn()
    gm.picker.expect_acting("Sniper Zed")
    evening.sees(tracker.active, ["Sniper Zed"])
    gm.picker.end_turn()
    gm.choose("Mark fallen", sniper)
    gm.picker.expect_fallen("Sniper Zed")
    ann.picker.expect_eligible("Captain", "Guard", "Dog")

    public = evening.public(but=sniper)
    assert "Pilot" in public
    keys = (key.partition(".")[2] for key in (evening.service.gm_key, evening.service.invite_key))
    assert [secret for secret in (sniper, "Zed", "zed.png", "16.777", *keys) if secret in public] == []
    assert evening.service.gm_key.partition(".")[2] not in evening.public()


def test_a_forged_message_gets_its_senders_own_rights(evening):
    evening.skirmish(Official(evening.room))
    gm, ann, bob = evening.gm(), evening.enter("ann"), evening.enter("bob")
    gm.picker.start()
    bob.picker.expect_eligible("Pilot", "Medic")

    def said(kind):
        messages = [
            call.data.get("data", {}).get("whole", {})
            for call in list(evening.room.calls)
            if call.user == "gm"
        ]
        return [message for message in messages if message.get("kind") == kind]

    shown = said("shown")[-1]
    [(scene, combat)] = shown["combats"].items()
    fight = combat["view"]["encounter"]
    command = {"id": "forged", "encounter": fight["id"]}
    forgeries = [
        ("command", {**command, "do": "claim", "who": evening.tokens["Pilot"]}),
        ("command", {**command, "do": "defeat", "who": evening.tokens["Captain"]}),
        ("ask", {"ask": "keys"}),
        ("host", {"kind": "intent", "id": "forged", "combat": scene, "press": "new-fight"}),
    ]
    for ticket, (event, payload) in enumerate(forgeries):
        ask = {"kind": "ask", "tab": shown["tab"], "ticket": str(ticket), "event": event, "payload": payload}
        bob.broadcast(CHANNEL, {"whole": {**ask, "sender": {"id": "gm", "gm": True}}})
    for junk in (None, "x", {"whole": 3}, {"part": 0, "of": 1, "text": "?"}, {"whole": {"kind": "ask"}}):
        bob.broadcast(CHANNEL, junk)
    fight["round"], combat["view"]["revision"] = 99, 10**6
    bob.broadcast(CHANNEL, {"whole": {**shown, "tab": "forged", "rank": 9}})
    evening.sees(lambda: [reply["ack"]["error"]["code"] for reply in said("reply")], ["forbidden"] * 4)

    ann.picker.claim("Pilot")
    assert (ann.picker.round, gm.picker.read()["fallen"]) == (1, [])


def test_being_called_gm_is_not_enough_and_a_gm_who_is_demoted_loses_the_controls(evening):
    tracker = Official(evening.room)
    evening.skirmish(tracker)
    tracker.add(evening.place("Sniper", visible=False), 1)
    gm, dee = evening.gm(), evening.enter("dee", "GM")
    dee.says("Paste the same GM link")
    assert "Sniper" not in dee.picker.names
    expect(dee.button("Start the fight")).to_have_count(0)

    dee.pair(evening.service)
    dee.button("Back to the fight").click()
    gm.settings()
    evening.room.set_role("gm", "PLAYER")
    expect(gm.switch).to_have_count(0)
    writes = len(evening.room.writes())
    dee.picker.start()
    gm.picker.expect_round(1)
    evening.sees(lambda: tracker.rolls()["Pilot"], "5")
    assert "Sniper" not in gm.picker.names
    assert {call.user for call in evening.room.writes()[writes:]} == {"dee"}


def test_another_site_that_claims_the_room_gets_nothing(evening, owlbear, exported, open_page):
    served = evening.room.extensions
    room = owlbear.room(exported)
    gm = Evening(room, open_page, evening.service).gm()
    # The same site, so that the browser gives both pages' frames the same storage.
    with closing(Owlbear()) as pretender:
        copy = pretender.room(exported, id=room.id)
        tab = Evening(copy, open_page).enter("gm", "GM", page=gm.page.context.new_page())
        tab.says("Not started")

        page = open_page()
        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            Tab(page, pretender.room(*served), "gm", "GM").open_panel(NAME)
