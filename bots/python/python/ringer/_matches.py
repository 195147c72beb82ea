"""The options that all the environments take, and the native matches behind them."""

import difflib
import json
import math
import numbers
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

import numpy as np
from gymnasium.utils import seeding
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._actions import Actions
from ._interface import Floats, Interface, Path, to_json, whole_number

LEARNER = "<learner>"
"""Stands for another learner among the `opponents` or `teammates` of a `ParallelEnv`."""
REWARD_PARTS: tuple[str, ...] = tuple(_native.REWARD_PARTS)
METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 10}

_LONGEST_S = 24 * 3600
# Seeds stay below this, so that any reader of a report's JSON gets them exactly.
_SEEDS = 2**53


class Options(TypedDict, total=False):
    """The keyword arguments of every environment. The first six are those of `Interface`."""

    mode: str
    actions: Actions
    rays: int
    slots: Mapping[str, int]
    traits: Mapping[str, float | bool | str]
    data: Path
    arena: Path | Sequence[Path]
    """A name or a file. Of several, the seed of each episode picks one."""
    opponents: Path | Sequence[Path]
    """Bots, as `--bot` takes them."""
    teammates: Path | Sequence[Path]
    """Bots on the learner's team."""
    first: bool
    """Whether the learner's side joins before its opponents."""
    seconds: float
    """The time limit, or 0 for none. The default is a tournament's."""
    score_limit: int
    friendly_fire: bool
    reward: Mapping[str, float]
    """The weight of each of `REWARD_PARTS` that counts. The default is `{"points": 1}`."""
    render_mode: str | None


def _unknown(what: str, name: str, known: Sequence[str]) -> str:
    hints = [f"did you mean {it!r}? " for it in difflib.get_close_matches(str(name), known, 1)]
    return f"there is no {what} {name!r}; {''.join(hints)}the {what}s are {', '.join(known)}"


def _listed(paths: Path | Sequence[Path]) -> list[Path]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _weights(reward: Mapping[str, float]) -> list[float]:
    for name, weight in reward.items():
        if name not in REWARD_PARTS:
            raise ValueError(_unknown("reward part", name, REWARD_PARTS))
        if not isinstance(weight, numbers.Real) or not math.isfinite(weight):
            raise ValueError(f"reward[{name!r}] must be a finite number, not {weight!r}")
    return [reward.get(name, 0.0) for name in REWARD_PARTS]


def _line_up(
    options: Options, interface: Interface, rival: str | None
) -> tuple[list[dict[str, Any]], list[str]]:
    """The players in the order in which they join, and the names of the learners among them."""
    mode, teams = interface.mode, interface._description["teams"]
    own = [LEARNER, *_listed(options.get("teammates", ()))]
    usual = rival or interface._description["bot"] or "rookie"
    other = _listed(options.get("opponents", [usual] * len(own) if teams != 1 else ()))
    if teams == 0 and len(own) > 1:
        raise ValueError(f"the mode {mode} has no teams, so it takes no teammates")
    if teams == 1 and other:
        raise ValueError(f"in the mode {mode} all are on one side, so it takes no opponents")
    sides = [("learner", own), ("rival", other)]
    if other and not options.get("first", False):
        sides.reverse()
    entrants = [
        {"bot": None if bot == LEARNER else bot, "team": team}
        for team, (_, side) in enumerate(sides)
        for bot in side
    ]
    names = [f"{title}_{number}" for title, side in sides for number in range(side.count(LEARNER))]
    return entrants, names


def match_seed(seed: int | None, generator: np.random.Generator) -> int:
    """A seed that is given is the match's own, as with `ringer simulate --seed`."""
    return int(generator.integers(_SEEDS)) if seed is None else seed % 2**64


def seeded(seed: int | None) -> np.random.Generator:
    """The generator that Gymnasium makes of a seed."""
    return seeding.np_random(seed)[0]


class Matches:
    """Native matches, whose results come as frames: one row for each learner of each match.

    A row holds the observation, the reward, its parts, `terminated` and `truncated`.
    """

    def __init__(
        self, options: Options, count: int = 1, threads: int = 1, *, is_parallel: bool = False
    ) -> None:
        for name in options:
            if name not in Options.__annotations__:
                raise TypeError(_unknown("option", name, list(Options.__annotations__)))
        self.render_mode = options.get("render_mode")
        if self.render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode must be 'rgb_array' or None, not {self.render_mode!r}")
        self.interface = Interface(
            options.get("mode", "deathmatch"),
            options.get("actions", "keys"),
            options.get("rays", 0),
            options.get("slots"),
            options.get("traits"),
            options.get("data"),
        )
        entrants, self.agents = _line_up(options, self.interface, LEARNER if is_parallel else None)
        if len(self.agents) > 1 and not is_parallel:
            raise ValueError("only a ParallelEnv can have more than one learner")
        seconds = options.get("seconds")
        if seconds and not (isinstance(seconds, numbers.Real) and 1 <= seconds <= _LONGEST_S):
            raise ValueError(f"seconds must be 0, or from 1 to {_LONGEST_S}, not {seconds!r}")
        settings = {
            "interface": self.interface.to_dict() | {"data": self.interface.data},
            "mode": self.interface.mode,
            "arenas": _listed(options.get("arena", ())),
            "entrants": entrants,
            "learners": self.agents,
            "seconds": seconds,
            "score_limit": whole_number("score_limit", options.get("score_limit", 0), 0) or None,
            "friendly_fire": bool(options.get("friendly_fire")),
            "weights": _weights(options.get("reward", {"points": 1.0})),
        }
        self._native: _native.Matches | None = _native.Matches(to_json(settings), count, threads)
        self.size = len(self.interface.observation_names)
        self._width = self.size + len(REWARD_PARTS) + 3
        self._action_width = len(self.interface.action_names)

    @property
    def native(self) -> _native.Matches:
        if self._native is None:
            raise RuntimeError("the environment has been closed")
        return self._native

    def reset(self, seeds: Sequence[int | None]) -> Floats:
        return np.frombuffer(self.native.reset(seeds), np.float32).reshape(-1, self._width)

    def step(self, actions: ArrayLike | Sequence[ArrayLike], *rows: int) -> Floats:
        numbers = np.asarray(actions, np.float32)
        if numbers.shape != (*rows, self._action_width):
            raise ValueError(
                f"the action has the shape {numbers.shape}, and needs {(*rows, self._action_width)}"
            )
        frames = self.native.step(numbers.tobytes())
        return np.frombuffer(frames, np.float32).reshape(-1, self._width)

    def split(self, row: Floats) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        """One row as the five results of a step."""
        reward, *parts, terminated, truncated = row[self.size :].tolist()
        info = {"reward_parts": dict(zip(REWARD_PARTS, parts, strict=True))}
        return row[: self.size], reward, terminated > 0, truncated > 0, info

    def render(self, index: int) -> NDArray[np.uint8]:
        side = _native.PICTURE_SIZE
        return np.frombuffer(self.native.render(index), np.uint8).reshape(side, side, 3)

    def report(self, index: int) -> dict[str, Any]:
        return dict(json.loads(self.native.report(index)))

    def percept(self, index: int, learner: int) -> dict[str, Any]:
        return dict(json.loads(self.native.percept(index, learner)))

    def close(self) -> None:
        self._native = None
