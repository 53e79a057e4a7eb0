import itertools
import math
import pathlib
import subprocess
import sys
import sysconfig

import numpy
import pytest

import seqgen

COMMAND = pathlib.Path(sysconfig.get_path("scripts"), "seqgen")


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True)


def test_the_main_job_is_the_same_by_command_and_by_call():
    done = run("bfile", "A102849", "--terms", "10000")
    assert done.stdout.endswith(b"\n10000 9317\n")
    report = seqgen.load("A102849").write_bfile(".", terms=10000)
    assert report.path.read_bytes() == done.stdout
    assert (report.path.name, report.terms, report.checked) == ("b102849.txt", 10000, 80)
    assert str(report) == done.stderr.decode().splitlines()[-1]


def test_the_command_keeps_its_statuses_and_its_name():
    assert run("diff", "A102849", "A088333").returncode == 1
    assert run("terms", "nothing").returncode == 2
    assert b"Usage: seqgen fetch" in run("help", "fetch").stdout
    version = subprocess.check_output([sys.executable, "-m", "seqgen", "--version"], text=True)
    assert version.split() == ["seqgen", seqgen.__version__]


def test_a_b_file_that_a_witness_refutes_is_not_written():
    pathlib.Path("mine.toml").write_text('offset = 0\nformula = "a(n) = n"\nknown = [0, 1, 5]')
    with pytest.raises(seqgen.Error, match="first difference at n = 2"):
        seqgen.load("mine.toml").write_bfile("b.txt", terms=10)
    assert not pathlib.Path("b.txt").exists()


def test_a_comparison_has_its_facts_and_no_truth_value():
    found = seqgen.load("A102849").diff("A088333", terms=20)
    assert (found.agrees, found.compared, found.differences) == (False, 20, 2)
    assert found.first_difference == seqgen.Difference(15, 12, 13)
    with pytest.raises(TypeError):
        bool(found)


def test_a_list_to_compare_starts_at_the_offset():
    naturals = seqgen.formula("a(n) = n", offset=0)
    assert naturals.diff(itertools.count(), terms=50).compared == 50
    pathlib.Path("list.txt").write_text("0, 1, 2, 3")
    assert naturals.diff(pathlib.Path("list.txt")).agrees


def test_with_nothing_to_compare_there_is_no_verdict():
    with pytest.raises(seqgen.Error, match="nothing to compare"):
        seqgen.formula("a(n) = n", offset=0).diff()


def test_a_guess_gives_further_terms():
    catalan = [math.comb(2 * n, n) // (n + 1) for n in range(40)]
    guesses = seqgen.from_terms(numpy.array(catalan[:20]), offset=0).guess()
    assert guesses
    for statement in (text for guess in guesses for text in guess.statements):
        assert seqgen.formula(statement, guesses.offset).terms(40) == catalan
    none = seqgen.from_terms([3, 1, 4, 1, 5, 9, 2, 6, 5, 3]).guess()
    assert not none
    assert "no guess fits" in str(none)


def test_only_a_proved_claim_is_true():
    fibonacci = seqgen.load("fibonacci")
    assert fibonacci.prove("a(n) = 2*a(n-2) + a(n-3)")
    false = fibonacci.prove("a(n) = 2*a(n-2)")
    assert (bool(false), false.holds, false.first_failure, false.proved) == (False, False, 2, {})
    neither = seqgen.load("A000040").prove("a(n) = prime(n)*floor(1 + 1/(n + 1))")
    assert (bool(neither), neither.holds) == (False, None)


def test_bare_terms_are_submitted():
    pascal = (math.comb(n, k) ** 2 for n in range(30) for k in range(n + 1))
    with pytest.warns(seqgen.Caution, match="add the program"):
        form = seqgen.from_terms(pascal, 0).submit(
            "A. N. Author", name="Squares.", shape="triangle"
        )
    assert "tabl" in form.fields["KEYWORD"]
    assert "A. N. Author" in form.fields["LINKS"]
    assert form.bfile.read_text().splitlines()[4] == "4 4"
    with pytest.raises(seqgen.Error, match="triangle"):
        seqgen.from_terms([1, 2, 3, 4]).submit(shape="round")


def test_a_program_runs():
    names = {}
    exec(seqgen.formula("a(n) = Sum_{k=0..n} k^3", offset=0).program("python"), names)
    assert names["a"](10) == 55**2


def test_a_plot_is_saved_by_the_end_of_its_name():
    plot = seqgen.from_terms(numpy.arange(50) ** 2).plot(style="pin")
    plot.save("a.svg")
    assert pathlib.Path("a.svg").read_text().count("<circle") == 50
    with pytest.raises(seqgen.Error, match="svg or .png"):
        plot.save("a.jpg")


def test_in_a_notebook_the_text_of_users_stays_text():
    text = 'name = "<b onclick>"\nformula = "T(n,k) = k"\n[table]\nzero = "<b onclick>"'
    pathlib.Path("mine.toml").write_text(f"offset = 0\n{text}")
    mine = seqgen.load("mine.toml")
    for shown in (
        mine._repr_html_(),
        mine.table()._repr_html_(),
        mine.show()._repr_html_(),
        mine.plot().svg(),
    ):
        assert "&lt;b onclick" in shown
        assert "<b onclick" not in shown
