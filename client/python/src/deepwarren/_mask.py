"""Which actions the server would accept, worked out from what each hero sees and carries."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from deepwarren import _actions as actions
from deepwarren._client import Message
from deepwarren._features import VIEW_PLANES, VIEW_RADIUS
from deepwarren._knowledge import Knowledge
from deepwarren._legend import Bytes

_STEPS = tuple(actions.DIRECTIONS.values())
_COLUMNS, _ROWS = np.array(_STEPS).T + VIEW_RADIUS


def action_masks(heroes: Sequence[Knowledge], views: Bytes) -> NDArray[np.int8]:
    """`views` are the heroes' `view` planes."""
    plane = dict(zip(VIEW_PLANES, views.view(np.bool_).swapaxes(0, 1), strict=True))
    visible, monster, clear = plane["visible"], plane["monster"], ~plane["opaque"]
    walkable = visible & plane["walkable"]
    vacant = walkable & ~(monster | plane["ally"])
    exposed = _square(visible & (clear | plane["flammable"]), actions.RANGE)

    masks = np.array([hero.sheet.allows for hero in heroes])
    masks[:, actions.MOVE] = (walkable | monster)[:, _ROWS, _COLUMNS]
    masks[:, actions.CLOSE] = (vacant & plane["door"] & clear)[:, _ROWS, _COLUMNS]
    masks[:, actions.DESCEND] = plane["stairs"][:, VIEW_RADIUS, VIEW_RADIUS]
    masks[:, actions.ATTACK] &= _square(monster, actions.REACH)
    masks[:, actions.KNIFE] &= exposed
    masks[:, actions.FIREBOMB] &= exposed
    masks[:, actions.BLINK] &= _square(vacant, actions.RANGE)
    for hero, mask in zip(heroes, masks, strict=True):
        _apply_circumstances(hero, mask)
    return masks.view(np.int8)


def _square(planes: NDArray[np.bool_], radius: int) -> NDArray[np.bool_]:
    span = slice(VIEW_RADIUS - radius, VIEW_RADIUS + radius + 1)
    return planes[:, span, span].reshape(len(planes), -1)


def _apply_circumstances(hero: Knowledge, mask: NDArray[np.bool_]) -> None:
    view, you = hero.view, hero.view["you"]
    if not hero.stands:
        # It can still play cards. `wait` stays, so that there is always something to choose.
        mask[: actions.FREE.start] = mask[actions.FREE.stop :] = False
        mask[actions.WAIT] = True
        return
    if you["health"] == you["max_health"] and not you.get("burning"):
        mask[actions.DRINK] = False
    mask[actions.PICK_UP] = "loot" in view and any(
        _steps(it, you) == 0 and hero.sheet.has_room_for(it["kind"]) for it in view["loot"]
    )
    if mask[actions.DESCEND]:
        guarded = any(it.get("leader") for it in view["actors"])
        mask[actions.DESCEND] = not guarded and hero.floor["depth"] != hero.floor.get("floors")
    if hero.party:
        _mind_allies(view, mask)


def _mind_allies(view: Message, mask: NDArray[np.bool_]) -> None:
    you = view["you"]
    beside = [it for it in view["actors"] if _steps(it, you) == 1]
    in_harm = any(it["kind"] != "hero" for it in beside) or any(
        _steps(it, you) == 0 for it in view.get("hazards", ())
    )
    for ally in (it for it in beside if it["kind"] == "hero"):
        way = _STEPS.index((ally["x"] - you["x"], ally["y"] - you["y"]))
        can_revive, can_swap = you["health"] > 1, not in_harm
        mask[actions.MOVE.start + way] = can_swap if ally["health"] else can_revive


def _steps(one: Message, other: Message) -> int:
    return int(max(abs(one["x"] - other["x"]), abs(one["y"] - other["y"])))
