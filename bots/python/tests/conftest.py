import json
import os
import subprocess

import pytest


@pytest.fixture(scope="session", autouse=True)
def state_dir(tmp_path_factory):
    """Keeps the tests out of the user's own state folder."""
    folder = tmp_path_factory.mktemp("state")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RINGER_STATE_DIR", str(folder))
        yield folder


@pytest.fixture(scope="session")
def command(state_dir):
    """Runs the program `ringer`, and gives the JSON that it prints."""

    def run(*arguments):
        line = [os.environ["RINGER"], *map(str, arguments), "--json", "--state-dir", state_dir]
        result = subprocess.run(line, capture_output=True, text=True, timeout=300, check=False)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return run
