"""Whatever comes as a host message gets an answer, and a refusal changes nothing."""

import copy
import json
from functools import cache

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.bridge.tabs import PARTY, SNIPER, Tab, new_table, started
from whosup.protocol.presets import PRESETS
from whosup.table import NewTable

WORDS = [
    "pilot",
    "dog",
    "sniper-id",
    "ours",
    "theirs",
    "c1",
    "next",
    "previous",
    "set-current",
    "new-fight",
    "",
]
WORDS += [
    "current",
    "removed",
    "held",
    "used",
    "turn.granted",
    "slot-lost.used",
    "slot-lost.by-hand",
    "\ud800",
    "\0",
]
LEAVES = st.sampled_from(
    [None, True, False, 0, 1, -1, 12, 2**70, 0.5, 1e300, float("nan"), "x" * 5000, *WORDS]
)
ANYTHING = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=4,
)
fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=200, phases=[Phase.generate])


@cache
def _played(preset):
    tab = started({**SNIPER, "roll": 7}, rules=PRESETS[preset].model_dump(mode="json"))
    for _ in range(3):
        tab.press("next")
    tab.do("defeat", who="dog")
    return tab


def in_mid_fight(preset="faction-slots"):
    was = _played(preset)
    table = new_table(
        made=NewTable(was.table.id, was.table.records, was.table.keys), revision=was.table.revision
    )
    return Tab(table, copy.deepcopy(was.board))


def places(value):
    """Every (container, key) within."""
    for key in (
        list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from places(value[key])


def spoiled(data, message, values=ANYTHING):
    message = copy.deepcopy(message)
    for _ in range(data.draw(st.integers(1, 3))):
        if found := list(places(message)):
            holder, key = found[data.draw(st.integers(0, len(found) - 1))]
            match data.draw(st.sampled_from(["set", "set", "delete", "double"])):
                case "delete":
                    del holder[key]
                case "double" if isinstance(holder, list):
                    holder.append(copy.deepcopy(holder[key]))
                case _:
                    holder[key] = data.draw(values)
    return message


def sendable(value):
    return json.dumps(value, allow_nan=False, ensure_ascii=False).encode()


def check_deliveries(table):
    for delivery in table.deliveries():
        sendable(json.loads(delivery.json))


@fuzz
@given(st.data())
def test_any_host_message_is_answered_and_leaves_a_table_that_works(data):
    tab = in_mid_fight()
    claim = {"id": "k", "do": "claim", "who": "medic", "encounter": tab.encounter["id"]}
    event, message = data.draw(
        st.sampled_from(
            [
                (
                    "host",
                    {
                        "kind": "attach",
                        "adapter": "chalkboard",
                        "world": "w",
                        "party": PARTY,
                        "combats": ["c1"],
                    },
                ),
                (
                    "host",
                    {"kind": "snapshot", "combat": "c1", "data": tab.board, "returning": True, "failed": "x"},
                ),
                ("host", {"kind": "gone", "combat": "c1"}),
                ("host", tab.intent("set-current", id="i", who="medic", detail={"a": 1})),
                ("relay", {"sender": PARTY[1], "event": "command", "payload": claim}),
                ("relay", {"sender": PARTY[1], "event": "host", "payload": tab.intent("next", id="i")}),
                ("relay", {"sender": PARTY[1], "event": "ask", "payload": {"ask": "log", "format": "csv"}}),
            ]
        )
    )
    before = dict(tab.table.records)
    ack = tab.table.request("gm", event, spoiled(data, message))
    sendable([ack, tab.table.records])
    assert ack["ok"] or tab.table.records == before
    assert event == "host" or "Sniper Zed" not in json.dumps(ack)
    check_deliveries(tab.table)
    tab.attach()
    tab.sync()


@fuzz
@given(
    st.data(),
    st.sampled_from(
        ["faction-slots", "hero-traced", "whole-battle", "fate-advantage", "fate-ladder", "popcorn"]
    ),
)
def test_any_backup_leaves_a_fight_that_can_be_played(data, preset):
    board = copy.deepcopy(_played(preset).board)
    backup = json.loads(board["backup"])
    part = data.draw(st.sampled_from(["fight", "resume"]))
    holder = backup if part == "fight" else backup["fight"]
    holder[part] = spoiled(data, holder[part], LEAVES)
    tab = Tab(new_table(), board | {"backup": json.dumps(backup)})
    tab.sync()
    assert "adapter failed" not in str(tab.notices)
    for _ in range(4):
        assert tab.table.request("gm", "host", tab.intent("next"))["ok"], tab.encounter
    tab.sync()
    check_deliveries(tab.table)
