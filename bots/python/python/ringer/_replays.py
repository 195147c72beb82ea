"""Replays as arrays, for imitation."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._interface import Floats, Interface, Path, to_json


@dataclass(frozen=True)
class Track:
    """One player's match. Each array has a row for each think, dead or alive."""

    name: str
    is_bot: bool
    observations: Floats
    """What a learner in the player's place would have observed."""
    actions: NDArray[Any]
    """The action that comes nearest to what the player then did."""
    alive: NDArray[np.bool_]


def load(replay: Path, interface: Interface | None = None) -> dict[str, Track]:
    """Runs a replay again, and gives the track of each player, person or bot, by their name.

    Pass an environment's `interface` to get its observations and actions. The default is that of an
    environment with no options but the replay's mode. No program is run.
    """
    mode = _native.mode_of(replay)
    interface = interface or Interface(mode)
    if interface.mode != mode:
        raise ValueError(f"{replay} is of the mode {mode}, and the interface of {interface.mode}")
    if interface.actions not in ("keys", "continuous"):
        raise ValueError("a replay holds keys and not words, so use 'keys' or 'continuous' actions")
    settings = to_json(interface.to_dict() | {"data": interface.data})
    names, kind = interface.observation_names, interface.action_space().dtype
    tracks: dict[str, Track] = {}
    for name, is_bot, sensed, done in _native.load(replay, settings):
        observations = np.frombuffer(sensed, np.float32).reshape(-1, len(names))
        actions = np.frombuffer(done, np.float32).reshape(-1, len(interface.action_names))
        alive = observations[:, names.index("me.alive")] > 0
        # Someone who leaves and comes back has a track for each stay.
        key, stay = name, 1
        while key in tracks:
            stay += 1
            key = f"{name} ({stay})"
        tracks[key] = Track(name, is_bot, observations, actions.astype(kind), alive)
    return tracks
