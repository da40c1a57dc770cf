"""A roster comes in by file or paste, and is seen before it is added."""

import json

from playwright.sync_api import expect

from tests.web.people import button, field, fill, upload


def choose_file(gm, content):
    upload(field(gm.dialog, "Choose or drop a file"), "roster.csv", content)


def test_the_preview_shows_what_will_be_added_and_can_be_changed(table, gm):
    gm.preview("Name\tSide\tInitiative\nVex\tPC\t15\nGuard x4\tEnemy\t9\nRat\t\t1\nSpy\t\t3")
    expect(gm.dialog.get_by_label("Side of Vex")).to_have_value("ours")
    expect(gm.dialog.get_by_label("How many of Guard")).to_have_value("4")
    expect(button(gm.dialog, "Add 7 combatants")).to_be_visible()
    client = table.gm()
    assert client.encounter is None
    gm.dialog.get_by_role("checkbox", name="Rat").uncheck()
    gm.dialog.get_by_label("How many of Guard").fill("2")
    gm.dialog.get_by_label("Side of Spy").select_option(label="Ours")
    gm.accept_preview()
    client.ask("ping")
    assert [(one["name"], one["faction"], one["initiative"]) for one in client.encounter["combatants"]] == [
        ("Vex", "ours", [15]),
        ("Guard 1", "theirs", [9]),
        ("Guard 2", "theirs", [9]),
        ("Spy", "ours", [3]),
    ]


def test_a_faulty_file_names_its_row_and_the_mended_one_reads_as_a_spreadsheet_saved_it(gm):
    gm.open_import()
    choose_file(gm, "name,side,initiative\nVex,ours,15\nKira,ours,soon\n")
    expect(gm.alert).to_contain_text("soon")
    expect(gm.alert).to_contain_text("3")
    choose_file(gm, b"x" * 700_000)
    expect(gm.alert).to_contain_text("600 kB")
    choose_file(gm, "Session 4;;\r\n\r\nName;Side;Initiative\r\nZoë;ours;12,5\r\n".encode("cp1252"))
    expect(gm.dialog.get_by_role("listitem")).to_contain_text("initiative 12.5")
    gm.accept_preview()
    assert gm.picker.names == ["Zoë"]


def test_a_few_are_picked_from_a_bestiary_and_staged_as_a_wave(table, gm):
    gm.open_import()
    choose_file(gm, "name,cr,init,hp\n" + "".join(f"Beast {number},1,2,10\n" for number in range(80)))
    expect(button(gm.dialog, "Add 0 combatants")).to_be_disabled()
    expect(gm.dialog.get_by_role("listitem").first).to_contain_text("modifier +2")
    gm.dialog.get_by_label("How many of Beast 71").fill("2")
    gm.dialog.get_by_label("name their wave").fill("Second wave")
    gm.accept_preview()
    added = table.gm().encounter["combatants"]
    assert [(one["wave"], one["staged"], one["modifier"], one["initiative"]) for one in added] == [
        ("Second wave", True, 2, None)
    ] * 2


def test_a_dropped_stat_block_list_is_read(gm):
    gm.open_import()
    blocks = json.dumps([{"Name": "Paladin", "Player": "player", "HP": {"Value": 30}}])
    dragged = gm.page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'party.json')); return data; }",
        blocks,
    )
    field(gm.dialog, "Or paste rows").dispatch_event("drop", {"dataTransfer": dragged})
    expect(gm.dialog.get_by_label("Side of Paladin")).to_have_value("ours")
    button(gm.dialog, "Back").click()
    fill(gm.dialog, {"Or paste rows": "Vex\nStormtrooper x2"})
    button(gm.dialog, "Preview").click()
    gm.accept_preview()
    assert gm.picker.names == ["Vex", "Stormtrooper 1", "Stormtrooper 2"]
