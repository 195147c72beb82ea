"""What a learner senses, does and earns."""

from collections import Counter

import gymnasium
import numpy as np
import pytest

import ringer

FIGHT = {"legs": [("Pursue", "Explore")], "hands": ["Shoot"]}


def action_of(env, **values):
    return [values.get(name, 0) for name in env.interface.action_names]


def named(env, observation):
    return dict(zip(env.interface.observation_names, observation.tolist(), strict=True))


@pytest.fixture(scope="module")
def env():
    return ringer.Env(rays=4, seconds=5)


@pytest.mark.parametrize("mode", ringer.MODES)
def test_every_mode_plays_as_it_does_in_the_game_and_fills_in_its_gauges(mode, tmp_path, command):
    env = ringer.Env(mode=mode, actions="words", rays=2, seconds=12)
    env.action_space.seed(1)
    env.reset(seed=1)
    told, is_over = set(), False
    while not is_over:
        observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
        assert observation in env.observation_space
        told |= set(env.percept()["mode"])
        is_over = terminated or truncated
    declared = {name[5:] for name in env.interface.observation_names if name.startswith("mode.")}
    assert told <= declared
    assert len(told) >= len(declared) - 1
    learner = next(it for it in env.report()["players"] if it["name"] == "learner_0")
    assert learner["distance_m"] > 3
    env.save_replay(tmp_path / "a.replay")
    assert command("replay", tmp_path / "a.replay", "--verify") == env.report()


def test_keys_and_turns_move_the_body_and_the_view(env):
    env.reset(seed=2)
    before = env.percept()["me"]["yaw_deg"]
    eight_left = env.interface.choices("turn_left").index({"turn": [8, 0]})
    env.step(action_of(env, turn_left=eight_left))
    assert (env.percept()["me"]["yaw_deg"] - before) % 360 == pytest.approx(8, abs=0.1)
    for _ in range(3):
        observation, *_ = env.step(action_of(env, forward=1))
    sensed = named(env, observation)
    assert sensed["me.speed_ahead"] > 0.3
    assert abs(sensed["me.speed_left"]) < 0.05
    assert abs(sensed["drop.ahead"]) < 0.1


def test_the_parts_of_the_reward_add_up_to_the_report():
    weights = {"kills": 2, "damage_taken": -1}
    env = ringer.Env(actions=FIGHT, seconds=60, reward=weights, traits={"aim_error_deg": 1})
    env.reset(seed=4)
    totals, steps, truncated = Counter(), 0, False
    while not truncated:
        observation, reward, terminated, truncated, info = env.step([1, 1])
        parts = info["reward_parts"]
        assert reward == pytest.approx(sum(parts[name] * it for name, it in weights.items()))
        assert not terminated
        if not named(env, observation)["me.alive"]:
            assert not observation[2:].any()
        totals.update(parts)
        steps += 1
    report = env.report()
    own = next(it for it in report["players"] if it["name"] == "learner_0")
    assert steps == 599
    assert totals["kills"] == own["kills"] > 0
    assert (totals["deaths"], totals["points"]) == (own["deaths"], own["score"])
    assert totals["damage_dealt"] >= own["kills"] - 0.01
    assert totals["win"] == {"learner_0": 1, None: 0, "Rookie": -1}[report["winner"]]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([1, 1])


def test_a_score_limit_terminates_the_episode_for_all():
    env = ringer.ParallelEnv(actions=FIGHT, seconds=0, score_limit=1)
    env.reset(seed=1)
    for _ in range(3000):
        _, _, terminated, truncated, infos = env.step({"learner_0": [1, 1], "rival_0": [1, 0]})
        if not env.agents:
            break
    assert all(terminated.values()) and not any(truncated.values())
    wins = {agent: info["reward_parts"]["win"] for agent, info in infos.items()}
    assert wins == {"learner_0": 1, "rival_0": -1}


def test_teams_are_as_asked_even_if_uneven():
    env = ringer.ParallelEnv(
        mode="teams", teammates=[ringer.LEARNER, "regular"], opponents="rookie"
    )
    env.reset(seed=1)
    assert env.agents == ["learner_0", "learner_1"]
    teams = {player["name"]: player["team"] for player in env.report()["players"]}
    assert teams["learner_0"] == teams["learner_1"] == teams["Regular"] != teams["Rookie"]


def test_the_seed_picks_among_arenas_and_the_picture_follows():
    env = ringer.Env(arena=["kiln", "spire"])
    pictures = {}
    for seed in (0, 1):
        env.reset(seed=seed)
        pictures[env.report()["arena"]] = env.render()
    assert pictures["kiln"].shape == pictures["spire"].shape == (512, 512, 3)
    assert (pictures["kiln"] != pictures["spire"]).mean() > 0.2
    for _ in range(5):
        env.step(action_of(env, forward=1))
    assert 0 < (env.render() != pictures["spire"]).mean() < 0.02


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mode": "tag"}, "no mode"),
        ({"arena": "kilm"}, "did you mean"),
        ({"opponents": "rooky"}, "did you mean"),
        ({"opponent": "rookie"}, "did you mean 'opponents'"),
        ({"opponents": ringer.LEARNER}, "only a ParallelEnv"),
        ({"opponents": ["rookie"] * 256}, "257 players"),
        ({"teammates": "rookie"}, "no teams"),
        ({"actions": {"hands": ["Shot"]}}, "Shoot"),
        ({"actions": {"hands": "Shoot"}}, "a list of words"),
        ({"actions": "mouse"}, "'keys'"),
        ({"traits": {"reaction": 1}}, "reaction_s"),
        ({"traits": {"reaction_s": 99}}, "reaction_s"),
        ({"rays": 65}, "at most 64 rays"),
        ({"rays": -1}, "whole number"),
        ({"seconds": -1}, "seconds"),
        ({"reward": {"kill": 1}}, "did you mean 'kills'"),
        ({"data": "no such folder"}, "no such folder"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        ringer.Env(**options)


def test_a_bad_action_is_refused_and_changes_nothing(env):
    env.reset(seed=1)
    before = env.report()
    for value in (3, -1, 0.5, np.nan):
        with pytest.raises(ValueError, match=r"action\[0\].*from 0 to 2"):
            env.step(action_of(env, forward=value))
    with pytest.raises(ValueError, match="shape"):
        env.step([0])
    assert env.report() == before
