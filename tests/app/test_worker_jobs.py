"""The static site's jobs, with a worker that answers when it is told to."""

import asyncio
import pickle
from functools import partial
from types import SimpleNamespace

import pytest

from comet_cards.offline import jobs as worker_jobs
from comet_cards.offline.jobs import WorkerJobs, perform


def as_javascript(data):
    return SimpleNamespace(to_bytes=lambda: data)


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


class Worker:
    def __init__(self):
        self.begun = []

    async def __call__(self, work):
        self.begun.append(answer := asyncio.get_running_loop().create_future())
        return as_javascript(await answer or perform(as_javascript(work)))

    async def finish(self, number, answer=None):
        self.begun[number].set_result(answer)
        await settle()

    async def fail(self, number):
        self.begun[number].set_exception(RuntimeError("out of memory"))
        await settle()


@pytest.mark.parametrize("long", ["reviews", "files"])
def test_a_bot_does_not_wait_for_a_long_job_and_the_next_long_job_waits_for_the_bot(long):
    async def scenario():
        jobs = WorkerJobs(worker := Worker())
        first, second = jobs.run(long, partial(str, 1)), jobs.run(long, partial(str, 2))
        await settle()
        hint, move = jobs.run("hints", partial(str, "hint")), jobs.run("bots", partial(str, "move"))
        await settle()
        await worker.finish(1)
        assert (move.result(), first.done(), hint.done()) == ("move", False, False)
        await worker.finish(0)
        assert (first.result(), len(worker.begun)) == ("1", 3)
        await worker.finish(2)
        await worker.finish(3)
        assert (hint.result(), second.result()) == ("hint", "2")

    asyncio.run(scenario())


def test_an_engine_that_has_failed_is_not_ready_until_it_has_been_loaded_again(monkeypatch):
    async def scenario():
        jobs, loaded = WorkerJobs(worker := Worker()), pickle.dumps((None, None))

        async def is_ready():
            answer = jobs.is_ready()
            await settle()
            return answer, len(worker.begun)

        monkeypatch.setattr(worker_jobs, "RETRY_SECONDS", 0)
        assert await is_ready() == (False, 1)
        await worker.fail(0)
        assert await is_ready() == (False, 2)
        await worker.finish(1, loaded)
        assert await is_ready() == (True, 2)

        move = jobs.run("bots", str)
        await settle()
        await worker.fail(2)
        assert str(move.exception()) == "out of memory"
        assert await is_ready() == (False, 4)
        monkeypatch.undo()
        await worker.fail(3)
        assert await is_ready() == (False, 4)  # It is not tried again at once.

    asyncio.run(scenario())


def test_a_job_that_raises_gives_its_error_but_one_that_runs_out_of_memory_ends_the_worker():
    result, error = pickle.loads(perform(as_javascript(pickle.dumps(partial(int, "x")))))
    assert (result, type(error)) == (None, ValueError)
    with pytest.raises(MemoryError):
        perform(as_javascript(pickle.dumps(partial(bytes, 2**60))))
