from collections import Counter


def _pool(table):
    return table.view()["tokens"]["light"], table.view()["tokens"]["dark"]


def test_the_force_die_has_its_twelve_faces(table):
    table.table.draw = lambda sides, faces=iter(range(12)): next(faces)  # noqa: B008
    table.do("roll-tokens", dice=12)
    assert Counter(table.view()["tokens"]["faces"]) == {"D": 6, "DD": 1, "L": 2, "LL": 3}
    assert _pool(table) == (8, 8)


def test_a_player_rolls_once_until_the_pool_is_cleared(table):
    table.join("ann")
    table.do("roll-tokens", "ann")
    assert table.refused("roll-tokens", "ann") == "already-rolled"
    table.do("set-tokens", light=0, dark=0)
    table.do("roll-tokens", "ann")
    assert sum(_pool(table)) in (1, 2)


def test_spending_flips_a_token_and_the_pool_lasts_across_fights_and_undo(table):
    table.start().join("ann")
    table.do("set-tokens", light=1, dark=1, name="Story Points")
    table.wait(60)
    table.do("flip-token", "ann")
    assert table.refused("flip-token", "ann") == "no-token"
    table.do("undo")
    table.start()
    pool = table.view("ann")["tokens"]
    assert (_pool(table), pool["name"], pool["light_since"] - pool["dark_since"]) == (
        (0, 2),
        "Story Points",
        60,
    )
    table.do("flip-token")
    assert _pool(table) == (1, 1)


def test_the_pool_is_out_of_sight_until_it_is_asked_for(table):
    assert table.view()["tokens"] is None
    table.do("set-tokens", light=2, shown=False)
    assert table.view()["tokens"] is None
    table.do("set-tokens")
    assert _pool(table) == (2, 0)


def test_a_player_cannot_bring_out_a_pool_that_the_gm_has_put_away(table):
    table.join("ann")
    table.do("set-tokens", light=2, shown=False)
    assert table.refused("flip-token", "ann") == table.refused("roll-tokens", "ann") == "forbidden"
