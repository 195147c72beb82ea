"""What the examples share: fresh duels to judge a policy by, and a picture of a learning curve."""

from collections import Counter

import matplotlib.figure

import ringer

# Training draws its seeds at random from 2**53, and the replays to clone have small ones.
FRESH_SEED = 1_000_000


def play_duels(policy, opponent, count=100, **options):
    """Plays duels as a tournament would, half from each side. `policy` takes a batch."""
    totals = Counter()
    for first in (False, True):
        envs = ringer.VectorEnv(count // 2, opponents=opponent, first=first, **options)
        observations, _ = envs.reset(seed=FRESH_SEED + first * count)
        is_over = False
        while not is_over:
            observations, _, _, truncated, info = envs.step(policy(observations))
            parts, is_over = info["reward_parts"], truncated.all()
            totals["wins"] += int((parts["win"] > 0).sum())
            totals["losses"] += int((parts["win"] < 0).sum())
            totals["kills"] += int(parts["kills"].sum())
            totals["deaths"] += int(parts["deaths"].sum())
    return dict(totals)


def plot(file, title, x_label, xs, panels):
    """Draws a panel for each label in `panels`, with a line for each name in that."""
    figure = matplotlib.figure.Figure(figsize=(4.2 * len(panels), 3), layout="constrained")
    figure.suptitle(title)
    all_axes = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, (y_label, lines) in zip(all_axes, panels.items(), strict=True):
        for name, ys in lines.items():
            axes.plot(xs, ys, label=name)
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.3)
        if len(lines) > 1:
            axes.legend(frameon=False)
    figure.savefig(file, dpi=90)
