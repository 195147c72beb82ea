"""The row `learning` of `cargo xtask bench`: steps per CPU-second, beside ViZDoom's.

Each side has one learner that acts at random against one bot, through Gymnasium's interface.
"""

import contextlib
import glob
import os
import statistics
import sys
import tempfile
import time

# Idle threads of NumPy's would be charged to both sides.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import gymnasium
import vizdoom
from vizdoom.gymnasium_wrapper.base_gymnasium_env import VizdoomEnv

import ringer

# A machine's speed wanders, so the sides take turns, and each ratio is of one round.
ROUNDS = 7
DOOM_STEPS = 2_500
RINGER_STEPS = 30_000
RESETS = 300


def cpu_s():
    """The CPU time of this process and of its children, since ViZDoom's game is a child."""
    seconds = time.process_time()
    for listing in glob.glob("/proc/self/task/*/children"):
        with open(listing) as children:
            for child in children.read().split():
                with open(f"/proc/{child}/stat") as stat:
                    fields = stat.read().rpartition(")")[2].split()
                seconds += (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds


class Doom(VizdoomEnv):
    """The deathmatch of cig.cfg with one bot, at 160 by 120 pixels and 4 tics a step."""

    def __init__(self):
        super().__init__(os.path.join(vizdoom.scenarios_path, "cig.cfg"), frame_skip=4)
        self.game.set_mode(vizdoom.Mode.PLAYER)
        self.game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
        # A game of one host opens no socket.
        self.game.add_game_args("-host 1 -deathmatch +sv_forcerespawn 1 +viz_respawn_delay 0")

    def reset(self, **options):
        result = super().reset(**options)
        self.game.send_game_command("removebots")
        self.game.send_game_command("addbot")
        return result


def steps_per_cpu_s(env, steps, seed):
    """The resets that fall among the steps are counted, and the drawing of actions is not."""
    env.action_space.seed(seed)
    actions = [env.action_space.sample() for _ in range(500)]
    env.reset(seed=seed)
    start = cpu_s()
    for step in range(steps):
        _, _, terminated, truncated, _ = env.step(actions[step % len(actions)])
        if terminated or truncated:
            env.reset()
    return steps / (cpu_s() - start)


def cpu_s_of_a_reset(env):
    """Each reset follows some steps, as it does in use."""
    action, seconds = env.action_space.sample(), 0.0
    for _ in range(RESETS):
        start = time.process_time()
        env.reset()
        seconds += time.process_time() - start
        for _ in range(20):
            env.step(action)
    return seconds / RESETS


def steps_per_s_on(threads):
    envs = ringer.VectorEnv(64, threads=threads, opponents="regular")
    actions = [envs.action_space.sample() for _ in range(50)]
    envs.reset(seed=0)
    start = time.perf_counter()
    for step in range(600):
        envs.step(actions[step % len(actions)])
    return 600 * envs.num_envs / (time.perf_counter() - start)


def show(measure, values, digits, remark=""):
    median, each = statistics.median(values), ", ".join(f"{it:.{digits}f}" for it in values)
    print(f"  {measure:<30} {median:.{digits}f}, of [{each}]{remark}")


def verdict(target, is_met):
    return f"  [{target}: {'met' if is_met else 'MISSED'}]"


def measure(doom):
    plain = gymnasium.make("Ringer-v0", opponents="regular")
    with_rays = gymnasium.make("Ringer-v0", opponents="regular", rays=16)
    theirs, ours, ours_with_rays, resets = [], [], [], []
    for seed in range(1, ROUNDS + 1):
        theirs.append(steps_per_cpu_s(doom, DOOM_STEPS, seed))
        ours.append(steps_per_cpu_s(plain, RINGER_STEPS, seed))
        resets.append(cpu_s_of_a_reset(plain) * ours[-1])
        ours_with_rays.append(steps_per_cpu_s(with_rays, RINGER_STEPS, seed))
    players = doom.game.get_game_variable(vizdoom.GameVariable.PLAYER_COUNT)
    if players != 2:
        sys.exit(f"error: ViZDoom's match has {players:.0f} players, and should have 2")

    show("ViZDoom, steps a CPU-second", theirs, 0)
    for name, rates in [("Ringer", ours), ("Ringer with 16 rays", ours_with_rays)]:
        ratios = [our / their for our, their in zip(rates, theirs, strict=True)]
        show(name, rates, 0)
        show("  ratio", ratios, 1, verdict("at least 10", statistics.median(ratios) >= 10))
    print("  ViZDoom draws 160x120 pixels at each step, and Ringer draws none.")
    show("a reset, in steps", resets, 1, verdict("at most 20", statistics.median(resets) <= 20))


def main():
    if sys.platform != "linux":
        sys.exit("error: the benchmark reads /proc, so it runs only on Linux")
    print(f"\nlearning, at a load average of {os.getloadavg()[0]:.2f}")
    # ViZDoom writes its settings into the current folder.
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["RINGER_STATE_DIR"] = folder
        with contextlib.closing(Doom()) as doom:
            measure(doom)
        for threads in sorted({1, len(os.sched_getaffinity(0))}):
            rates = [steps_per_s_on(threads) for _ in range(3)]
            show(f"64 matches, {threads} threads, a second", rates, 0)


if __name__ == "__main__":
    main()
