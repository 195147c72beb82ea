"""Trains with RLlib's PPO on a running Ray cluster, with one runner of matches on each node.

pip install "ray[rllib]" torch matplotlib      # and ringer itself, on every node
python rllib.py --address HEAD:6379
"""

import argparse
import os

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

import ray
from common import plot
from ray.rllib.algorithms.ppo import PPOConfig
from ray.tune import register_env

import ringer


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--address", default="auto")
    parser.add_argument("--iterations", type=int, default=100)
    parser.add_argument("--curve", default="rllib.png")
    arguments = parser.parse_args()

    ray.init(address=arguments.address)
    register_env("ringer", lambda options: ringer.Env(**options))
    options = {
        "opponents": "rookie",
        "actions": "words",
        "seconds": 30,
        "reward": {"points": 1, "damage_dealt": 1, "damage_taken": -1},
    }
    algorithm = (
        PPOConfig()
        .environment("ringer", env_config=options)
        .env_runners(num_env_runners=len(ray.nodes()), num_envs_per_env_runner=8)
        .training(train_batch_size_per_learner=4800, minibatch_size=600, num_epochs=4)
        .training(lr=2e-3, gamma=0.95, lambda_=0.9)
        .rl_module(model_config={"fcnet_hiddens": [64, 64]})
        .reporting(metrics_num_episodes_for_smoothing=32)
        .debugging(seed=1)
        .build_algo()
    )
    nodes = algorithm.env_runner_group.foreach_env_runner(
        lambda _: ray.util.get_node_ip_address(), local_env_runner=False
    )
    print("The runners are on", nodes)

    steps, returns = [], []
    for _ in range(arguments.iterations):
        result = algorithm.train()["env_runners"]
        steps.append(result["num_env_steps_sampled_lifetime"] / 1000)
        returns.append(result.get("episode_return_mean", float("nan")))
        print(f"{steps[-1]:.0f} thousand steps: a mean return of {returns[-1]:.2f}")
    panels = {"return in 30 s": {"mean": returns}}
    plot(arguments.curve, f"RLlib on {len(set(nodes))} nodes", "thousand steps", steps, panels)
    algorithm.stop()


if __name__ == "__main__":
    main()
