"""The Gymnasium environment."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._interface import Floats, Path
from ._matches import METADATA, Matches, Options, match_seed

if TYPE_CHECKING:
    from typing_extensions import Unpack

_FLOAT = np.dtype(np.float32)


class Env(gymnasium.Env[Floats, NDArray[Any]]):
    """One learner among bots. A step is one think, a tenth of a second, and an episode one match.

    It takes the keyword arguments of `Options`. A pickled copy is a new environment with the same.
    """

    metadata = METADATA

    def __init__(self, **options: Unpack[Options]) -> None:
        self._options = options
        self._matches = Matches(options)
        self._is_playing = False
        self.interface = self._matches.interface
        self.observation_space = self.interface.observation_space()
        self.action_space = self.interface.action_space()
        self._action_shape = self.action_space.shape
        self.render_mode = self._matches.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """Begins the match of `seed`, or else of the next seed that the last one leads to."""
        super().reset(seed=seed)
        row = self._matches.reset([match_seed(seed, self.np_random)])[0]
        self._is_playing = True
        return row[: self._matches.size], {}

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        """Plays one think. The time limit truncates an episode, and any other end terminates it."""
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no match is being played; call reset()")
        numbers = np.asarray(action)
        if numbers.shape != self._action_shape:
            raise ValueError(f"the action has the shape {numbers.shape}, not {self._action_shape}")
        sensed, reward, terminated, truncated, info = self._matches.native.step_one(
            numbers.tolist()
        )
        if terminated or truncated:
            self._is_playing = False
        return np.frombuffer(sensed, _FLOAT), reward, terminated, truncated, info

    def render(self) -> NDArray[np.uint8]:
        """The whole match from above, as rows of red, green and blue."""
        return self._matches.render(0)

    def percept(self) -> dict[str, Any]:
        """What the latest observation was made from, as a program would be told it."""
        return self._matches.percept(0, 0)

    def report(self) -> dict[str, Any]:
        """The match so far, as `ringer simulate --json` prints it."""
        return self._matches.report(0)

    def save_replay(self, file: Path, *, previous: bool = False) -> None:
        """Keeps this episode as far as it has got, or the one before the last reset."""
        self._matches.native.save_replay(0, file, previous)

    def close(self) -> None:
        self._matches.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), **self._options), (), {"spec": self.spec}
