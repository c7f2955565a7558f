import functools
import itertools
import signal
import threading

from comet_cards.arena.runners import on_threads, open_runner


def test_results_come_in_order_though_the_first_job_ends_last():
    last_is_done = threading.Event()

    def job(number):
        if number == 5:
            last_is_done.set()
        assert number or last_is_done.wait(60)
        return number

    with on_threads(2) as runner:
        assert list(runner(job, range(6))) == list(range(6))


def test_only_a_few_jobs_are_taken_ahead_of_their_results():
    jobs = itertools.count()
    with on_threads(2) as runner:
        assert list(itertools.islice(runner(str, jobs), 500)) == [str(number) for number in range(500)]
    assert next(jobs) <= 500 + 16


def test_workers_start_deaf_to_ctrl_c_and_their_parent_does_not_stay_so():
    blocked = functools.partial(signal.pthread_sigmask, signal.SIG_BLOCK)
    with open_runner(2) as runner:
        assert list(runner(blocked, [()])) == [{signal.SIGINT}]
        assert signal.SIGINT not in blocked(())
