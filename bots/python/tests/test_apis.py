"""The environments keep the contracts of Gymnasium and PettingZoo."""

import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

import ringer


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("actions", ["keys", "continuous"])
def test_check_env(actions):
    env = gymnasium.make("Ringer-v0", actions=actions, rays=4, render_mode="rgb_array")
    check_env(env.unwrapped)


@pytest.mark.filterwarnings("error::UserWarning")
def test_parallel_api_and_seeds():
    parallel_api_test(ringer.ParallelEnv(seconds=3), num_cycles=40)
    parallel_seed_test(lambda: ringer.ParallelEnv(actions="words", seconds=5), num_cycles=40)


@pytest.mark.parametrize("autoreset", ["NextStep", "SameStep"])
def test_the_vector_env_gives_what_separate_envs_do(autoreset):
    options = {"seconds": 2, "actions": "words", "reward": {"damage_dealt": 1, "points": 2}}
    ours = gymnasium.make_vec("Ringer-v0", 2, threads=2, autoreset_mode=autoreset, **options)
    assert isinstance(ours, ringer.VectorEnv)
    makers = [lambda: ringer.Env(**options)] * 2
    plain = gymnasium.vector.SyncVectorEnv(makers, autoreset_mode=autoreset)
    assert data_equivalence(ours.reset(seed=5), plain.reset(seed=5), exact=True)
    ours.action_space.seed(1)
    ends = 0
    for _ in range(50):
        action = ours.action_space.sample()
        (*own, own_info), (*other, other_info) = ours.step(action), plain.step(action)
        for mine, theirs in zip(own, other, strict=True):
            np.testing.assert_array_equal(mine, theirs)
        if "final_obs" in other_info:
            np.testing.assert_array_equal(
                *(np.stack(it["final_obs"]) for it in (own_info, other_info))
            )
        ends += own[3].sum()
    assert ends == 4


def test_a_step_lets_other_threads_run():
    envs = ringer.VectorEnv(8, threads=1)
    envs.reset(seed=0)
    actions, may_run, has_run = envs.action_space.sample(), threading.Event(), []
    other = threading.Thread(target=lambda: may_run.wait() and has_run.append(True))
    interval = sys.getswitchinterval()
    # Python itself now never takes the GIL from this thread.
    sys.setswitchinterval(1000)
    try:
        other.start()
        may_run.set()
        native, numbers = envs._matches.native, actions.astype(np.float32).tobytes()
        for _ in range(100_000):
            native.step(numbers)
            if has_run:
                break
        assert has_run
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_an_env_may_be_pickled_and_used_from_another_thread():
    env = ringer.Env(rays=3, opponents="veteran")
    copy = pickle.loads(pickle.dumps(env))
    with ThreadPoolExecutor(1) as thread:
        elsewhere, _ = thread.submit(copy.reset, seed=3).result()
    np.testing.assert_array_equal(elsewhere, env.reset(seed=3)[0])
    assert copy.report() == env.report()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_an_env_loads_in_a_process_that_was_forked_after_another_had_loaded():
    envs = gymnasium.vector.AsyncVectorEnv([ringer.Env], context="fork")
    try:
        envs.reset_async(seed=3)
        observations, _ = envs.reset_wait(timeout=120)
    finally:
        envs.close(terminate=True)
    np.testing.assert_array_equal(observations[0], ringer.Env().reset(seed=3)[0])
