"""Every legal first round of a small fight is played, and their number is compared with a count on paper."""

import pytest

from tests.engines.fights import Fight, ours, theirs


def moves(fight):
    view = fight.view
    if view.layout == "ladder":
        # Claims at a level are simultaneous, so they are made in one order only.
        later = [
            who for who, usable in view.usable_skills.items() if usable and who > max(view.acting, default="")
        ]
        return [("claim", who, {"skill": "Guns"}) for who in later] + [("end-turn", None, {})]
    if view.layout == "queue":
        later = [who for who in fight.queue[1:] if who > max(view.hit, default="")]
        return [("hit", who, {}) for who in later] + [("end-turn", None, {})]
    if view.nominees:
        return [("end-turn", None, {"next": who}) for who in view.nominees]
    return [("claim", who, {}) for who in view.eligible] or [("end-turn", None, {})]


def rounds(fight):
    if fight.view.round > 1:
        return 1
    return sum(rounds(fight.fork().do(do, who, **fields)) for do, who, fields in moves(fight))


def sides(us, them):
    return [ours(f"a{n}") for n in range(us)] + [theirs(f"b{n}") for n in range(them)]


@pytest.mark.parametrize(
    ("options", "cast", "total"),
    [
        # 4! orders, and the last names any of the 3 others.
        ({}, sides(2, 2), 24 * 3),
        ({"may_name_self": True}, sides(2, 2), 24 * 4),
        # 4! / 2! orders of A, B, boss, boss, and the last names either of the 2 others.
        ({}, [*sides(1, 1), theirs("boss", activations=2)], 12 * 2),
    ],
)
def test_popcorn(options, cast, total):
    assert rounds(Fight({"engine": "popcorn", **options}, *cast)) == total


@pytest.mark.parametrize(
    ("cast", "total"),
    [
        # The pattern of sides is fixed, and each side orders its own: 3! x 2!.
        (sides(3, 2), 12),
        (sides(1, 4), 24),
        # 2! for ours; the minion takes any of the 3 picks of theirs.
        ([*sides(2, 1), theirs("boss", activations=2)], 2 * 3),
    ],
)
def test_alternating(cast, total):
    assert rounds(Fight("alternating", *cast)) == total


@pytest.mark.parametrize(
    ("ratings", "total"),
    [
        # With Guns at r, one acts at any of the r + 1 levels down to Mediocre, or not at all.
        ((3, 1), 5 * 3),
        ((2, 2, 0), 4 * 4 * 2),
        # Poor Guns works only at Poor, and keeps the call going there for the other too: 1, 0, -1 or never.
        ((1, -1), 4 * 2),
    ],
)
def test_the_ladder(ratings, total):
    cast = [ours(f"a{n}", skills={"Guns": rating}) for n, rating in enumerate(ratings)]
    assert rounds(Fight("ladder", *cast)) == total


@pytest.mark.parametrize(
    ("size", "total"),
    [
        # A hits B, and is on top again; or misses, and B hits or misses.
        (2, 1 + 2),
        # A hits both: 1. A hits one: the other hits nobody or only that one (A is on top: 2), both (it is on
        # top itself: 1), or only A (the third acts, in 4 ways): 7, twice. A hits nobody: B hits C or both (2),
        # or else C acts (2 x 4).
        (3, 1 + 2 * 7 + 2 + 8),
    ],
)
def test_advantage_with_every_choice_of_victims(size, total):
    assert rounds(Fight("advantage", *(ours(f"a{n}", -n) for n in range(size)))) == total
