"""What the scene should hold, and the smallest patch that gets it there.

A patch gives, for each metadata key, a new value or the fields of it that change; null deletes.
Nothing about a hidden token is written anywhere but on that token.
"""

from collections.abc import Iterator
from zlib import crc32

from whosup.protocol.combatant import Combatant
from whosup_adapters.lineup import lineup
from whosup_adapters.owlbear.roster import TRAITS, Board, empty_bars
from whosup_adapters.owlbear.scene import (
    FIGHT_KEY,
    SCENE_KEY,
    TOKEN_KEY,
    Fields,
    Loan,
    OnToken,
    SceneLoan,
    Token,
    fields_of,
)
from whosup_adapters.owlbear.trackers import TRACKERS, Roll, Tracker, scores

_MIRRORED = {"faction", "initiative", "hidden", "fallen"}
_KEYS = {tracker.key: {tracker.roll, "active", "ready", "groupIndex"} for tracker in TRACKERS}
_SCENE_KEYS = {key for each in TRACKERS for key in (each.order_key, each.round_key, each.state_key)}


def _patch(metadata: Fields, wanted: Fields) -> Fields:
    patch: Fields = {}
    for key, value in wanted.items():
        if not isinstance(value, dict):
            if metadata.get(key) != value:
                patch[key] = value
            continue
        has = fields_of(metadata.get(key))
        if changes := {name: each for name, each in value.items() if has.get(name) != each}:
            patch[key] = changes
    return patch


def _instead_of(has: object, fields: Fields) -> Fields:
    """These fields and no others."""
    return dict.fromkeys(fields_of(has)) | fields


def _numbered(rows: list[Token]) -> Fields:
    return {str(place): row.id for place, row in enumerate(row for row in rows if row.visible)}


def _places(rows: list[Token]) -> Iterator[tuple[Token, int, int]]:
    """Each row, with the visible rows so far and the hidden ones since. Visible ranks then show no gap."""
    visible = hidden = 0
    for row in rows:
        visible, hidden = (visible + 1, 0) if row.visible else (visible, hidden + 1)
        yield row, visible, hidden


def _moves_the_marker(update: Fields) -> bool:
    return any("active" in fields for fields in update.get("metadata", {}).values())


