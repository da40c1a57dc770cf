"""Every preset, chosen by name, with no other extension installed."""

import json
from importlib.resources import files

import pytest

from whosup.protocol.language import say

LISTED = json.loads(files("whosup.protocol").joinpath("presets.json").read_text(encoding="utf-8"))
GAMES = {game["id"]: game["presets"] for game in LISTED["games"]}
NAMES = ["Pilot", "Guard", "Dog"]


@pytest.mark.parametrize("game", GAMES)
def test_two_rounds_with_a_fall_and_a_revival(evening, game):
    gm, ann = evening.gm(), evening.enter("ann")
    gm.choose("Add to the fight", *map(evening.place, NAMES))
    for preset in GAMES[game]:
        gm.use(say(f"game.{game}", {}), say(f"preset.{preset}", {}))
        gm.picker.play_two_rounds(
            "Dog",
            fall=lambda name: gm.choose("Mark fallen", evening.tokens[name]),
            rise=lambda name: gm.choose("Revive", evening.tokens[name]),
        )
        ann.picker.expect_round(3)
        gm.button("New fight").click()
        gm.button("Yes, end it").click()
        gm.picker.expect_phase("setup")
