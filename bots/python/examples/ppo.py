"""Trains a bot against `rookie` with PPO, and exports it. It learns which words to use when.

pip install stable-baselines3 matplotlib
python ppo.py --out learned
"""

import argparse
import pathlib
import time

import numpy as np
import torch
from common import play_duels, plot
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback

import ringer.sb3

OPTIONS = {"actions": "words", "slots": {"enemies": 1, "shots": 1}}
REWARD = {"kills": 1, "deaths": -1, "damage_dealt": 1, "damage_taken": -0.5, "pickups": 0.3}
MATCHES = 32


class Curve(BaseCallback):
    """Notes the kills and the deaths a minute over each stretch of training."""

    STRETCH = 1_000

    def __init__(self):
        super().__init__()
        self.steps, self.kills, self.deaths = [], [], []
        self.sums = np.zeros(2)

    def _on_step(self):
        parts = [info["reward_parts"] for info in self.locals["infos"]]
        self.sums += sum(it["kills"] for it in parts), sum(it["deaths"] for it in parts)
        if self.n_calls % self.STRETCH == 0:
            kills, deaths = self.sums / (self.STRETCH * MATCHES / 600)
            self.sums[:] = 0
            self.steps.append(self.num_timesteps / 1e6)
            self.kills.append(kills)
            self.deaths.append(deaths)
            print(f"{self.num_timesteps:>9} steps: {kills:.2f} kills, {deaths:.2f} deaths a minute")
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=pathlib.Path, default="learned")
    parser.add_argument("--steps", type=int, default=640_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    # So small a network gains nothing from threads, and checking its arguments is slow.
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)

    envs = ringer.sb3.VecEnv(MATCHES, opponents="rookie", reward=REWARD, **OPTIONS)
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=3,
        gamma=0.97,
        gae_lambda=0.9,
        ent_coef=0.003,
        learning_rate=lambda left: 1.5e-3 * (0.1 + 0.9 * left),
        policy_kwargs={"net_arch": [64, 64]},
        seed=arguments.seed,
        device="cpu",
    )

    def policy(observations):
        return model.predict(observations)[0]

    print("100 duels before training:", play_duels(policy, "rookie", **OPTIONS))
    curve, start, cpu_start = Curve(), time.perf_counter(), time.process_time()
    model.learn(arguments.steps, callback=curve)
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    print(f"Trained for {seconds:.0f} s, with {cpu_seconds:.0f} s of CPU")

    print("Wrote", ringer.sb3.export(arguments.out, envs.interface, model, sample=True))
    lines = {"a minute": {"kills": curve.kills, "deaths": curve.deaths}}
    plot(arguments.out / "curve.png", "PPO against rookie", "million steps", curve.steps, lines)
    print("100 fresh duels against rookie:", play_duels(policy, "rookie", **OPTIONS))


if __name__ == "__main__":
    main()
