import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import zipfile

import httpx
import pytest

from tests.helpers import ROOT

GENERATED = "comet_cards/pages/messages.d.ts"


@pytest.mark.slow
def test_a_wheel_holds_every_file_and_serves_the_table_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = {name for name in wheel.namelist() if name.startswith("comet_cards/")}
    files = (path for path in (ROOT / "src" / "comet_cards").rglob("*") if path.is_file())
    assert packed == {
        path.relative_to(ROOT / "src").as_posix() for path in files if "__pycache__" not in path.parts
    } - {GENERATED}

    (tmp_path / "site/comet_cards/pages/from-the-wheel.txt").write_text("")
    options = b'{"data_dir": "data", "log": "/dev/null"}'
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (tmp_path / "site", ROOT)))}
    command = [sys.executable, "-m", "tests.browser.served"]
    started = subprocess.run(command, input=options, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, check=True)
    pid, port = json.loads(started.stdout)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as http:
            statuses = [http.get(path).status_code for path in ("/", "/js/main.js", "/from-the-wheel.txt")]
    finally:
        os.kill(pid, signal.SIGKILL)
    assert statuses == [200, 200, 200]


def test_the_lock_files_hold_versions_and_no_addresses():
    for lock in (ROOT / "requirements").iterdir():
        assert all("==" in line and "://" not in line for line in lock.read_text().splitlines())
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(("no_index", "cause"), [("0", "needs the internet"), ("1", "offers no build")])
def test_run_names_the_cause_of_a_failed_set_up(tmp_path, no_index, cause):
    """Pip is the real one. Its index is a closed port of this machine, or it has none."""
    shutil.copy(ROOT / "run", tmp_path)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(ROOT / "requirements", tmp_path / "requirements")
    (python := tmp_path / ".venv/bin/python").parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"')
    python.chmod(0o755)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        pip = {"INDEX_URL": f"http://127.0.0.1:{closed.getsockname()[1]}/", "NO_INDEX": no_index, "RETRIES": "1"}
        environment = {
            f"PIP_{name}": value for name, value in (pip | {"DRY_RUN": "1", "CONFIG_FILE": os.devnull}).items()
        }
        done = subprocess.run(
            [tmp_path / "run"], env=environment | {"PATH": os.defpath}, capture_output=True, text=True
        )
    assert (done.returncode, cause in done.stderr.splitlines()[-1]) == (1, True), done.stderr
