"""What a learner senses, and what it can do."""

import json
import numbers
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native
from ._actions import Actions, table_of

Floats = NDArray[np.float32]
Path = str | os.PathLike[str]

SLOTS = ("enemies", "teammates", "messages", "shots", "sounds")


def to_json(value: object) -> str:
    """JSON of settings, which may hold paths and NumPy's numbers."""

    def plain(other: Any) -> Any:
        return other.item() if isinstance(other, np.generic) else os.fspath(other)

    return json.dumps(value, default=plain, allow_nan=False)


def whole_number(name: str, value: object, least: int) -> int:
    """The value of an option that counts something."""
    if not isinstance(value, numbers.Integral) or not least <= int(value) < 2**31:
        raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}")
    return int(value)


class Interface:
    """The observations and the actions of a learner in one mode. They are alike in all its arenas.

    Args:
        mode: One of `ringer.MODES`.
        actions: "keys", "continuous", "words", or a dict of lists of vocabulary words.
        rays: How many level rays measure the distance to walls.
        slots: How many "enemies", "teammates", "messages", "shots" and "sounds" have room.
        traits: Traits as in a behaviour file, such as `{"reaction_s": 0.25}`. The caps apply.
        data: A data folder to use in place of, or over, the one that is built in.
    """

    def __init__(
        self,
        mode: str = "deathmatch",
        actions: Actions = "keys",
        rays: int = 0,
        slots: Mapping[str, int] | None = None,
        traits: Mapping[str, float | bool | str] | None = None,
        data: Path | None = None,
    ) -> None:
        self.mode = mode
        self.actions = actions
        self.traits = dict(traits or {})
        self.data = None if data is None else os.path.abspath(data)
        self._description: dict[str, Any] = json.loads(_native.describe(mode, self.data))
        self._layout = self._description["layout"] | {"rays": whole_number("rays", rays, 0)}
        for kind, count in (slots or {}).items():
            if kind not in SLOTS:
                raise ValueError(f"there are no slots for {kind!r}, only for {', '.join(SLOTS)}")
            self._layout[kind] = whole_number(f"slots[{kind!r}]", count, 0)
        self._table = table_of(actions, self._description)
        self.observation_names: tuple[str, ...] = tuple(
            _native.observation_names(to_json(self._layout))
        )
        self.action_names: tuple[str, ...] = tuple(self._table)

    def observation_space(self) -> spaces.Space[Floats]:
        """A new space with one number for each of `observation_names`."""
        return spaces.Box(-1.0, 1.0, (len(self.observation_names),), np.float32)

    def action_space(self) -> spaces.Space[NDArray[Any]]:
        """A new space with one number for each of `action_names`."""
        parts = self._table.values()
        if all("choice" in part for part in parts):
            return spaces.MultiDiscrete([len(part["choice"]) for part in parts])
        return spaces.Box(-1.0, 1.0, (len(parts),), np.float32)

    def choices(self, action_name: str) -> list[dict[str, Any]]:
        """What each value of one number of a discrete action adds to the bot's decision."""
        return list(self._table[action_name]["choice"])

    def to_dict(self) -> dict[str, Any]:
        """The form in which the simulation, and an exported bot, read it."""
        return {
            "layout": self._layout,
            "actions": list(self._table.values()),
            "traits": self.traits,
        }