class Writer:
    def __init__(self, board: Board) -> None:
        self.board, self.now, self.encounter = board, board.now, board.now.encounter
        self.roster = {one.id: one for one in self.encounter.combatants}
        self.underway = self.encounter.phase in ("planning", "running")
        self.keeping = self.now.on and self.encounter.phase != "ended"
        """Whether the tokens follow the encounter."""
        self.leading = board.tracker if self.now.on and self.underway and board.rows else None
        """The tracker that shows our order."""
        self.lineup = lineup(self.encounter, self.now.spent)
        placed = [who for who in self.lineup.rows() if who in board.rows]
        self.rows = [self._as_written(board.rows[who]) for who in dict.fromkeys([*placed, *board.rows])]

    def _as_written(self, token: Token) -> Token:
        one = self.roster.get(token.id) if self.keeping else None
        return token.model_copy(update={"visible": not one.hidden}) if one else token

    def writes(self) -> list[Fields]:
        """At most one update of the tokens and one of the scene."""
        items, scene = self.items(), self._scene()
        return [write for write in ({"items": items}, {"scene": scene}) if any(write.values())]

    # Tokens.

    def items(self) -> list[Fields]:
        dropped: list[str] = []
        if self.keeping:
            mirror = self.now.memory.mirror
            mirror.plan(self.board.combatants(), self.encounter, {*TRAITS, *_MIRRORED})
            dropped = mirror.dropped(self.encounter)
        shown = self._shown(self.leading) if self.leading else {}
        updates = (self._update(token, shown.get(token.id), dropped) for token in self.now.snapshot.tokens)
        # Under a rate limit the extension sends these a few at a time, and the marker should not wait.
        return sorted(filter(None, updates), key=lambda update: not _moves_the_marker(update))

    def _update(self, token: Token, shown: Fields | None, dropped: list[str]) -> Fields | None:
        tracker, listed = self.board.tracker, token.id in self.board.rows
        one = self.roster.get(token.id) if self.keeping else None
        own = token.own.model_copy(update={"lent": None})
        wanted: Fields = self._given_back(token)
        roll = self.board.roll(token)
        if one:
            roll = self._keep(own, token, one, roll)
        elif token.id in dropped:
            own.joined = False if listed else None
        elif not listed and own.joined is not True:
            own.joined = None
        if self.encounter.phase == "ended" or not (one or self.board.fights(token)):
            own.fallen, own.down = False, []
        if self.now.memory.renewing:
            own.initiative = own.shown_as = None
            own.joined = own.joined or None
        if tracker and listed and (one or shown):
            entry = wanted.setdefault(tracker.key, {})
            entry[tracker.roll] = roll
            if one and tracker.sorts_by == "side":
                entry["group"] = int(one.faction != self.encounter.rules.factions[0])
            if shown:
                own.lent = self._loan(tracker, token.entry(tracker.key) | entry, shown)
                entry |= shown

        own.of = None
        kept = own.model_dump(mode="json", exclude_defaults=True)
        had = token.metadata.get(TOKEN_KEY)
        if kept or had is not None:
            wanted[TOKEN_KEY] = _instead_of(had, kept | {"of": token.id})
        update: Fields = {}
        if patch := _patch(token.metadata, wanted):
            update["metadata"] = patch
        if one and one.hidden == token.visible:
            update["visible"] = not one.hidden
        return {"id": token.id} | update if update else None

    def _given_back(self, token: Token) -> Fields:
        lent = token.own.lent
        entry = token.entry(lent.key) if lent else {}
        if not lent or not entry or lent.key not in _KEYS:
            return {}
        back = {name: had for name, had in lent.had.items() if entry.get(name) == lent.put.get(name)}
        switched_off = self.underway and not self.now.on
        fields = back if switched_off else back | lent.idle
        # Anyone can write a loan, but not have us use it on a field that we never borrow.
        return {lent.key: {name: value for name, value in fields.items() if name in _KEYS[lent.key]}}

    def _keep(self, own: OnToken, token: Token, one: Combatant, roll: Roll | None) -> Roll | None:
        """Puts the combatant on its token, and gives the roll that the tracker should have."""
        tracker, rules = self.board.tracker, self.encounter.rules
        own.joined = "listed" if token.id in self.board.rows else True
        own.fallen, own.down = one.fallen, empty_bars(token)
        own.traits = one.model_dump(mode="json", include=TRAITS, exclude_defaults=True)

        told = self.board.says_friendly(token) is not None
        if tracker and tracker.sorts_by == "side" and roll is not None:
            goes_without_saying = one.faction in rules.factions[:2]
        else:
            # In mid-fight a token keeps its side, whoever is handed it or becomes a GM.
            goes_without_saying = one.faction == self.board.usual_side(token) and (told or not self.underway)
        own.side = None if goes_without_saying and not (own.side and not told) else one.faction

        if tracker and roll is not None and one.initiative and scores(roll, rules) != one.initiative:
            roll = tracker.written(one.initiative, rules)
        plain = roll is not None and scores(roll, rules) == one.initiative
        own.initiative, own.shown_as = (None, None) if plain else (one.initiative, roll)
        return roll

    def _shown(self, tracker: Tracker) -> dict[str, Fields]:
        """For each row, the fields that show our order and who is acting."""
        acting = set(self.encounter.acting)
        shown: dict[str, Fields] = {row.id: {"active": row.id in acting} for row in self.rows}
        if tracker.sorts_by == "roll":
            top = sum(row.visible for row in self.rows) + 1
            for row, visible, hidden in _places(self.rows):
                shown[row.id][tracker.roll] = tracker.rank(top - visible, hidden)
        if tracker.sorts_by == "side":
            waiting = set(self.lineup.waiting)
            for row, visible, hidden in _places(self.rows):
                shown[row.id] |= {"ready": row.id in waiting, "groupIndex": visible + hidden / 10_000}
        return shown

    def _loan(self, tracker: Tracker, entry: Fields, shown: Fields) -> Loan:
        idle = {name: value for name, value in (("active", False), ("ready", True)) if name in shown}
        had = {name: entry.get(name) for name in shown if name not in idle}
        return Loan(key=tracker.key, put=shown, had=had, idle=idle)

    # The scene.

    def _scene(self) -> Fields:
        now, tracker = self.now, self.leading
        metadata, lent = now.snapshot.scene, now.snapshot.own.lent
        wanted: Fields = {}
        loan = SceneLoan()
        if tracker:
            wanted, loan = self._round_and_order(tracker)
        elif lent:
            back = lent.off if self.underway else lent.off | lent.end
            wanted = {key: value for key, value in back.items() if key in _SCENE_KEYS}
        wanted[SCENE_KEY] = {
            "on": now.scene.on,
            "rules": now.scene.rules.model_dump(mode="json", exclude_defaults=True),
            "ended": None,
            "gms": now.snapshot.known_gms,
            "lent": loan.model_dump(exclude_defaults=True) or None,
        }
        patch = _patch(metadata, wanted)
        backup = _patch(metadata, {FIGHT_KEY: now.backup or None}) if now.on or not now.backup else {}
        waits, urgent = self._backup_waits(bool(patch)), set(patch)
        # The zipper's list of turns taken is worth a write of its own only after a claim in mid-round.
        if tracker and tracker.sorts_by == "side" and not (now.memory.scene_written and self.lineup.waiting):
            urgent.discard(tracker.order_key or "")
        return {} if waits and not urgent else patch | backup

    def _round_and_order(self, tracker: Tracker) -> tuple[Fields, SceneLoan]:
        wanted: Fields = {}
        loan, round_ = SceneLoan(), self.encounter.round
        if tracker.round_key:
            wanted[tracker.round_key], loan.end[tracker.round_key] = round_, 1
        if tracker.state_key:
            wanted[tracker.state_key] = {"started": True, "round": round_}
            loan.end[tracker.state_key] = {"started": False, "round": 0}
        if tracker.order_key and tracker.sorts_by == "scene":
            has = self.now.snapshot.scene.get(tracker.order_key)
            wanted[tracker.order_key] = _instead_of(has, _numbered(self.rows))
            by_roll = sorted(self.rows, key=lambda row: (tracker.place(self.board.roll(row)), row.id))
            loan.off[tracker.order_key] = _numbered(by_roll)
        if tracker.order_key and tracker.sorts_by == "side":
            taken = {*self.lineup.acted, *self.lineup.acting}
            wanted[tracker.order_key] = [row.id for row in self.rows if row.id in taken and row.visible]
            loan.end[tracker.order_key] = []
        return wanted, loan

    def _backup_waits(self, scene_written: bool) -> bool:
        """A turn may cost three writes: the marker set, the marker cleared, and one to the scene.

        So after a claim the backup goes along only if the scene is written anyway, and then the end of
        that turn does without. The tracker's marker says what the backup is missing.
        """
        memory, encounter = self.now.memory, self.encounter
        checksum = crc32(self.now.backup.encode())
        turn = encounter.turn_id, list(encounter.acting)
        if checksum != memory.backup or turn != memory.turn:
            turn_id, actors = memory.turn or ("", [])
            claimed = turn_id == encounter.turn_id and actors != encounter.acting
            ended = turn_id != encounter.turn_id and bool(actors)
            in_tracker = all(who in self.board.rows for who in (*actors, *encounter.acting))
            memory.backup_waits = bool(
                self.leading and in_tracker and (claimed or (ended and memory.scene_written))
            )
            memory.turn, memory.backup, memory.scene_written = turn, checksum, claimed and scene_written
        return memory.backup_waits
