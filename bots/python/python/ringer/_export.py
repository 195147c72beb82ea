"""A trained network as a bot that needs only NumPy."""

import io
import json
import os
import pathlib
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike

from ._interface import Interface, Path, to_json

_NOTICE = "A trained bot, written by ringer.export."


def export(
    folder: Path,
    interface: Interface,
    layers: Iterable[tuple[ArrayLike, ArrayLike]],
    *,
    activation: Literal["tanh", "relu"] = "tanh",
    sample: bool = False,
    name: str = "Learned",
) -> pathlib.Path:
    """Writes a bot into `folder`, and returns the path to give to `--bot` or a tournament.

    Args:
        folder: A new or empty folder, or one that an earlier export wrote.
        interface: That of the environment in which the network was trained.
        layers: The weights, of shape (outputs, inputs), and the biases of each layer. The last
            gives a continuous action, or the logits of each choice of a discrete one in turn.
        activation: What comes between the layers.
        sample: Whether to draw each choice by its logits, and not take the likeliest.
        name: The bot's name in a match.
    """
    if activation not in ("tanh", "relu"):
        raise ValueError(f"activation must be 'tanh' or 'relu', not {activation!r}")
    files = {
        "weights.npz": _packed(interface, layers),
        "interface.json": to_json(interface.to_dict()).encode(),
        "ringer_policy.py": pathlib.Path(__file__).with_name("_ringer_policy.py").read_bytes(),
        "bot.py": _program(activation, sample).encode(),
        "bot.ron": _behaviour(name, interface).encode(),
    }
    folder = pathlib.Path(folder)
    _check_replaceable(folder, files)
    folder.mkdir(parents=True, exist_ok=True)
    for file, contents in files.items():
        partial = folder / f".{file}.{os.getpid()}"
        partial.write_bytes(contents)
        partial.replace(folder / file)
    return folder / "bot.ron"


def _check_replaceable(folder: pathlib.Path, files: dict[str, bytes]) -> None:
    """An earlier export is replaced, unless someone has since edited its program."""
    taken = [file for file in files if (folder / file).exists()]
    if not taken:
        return
    written = {_program(kind, sample) for kind in ("tanh", "relu") for sample in (False, True)}
    program, behaviour = (
        (folder / file).read_text("utf-8", "replace") if file in taken else ""
        for file in ("bot.py", "bot.ron")
    )
    if program not in written or _NOTICE not in behaviour:
        raise FileExistsError(
            f"{folder} has {', '.join(taken)} of its own, which would be lost; name another folder"
        )


def _packed(interface: Interface, layers: Iterable[tuple[ArrayLike, ArrayLike]]) -> bytes:
    arrays: dict[str, Any] = {}
    width = len(interface.observation_names)
    for number, layer in enumerate(layers):
        weights, biases = (np.asarray(array, np.float32) for array in layer)
        if biases.ndim != 1 or weights.shape != (len(biases), width):
            raise ValueError(
                f"layer {number} has weights of shape {weights.shape} and biases of shape "
                f"{biases.shape}, and needs (n, {width}) and (n,)"
            )
        if not (np.isfinite(weights).all() and np.isfinite(biases).all()):
            raise ValueError(f"layer {number} has a number that is not finite")
        arrays |= {f"weights{number}": weights, f"biases{number}": biases}
        width = len(biases)
    needed = spaces.flatdim(interface.action_space())
    if not arrays or width != needed:
        raise ValueError(f"the last layer must have {needed} outputs")
    packed = io.BytesIO()
    np.savez(packed, **arrays)
    return packed.getvalue()


def _program(activation: str, sample: bool) -> str:
    return (
        f'"""{_NOTICE} `play` takes any function from an observation to an action."""\n\n'
        "from ringer_policy import network, play\n\n"
        f'play(network("weights.npz", "{activation}", sample={bool(sample)}))\n'
    )


def _behaviour(name: str, interface: Interface) -> str:
    # A temperament is a bare word, and the other traits are written as in JSON.
    traits = (
        f"{trait}: {value if isinstance(value, str) else to_json(value)}"
        for trait, value in interface.traits.items()
    )
    return (
        f"// {_NOTICE}\n"
        "Behaviour(\n"
        "    version: 1,\n"
        f"    name: {json.dumps(name, ensure_ascii=False)},\n"
        '    program: "bot.py",\n'
        f"    traits: ({', '.join(traits)}),\n"
        '    states: [(name: "Think", actions: [Program(name: "think")])],\n'
        ")\n"
    )
