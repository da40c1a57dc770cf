"""The usual fight: two players' characters and three foes."""

ROLLS = {"pilot": 18, "captain": 15, "medic": 12, "guard": 9, "dog": 4}
OWNERS = {"pilot": "ann", "medic": "bob"}
