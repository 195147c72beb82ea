"""The Gymnasium vector environment."""

from __future__ import annotations

import functools
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._interface import Floats, Path, whole_number
from ._matches import METADATA, REWARD_PARTS, Matches, Options, match_seed, seeded

if TYPE_CHECKING:
    from typing_extensions import Unpack

Flags = NDArray[np.bool_]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class VectorEnv(gymnasium.vector.VectorEnv[Floats, NDArray[Any], NDArray[Any]]):
    """Many matches of `Env` in one process, stepped on `threads` threads without the GIL.

    The default is a thread for each core. The results do not depend on how many there are.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        *,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Unpack[Options],
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1)
        self._autoreset = AutoresetMode(autoreset_mode)
        self._arguments = {"threads": threads, "autoreset_mode": autoreset_mode, **options}
        threads = _cores() if threads is None else whole_number("threads", threads, 1)
        self._matches = Matches(options, self.num_envs, threads)
        self._generators = [seeded(None) for _ in range(self.num_envs)]
        self._has_ended = np.zeros(self.num_envs, np.bool_)
        self.metadata = METADATA | {"autoreset_mode": self._autoreset}
        self.render_mode = self._matches.render_mode
        self.interface = self._matches.interface
        self.single_observation_space = self.interface.observation_space()
        self.single_action_space = self.interface.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Floats, dict[str, Any]]:
        """Begins all matches, or those in `options["reset_mask"]`. Match n gets `seed + n`."""
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else list(seed)
        chosen = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs), np.bool_)
        if len(seeds) != self.num_envs or chosen.shape != (self.num_envs,):
            raise ValueError(f"seed and reset_mask need one entry for each of {self.num_envs}")
        return self._begin(chosen, seeds)[:, : self._matches.size].copy(), {}

    def _begin(self, chosen: Flags, given: Sequence[int | None] | None = None) -> Floats:
        seeds: list[int | None] = [None] * self.num_envs
        for index in np.flatnonzero(chosen).tolist():
            seed = given[index] if given else None
            if seed is not None:
                self._generators[index] = seeded(seed)
            seeds[index] = match_seed(seed, self._generators[index])
        frames = self._matches.reset(seeds)
        self._has_ended = self._has_ended & ~chosen
        return frames

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        """Plays one think of each match. One that ends begins again as `autoreset_mode` says."""
        size, were_over = self._matches.size, self._has_ended
        if self._autoreset == AutoresetMode.DISABLED and were_over.any():
            raise gymnasium.error.ResetNeeded("a match is over; call reset() with a reset_mask")
        frames = self._matches.step(actions, self.num_envs)
        if were_over.any():
            frames = self._begin(were_over)
        terminated, truncated = frames[:, -2] > 0, frames[:, -1] > 0
        self._has_ended = ended = terminated | truncated
        observations, info = frames[:, :size], _info_of(frames[:, size + 1 : -2], ~were_over)
        if self._autoreset == AutoresetMode.SAME_STEP and ended.any():
            finals = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(ended):
                finals[index] = observations[index].copy()
            info |= {"final_obs": finals, "_final_obs": ended.copy()}
            info["final_info"] = _info_of(frames[:, size + 1 : -2], ended.copy())
            info["_final_info"] = ended.copy()
            observations = self._begin(ended)[:, :size]
        return observations.copy(), frames[:, size].copy(), terminated, truncated, info

    def render(self) -> tuple[NDArray[np.uint8], ...]:
        """Each match from above."""
        return tuple(self._matches.render(index) for index in range(self.num_envs))

    def report(self, index: int) -> dict[str, Any]:
        """One match so far, as `ringer simulate --json` prints it."""
        return self._matches.report(whole_number("index", index, 0))

    def save_replay(self, index: int, file: Path, *, previous: bool = False) -> None:
        """Keeps the episode of one match as far as it has got, or the one before that."""
        self._matches.native.save_replay(whole_number("index", index, 0), file, previous)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_matches"):
            self._matches.close()

    def __reduce__(self) -> tuple[Any, ...]:
        make = functools.partial(type(self), self.num_envs, **self._arguments)  # type: ignore[arg-type]
        return make, (), {"spec": self.spec}


def _info_of(parts: Floats, mask: Flags) -> dict[str, Any]:
    """Gymnasium puts beside each key a mask of the matches that have it."""
    columns: dict[str, Any] = dict(zip(REWARD_PARTS, parts.T, strict=True))
    columns |= {f"_{name}": mask for name in REWARD_PARTS}
    return {"reward_parts": columns, "_reward_parts": mask}
