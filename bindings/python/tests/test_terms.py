import itertools
import math
import sys
import warnings

import numpy
import pytest
import sympy

import seqgen

# Either side of where a term leaves one machine word, and two.
EDGES = [
    sign * (2**bits + near) for bits in (31, 63, 64, 128) for near in (-1, 0, 1) for sign in (1, -1)
]


def test_terms_are_plain_ints_by_the_own_indices():
    squares = seqgen.formula("a(n) = n^2", offset=-2)
    assert (squares.offset, squares[-2], squares[3]) == (-2, 4, 9)
    assert squares[:2] == squares.terms(4) == [4, 1, 0, 1]
    assert squares[0:7:3] == [0, 9, 36]
    assert squares[5:5] == squares.terms(0) == []
    assert squares.terms(start=10, to=11) == [100, 121]
    assert {type(term) for term in squares[10**10 : 10**10 + 2] + squares[0:2]} == {int}


def test_an_index_outside_the_sequence_is_an_index_error():
    given = seqgen.from_terms([5, 6, 7])
    for index in (0, 4, slice(0, 2), slice(None, -1)):
        with pytest.raises(IndexError) as caught:
            given[index]
        assert isinstance(caught.value, seqgen.Error)
    assert given[2:] == [6, 7]
    assert given[4:9] == []
    with pytest.warns(seqgen.Caution, match=r"end at a\(3\)"):
        assert given[2:9] == [6, 7]


def test_a_slice_with_no_end_or_no_way_forward_is_refused():
    for indices in (slice(0, None), slice(5, 0, -1)):
        with pytest.raises(seqgen.Error, match="slice"):
            seqgen.load("fibonacci")[indices]


def test_long_terms_cross_both_ways_under_the_lowest_limit_on_digits():
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        long = math.factorial(20000)
        assert seqgen.formula("a(n) = -n!", offset=0)[20000] == -long
        terms = [*EDGES, long, -long, 0]
        assert list(seqgen.from_terms(terms)) == terms
        assert seqgen.from_terms([1, long]).diff([1, -long]).first_difference.right == -long
        assert seqgen.formula("a(n) = m + n", 0, parameters={"m": 7**2000})[1] == 7**2000 + 1
        assert seqgen.load("A000142").terms(max_value=math.factorial(500))[-1] == math.factorial(
            500
        )
    finally:
        sys.set_int_max_str_digits(limit)


def test_iteration_ends_with_the_sequence_and_only_then():
    assert list(seqgen.load("A018253")) == sympy.divisors(24)
    primes = list(itertools.islice(seqgen.load("A000040"), 20000))
    assert primes == list(sympy.primerange(primes[-1] + 1))
    terms = iter(seqgen.formula("a(n) = 6/(3 - n)", offset=0))
    assert [next(terms) for _ in range(3)] == [2, 3, 6]
    for _ in range(2):
        with pytest.raises(seqgen.Error, match=r"a\(3\)"):
            next(terms)


@pytest.mark.parametrize(
    "make",
    [
        list,
        iter,
        numpy.array,
        lambda terms: numpy.array(terms, numpy.uint8),
        lambda terms: map(sympy.Integer, terms),
    ],
)
def test_any_iterable_of_integers_serves(make):
    catalan = [math.comb(2 * n, n) // (n + 1) for n in range(7)]
    assert list(seqgen.from_terms(make(catalan))) == catalan
    assert seqgen.load("A000108").diff(make(catalan)).agrees


def test_the_largest_integers_of_numpy_and_long_ones_of_sympy_are_whole():
    terms = [numpy.uint64(2**64 - 1), sympy.factorial(30)]
    assert list(seqgen.from_terms(terms)) == [2**64 - 1, math.factorial(30)]


@pytest.mark.parametrize("item", [2.0, "2", None, numpy.float64(2), sympy.Rational(5, 2)])
def test_what_is_no_integer_is_refused_with_its_place(item):
    with pytest.raises(seqgen.Error, match="item 1 of the terms"):
        seqgen.from_terms([1, item])


@pytest.mark.parametrize("terms", [{1, 8, 27, 64}, {1: 1, 2: 8}, numpy.array([[1], [8]])])
def test_what_has_no_order_of_terms_is_refused(terms):
    for take in (seqgen.from_terms, seqgen.load("fibonacci").diff):
        with pytest.raises(TypeError, match="in their order"):
            take(terms)


def test_probable_primes_are_told_once_and_before_their_terms():
    primes = seqgen.formula("a(n) = nextprime(10^30 + 1000*n)", 1)
    for first in (lambda: next(iter(primes)), lambda: primes.terms(50)[0]):
        with pytest.warns(seqgen.Note, match="probable primes") as caught:
            assert first() == sympy.nextprime(10**30 + 1000)
        assert len(caught) == 1


def test_limits_are_refused_by_name():
    with pytest.raises(seqgen.Error, match="max-memory"):
        seqgen.from_terms(itertools.count(), max_memory=10**6)
    with pytest.raises(seqgen.Error, match="max-memory"):
        seqgen.formula("a(n) = n", 0, max_memory=10**7).terms(10**12)
    with pytest.raises(seqgen.Error, match="digits"):
        seqgen.from_terms([1 << 40_000_000])
    with pytest.raises(seqgen.Error, match="2\\^63"):
        seqgen.load("fibonacci")[2**70]
    with pytest.raises(seqgen.Error, match="at least 1"):
        seqgen.load("fibonacci").terms(-1)


def test_a_misspelled_keyword_is_not_passed_over():
    with pytest.raises(TypeError, match="term"):
        seqgen.load("fibonacci").write_bfile("b.txt", term=5)
    with pytest.raises(TypeError, match="thread"):
        seqgen.load("fibonacci", thread=1)


def test_a_note_is_a_warning_at_the_line_of_the_caller():
    with pytest.warns(seqgen.Note, match="the offset is 1") as caught:
        seqgen.formula("a(n) = Sum_{d|n} d")
    assert caught[0].filename == __file__
    with warnings.catch_warnings(), pytest.raises(seqgen.Note):
        warnings.simplefilter("error")
        seqgen.formula("a(n) = Sum_{d|n} d")


def test_an_entry_goes_on_from_its_name_and_says_so(tmp_path):
    lines = [
        "I A900001",
        "S A900001 0,1,8,27,64,125",
        "N A900001 a(n) = n^3.",
        "K A900001 nonn",
        "O A900001 0,3",
    ]
    (tmp_path / "A900001.seq").write_text("".join(f"%{line}\n" for line in lines))
    cubes = seqgen.load("A900001", data=tmp_path)
    with pytest.warns(seqgen.Caution, match=r"published terms of A900001 end at a\(5\)"):
        assert list(cubes) == [n**3 for n in range(6)]
    with pytest.warns(seqgen.Note, match="name"):
        assert cubes[100] == 10**6


def test_standard_input_is_refused():
    with pytest.raises(seqgen.Error, match="standard input"):
        seqgen.load("-")
