"""Nothing that a player gets, by any route, holds anything of a hidden or staged combatant or another side's plans."""

import json
import random
import subprocess
import sys

import pytest

from tests.support.presets import BASIC_PRESETS
from tests.support.table import Sitting, combatant, skirmish
from whosup.protocol.presets import PRESETS

SNIPER = combatant(
    "zz-sniper", "theirs", 14.7071, hidden=True, name="Zz-Sniper", skills={"Zz-Rifle": 2}, speed=3
)


def _secrets():
    lurker = SNIPER | {"id": "zz-lurker", "faction": "zz-side", "initiative": 27.7071}
    wave = SNIPER | {"id": "zz-wave", "hidden": False, "staged": True, "wave": "Zz-Wave"}
    mole = SNIPER | {"id": "zz-mole", "faction": "ours", "initiative": 2.7071}
    return [SNIPER, lurker, wave, mole]


def _any_command(table, dice):
    fight = table.fight()
    ids = [one["id"] for one in fight["combatants"]]
    slot = dice.choice([entry["id"] for entry in fight["order"]] or ["none"])
    who = dice.choice(ids)
    fresh = SNIPER | {"id": f"zz-{dice.randrange(10**6)}", "initiative": dice.randrange(25) + 0.7071}
    playing = [
        (
            "claim",
            {
                "who": dice.choice(fight["eligible"] or ids),
                "skill": "Fists" if fight["level"] is not None else None,
            },
        ),
        ("end-turn", {"next": dice.choice([None, *fight["nominees"]])}),
    ]
    return dice.choice(
        playing * 8
        + [
            (do, {"who": who})
            for do in ("revive", "hit", "full-defense", "step-in", "abort", "grant-turn", "vote")
        ]
        + [(do, {"who": who}) for do in ("volunteer", "take-character", "go-next", "release", "roll")]
        + [(do, {}) for do in ("undo", "redo", "skip", "hold", "release", "fill-plan", "retime-fall")]
        + [
            ("defeat", {"who": who, "late": dice.random() < 0.5}),
            ("leave", {"who": dice.choice([one for one in ids if one not in ("pilot", "boss")] or ["none"])}),
            ("join", {"combatant": fresh}),
            ("pencil", {"who": who, "slot": slot}),
            ("move-slot", {"slot": slot}),
            ("remove-slot", {"slot": slot}),
            ("add-timer", {"name": "Fuse", "due": {"who": who}}),
            ("add-timer", {"name": "Zz-Trap", "due": {"turns": 2}, "hidden": True}),
            ("set-scene", {"on": dice.random() < 0.7, "now": dice.random() < 0.5}),
        ]
    )


@pytest.mark.parametrize("hidden", ["absent", "masked"])
@pytest.mark.parametrize(
    "preset", [*BASIC_PRESETS, "savage-worlds-slots", "old-school-sides", "pathfinder", "gurps"]
)
def test_no_route_gives_a_player_anything_of_the_hidden(preset, hidden, seed=0):
    dice = random.Random(f"{preset} {hidden} {seed}")
    table = Sitting()
    table.join("ann", "bob")
    table.watch()
    third = "zz-side" if hidden == "absent" else "third"
    secrets = [one | {"faction": third} if one["faction"] == "zz-side" else one for one in _secrets()]
    rules = PRESETS[preset].model_dump(mode="json") | {
        "hidden": hidden,
        "factions": ["ours", "theirs", third],
    }
    table.start([*skirmish(), *secrets], **rules)
    table.do("rename-encounter", name="Zz-Ambush")
    table.do("set-consensus", method=dice.choice(["first-tap", "vote", "captain"]), countdown=30)
    got = []
    for _ in range(100):
        do, fields = _any_command(table, dice)
        got.append(table.send(do, "ann", **fields))
        if not got[-1]["ok"]:
            table.send(do, **fields)
        table.wait(dice.choice([0, 0, 20]))
    got += [table.ask("log", "ann"), table.ask("log", "tv", format="csv"), table.ask("recap", "ann")]
    for message in [*got, *table.heard["ann"], *table.heard["tv"]]:
        text = json.dumps(message).lower()
        for secret in ("zz-", ".7071"):
            assert secret not in text, text[max(0, text.index(secret) - 300) :][:400]
    assert "zz-sniper" in json.dumps(table.heard["gm"])


def _without_ids(fight):
    return fight | {"turn_id": ""}


def test_players_see_the_same_fight_with_and_without_an_ambusher():
    plain, ambushed = Sitting(), Sitting()
    for table, extra in [(plain, []), (ambushed, [SNIPER])]:
        table.join("ann")
        table.start([*skirmish(), *extra])
    for who in ["scout", "guard", "pilot", "boss", "medic"] * 2:
        if ambushed.fight()["acting"]:
            assert ambushed.fight("ann")["waiting_for_gm"]
            assert (ambushed.fight("ann")["acting"], ambushed.fight("ann")["up"]) == ([], None)
            ambushed.do("end-turn")
        assert _without_ids(ambushed.fight("ann")) == _without_ids(plain.fight("ann"))
        for table in (plain, ambushed):
            table.turns(who)


def test_players_get_no_view_when_only_a_secret_has_changed(table):
    table.start().join("ann")
    heard = len(table.heard["ann"])
    table.do("join", combatant=SNIPER)
    for number in range(20):
        table.do("edit", who="zz-sniper", changes={"name": f"Zz-{number}"})
    table.do("join", combatant=combatant("zz-wave", "theirs", 3, staged=True))
    assert len(table.heard["ann"]) == heard


