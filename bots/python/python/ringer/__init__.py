"""Train bots in Ringer's own simulation, and learn from its replays.

`Env`, `VectorEnv` and `ParallelEnv` are the environments. `load` reads a replay as arrays, and
`export` turns a trained network into a bot. Importing this registers `Ringer-v0` with Gymnasium.
"""

import gymnasium

from . import _native
from ._env import Env
from ._export import export
from ._interface import Interface
from ._matches import LEARNER, REWARD_PARTS, Options
from ._parallel import ParallelEnv
from ._replays import Track, load
from ._vector import VectorEnv

__all__ = [
    "LEARNER",
    "MODES",
    "REWARD_PARTS",
    "Env",
    "Interface",
    "Options",
    "ParallelEnv",
    "Track",
    "VectorEnv",
    "export",
    "load",
]
__version__: str = _native.VERSION

MODES: tuple[str, ...] = tuple(_native.MODES)

# The environment makes these checks itself, and each wrapper would slow every step.
gymnasium.register(
    "Ringer-v0",
    entry_point="ringer:Env",
    vector_entry_point="ringer:VectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)
