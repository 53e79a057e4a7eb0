"""Other threads and Ctrl-C. No test here measures a time: a fault makes it hang, or fail."""

import faulthandler
import itertools
import multiprocessing
import pathlib
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy

import seqgen

# Its third term is out of reach.
ENDLESS = "Numbers k > 0 such that k < 3 or k^2 = 2*sigma(k)^2."


@pytest.fixture(autouse=True)
def no_hanging():
    # A shell has its jobs in the background ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    faulthandler.dump_traceback_later(120, exit=True)
    yield
    faulthandler.cancel_dump_traceback_later()


def interrupted(call):
    """The timer is Python code, so it can send its signal only if the lock has been released."""
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_the_call_after_ctrl_c_works():
    sought = seqgen.formula(ENDLESS, 1, max_search=10**18)
    interrupted(lambda: sought[3])
    assert sought[1:3] == [1, 2]


def test_an_iterator_goes_on_after_ctrl_c():
    terms = iter(seqgen.formula(ENDLESS, 1, max_search=10**18))
    assert [next(terms), next(terms)] == [1, 2]
    for _ in range(2):
        interrupted(lambda: next(terms))


def test_ctrl_c_makes_an_iterator_lose_no_term():
    naturals, taken = iter(seqgen.formula("a(n) = n", 0)), []
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for _ in range(50):
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.002)
            taken.extend(naturals)
    assert taken == list(range(len(taken)))


def test_an_iterator_goes_on_in_a_forked_process():
    naturals = iter(seqgen.formula("a(n) = n", 0))
    next(naturals)

    def go_on():
        assert list(itertools.islice(naturals, 9999)) == list(range(1, 10000))

    child = multiprocessing.get_context("fork").Process(target=go_on)
    child.start()
    child.join()
    assert child.exitcode == 0


def test_ctrl_c_ends_the_wait_for_a_shared_iterator():
    script = f"""if True:
        import seqgen, signal, threading, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        terms = iter(seqgen.formula({ENDLESS!r}, 1, max_search=10**18))
        threading.Thread(target=list, args=[terms], daemon=True).start()
        time.sleep(0.3)
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        list(terms)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "KeyboardInterrupt" in done.stderr


def test_ctrl_c_stops_the_measuring_of_rows():
    rows = seqgen.formula(
        "Irregular triangle read by rows in which row n lists the divisors of n.", 1
    )
    interrupted(lambda: rows.terms(rows=10**8 - 1))
    assert rows.table(rows=6).rows == [sympy.divisors(n) for n in range(1, 7)]


def test_ctrl_c_keeps_the_terms_of_a_b_file():
    sought = seqgen.formula(ENDLESS, 1, max_search=10**18)
    interrupted(lambda: sought.write_bfile("b.txt", terms=3))
    assert "1 1\n2 2\n" in pathlib.Path("b.txt.partial").read_text()
    assert "2 copied" in str(sought.write_bfile("b.txt", terms=2, resume=True))


def test_the_command_ends_with_130_at_ctrl_c():
    command = [sys.executable, "-m", "seqgen", "bfile", "--formula", ENDLESS, "--offset", "1"]
    with subprocess.Popen([*command, "--max-search", "10^18"], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"1 1\n"
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130


def test_threads_share_a_sequence_and_an_iterator():
    partitions = seqgen.load("A000041")
    naturals = iter(seqgen.formula("a(n) = n", 0))
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(partitions.__getitem__, range(200)))
        taken = pool.map(lambda _: [next(naturals) for _ in range(1000)], range(8))
    assert found == [sympy.functions.combinatorial.numbers.partition(n) for n in range(200)]
    assert sorted(term for terms in taken for term in terms) == list(range(8000))
