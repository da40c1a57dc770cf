import pytest

from tests.engines.fights import Fight, ours, theirs


@pytest.fixture
def fight():
    return Fight(
        "ladder",
        ours("professor", skills={"Academics": 5, "Fists": 1}),
        ours("ace", skills={"Guns": 3}),
        theirs("spy", skills={"Guns": 3, "Deceit": 2}),
    )


def levels_called(fight):
    """Through one round in which nobody claims."""
    levels, number = [], fight.view.round
    while fight.view.round == number:
        levels.append(fight.view.level)
        fight.end()
    return levels


def test_levels_run_from_the_best_skill_down_to_mediocre(fight):
    assert levels_called(fight) == [5, 4, 3, 2, 1, 0]


def test_a_round_opens_at_mediocre_at_least_and_goes_down_to_the_lowest_skill_of_anyone_waiting():
    fight = Fight("ladder", ours("oaf", skills={"Art": -2}), theirs("rat"))
    assert levels_called(fight) == [0, -1, -2]
    assert fight.do("claim", "oaf").end().view.round == 3


def test_levels_at_which_nobody_waiting_could_act_are_passed_over(fight):
    assert fight.do("claim", "professor", skill="Academics").end().view.level == 3


def test_a_level_has_its_name_or_beyond_the_names_its_number():
    fight = Fight("ladder", ours("god", skills={"Might": 9}))
    assert fight.said[-1] == "The call is +9."
    assert fight.end().said == ["The call is Legendary."]


def test_skill_names_ignore_case_and_an_unlisted_skill_is_mediocre(fight):
    assert fight.refused("claim", "professor", skill="Guns") == "skill-too-low"
    assert fight.refused("claim", "professor") == "skill-too-low"
    assert fight.do("claim", "professor", skill="ACADEMICS").view.claimed_skills == {"professor": "Academics"}
    assert fight.end(4).do("claim", "ace", skill="Juggling").view.level == 0


def test_each_candidate_is_offered_the_skills_that_reach_the_level_best_first(fight):
    assert fight.end(3).view.usable_skills == {
        "professor": ["Academics"],
        "ace": ["Guns"],
        "spy": ["Guns", "Deceit"],
    }


def test_a_claim_keeps_the_turn_and_a_release_does_not(fight):
    turn = fight.end(2).state.turn
    fight.do("claim", "ace", skill="Guns").do("claim", "spy", skill="Guns")
    assert (fight.view.acting, fight.state.turn) == (["ace", "spy"], turn)
    assert fight.refused("release") == "not-claimed"
    fight.do("release", "ace")
    assert (fight.view.acting, fight.view.eligible) == (["spy"], ["professor", "ace"])
    assert fight.state.turn != turn


def test_one_who_falls_may_claim_until_the_level_closes(fight):
    assert "spy" in fight.end(2).do("defeat", "spy").view.eligible
    assert fight.end().refused("claim", "spy", skill="Guns") == "fallen"


def test_one_who_joins_already_fallen_may_not_claim(fight):
    fight.do("join", combatant=theirs("corpse", skills={"Guns": 9}, fallen=True))
    assert fight.view.eligible == ["professor"]


def test_newcomers_and_the_revived_may_claim_at_once_unless_they_have_acted(fight):
    fight.do("claim", "professor", skill="Academics").do("defeat", ["professor", "ace"]).end()
    fight.do("revive", ["professor", "ace"]).do("join", combatant=theirs("boss", skills={"Guns": 7}))
    assert (fight.view.level, fight.view.eligible) == (3, ["ace", "spy", "boss"])


def test_one_who_leaves_stops_acting_keeps_the_spent_turn_and_closes_no_level(fight):
    fight.do("claim", "professor", skill="Academics").do("leave", "professor")
    fight.do("join", combatant=ours("professor", skills={"Academics": 5}))
    assert (fight.view.level, fight.view.acting, fight.view.eligible) == (5, [], [])


def test_with_nobody_standing_no_round_begins(fight):
    fight.do("defeat", ["professor", "ace", "spy"]).end()
    assert (fight.view.round, fight.view.level) == (1, None)
    assert fight.refused("end-turn") == "nobody-standing"
    assert (fight.do("revive", "ace").view.round, fight.view.level) == (2, 3)


def test_a_stunt_or_the_gm_lets_one_act_at_this_level_whatever_the_skill(fight):
    fight.do("edit", "ace", changes={"stunts": {"goes_next": True}})
    assert fight.refused("go-next", "spy") == "no-stunt"
    assert fight.do("go-next", "ace").do("grant-turn", "spy").view.acting == ["ace", "spy"]
    assert fight.end(2).view.eligible == ["professor", "spy"]


def test_a_level_that_is_called_only_for_the_hidden_is_secret():
    fight = Fight(
        "ladder", ours("ace", skills={"Guns": 3}), theirs("ninja", skills={"Stealth": 4}, hidden=True)
    )
    assert (fight.view.level, fight.view.secret_level, fight.log[-1].secret) == (4, True, True)
    assert (fight.end().view.level, fight.view.secret_level, fight.log[-1].secret) == (3, False, False)
    assert fight.do("claim", "ace", skill="Guns").end().view.secret_level
