//! Each operation as a function that GP has, or as a helper that is written in GP.

use crate::export::program::{Operation, Routine, gp};

pub fn routine(operation: Operation) -> Routine {
    match operation {
        Operation::Floor => gp("floor"),
        Operation::Ceiling => gp("ceil"),
        Operation::Round => gp("round"),
        Operation::Abs => gp("abs"),
        Operation::SquareRoot => gp("sqrt"),
        Operation::IntegerSquareRoot => gp("sqrtint"),
        Operation::IntegerRoot => gp("sqrtnint"),
        Operation::IntegerLog => gp("logint"),
        Operation::RealPower => REALPOWER,
        Operation::Modulo => MODULO,
        Operation::Divides => DIVIDES,
        Operation::Residue => gp("Mod"),
        Operation::LeastResidue => gp("lift"),
        Operation::NearestInteger => NEAREST,
        Operation::Precise => PRECISE,
        Operation::PartialQuotient => QUOTIENT,
        Operation::ConvergentNumerator => CONVERGENT_NUMERATOR,
        Operation::ConvergentDenominator => CONVERGENT_DENOMINATOR,
        Operation::QuadraticRoot => gp("quadgen"),
        Operation::QuadraticInteger => gp("simplify"),
        Operation::QuadraticQuotient => {
            gp("cf(x, n) = for(i = 2, n, x = 1/(x - floor(x))); floor(x);")
        }
        Operation::SeriesVariable | Operation::RationalVariable => gp("'x"),
        Operation::Divisors => gp("divisors"),
        Operation::PrimeDivisors => gp("primedivisors(n) = factor(n)[, 1]~;"),
        Operation::Members => gp(
            "members(total) = local(members_v = List()); total(x -> listput(~members_v, x); 0); Vec(members_v);",
        ),
        Operation::SortedLists => gp("sorted(v) = vecsort(v, lex);"),
        Operation::ListMin => gp("vecmin"),
        Operation::ListMax => gp("vecmax"),
        Operation::ListGcd => gp("gcd"),
        Operation::ListLcm => gp("lcm"),
        Operation::Last => gp("last(v) = v[#v];"),
        Operation::IsIn => gp("isin(x, v) = setsearch(Set(v), x);"),
        Operation::IsValueOf => AMONG,
        Operation::Select => gp("select"),
        Operation::Sorted => gp("vecsort"),
        Operation::Distinct => gp("Set"),
        Operation::GrowingList => gp("List"),
        Operation::PlainList => gp("Vec"),
        Operation::EmptyMap => gp("Map"),
        Operation::HasKey => gp("mapisdefined"),
        Operation::ValueAt => gp("mapget"),
        Operation::Polynomial => gp("Polrev"),
        Operation::Coefficient => gp("polcoef"),
        Operation::CoefficientOfFunction => COEFFICIENT,
        Operation::SeriesPrecision => gp("serprec"),
        Operation::Substitute => gp("subst"),
        Operation::ExtendSolution => EXTEND,
    }
}

const ATTEMPT: Routine = gp(r"\\ f(), or [] if 2^b bits may just be too few for it.
attempt(f, b) = localbitprec(2^b); iferr(f(), E, [], b < 16);");

const REALPOWER: Routine = gp(r"\\ GP has no 0^0.0.
realpower(x, y) = if(x, x^y, !y);");

const MODULO: Routine = gp(r"\\ It has the sign of m.
modulo(x, m) = x - m*floor(x/m);");

const DIVIDES: Routine =
    gp(r#"divides(d, n) = type(d) == "t_INT" && type(n) == "t_INT" && if(d, n%d == 0, n == 0);"#);

const NEAREST: Routine =
    gp(r#"\\ The integer that f() is, though it is computed from real numbers.
nearest(f) = {
  my(old = [], x);
  for(b = 7, oo,
    if((x = attempt(f, b)) === [], next);
    if(precision(x) == oo, return(x));
    if(type(old) != "t_VEC" && exponent(x - old) < -32, return(round(real(x))));
    old = x);
}"#)
    .needing(&[ATTEMPT]);

const PRECISE: Routine = gp(r"\\ f() with enough digits to show its floor. Within 2^-32768 of an integer, it is that integer.
precise(f) = {
  my(old = 0, x, r, e);
  for(b = 7, oo,
    if((x = attempt(f, b)) === [], next);
    if(precision(x) == oo, return(x));
    r = round(real(x), &e);
    e = 2^32*abs(x - old);
    if(abs(x - r) > e, return(if(abs(imag(x)) > e, x, real(x))));
    if(exponent(x - r) < -2^15 - 4*max(exponent(r), 0), return(r));
    old = x);
}").needing(&[ATTEMPT]);

const QUOTIENT: Routine =
    gp(r#"\\ The n-th term of the continued fraction of f(), once two precisions agree on it.
quotient(f, n) = {
  my(old = [], v);
  if(type(f()) != "t_REAL", return(contfrac(f())[n]));
  for(b = 7, oo,
    localbitprec(2^b);
    v = contfrac(f());
    if(min(#v, #old) > n + 2 && v[1..n] == old[1..n], return(v[n]));
    if(b > 15 && v == old, return(v[n]));
    old = v);
}"#);

const CONVERGENT: Routine =
    gp(r"\\ The numerator and the denominator of f() to n partial quotients.
convergent(f, n) = if(n < 0, [0, 1]~, contfracpnqn(vector(n, i, quotient(f, i)))[, 1]);")
    .needing(&[QUOTIENT]);

const CONVERGENT_NUMERATOR: Routine = gp("pn(f, n) = convergent(f, n)[1];").needing(&[CONVERGENT]);

const CONVERGENT_DENOMINATOR: Routine =
    gp("qn(f, n) = convergent(f, n)[2];").needing(&[CONVERGENT]);

const AMONG: Routine = gp(r"\\ Whether v is a value of the increasing f, from f(i) on.
among(v, f, i) = while(f(i) < v, i++); f(i) == v;");

const COEFFICIENT: Routine =
    gp(r"\\ The coefficient of x^n in f(x), from a series that is long enough.
coefficient(f, n) = {
  my(m = max(n, 0), s);
  for(b = 1, 10,
    s = iferr(f('x + O('x^(m + 2^b))), E, O('x^n));
    if(serprec(s, 'x) > n, return(polcoef(s, n, 'x))));
  polcoef(f('x + O('x^(8*m + 2^10))), n, 'x);
}");

const EXTEND: Routine =
    gp(r"\\ Extends the coefficients v to m of them, so that their series A has f(A, x) = 0.
extend(f, v, m) = {
  my(spare = 4);
  while(#v < m,
    my(t = O('x^(#v + spare)), A = Polrev(v) + t, e = f(A, 'x + t));
    my(d = f(A + 'x^#v, 'x + t) - e, j = valuation(d, 'x));
    if(d, v = concat(v, -polcoef(e, j, 'x)/polcoef(d, j, 'x)), spare *= 2));
  v;
}");
