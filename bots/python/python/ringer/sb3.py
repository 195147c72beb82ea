"""Ringer for Stable-Baselines3, which must be installed."""

from __future__ import annotations

import pathlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.policies import ActorCriticPolicy

from . import _export
from ._interface import Floats, Interface, Path
from ._matches import REWARD_PARTS, Options
from ._vector import VectorEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack


class VecEnv(vec_env.VecEnv):  # type: ignore[misc, unused-ignore]
    """A `ringer.VectorEnv` with the interface that Stable-Baselines3 expects."""

    def __init__(
        self, num_envs: int, *, threads: int | None = None, **options: Unpack[Options]
    ) -> None:
        self.envs = VectorEnv(num_envs, threads=threads, autoreset_mode="SameStep", **options)
        self.interface = self.envs.interface
        spaces = self.envs.single_observation_space, self.envs.single_action_space
        super().__init__(num_envs, *spaces)

    def reset(self) -> Floats:
        observations, _ = self.envs.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Floats, Floats, NDArray[np.bool_], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        rows = zip(*(info["reward_parts"][name].tolist() for name in REWARD_PARTS), strict=True)
        infos: list[dict[str, Any]] = [
            {"reward_parts": dict(zip(REWARD_PARTS, row, strict=True))} for row in rows
        ]
        for index in np.flatnonzero(terminated | truncated):
            infos[index]["terminal_observation"] = info["final_obs"][index]
            infos[index]["TimeLimit.truncated"] = bool(truncated[index])
            infos[index]["is_success"] = infos[index]["reward_parts"]["win"] > 0
        return observations, rewards, terminated | truncated, infos

    def get_images(self) -> Sequence[NDArray[np.uint8]]:
        return self.envs.render()

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.envs, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any
    ) -> list[Any]:
        """Calls `report` or `save_replay` for each of the matches."""
        method = getattr(self.envs, method_name)
        return [method(index, *args, **kwargs) for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def export(
    folder: Path, interface: Interface, model: Any, *, sample: bool = False, name: str = "Learned"
) -> pathlib.Path:
    """As `ringer.export`, for a PPO or A2C model with an `MlpPolicy`."""
    policy, normalizer = model.policy, model.get_vec_normalize_env()
    if (
        not isinstance(policy, ActorCriticPolicy)
        or policy.squash_output
        or policy.activation_fn not in (torch.nn.Tanh, torch.nn.ReLU)
        or type(policy.pi_features_extractor).__name__ != "FlattenExtractor"
        or hasattr(policy, "lstm_actor")
        or (normalizer is not None and normalizer.norm_obs)
    ):
        raise ValueError(
            "only the MlpPolicy of PPO or A2C can be exported, with Tanh or ReLU, and trained on "
            "observations that were not normalised"
        )
    linear = [it for it in policy.mlp_extractor.policy_net if isinstance(it, torch.nn.Linear)]
    layers = [
        (layer.weight.detach().cpu().numpy(), layer.bias.detach().cpu().numpy())
        for layer in (*linear, policy.action_net)
    ]
    is_tanh = policy.activation_fn is torch.nn.Tanh
    return _export.export(
        folder,
        interface,
        layers,
        activation="tanh" if is_tanh else "relu",
        sample=sample,
        name=name,
    )
