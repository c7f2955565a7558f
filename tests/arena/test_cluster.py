"""Against a real scheduler and two worker processes, on loopback."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

from comet_cards.arena import cluster
from tests.arena.helpers import untimed

# The first worker to reach its tenth round is killed in mid-job.
BOT = """
import os, pathlib, random, signal
ON_WORKER = "COMET_TEST_WORKER" in os.environ
rounds = 0

class Mine:
    def __init__(self, seed):
        global rounds
        self.rng, rounds = random.Random(seed), rounds + 1
        if ON_WORKER and rounds == 10:
            try:
                pathlib.Path(__file__).with_name("killed").touch(exist_ok=False)
            except FileExistsError:
                return
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    def choose(self, view):
        return self.rng.choice(view.legal_moves)
"""


@pytest.fixture
def scheduler():
    with LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as running:
        yield running


@pytest.fixture
def workers(scheduler, tmp_path_factory):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
    command += [
        "--host",
        "127.0.0.1",
        "--dashboard-address",
        "127.0.0.1:0",
        "--no-dashboard",
        "--no-nanny",
        "--nthreads",
        "1",
    ]
    env = {**os.environ, "COMET_TEST_WORKER": "1"}
    folder = tmp_path_factory.mktemp("workers")
    started = [subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL) for _ in range(2)]
    try:
        scheduler.wait_for_workers(2, timeout=120)
        yield started
    finally:
        for worker in started:
            worker.kill()
            worker.wait()


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_result_of_one_machine(run, scheduler, workers, monkeypatch):
    args = ("arena", "mine.py", "easy", "--players", 3, "--deals", 24, "--seed", 5, "--json")
    Path("mine.py").write_text(BOT)
    here = run(*args, "--workers", 1, "--records", "here.jsonl")

    check = cluster._check_workers
    monkeypatch.setattr(cluster, "_check_workers", lambda *args: (Path("mine.py").unlink(), check(*args)))
    there = run(*args, "--cluster", scheduler.scheduler_address, "--records", "there.jsonl")

    assert (there[0], json.loads(there[1])["deals"]) == (0, 24)
    assert untimed(there[1]) == untimed(here[1])
    assert Path("there.jsonl").read_bytes() == Path("here.jsonl").read_bytes()
    assert Path("killed").exists()
    assert [worker.poll() for worker in workers].count(None) == 1

    monkeypatch.setattr(cluster, "_check_workers", check)
    monkeypatch.setattr(cluster, "_VERSION", "0.0")
    assert "needs comet-cards 0.0, and has version" in run("arena", "easy", "--cluster", scheduler.scheduler_address)[2]


def test_a_scheduler_with_no_workers_is_reported(run, scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.2)
    status, _, errors = run("arena", "easy", "--cluster", scheduler.scheduler_address)
    assert status == 2
    assert "has no workers" in errors


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}", "127.0.0.1:port"])
def test_an_unreachable_scheduler_gives_one_clear_line(run, monkeypatch, form):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = form.format(deaf.getsockname()[1])
        status, output, errors = run("arena", "easy", "--cluster", address)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert f"cannot reach a Dask scheduler at '{address}'" in errors
