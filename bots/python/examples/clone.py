"""Clones a player from replays, by supervised learning, and exports the clone.

pip install torch matplotlib
python clone.py --player Veteran --out clone replays/*.replay
"""

import argparse
import pathlib
import sys

import numpy as np
import torch
from common import play_duels, plot
from torch.nn.utils import prune

import ringer

OPTIONS = {"actions": "keys", "rays": 16, "slots": {"enemies": 1, "shots": 1}}
# The clone is shown only these. Given its own speed or cooldown, it would merely learn to keep
# doing whatever it is doing.
INPUTS = ("enemy0", "ray", "hurt", "sound", "me.pitch", "me.health")
# Fights are a small part of a match and decide it, so their thinks are drawn this much more often.
FIGHT_WEIGHT = 5
# Below 1, the clone keeps to its likelier choices.
TEMPERATURE = 0.4


def examples(replays, player, interface):
    """The player's thinks while alive. Namesakes in one match have a number after the name."""
    tracks = [
        track
        for replay in replays
        for name, track in ringer.load(replay, interface).items()
        if name.partition(" (")[0] == player
    ]
    if not tracks:
        sys.exit(f"error: nobody called {player} plays in {', '.join(replays)}")
    observations = np.concatenate([track.observations[track.alive] for track in tracks])
    actions = np.concatenate([track.actions[track.alive] for track in tracks])
    return torch.from_numpy(observations), torch.from_numpy(actions)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("replays", nargs="+")
    parser.add_argument("--player", default="Veteran")
    parser.add_argument("--out", type=pathlib.Path, default="clone")
    parser.add_argument("--epochs", type=int, default=12)
    arguments = parser.parse_args()
    if len(arguments.replays) < 2:
        parser.error("give at least two replays, since the last is held out to test the clone")
    torch.set_num_threads(1)
    torch.manual_seed(1)

    interface = ringer.Interface(**OPTIONS)
    seen, done = examples(arguments.replays[:-1], arguments.player, interface)
    held_out = examples(arguments.replays[-1:], arguments.player, interface)
    print(f"{len(seen)} thinks to learn from, and {len(held_out[0])} held out")
    counts = interface.action_space().nvec.tolist()
    sizes = [seen.shape[1], 128, 128, sum(counts)]
    names = interface.observation_names
    layers = [torch.nn.Linear(*sizes[at : at + 2]) for at in range(3)]
    shown = torch.tensor([name.startswith(INPUTS) or name.endswith(".held") for name in names])
    prune.custom_from_mask(layers[0], "weight", shown.expand(sizes[1], -1))
    chances = 1 + (FIGHT_WEIGHT - 1) * seen[:, names.index("enemy0.visible")]
    network = torch.nn.Sequential(layers[0], torch.nn.ReLU(), layers[1], torch.nn.ReLU(), layers[2])

    def loss_on(observations, actions):
        pairs = zip(network(observations).split(counts, dim=1), actions.T, strict=True)
        return sum(torch.nn.functional.cross_entropy(logits, chosen) for logits, chosen in pairs)

    @torch.no_grad()
    def policy(observations):
        heads = network(torch.from_numpy(observations)).split(counts, dim=1)
        return torch.cat([logits.softmax(1).multinomial(1) for logits in heads], 1).numpy()

    optimiser = torch.optim.AdamW(network.parameters(), 5e-3)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, arguments.epochs)
    losses = {"training": [], "held out": []}
    for epoch in range(arguments.epochs):
        for batch in chances.multinomial(len(seen), replacement=True).split(512):
            loss = loss_on(seen[batch], done[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        schedule.step()
        losses["training"].append(loss_on(seen[::5], done[::5]).item())
        losses["held out"].append(loss_on(*held_out).item())
        print(f"epoch {epoch + 1}:", {name: round(each[-1], 3) for name, each in losses.items()})

    with torch.no_grad():
        layers[-1].weight /= TEMPERATURE
        layers[-1].bias /= TEMPERATURE
    weights = [(layer.weight.detach(), layer.bias.detach()) for layer in layers]
    bot = ringer.export(
        arguments.out, interface, weights, activation="relu", sample=True, name="Clone"
    )
    print("Wrote", bot)
    title, epochs = f"Cloning {arguments.player}", range(1, arguments.epochs + 1)
    plot(arguments.out / "curve.png", title, "epoch", epochs, {"cross-entropy": losses})
    print("100 fresh duels against rookie:", play_duels(policy, "rookie", **OPTIONS))


if __name__ == "__main__":
    main()
