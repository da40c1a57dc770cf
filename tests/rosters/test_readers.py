import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whosup.protocol.refusal import Refusal
from whosup.protocol.rules import Rules
from whosup.table import enlist, read_roster
from whosup_adapters.rosters import json_reader, spreadsheet_reader

CLEAN = "name,faction,initiative,speed,hidden\nZo\xeb,ours,12.5,3,no\nGuard,theirs,-2,2,yes\nDroid,ours,,4,\n"
EXPECTED = [
    {"id": "zo\xeb", "name": "Zo\xeb", "faction": "ours", "initiative": (12.5,), "speed": 3},
    {"id": "guard", "name": "Guard", "faction": "theirs", "initiative": (-2,), "hidden": True},
    {"id": "droid", "name": "Droid", "faction": "ours", "speed": 4},
]


def read(content):
    content = json.dumps(content) if isinstance(content, list | dict) else content
    lines = read_roster(
        content.encode() if isinstance(content, str) else content, [json_reader, spreadsheet_reader]
    )
    return [one.model_dump(exclude_defaults=True) for one in enlist(lines, Rules())]


SAVED_AS = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "a quoted decimal comma": CLEAN.replace("12.5", '"12,5"'),
    "excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("\xeb", "e\u0308"),
    "blank rows": "\n,,,,\n" + CLEAN.replace("\n", "\n\n,,,,\n  \n"),
    "a title": 'Name,"Raid\nTuesday, late,,,\n' + CLEAN,
    "other headings": CLEAN.replace(
        "name,faction,initiative,speed", "Character Name, SIDE ,Init.,SPD (1-12)"
    ),
    "other words": CLEAN.replace("no\n", "FALSE\n")
    .replace("yes", "x")
    .replace("ours", "PC")
    .replace("-2", "\u22122"),
    "spaces and quotes": CLEAN.replace("Guard,", ' "Guard" , '),
    "unknown columns": CLEAN.replace("\n", ",notes,\n"),
    "an exponent": CLEAN.replace("12.5", "1.25E+01"),
    "sides with a full stop, or in wide letters": CLEAN.replace("ours", "Ours.").replace(
        "theirs", "\uff54heirs"
    ),
    "json under a comment": "// Tuesday\n" + json.dumps(EXPECTED),
    "a total": CLEAN + "Total,,10.5,9,\n",
    "a pasted markdown table": "```\n|"
    + CLEAN.replace(",", " | ").replace("\n", "|\n|").replace("\n", "\n|---|--|\n", 1)
    + "\n```",
    "json": EXPECTED,
    "json in a scenario": {"rules": {}, "combatants": EXPECTED},
    "json in utf-16, with keys in capitals": json.dumps(
        [{k.upper(): v for k, v in one.items()} for one in EXPECTED]
    ).encode("utf-16"),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(how):
    assert read(SAVED_AS[how]) == EXPECTED


@pytest.mark.parametrize("cell", ["2/3", "2 3", '"2, 3"', '"[2,3]"', "2 / 3"])
def test_an_initiative_can_have_several_numbers(cell):
    assert read(f"initiative,name\n{cell},Pilot")[0]["initiative"] == (2, 3)


def test_zero_is_a_score_and_a_blank_is_not():
    assert [one.get("initiative") for one in read("name,init\nA,0\nB,\nC,n/a")] == [(0,), None, None]


def test_skills_and_stats_come_from_a_list_or_their_own_columns():
    [one] = read('name,skills,Alertness,dex\nJet,"Guns 3, Sleight of Hand: +2",4,18')
    assert (one["skills"], one["stats"]) == ({"Guns": 3, "Sleight of Hand": 2, "Alertness": 4}, {"DEX": 18})


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Vex\nMonster\nOrc", ["Vex", "Monster", "Orc"]),
        ("\nMonster\nOrc", ["Orc"]),
        ("Tuesday\nName\nOrc", ["Orc"]),
        ("Name;;\nOrc;;", ["Orc"]),
        ("| Name |\n|---|\n| Orc |", ["Orc"]),
    ],
)
def test_one_column_loses_nobody_and_keeps_no_separator(content, names):
    assert [one["name"] for one in read(content)] == names


