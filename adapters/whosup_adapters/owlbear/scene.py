"""An Owlbear scene as the extension reports it, and what we keep in it. Anyone in the room can write any of it."""

from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

from whosup.protocol.base import Id, Initiative
from whosup.protocol.rules import Rules

TOKEN_KEY = "app.whosup/token"
SCENE_KEY = "app.whosup/scene"
FIGHT_KEY = "app.whosup/fight"

Fields = dict[str, Any]
Kept = TypeVar("Kept", bound=BaseModel)


def fields_of(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def _readable(model: type[Kept], value: object) -> Kept:
    """The fields that make sense. One that does not must not stop the fight."""
    fields = fields_of(value)
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        odd = {fault["loc"][0] for fault in error.errors()}
        return model.model_validate({name: fields[name] for name in fields.keys() - odd})


class Loan(BaseModel):
    """What we have written in a tracker's key on this token. With it the extension can give the key back alone."""

    key: str
    put: Fields = {}
    """It travels in the same update as the values, so a value that differs from it is somebody else's."""
    had: Fields = {}
    """What comes back wherever `put` still stands."""
    idle: Fields = {}
    """What the key says between fights."""


class OnToken(BaseModel):
    of: str | None = None
    """The token that this was written on. On any other it came with a copy."""
    joined: Literal["listed"] | bool | None = None
    """By our menu; `listed` by a tracker; false if taken out although a tracker lists it."""
    side: str | None = None
    fallen: bool = False
    down: list[str] = []
    """The health bars that were empty when `fallen` was written. A bar counts only when it crosses zero."""
    initiative: Initiative | None = None
    shown_as: str | int | float | None = None
    """The tracker's roll that stands for `initiative`, which can hold more than one number, or none."""
    traits: Fields = {}
    lent: Loan | None = None


class SceneLoan(BaseModel):
    """What a tracker's scene keys get when the rule goes off, and when the fight ends."""

    off: Fields = {}
    end: Fields = {}


class OnScene(BaseModel):
    id: Id = "scene"
    """Ours: Owlbear does not name its scenes."""
    on: bool = False
    rules: Rules | None = None
    tracker: str | None = None
    """The GM's choice of a tracker's key, or `none`. Without one it is detected."""
    ended: bool = False
    """The GM ended the fight while the table was out of reach."""
    gms: list[str] = []
    """All who have been seen here as a GM and not since as a player: their tokens are not the party's."""
    lent: SceneLoan | None = None


class Token(BaseModel):
    id: Id
    name: str = ""
    visible: bool = True
    owner: str = ""
    changed_by: str = ""
    image: str = ""
    metadata: Fields = {}

    def entry(self, key: str) -> Fields:
        return fields_of(self.metadata.get(key))

    @cached_property
    def own(self) -> OnToken:
        own = _readable(OnToken, self.metadata.get(TOKEN_KEY))
        return own.model_copy(update={"fallen": False, "down": []}) if self.is_copy else own

    @property
    def is_copy(self) -> bool:
        return bool(self.entry(TOKEN_KEY).get("of", self.id) != self.id)


class Snapshot(BaseModel):
    tokens: Annotated[list[Token], Field(max_length=5000)] = []
    """The images that carry our key or a tracker's, in the scene's order."""
    bare: bool = False
    """The scene has no item at all, not even a map, as while Owlbear changes scenes."""
    scene: Fields = {}
    room: Fields = {}
    gms: list[str] = []
    players: list[str] = []
    """Like `gms`, only those who are connected."""

    @cached_property
    def own(self) -> OnScene:
        return _readable(OnScene, self.scene.get(SCENE_KEY))

    @cached_property
    def known_gms(self) -> list[str]:
        return sorted({*self.own.gms, *self.gms} - set(self.players))
