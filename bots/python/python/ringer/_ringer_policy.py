"""Plays a trained policy as a Ringer bot. `ringer.export` copies this file, which needs only NumPy.

Ringer itself makes each observation, with the code that made those of the training.
"""

import json
import os
from collections.abc import Callable
from typing import Any

# For one row at a time more threads are slower, and a tournament allows a program only a few.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np
from numpy.typing import ArrayLike, NDArray

import ringer_bot

Policy = Callable[[NDArray[np.float32]], ArrayLike]


def _interface() -> dict[str, Any]:
    with open("interface.json", encoding="utf-8") as file:
        return dict(json.load(file))


def network(file: str, activation: str = "tanh", *, sample: bool = False) -> Policy:
    """The layers in `file` as a policy. It takes the likeliest choices, or else a `sample`."""
    with np.load(file) as arrays:
        layers = [(arrays[f"weights{n}"], arrays[f"biases{n}"]) for n in range(len(arrays) // 2)]
    counts = [len(part["choice"]) for part in _interface()["actions"] if "choice" in part]
    ends = np.cumsum(counts)[:-1]
    generator = np.random.default_rng(ringer_bot.hello().seed)

    def policy(values: NDArray[Any]) -> ArrayLike:
        for weights, biases in layers[:-1]:
            values = weights @ values + biases
            values = np.tanh(values) if activation == "tanh" else np.maximum(values, 0)
        values = layers[-1][0] @ values + layers[-1][1]
        if not counts:
            return np.asarray(values)
        if sample:
            values = values + generator.gumbel(size=len(values))
        return [logits.argmax() for logits in np.split(values, ends)]

    return policy


def _decision(table: list[dict[str, Any]], action: ArrayLike) -> dict[str, Any]:
    keys: dict[str, float | bool] = {}
    decision: dict[str, Any] = {"keys": keys, "do": []}
    for meaning, number in zip(table, np.asarray(action, np.float32).tolist(), strict=True):
        share = 1.0
        if "choice" in meaning:
            part = meaning["choice"][int(number)]
        elif "axis" in meaning:
            part, share = meaning["axis"], max(-1.0, min(number, 1.0))
        else:
            part = meaning["button"] if number > 0 else {}
        for key, value in part.get("keys", {}).items():
            keys[key] = value if isinstance(value, bool) else keys.get(key, 0) + value * share
        if "turn" in part:
            pairs = zip(decision.get("turn", (0, 0)), part["turn"], strict=True)
            decision["turn"] = [so_far + more * share for so_far, more in pairs]
        decision["do"] += part.get("do", [])
    return decision


def play(policy: Policy) -> None:
    """Answers Ringer until the match ends. `policy` turns an observation into an action."""
    interface = _interface()

    @ringer_bot.action
    def think(_: ringer_bot.Percept) -> dict[str, Any]:
        observation = ringer_bot.ask("observation", layout=interface["layout"])
        return _decision(interface["actions"], policy(np.array(observation, np.float32)))

    ringer_bot.run()
