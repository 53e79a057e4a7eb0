//! The functions that a program may call without defining them.

use super::Callee;

/// What the translator itself needs. Every printer has to supply each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Floor,
    Ceiling,
    /// Halves go up.
    Round,
    Abs,
    SquareRoot,
    /// The floor of the square root of an integer.
    IntegerSquareRoot,
    /// Of (n, k): the floor of the k-th root of n.
    IntegerRoot,
    /// Of (n, b): the floor of the logarithm of n to base b.
    IntegerLog,
    /// Of (x, y), for a real y. It is 1 if both are 0.
    RealPower,
    /// Of (x, m), which may be fractions. It has the sign of m.
    Modulo,
    /// Of (d, n), which need not be integers.
    Divides,
    /// Of (n, m): n as a member of the integers modulo m.
    Residue,
    /// The least member of a residue class that is not negative.
    LeastResidue,

    /// Of a function of nothing: its real value, which is known to be an integer.
    NearestInteger,
    /// Of a function of nothing: its real value, with enough digits to show its floor.
    Precise,
    /// Of (f, n): the n-th term of the continued fraction of f().
    PartialQuotient,
    /// Of (f, n): a part of the convergent to f() that has n partial quotients.
    ConvergentNumerator,
    ConvergentDenominator,
    /// The square root of an integer that is no square, as an exact number.
    QuadraticRoot,
    /// The integer that a number made of such roots is.
    QuadraticInteger,
    /// Of (x, n): the n-th term of the continued fraction of such a number.
    QuadraticQuotient,

    /// The positive divisors, as a list.
    Divisors,
    PrimeDivisors,
    /// Of a function that sums its argument over a class: the members of that class.
    Members,
    /// A list of lists in lexicographic order.
    SortedLists,
    ListMin,
    ListMax,
    ListGcd,
    ListLcm,
    Last,
    /// Of (x, list).
    IsIn,
    /// Of (v, f, i): whether v is a value of the increasing f, from f(i) on.
    IsValueOf,
    /// Of (test, list): the members that pass.
    Select,
    Sorted,
    /// Sorted, and without repeats.
    Distinct,
    /// A list that can be appended to: an empty one, or a copy of the argument.
    GrowingList,
    /// A growing list as a plain one.
    PlainList,
    EmptyMap,
    /// Of (map, key).
    HasKey,
    /// Of (map, key).
    ValueAt,

    /// Of m: the variable of series that are computed below x^m.
    SeriesVariable,
    /// The same, for a quotient of polynomials, which a language may keep exact.
    RationalVariable,
    /// From its coefficients, of which the constant term is the first.
    Polynomial,
    /// Of (series, n).
    Coefficient,
    /// Of (f, n): the coefficient of x^n in f(x), from a series that is long enough.
    CoefficientOfFunction,
    /// Of (series, x): the n of its O(x^n).
    SeriesPrecision,
    /// Of (series, x, value).
    Substitute,
    /// Of (f, v, m): the coefficients v, extended to m of a series A with f(A, x) = 0.
    ExtendSolution,
}

/// A function as each language has it. The library's records bring their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Routine {
    /// The name of one of GP's functions, or the whole definition of a helper.
    pub pari: &'static str,
    /// The other helpers that the definition calls.
    pub needs: &'static [Self],
    /// The name of a function, the whole `def` of a helper, or a form such as `int(totient($))`, with
    /// `$` for all the arguments and `$0` for the first. An integer has to come out as an `int`.
    /// Empty if Python has nothing exact.
    pub python: &'static str,
    /// The same for series. A function also gets their variable and the power that they are cut at,
    /// which in a form are `$m`. The variable alone is `$x`.
    pub python_series: &'static str,
}

/// `gp("numdiv")` is a function that GP has. `gp("lucas(n) = ...;")` is a helper, which a program
/// gets if it calls it.
pub const fn gp(pari: &'static str) -> Routine {
    Routine { pari, needs: &[], python: "", python_series: "" }
}

impl Routine {
    /// As GP has it. A definition may start with lines of comment.
    pub fn name(self) -> &'static str {
        let head = self.pari.lines().find(|line| !line.starts_with('\\')).unwrap_or_default();
        head.split('(').next().unwrap_or_default()
    }

    pub const fn py(self, python: &'static str) -> Self {
        Self { python, ..self }
    }

    pub const fn py_series(self, python_series: &'static str) -> Self {
        Self { python_series, ..self }
    }

    pub const fn needing(self, needs: &'static [Self]) -> Self {
        Self { needs, ..self }
    }
}

impl From<&str> for Callee {
    fn from(name: &str) -> Self {
        Self::Defined(name.into())
    }
}

impl From<&String> for Callee {
    fn from(name: &String) -> Self {
        Self::Defined(name.clone())
    }
}

impl From<Operation> for Callee {
    fn from(operation: Operation) -> Self {
        Self::Operation(operation)
    }
}

impl From<Routine> for Callee {
    fn from(routine: Routine) -> Self {
        Self::Routine(routine)
    }
}
