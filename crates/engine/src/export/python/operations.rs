//! Calls: each operation and routine as Python has it, or as a helper that is written in Python.

use arith::error::Result;

use super::expressions::{Level, Printed, bracketed};
use super::{Printer, unsupported};
use crate::export::program::{Callee, Expression, Mark, Operation};

pub const OPEN_SERIES: &str =
    "a series with a pole, irrational coefficients, a helper or an implicit equation";

/// In the form that [`Routine::python`](crate::export::Routine) has. `None` for a function of the
/// program, and for what Python has no exact form of.
pub fn spelling(callee: &Callee) -> Option<&'static str> {
    match callee {
        Callee::Defined(_) => None,
        Callee::Operation(operation) => of_operation(*operation).ok(),
        Callee::Routine(routine) => Some(routine.python).filter(|it| !it.is_empty()),
    }
}

/// The error names what is refused.
fn of_operation(operation: Operation) -> Result<&'static str, &'static str> {
    Ok(match operation {
        Operation::Floor => "int(floor($))",
        Operation::Ceiling => "int(ceiling($))",
        Operation::Round => "int(floor($0 + S.Half))",
        Operation::NearestInteger | Operation::QuadraticInteger => {
            "int(floor(precise($0 + S.Half)))"
        }
        Operation::Abs => "abs",
        Operation::SquareRoot | Operation::QuadraticRoot => "sqrt",
        Operation::IntegerSquareRoot => "isqrt",
        Operation::IntegerRoot => "integer_nthroot($)[0]",
        Operation::IntegerLog => "integer_log($)[0]",
        Operation::RealPower => "Pow",
        Operation::Modulo | Operation::Residue => "($0 % $1)",
        Operation::Divides => {
            "def divides(d, n): return d % 1 == n % 1 == 0 and (n % d if d else n) == 0"
        }

        Operation::LeastResidue => "($0)",
        Operation::Precise => PRECISE,
        Operation::PartialQuotient | Operation::QuadraticQuotient => QUOTIENT,
        Operation::ConvergentNumerator => NUMERATOR,
        Operation::ConvergentDenominator => DENOMINATOR,
        Operation::Divisors => "divisors",
        Operation::PrimeDivisors => "primefactors",
        Operation::Members => {
            "def members(total):\n    v = []\n    total(lambda x: v.append(x) or 0)\n    return v"
        }
        Operation::SortedLists | Operation::Sorted => "sorted",
        Operation::ListMin => "min",
        Operation::ListMax => "max",
        Operation::ListGcd => "gcd(*$0)",
        Operation::ListLcm => "lcm(*$0)",
        Operation::Last => "$0[-1]",
        Operation::IsIn => "($0 in $1)",
        Operation::IsValueOf => {
            "def among(v, f, i):\n    while f(i) < v: i += 1\n    return f(i) == v"
        }
        Operation::Select => "list(filter($))",
        Operation::Distinct => "sorted(set($))",
        Operation::GrowingList | Operation::PlainList => "list",
        Operation::EmptyMap => "{}$",
        Operation::HasKey => "($1 in $0)",
        Operation::ValueAt => "$0[$1]",
        Operation::Coefficient => "S($0.coeff($x**$1))",
        Operation::Substitute => "rs_subs($0, {$x: $2}, $m)",
        Operation::SeriesVariable
        | Operation::RationalVariable
        | Operation::Polynomial
        | Operation::CoefficientOfFunction
        | Operation::SeriesPrecision
        | Operation::ExtendSolution => return Err(OPEN_SERIES),
    })
}

/// SymPy's own `floor` can be wrong where digits cancel, and its `==` only compares forms.
const PRECISE: &str = "\
def precise(x, d=20):
    # x with enough digits to show its floor. Within 10^-2500 of an integer, it is that integer.
    if S(x).is_Rational: return x
    if d < 2500 and any(f.n(d, maxn=d) == 0 for f in x.atoms(Function)): return precise(x, 2*d)
    y, z = x.n(d, maxn=d), x.n(2*d, maxn=2*d)
    q, error = Rational(re(z)), 10**9*abs(z - y)
    r = int(floor(q + S.Half))
    if abs(z - r) > error: return z if abs(im(z)) > error else q
    return r if d > 2500 + r.bit_length() and abs(z - r)*10**d < 1 else precise(x, 2*d)";

const QUOTIENT: &str = "\
def quotient(c, n, k=2):
    # The n-th partial quotient, once the multiples of 1/d on both sides of c agree on it.
    if S(c).is_Rational: return int(continued_fraction(S(c))[n - 1])
    d = 10**(k*n)
    p = int(floor(precise(c*d, k*n + 20)))
    p, q, r, s = p, d, p + 1, d
    for _ in range(n):
        if not q*s or p//q != r//s: return quotient(c, n, 2*k)
        t, p, q, r, s = p//q, q, p % q, s, r % s
    return t";

const NUMERATOR: &str = "\
def pn(c, n):
    p, q = int(n >= 0), 0
    for i in range(1, n + 1): p, q = quotient(c, i)*p + q, p
    return p";

const DENOMINATOR: &str = "\
def qn(c, n):
    p, q = int(n < 0), 1
    for i in range(1, n + 1): p, q = quotient(c, i)*p + q, p
    return p";

