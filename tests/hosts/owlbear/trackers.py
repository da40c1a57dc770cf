"""Other trackers, as a room sees them: the data that they keep and what their buttons write."""

import math
import re


def parse_float(text):
    found = re.match(r"\s*[-+]?(\d+\.?\d*|\.\d+)", text)
    return float(found[0]) if found else -math.inf


class Official:
    key = "rodeo.owlbear.initiative-tracker/metadata"
    count = "count"

    def __init__(self, room):
        self.room = room

    def entry(self, item, roll, player):
        return {"count": str(roll), "active": False}

    def add(self, token, roll, player=False):
        self.room.edit(
            [token], lambda item: item["metadata"].update({self.key: self.entry(item, roll, player)})
        )

    def remove(self, token):
        self.room.edit([token], lambda item: item["metadata"].pop(self.key))

    def set(self, token, by="gm", **fields):
        self.room.edit([token], lambda item: item["metadata"][self.key].update(fields), by)

    def type_roll(self, token, roll):
        """Every keystroke is written."""
        for length in range(1, len(str(roll)) + 1):
            self.set(token, count=str(roll)[:length])

    def listed(self, entry):
        return isinstance(entry.get("count"), str) and isinstance(entry.get("active"), bool)

    def place(self, item):
        return -parse_float(item["metadata"][self.key]["count"])

    def rows(self):
        entries = [(item, item["metadata"].get(self.key)) for item in self.room.items()]
        items = [item for item, entry in entries if isinstance(entry, dict) and self.listed(entry)]
        return sorted(items, key=self.place)

    def order(self):
        return [item["name"] for item in self.rows()]

    def active(self):
        return [item["name"] for item in self.rows() if item["metadata"][self.key]["active"]]

    def rolls(self):
        return {item["name"]: item["metadata"][self.key][self.count] for item in self.rows()}

    def round(self):
        return None

    def next(self, by="gm", step=1):
        with self.room.lock:
            rows = self.rows()
            now = next((at for at, item in enumerate(rows) if item["metadata"][self.key]["active"]), -1)
            self.turned(now, now + step, len(rows))
            self.activate(rows[(now + step) % len(rows)]["id"], by)

    def turned(self, now, then, rows):
        """Called before the marker moves from one row to another, which may be past either end."""

    def activate(self, token, by):
        def mark(item):
            item["metadata"][self.key]["active"] = item["id"] == token

        rows = self.rows()
        changed = [
            item["id"] for item in rows if item["metadata"][self.key]["active"] != (item["id"] == token)
        ]
        self.room.edit(changed, mark, by)


class PrettySordid(Official):
    prefix = "com.pretty-initiative/"
    key = prefix + "metadata"

    def __init__(self, room):
        super().__init__(room)
        room.set_room_metadata({self.prefix + "advancedControls": True, self.prefix + "displayRound": True})

    def entry(self, item, roll, player):
        return {"count": str(roll), "active": False, "group": 0 if player else 1}

    def place(self, item):
        order = list(self.room.scene.metadata.get(self.prefix + "order", {}).values())
        return order.index(item["id"]) if item["id"] in order else len(order)

    def round(self):
        return self.room.scene.metadata.get(self.prefix + "roundCount", 1)

    def turned(self, now, then, rows):
        if then >= rows or (then < 0 and self.round() > 1):
            self.room.set_scene_metadata({self.prefix + "roundCount": self.round() + (1 if then > 0 else -1)})

    def sort(self):
        with self.room.lock:
            rows = sorted(self.rows(), key=lambda item: Official.place(self, item))
            order = {str(at): item["id"] for at, item in enumerate(rows)}
            self.room.set_scene_metadata({self.prefix + "order": order})
            self.activate(rows[0]["id"], "gm")


class Zipper(PrettySordid):
    """Pretty Sordid's other mode: two lists of flags, and no Next."""

    def __init__(self, room):
        super().__init__(room)
        room.set_room_metadata({self.prefix + "zipperEnabled": True})

    def place(self, item):
        entry = item["metadata"][self.key]
        return entry.get("group", 1), entry.get("groupIndex", math.inf)

    def ready(self):
        return [item["name"] for item in self.rows() if item["metadata"][self.key].get("ready", True)]

    def take_turn(self, token, by="gm"):
        def flag(item):
            entry = item["metadata"][self.key]
            entry["active"] = item["id"] == token
            if entry["active"]:
                entry["ready"] = False

        with self.room.lock:
            stack = self.room.scene.metadata.get(self.prefix + "previousStack", [])
            self.room.set_scene_metadata({self.prefix + "previousStack": [*stack, token]})
            touched = [
                row["id"] for row in self.rows() if row["id"] == token or row["metadata"][self.key]["active"]
            ]
            self.room.edit(touched, flag, by)

    def reset(self, by="gm"):
        with self.room.lock:
            self.room.set_scene_metadata({self.prefix + "previousStack": []})
            tokens = [item["id"] for item in self.rows()]
            self.room.edit(
                tokens, lambda item: item["metadata"][self.key].update(ready=True, active=False), by
            )


class BattleBoard(Official):
    prefix = "com.missing-link-dev.battle-board/"
    key = prefix + "metadata"
    count = "initiative"
    numbers = ("initiative", "ac", "currentHP", "maxHP", "tempHP", "movement", "attackRange", "elevation")

    def entry(self, item, roll, player):
        return {
            **dict(zip(self.numbers, (roll, 10, 10, 10, 0, 30, 60, 0), strict=True)),
            "name": item["name"],
            "visible": item["visible"],
            "active": False,
            "playerCharacter": player,
            "inInitiative": True,
            "groupId": None,
            "conditions": [],
        }

    def remove(self, token):
        self.set(token, inInitiative=False, active=False, groupId=None, initiative=0)

    def type_roll(self, token, roll):
        self.set(token, initiative=roll)

    def listed(self, entry):
        return (
            isinstance(entry.get("name"), str)
            and all(type(entry.get(key)) in (int, float) for key in self.numbers)
            and all(isinstance(entry.get(key), bool) for key in ("active", "visible", "playerCharacter"))
            and entry.get("inInitiative") is not False
        )

    def place(self, item):
        entry = item["metadata"][self.key]
        return -math.floor(entry["initiative"]), entry["initiative"], entry["name"]

    def state(self):
        return self.room.scene.metadata.get(self.prefix + "sceneState", {"started": False, "round": 0})

    def round(self):
        return self.state()["round"]

    def save(self, started, round):
        self.room.set_scene_metadata({self.prefix + "sceneState": {"started": started, "round": round}})

    def start(self):
        with self.room.lock:
            self.activate(self.rows()[0]["id"], "gm")
            self.save(True, 1)

    def end(self):
        with self.room.lock:
            self.activate(None, "gm")
            self.save(False, 0)

    def next(self, by="gm", step=1):
        if self.state()["started"] and step < 0 and not self.active():
            self.activate(self.rows()[-1]["id"], by)
        elif self.state()["started"]:
            super().next(by, step)

    def turned(self, now, then, rows):
        if then >= rows or (now == 0 and then < 0 and self.round() > 1):
            self.save(True, self.round() + (1 if then > 0 else -1))


def stat_bubbles(health, most):
    return {
        "com.owlbear-rodeo-bubbles-extension/metadata": {"health": health, "max health": most, "hide": False}
    }


def grimoire(health, most):
    data = {"hp": health, "maxHp": most, "armorClass": 12, "hpTrackerActive": True, "initiative": 0}
    return {"com.bitperfect-software.hp-tracker/data": {**data, "stats": {"initiativeBonus": 0}}}
