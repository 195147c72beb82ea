"""The PettingZoo parallel environment."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
import pettingzoo
from numpy.typing import ArrayLike, NDArray

from ._interface import Floats, Path
from ._matches import METADATA, Matches, Options, match_seed, seeded

if TYPE_CHECKING:
    from typing_extensions import Unpack

Infos = dict[str, dict[str, Any]]


class ParallelEnv(pettingzoo.ParallelEnv[str, Floats, NDArray[Any]]):
    """Several learners in one match, for self-play and teams.

    It takes the keyword arguments of `Options`. There is one learner, and another for each
    `LEARNER` among the `teammates` and the `opponents`. The default opponents are all learners. The
    agents are `learner_0` and its teammates, and `rival_0` and its.
    """

    metadata = METADATA | {"name": "ringer_v0", "is_parallelizable": True}

    def __init__(self, **options: Unpack[Options]) -> None:
        self._options = options
        self._matches = Matches(options, is_parallel=True)
        self._generator = seeded(None)
        self.interface = self._matches.interface
        self.render_mode = self._matches.render_mode
        self.possible_agents = self._matches.agents
        self.agents = []
        names = self.possible_agents
        self.observation_spaces = {name: self.interface.observation_space() for name in names}
        self.action_spaces = {name: self.interface.action_space() for name in names}

    def observation_space(self, agent: str) -> gymnasium.Space[Floats]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[NDArray[Any]]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Floats], Infos]:
        """Begins the match of `seed`, or else of the next seed that the last one leads to."""
        if seed is not None:
            self._generator = seeded(seed)
        frames = self._matches.reset([match_seed(seed, self._generator)])
        self.agents = list(self.possible_agents)
        observations = dict(zip(self.agents, frames[:, : self._matches.size], strict=True))
        return observations, {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays one think. An agent that dies stays in `agents`, since it will respawn."""
        agents = self.agents
        if not agents:
            raise gymnasium.error.ResetNeeded("no match is being played; call reset()")
        if set(actions) != set(agents):
            raise ValueError(f"there must be one action for each of {agents}, not {list(actions)}")
        frames = self._matches.step([actions[agent] for agent in agents], len(agents))
        columns = zip(*map(self._matches.split, frames), strict=True)
        observations, rewards, terminated, truncated, infos = (
            dict(zip(agents, column, strict=True)) for column in columns
        )
        if frames[0, -2:].any():
            self.agents = []
        return observations, rewards, terminated, truncated, infos

    def render(self) -> NDArray[np.uint8]:
        """The whole match from above, as rows of red, green and blue."""
        return self._matches.render(0)

    def percept(self, agent: str) -> dict[str, Any]:
        """What an agent's latest observation was made from, as a program would be told it."""
        return self._matches.percept(0, self.possible_agents.index(agent))

    def report(self) -> dict[str, Any]:
        """The match so far, as `ringer simulate --json` prints it, with the agents by name."""
        return self._matches.report(0)

    def save_replay(self, file: Path, *, previous: bool = False) -> None:
        """Keeps this episode as far as it has got, or the one before the last reset."""
        self._matches.native.save_replay(0, file, previous)

    def close(self) -> None:
        self._matches.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), **self._options), ()
