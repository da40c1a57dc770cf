"""A world's documents as Foundry's server keeps them, with its permissions and its merging."""

import copy

OWNER = 3
ASSISTANT = 3
COLLECTIONS = {
    "Actor": "actors",
    "ActorDelta": "delta",
    "ActiveEffect": "effects",
    "Combat": "combats",
    "Combatant": "combatants",
    "CombatantGroup": "groups",
    "Item": "items",
    "Scene": "scenes",
    "Setting": "settings",
    "Token": "tokens",
    "User": "users",
}


class Refused(Exception):
    pass


def find(documents, document_id):
    for document in documents:
        if document["_id"] == document_id:
            return document
    raise Refused(f"The document {document_id} does not exist")


def merge(target, changes):
    """Objects merge at every depth, so a key that is left out survives."""
    for key, value in changes.items():
        if value == {"$delete": True}:
            target.pop(key, None)
        elif key in ("combatants", "groups"):
            for change in value:
                merge(find(target[key], change["_id"]), change)
        elif isinstance(value, dict) and isinstance(target.get(key), dict):
            merge(target[key], value)
        else:
            target[key] = copy.deepcopy(value)


class Database:
    def __init__(self, doubts):
        self.doubts = doubts
        self.data = {name: [] for name in ("users", "actors", "scenes", "combats", "settings")}

    def apply(self, operation, user_id):
        """Carries out a whole operation or none of it."""
        data = copy.deepcopy(self.data)
        parent = data
        for kind, document_id in operation["parents"]:
            parent = find(parent[COLLECTIONS[kind]], document_id)
        documents = parent[COLLECTIONS[operation["type"]]]
        user = find(data["users"], user_id)
        for entry in operation["data"]:
            creating = operation["action"] == "create"
            document = entry if creating else find(documents, entry["_id"])
            if user["role"] < ASSISTANT and not self._player_may(operation, parent, document, entry, user_id):
                raise Refused(
                    f"User {user['name']} lacks permission to {operation['action']} {operation['type']}"
                )
            if creating:
                documents.append(copy.deepcopy(entry))
            elif operation["action"] == "update":
                merge(document, entry)
            else:
                documents.remove(document)
        if operation["type"] == "Combatant" and "combatTurn" in operation["options"]:
            parent["turn"] = operation["options"]["combatTurn"]
            parent["round"] = operation["options"].get("combatRound", parent["round"])
        for combat in data["combats"]:
            if combat["round"] < 0 or (combat["turn"] or 0) < 0:
                raise Refused("Combat validation failed: round and turn may not be negative")
        self.data = data

    def _player_may(self, operation, parent, document, entry, user_id):
        keys = set(entry) - {"_id"}
        match operation["type"], operation["action"]:
            case "Combat", "update":
                if "playersKeepOff" in self.doubts and not self._owns(operation["currentActor"], user_id):
                    return False
                return keys <= {"round", "turn", "combatants"}
            case "Combatant", "update":
                allowed = {"initiative", "flags"} | (
                    set() if "ownersCannotDefeat" in self.doubts else {"defeated"}
                )
                return keys <= allowed and self._owns(document["actorId"], user_id)
            case ("Combatant", _) | ("Token", "update"):
                return self._owns(document["actorId"], user_id)
            case "Actor" | "ActorDelta", "update":
                return self._owns(document["_id"], user_id)
            case "ActiveEffect" | "Item", _:
                return self._owns(parent["_id"], user_id)
        return False

    def _owns(self, actor_id, user_id):
        owners = [actor["ownership"] for actor in self.data["actors"] if actor["_id"] == actor_id]
        return any(levels.get(user_id, levels.get("default")) == OWNER for levels in owners)