impl Printer {
    /// Gives the program this helper, and returns its name.
    pub fn need(&mut self, helper: &'static str) -> &'static str {
        if [NUMERATOR, DENOMINATOR].contains(&helper) {
            self.need(QUOTIENT);
        }
        if helper == QUOTIENT {
            self.need(PRECISE);
        }
        if !self.helpers.contains(&helper) {
            self.helpers.push(helper);
        }
        helper.trim_start_matches("def ").split('(').next().unwrap_or_default()
    }

    pub fn call(&mut self, callee: &Callee, arguments: &[Expression]) -> Printed {
        let is_series = arguments.iter().any(|it| self.is_series(it));
        let form = match (callee, arguments) {
            (Callee::Defined(name), _) => name,
            (Callee::Routine(routine), _) => {
                let (form, of) = match is_series {
                    true => (routine.python_series, " of a series"),
                    false => (routine.python, ""),
                };
                if form.is_empty() {
                    return Err(unsupported(&format!("`{}`{of}", routine.name())));
                }
                self.defined(form)
            }
            (Callee::Operation(Operation::SquareRoot), _) if is_series => "rs_nth_root($0, 2, $m)",
            (Callee::Operation(Operation::Abs), _) if is_series => {
                return Err(unsupported("`abs` of a series"));
            }
            (Callee::Operation(Operation::Floor), [positive])
                if let Some(digits) = self.scope.digits.take() =>
            {
                return self
                    .filled(&format!("int(S($).n({digits}))"), std::slice::from_ref(positive));
            }
            (Callee::Operation(Operation::Floor), [value])
                if let Some(quotient) = self.floor_division(value)? =>
            {
                return Ok(quotient);
            }
            (Callee::Operation(Operation::Floor | Operation::Ceiling), [surd])
                if surd.has_quadratic_root() =>
            {
                let refined = Expression::call(Operation::Precise, [surd.clone()]);
                return self.filled(spelling(callee).unwrap_or_default(), &[refined]);
            }
            (Callee::Operation(Operation::Coefficient), [constant, place]) if !is_series => {
                let series = constant.clone() + Expression::BigO(place.clone().into());
                return self.call(callee, &[series, place.clone()]);
            }
            (Callee::Operation(Operation::GrowingList), []) => "[]$",
            (Callee::Operation(Operation::GrowingList), [list @ Expression::List(_)]) => {
                return self.printed(list);
            }
            (Callee::Operation(Operation::LeastResidue), [value]) => return self.residue(value),
            (Callee::Operation(operation), _) => {
                if matches!(operation, Operation::NearestInteger | Operation::QuadraticInteger) {
                    self.need(PRECISE);
                }
                self.defined(of_operation(*operation).map_err(unsupported)?)
            }
        };
        match is_series && !form.contains('$') {
            true => self.filled(&format!("{form}($, $m)"), arguments),
            false => self.filled(form, arguments),
        }
    }

    /// The name of a helper, or else the form itself.
    fn defined(&mut self, form: &'static str) -> &'static str {
        if form.starts_with("def ") { self.need(form) } else { form }
    }

    fn filled(&mut self, form: &str, arguments: &[Expression]) -> Printed {
        let form = if form.contains('$') { form.into() } else { format!("{form}($)") };
        let mut pieces = form.split('$');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let (key, rest) = piece.split_at_checked(1).unwrap_or_default();
            let (value, rest) =
                match (key, key.parse().ok().and_then(|it: usize| arguments.get(it))) {
                    (_, Some(argument)) => {
                        let is_alone = text.ends_with(['(', '['])
                            || text.ends_with(", ")
                            || text.ends_with(": ");
                        let least = match is_alone {
                            true if rest.starts_with([',', ')', ']', '}']) => Level::Conditional,
                            true if rest.starts_with(" + ") || rest.starts_with(" - ") => {
                                Level::Sum
                            }
                            _ => Level::Atom,
                        };
                        (bracketed(least, self.argument(argument)?), rest)
                    }
                    ("x", _) => (self.variable()?, rest),
                    ("m", _) => (self.cut()?, rest),
                    _ => {
                        let each = arguments.iter().map(|it| Ok(self.argument(it)?.1));
                        (each.collect::<Result<Vec<_>>>()?.join(", "), piece)
                    }
                };
            text = text + &value + rest;
        }
        Ok((Level::Atom, text))
    }

    fn argument(&mut self, value: &Expression) -> Printed {
        if self.is_series(value) { self.in_ring(value) } else { self.printed(value) }
    }

    /// Sums and products of integers and of powers of residues.
    fn residue(&mut self, value: &Expression) -> Printed {
        let mut modulus = None;
        let reduced = with_pow(value, &mut modulus);
        match modulus {
            Some(modulus) if !matches!(value, Expression::Power(_)) => {
                self.printed(&(reduced % modulus))
            }
            _ => self.printed(&reduced),
        }
    }
}

/// With Python's `pow` for each power of a residue, whose modulus it notes.
fn with_pow(value: &Expression, modulus: &mut Option<Expression>) -> Expression {
    match value {
        Expression::Sum(terms) => {
            Expression::Sum(terms.iter().map(|(sign, it)| (*sign, with_pow(it, modulus))).collect())
        }
        Expression::Product(factors) => Expression::Product(
            factors.iter().map(|(role, it)| (*role, with_pow(it, modulus))).collect(),
        ),
        Expression::Power(pair) => {
            let base = if let Expression::Marked(Mark::Fraction, base) = &pair[0] {
                base
            } else {
                &pair[0]
            };
            let Expression::Call(Callee::Operation(Operation::Residue), parts) = base else {
                return value.clone();
            };
            *modulus = parts.last().cloned();
            Expression::call("pow", [&parts[0], &pair[1], &parts[1]].map(Expression::clone))
        }
        _ => value.clone(),
    }
}
