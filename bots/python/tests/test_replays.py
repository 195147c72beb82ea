"""Episodes as replays, and replays as arrays."""

import numpy as np
import pytest

import ringer

# It waits at first, since a chart can begin a few ticks before a learner's first action.
WALKER = """Behaviour(version: 1, name: "Walker", states: [
    (name: "Wait", transitions: [(when: After(seconds: 0.3), to: "Walk")]),
    (name: "Walk", actions: [Patrol]),
])"""


def play(env, seed, steps):
    """The observations, and the random action that answered each."""
    env.action_space.seed(seed)
    observations, actions = [env.reset(seed=seed)[0]], []
    for _ in range(steps):
        actions.append(env.action_space.sample())
        observations.append(env.step(actions[-1])[0])
    return np.array(observations[:-1]), np.array(actions)


@pytest.mark.parametrize("kind", ["keys", "continuous"])
def test_an_episode_verifies_and_loads_as_it_was_played(kind, tmp_path, command):
    env, file = ringer.Env(actions=kind, rays=4, opponents="veteran"), tmp_path / "é 1.replay"
    observations, actions = play(env, 7, 200)
    report = env.report()
    env.reset()
    env.save_replay(file, previous=True)
    assert command("replay", file, "--verify")["state_hash"] == report["state_hash"]

    track = ringer.load(file, env.interface)["learner_0"]
    np.testing.assert_array_equal(track.observations, observations)
    assert 0 < track.alive.sum() < len(actions)
    if kind == "keys":
        np.testing.assert_array_equal(track.actions[track.alive], actions[track.alive])
    env.reset(seed=7)
    for action in track.actions:
        env.step(action)
    assert env.report() == report


def test_the_commands_of_another_player_become_actions_that_do_the_same(tmp_path, command):
    file = tmp_path / "a.replay"
    (tmp_path / "walker.ron").write_text(WALKER)
    bots = ["--bot", tmp_path / "walker.ron", "--bot", "rookie"]
    command("simulate", *bots, "--arena", "kiln", "--seed", 3, "--seconds", 3, "--record", file)
    options = {"actions": "continuous", "traits": {"turn_deg_s": 720}, "arena": "kiln"}
    env = ringer.Env(opponents="rookie", first=True, **options)
    track = ringer.load(file, env.interface)["Walker"]
    names = env.interface.observation_names
    place = [names.index(name) for name in ("me.x", "me.z")]
    facing = [names.index(name) for name in ("me.facing_x", "me.facing_z")]

    env.reset(seed=3)
    again = np.array([env.step(action)[0] for action in track.actions[:-1]])
    expected = track.observations[1:]
    assert np.abs(expected[-1, place] - expected[0, place]).max() > 0.1
    np.testing.assert_allclose(again[:, place], expected[:, place], atol=0.02)
    np.testing.assert_allclose(again[:, facing], expected[:, facing], atol=0.01)


def test_a_file_of_another_kind_is_neither_replaced_nor_read(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    env = ringer.Env()
    with pytest.raises(ValueError, match="reset"):
        env.save_replay(tmp_path / "a.replay")
    play(env, 1, 2)
    with pytest.raises(ValueError, match=r"notes\.txt"):
        env.save_replay(notes)
    with pytest.raises(ValueError, match="not a Ringer replay"):
        ringer.load(notes)
    assert notes.read_text() == "mine"