def test_a_stat_block_in_the_list_does_not_cost_the_others_their_side_and_roll():
    vex, orc = read([{"name": "Vex", "side": "ours", "initiative": 3}, {"Name": "Orc", "HP": {"Value": 5}}])
    assert (vex["faction"], vex["initiative"], orc["faction"]) == ("ours", (3,), "theirs")


def test_pasted_lines_are_names():
    assert [one["name"] for one in read("Trooper x2\n\nVex\n")] == ["Trooper 1", "Trooper 2", "Vex"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("title\n\nname,init\nA,1\nB,fast", "Row 5: init is 'fast'. It should be a number"),
        ('name,init\nA,"1,250"', "Row 2: init is '1,250'. That could be thousands"),
        ("name;init\nA;03/01/2026", "Row 2.*looks like a date"),
        ("name,init\nA,12,5", "Row 2: there are more cells"),
        ("name,init\nA,NaN", "Row 2.*number"),
        ("name,init\n,4", "Row 2: there is no name"),
        ("name,speed\nA,30", "Row 2.*speed.*12"),
        ("name,hidden\nA,maybe", "Row 2.*yes or no"),
        ("name,side,faction\nA,ours,theirs", "Row 1: 'side' and 'faction' mean the same"),
        ('name,init\n"A,1\nB,2', "Row 2: a quotation mark"),
        ("A,ours,3", "Row 1.*no header"),
        ("name,init\n", "no combatants"),
        ("", "no combatants"),
        (b"PK\x03\x04rest", "save as CSV"),
        ('[{"name": "A"},\n{"name" "B"}]', "Line 2, column 9"),
        ('[{"name": "A", "initiative": NaN}]', "Entry 1.*initiative"),
        ('[{"name": "A"}, 3]', "Entry 2: there is no name"),
        pytest.param("[" * 100_000, "no list", id="deep"),
        pytest.param("name\n" + "Rat\n" * 1001, "1000 combatants", id="long"),
        pytest.param("x" * 700_000, "larger than", id="large"),
    ],
)
def test_what_is_unclear_is_refused_with_the_place_and_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_in_a_bestiary_init_is_a_modifier_and_speed_is_not_ours():
    assert read('name,cr,environment,speed,init\nOoze,1/4,"cave, ruins",10 ft., -2') == [
        {"id": "ooze", "name": "Ooze", "faction": "theirs", "modifier": -2}
    ]


def test_stat_blocks_give_a_side_and_a_modifier_on_top_of_dexterity():
    blocks = [
        {
            "Name": "Rook",
            "Abilities": {"Dex": 9},
            "Speed": ["30 ft."],
            "InitiativeModifier": 5,
            "Player": "player",
        },
        {"Name": "Wolf", "HP": {"Value": 11}, "TotalInitiativeModifier": 2, "InitiativeAdvantage": True},
        {"Id": "mm.giant-rat"},
        {"Id": "mm.giant-rat"},
    ]
    assert [(one["name"], one["faction"], one.get("modifier"), one.get("dice")) for one in read(blocks)] == [
        ("Rook", "ours", 4, None),
        ("Wolf", "theirs", 2, "2d20kh1"),
        ("Giant Rat", "theirs", None, None),
        ("Giant Rat 2", "theirs", None, None),
    ]


PIECES = [
    "name",
    "init",
    "cr",
    "skills",
    "members",
    "Abilities",
    "Dex",
    "Id",
    "count",
    "dice",
    "1e999",
    "-3",
    "A x3",
]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from([*PIECES, "\ud800", 10**400]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(PIECES), inner),
    max_leaves=8,
)
FILES = (
    st.binary()
    | st.lists(st.sampled_from([*PIECES, *',,,;\t|\n\n\r" ']) | st.text(max_size=2)).map(
        lambda parts: "name," + "".join(parts)
    )
    | st.lists(st.dictionaries(st.sampled_from(PIECES), VALUES).map(lambda entry: {"name": "A"} | entry))
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(FILES)
def test_any_file_gives_a_roster_or_a_refusal_in_words(content):
    try:
        assert json.dumps(read(content), allow_nan=False, ensure_ascii=False).encode()
    except Refusal as refusal:
        assert not refusal.message.encode().startswith(b"refusal.")