def test_two_hidden_turns_in_a_row_look_like_one(table):
    table.start([*skirmish(), SNIPER, SNIPER | {"id": "zz-2"}]).join("ann")
    table.turns("pilot", "boss")
    heard = len(table.heard["ann"])
    table.do("end-turn")
    assert table.fight()["acting"] == ["zz-2"]
    assert len(table.heard["ann"]) == heard


@pytest.mark.parametrize(
    "do", ["claim", "release", "volunteer", "take-character", "roll", "vote", "full-defense"]
)
def test_guessing_a_hidden_id_gets_the_same_answer_as_a_made_up_one(table, do):
    table.start([*skirmish(), SNIPER | {"faction": "ours"}]).join("ann")
    table.do("set-consensus", method="vote")
    assert table.send(do, "ann", who="zz-sniper") == table.send(do, "ann", who="nobody")


def test_a_masked_combatant_has_a_slot_but_no_name(table):
    table.start([*skirmish(), SNIPER], hidden="masked").join("ann")
    assert len(table.sources("ann")) == 6
    assert table.fight("ann")["combatants"][-1]["name"] == "Someone unseen"


def test_a_sides_plans_go_only_to_those_who_play_for_it(table):
    table.start().join("ann", "turncoat")
    table.watch()
    table.do("assign-character", who="boss", seat=table.seat("turncoat"))
    table.do("set-consensus", method="vote", countdown=30)
    table.join("bob")
    slots = [entry["id"] for entry in table.fight()["order"]]
    table.do("pencil", "ann", who="scout", slot=slots[2])
    table.do("volunteer", "ann", who="medic")
    table.do("vote", "ann", who="medic")
    table.do("pencil", who="guard", slot=slots[1])
    assert table.refused("vote", "turncoat", who="medic") == "forbidden"

    def plans(by):
        fight = table.fight(by)
        choosing = fight["choosing"]
        return [
            *fight["pencilled"].values(),
            *fight["volunteers"],
            *choosing["votes"].values(),
            choosing["fallback"],
        ]

    assert plans("bob") == ["scout", "medic", "medic", "medic"]
    assert plans("turncoat") == ["guard", None]
    assert plans("tv") == [None]


def test_players_do_not_get_a_foes_stat_block_or_the_gms_preparation(table):
    table.start([one | {"skills": {"Guns": 3}} for one in skirmish()]).join("ann")
    assert [bool(one["skills"]) for one in table.fight("ann")["combatants"]] == [
        True,
        False,
        True,
        False,
        True,
    ]
    assert table.view("ann")["gm"] is None


def test_a_field_of_a_combatant_is_secret_until_the_filter_names_it():
    script = """
import json
from whosup.protocol import combatant

class Combatant(combatant.Combatant):
    weakness: str | None = None

combatant.Combatant = Combatant
from tests.support.table import Sitting, skirmish

table = Sitting()
table.start([one | {"weakness": "zz-fire"} for one in skirmish()]).join("ann")
print(json.dumps([[one["weakness"] for one in table.fight(by)["combatants"]] for by in ("gm", "ann")]))
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert json.loads(printed) == [["zz-fire"] * 5, [None] * 5]


def test_a_field_of_a_view_is_secret_until_the_filter_names_it():
    script = """
import dataclasses, json
from whosup.protocol import views

@dataclasses.dataclass(kw_only=True)
class EncounterView(views.EncounterView):
    twist: str | None = None

views.EncounterView = EncounterView
from tests.support.table import Sitting
from whosup.table.history.encounter import Encounter
from whosup.table.views.player_filter import PlayerFilter

table = Sitting().start().table
view = dataclasses.replace(table.encounter(), twist="zz-twist")
shown = table.reading(lambda draft: PlayerFilter(Encounter(draft).state)).encounter(view, ["ours"])
print(json.dumps([view.twist, shown.twist, shown.round]))
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert json.loads(printed) == ["zz-twist", None, 1]


def test_rolling_for_a_made_up_side_does_not_list_the_real_ones(table):
    roster = [*skirmish(), SNIPER | {"faction": "zz-side"}, combatant("late", "ours")]
    table.start(roster, factions=["ours", "theirs", "zz-side"], rolling={"method": "d20"}).join("ann")
    assert "zz-" not in json.dumps(table.do("roll", "ann", who="late", faction="nobody"))


@pytest.mark.parametrize("switch", [None, {"on": False}, {"on": False, "now": True}])
@pytest.mark.parametrize("preset", BASIC_PRESETS)
def test_staging_a_new_side_sends_players_nothing(table, preset, switch):
    table.start(**PRESETS[preset].model_dump(mode="json")).join("ann")
    if switch:
        table.do("set-scene", **switch)
    heard = len(table.heard["ann"])
    table.do("add-combatants", combatants=[{"name": "Wolf x2", "faction": "beasts", "wave": "Pack"}])
    assert len(table.heard["ann"]) == heard
    table.do("reveal-wave")
    assert table.fight("ann")["rules"]["factions"] == ["ours", "theirs", "beasts"]


@pytest.mark.parametrize("secret", [{"hidden": True}, {"wave": "Pack"}])
@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("unseen", ["Wolf", "Wolf x2", "Wolf x5"])
def test_the_numbers_of_those_in_sight_do_not_count_the_unseen(table, secret, together, unseen):
    table.start().join("ann")
    lines = [{"name": unseen, **secret}, {"name": "Wolf x3"}, {"name": "Wolf x2"}]
    for added in [lines] if together else [[line] for line in lines]:
        table.do("add-combatants", combatants=added)
    seen = [(one["id"], one["name"]) for one in table.fight("ann")["combatants"][5:]]
    assert seen == [(f"wolf-{number}", f"Wolf {number}") for number in range(1, 6)]
    names = [one["name"] for one in table.fight()["combatants"]]
    assert len(set(names)) == len(names)
