"""Every preset, chosen by name, with no other extension installed."""

import json
from importlib.resources import files

import pytest

from whosup.protocol.language import say
from whosup_adapters.owlbear.scene import SCENE_KEY

LISTED = json.loads(files("whosup.protocol").joinpath("presets.json").read_text(encoding="utf-8"))
CHOICES = [(game["id"], preset) for game in LISTED["games"] for preset in game["presets"]]
EVENINGS = [CHOICES[start : start + 3] for start in range(0, len(CHOICES), 3)]


@pytest.mark.parametrize("choices", EVENINGS, ids=lambda choices: "+".join(preset for _, preset in choices))
def test_two_rounds_with_a_fall_and_a_revival(evening, choices):
    gm = evening.gm()
    gm.choose("Add to the fight", *map(evening.place, ["Pilot", "Guard", "Dog"]))
    for game, preset in choices:
        gm.use(say(f"game.{game}", {}), say(f"preset.{preset}", {}))
        if preset == "fate-ladder":
            gm.picker.more("Pilot")
            gm.button("Edit").click()
            gm.panel.get_by_label("Skills", exact=True).fill("Guns 1")
            gm.button("Save").click()
        gm.picker.play_two_rounds(
            "Dog",
            fall=lambda name: gm.choose("Mark fallen", evening.tokens[name]),
            rise=lambda name: gm.choose("Revive", evening.tokens[name]),
        )
        assert evening.room.scene.metadata[SCENE_KEY]["rules"]["preset"] == preset
        gm.button("New fight").click()
        gm.button("Yes, end it").click()
        gm.picker.expect_phase("setup")
