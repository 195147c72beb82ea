"""A trained policy plays the same as a bot."""

import gymnasium
import numpy as np
import pytest

import ringer

# It notes each observation, and takes the next of the actions that it was left.
NOTING_BOT = """
import numpy as np
from ringer_policy import play

actions = iter(np.load("actions.npy"))

def policy(observation):
    with open("seen.bin", "ab") as file:
        file.write(observation.tobytes())
    return next(actions)

play(policy)
"""


def random_layers(env):
    generator = np.random.default_rng(1)
    sizes = [env.observation_space.shape[0], 8, gymnasium.spaces.flatdim(env.action_space)]
    shapes = zip(sizes[1:], sizes, strict=False)
    return [
        (generator.normal(size=it).astype(np.float32), np.zeros(it[0], np.float32)) for it in shapes
    ]


def duel(command, bot):
    options = ["--arena", "kiln", "--seed", 5, "--seconds", 15]
    return command("simulate", "--bot", "regular", "--bot", bot, *options)


def make_env(actions):
    options = {"traits": {"reaction_s": 0.25, "temperament": "Close"}, "arena": "kiln"}
    return ringer.Env(actions=actions, rays=6, opponents="regular", seconds=15, **options)


@pytest.mark.parametrize("kind", ["keys", "continuous", "words"])
def test_a_bot_is_given_the_arrays_of_the_env_and_plays_the_same_match(kind, tmp_path, command):
    env = make_env(kind)
    env.action_space.seed(2)
    alive = env.interface.observation_names.index("me.alive")
    (observation, _), seen, actions, is_over = env.reset(seed=5), [], [], False
    while not is_over:
        action = env.action_space.sample()
        if observation[alive]:
            seen.append(observation)
            actions.append(action)
        observation, _, _, is_over, _ = env.step(action)

    bot = ringer.export(tmp_path, env.interface, random_layers(env), name="learner_0")
    np.save(tmp_path / "actions.npy", actions)
    (tmp_path / "bot.py").write_text(NOTING_BOT)
    assert duel(command, bot)["state_hash"] == env.report()["state_hash"]
    given = np.fromfile(tmp_path / "seen.bin", np.float32).reshape(len(seen), -1)
    np.testing.assert_array_equal(given, seen)


def test_an_exported_network_plays_as_it_does_in_the_env_and_serves_as_an_opponent(
    tmp_path, command
):
    env = make_env("keys")
    (first, _), (last, _) = layers = random_layers(env)
    ends = np.cumsum(env.action_space.nvec)[:-1]
    (observation, _), is_over = env.reset(seed=5), False
    while not is_over:
        logits = last @ np.tanh(first @ observation)
        observation, _, _, is_over, _ = env.step([it.argmax() for it in np.split(logits, ends)])
    bot = ringer.export(tmp_path / "é b", env.interface, layers, name="learner_0")
    assert duel(command, bot)["state_hash"] == env.report()["state_hash"]

    against = ringer.Env(opponents=ringer.export(bot.parent, env.interface, layers))
    against.reset(seed=1)
    for _ in range(30):
        against.step([0] * len(against.interface.action_names))
    report = against.report()
    assert next(it for it in report["players"] if it["name"] == "Learned")["distance_m"] > 1
    against.save_replay(tmp_path / "a.replay")
    assert command("replay", tmp_path / "a.replay", "--verify") == report


def test_a_broken_opponent_is_an_error_and_not_an_easy_win(tmp_path):
    (tmp_path / "broken.py").write_text("1 / 0")
    env = ringer.Env(opponents=tmp_path / "broken.py")
    env.reset(seed=1)
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        env.step(env.action_space.sample())


def test_an_export_refuses_wrong_shapes_and_spares_a_program_of_the_users(tmp_path):
    env = make_env("keys")
    layers = random_layers(env)
    with pytest.raises(ValueError, match="outputs"):
        ringer.export(tmp_path, env.interface, layers[:1])
    with pytest.raises(ValueError, match="layer 0"):
        ringer.export(tmp_path, env.interface, layers[1:])
    ringer.export(tmp_path, env.interface, layers)
    (tmp_path / "bot.py").write_text("mine")
    with pytest.raises(FileExistsError):
        ringer.export(tmp_path, env.interface, layers)
    assert (tmp_path / "bot.py").read_text() == "mine"
