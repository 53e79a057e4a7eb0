//! The built-in functions, as those of GP or of `library.gp`.

use arith::error::Result;
use arith::num::Ratio;

use super::code::{Code, Field, Level, Type, listed};
use super::numbers::times;
use super::translator::Translator;
use crate::statement::{
    Builtin, Counting, Elementary, Expr, Node, OfFactors, OfIntegers, Rounding,
};

impl Translator<'_> {
    pub fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Result<Code> {
        match builtin {
            Builtin::Rounding(function) => self.rounding(function, arguments),
            Builtin::Elementary(Elementary::Sqrt) => {
                self.constant_power(&arguments[0], &Ratio::HALF)
            }
            Builtin::Elementary(function) => {
                let codes = arguments.iter().zip(self.numbers(arguments)?);
                Ok(elementary(
                    function,
                    &Vec::from_iter(codes.map(|(expr, code)| self.kept_a_series(expr, code))),
                ))
            }
            Builtin::Series(function) => self.of_series(function, arguments),
            Builtin::Counting(function) => Ok(counting(function, self.numbers(arguments)?)),
            Builtin::Factors(function) => Ok(of_factors(function, self.integers(arguments)?)),
            Builtin::Integers(function) => Ok(of_integers(function, &self.integers(arguments)?)),
        }
    }

    fn rounding(&mut self, function: Rounding, arguments: &[Expr]) -> Result<Code> {
        if let Some(exact) =
            self.exact_floor(&arguments[0])?.filter(|_| function == Rounding::Floor)
        {
            return Ok(exact);
        }
        let mut codes = self.numbers(arguments)?;
        let (x, half) = (codes[0].clone(), Code::ratio(&Ratio::HALF));
        let natural = Type { least: Some(0), at_zero: None, ..x.of.clone() };
        Ok(match function {
            Rounding::Floor => x.rounded("floor"),
            Rounding::Ceiling => x.rounded("ceil"),
            Rounding::Round if x.of.is_real() => {
                x.infix(" + ", &half, Level::Sum, Type::of(Field::Real)).rounded("floor")
            }
            Rounding::Round => x.rounded("round"),
            Rounding::Frac if x.of.is_real() => {
                x.infix(" - ", &x.clone().rounded("floor"), Level::Sum, natural)
            }
            Rounding::Frac => Code::call("frac", &codes, natural),
            Rounding::Abs => Code::call("abs", &codes, natural),
            Rounding::Sign => Code::call("sign", &[x.decided()], Type::integer_from(Some(-1))),
            Rounding::Numerator => {
                Code::call("numerator", &[self.exact(&arguments[0])?], Type::default())
            }
            Rounding::Denominator => Code::call(
                "denominator",
                &[self.exact(&arguments[0])?],
                Type::integer_from(Some(1)),
            ),
            Rounding::Min | Rounding::Max => codes.drain(1..).fold(x, |best, next| {
                let of = best.of.or(&next.of);
                Code::call(Builtin::Rounding(function).name(), &[best, next], of)
            }),
        })
    }

    /// GP has the floors of square roots and logarithms in integers.
    fn exact_floor(&mut self, expr: &Expr) -> Result<Option<Code>> {
        let (name, arguments) = match &expr.node {
            Node::Builtin(Builtin::Elementary(Elementary::Sqrt), arguments) => {
                ("sqrtint", arguments)
            }
            Node::Builtin(Builtin::Elementary(Elementary::LogToBase), arguments) => {
                ("logint", arguments)
            }
            _ => return Ok(None),
        };
        let mut codes = self.numbers(arguments)?;
        codes.reverse();
        let is_exact = codes.iter().all(|code| code.of.is_integer());
        Ok(is_exact.then(|| Code::call(name, &codes, Type::integer_from(Some(0)))))
    }
}

fn elementary(function: Elementary, arguments: &[Code]) -> Code {
    use Elementary::*;
    let Some(x) = arguments.last() else {
        let of = Type { least: Some(0), ..Type::of(Field::Real) };
        return Code::atom(if function == Pi { "Pi" } else { "Euler" }.into(), of);
    };
    // Of a series with this constant term, GP computes it exactly; and the constant term then.
    let exact_at = match function {
        Log => Some((1, Some(0))),
        Exp | Cos | Cosh | Sec | Sech => Some((0, Some(1))),
        Sin | Tan | Sinh | Tanh | Arcsin | Arctan | Arcsinh | Arctanh => Some((0, Some(0))),
        Cot | Coth | Csc | Csch => Some((0, None)),
        _ => None,
    };
    let of = match exact_at.filter(|(constant, _)| x.of.is_series && x.of.starts_with(*constant)) {
        Some((_, value)) => Type { field: x.of.field, ..Type::series(value.map(Ratio::whole)) },
        None => Type {
            is_series: x.of.is_series,
            least: (function == Exp).then_some(0),
            ..Type::of(Field::Real)
        },
    };
    let call = |name: &str, x: &Code| Code::call(name, std::slice::from_ref(x), of.clone());
    let inverse = |name| Code::new(format!("1/{}", call(name, x)), Level::Product, of.clone());
    match function {
        LogToBase => times(&call("log", x), &call("log", &arguments[0]), true),
        Sec => inverse("cos"),
        Csc => inverse("sin"),
        Sech => inverse("cosh"),
        Csch => inverse("sinh"),
        Cot => call("cotan", x),
        Coth => call("cotanh", x),
        _ => call(&Builtin::Elementary(function).name().to_lowercase().replace("arc", "a"), x),
    }
}

fn counting(function: Counting, mut codes: Vec<Code>) -> Code {
    use Counting::*;
    let (x, natural) = (codes[0].of.clone(), |least| Type::integer_from(Some(least)));
    let k = codes.get(1).map(|k| k.of.clone()).unwrap_or_default();
    let (name, of) = match function {
        Factorial if x.is_integer() => {
            return Code::new(format!("{}!", codes[0].at(Level::Atom)), Level::Power, natural(1));
        }
        Factorial if !x.is_real() => return Code::call("fact", &codes, Type::of(Field::Real)),
        Binomial if !k.is_integer() => return Code::call("choose", &codes, Type::of(Field::Real)),
        Binomial | Pochhammer => {
            let is_plain = x.is_at_least(0) || k.is_at_least(0);
            let name = match function {
                Pochhammer => "pochhammer",
                _ if is_plain => "binomial",
                _ => "binom",
            };
            codes[1] = codes[1].clone().whole();
            let least = (x.is_integer() && x.is_at_least(0)).then_some(0);
            return Code::call(name, &codes, Type { least, ..Type::of(x.field) });
        }
        Factorial => ("fact", natural(1)),
        Multifactorial if x.is_at_least(-1) => ("multifactorial", natural(1)),
        Multifactorial => ("multifactorial", Type::of(Field::Rational)),
        Primorial => ("primorial", natural(1)),
        Fibonacci => ("fibonacci", Type::integer_from(x.is_at_least(0).then_some(0))),
        Lucas => ("lucas", Type::integer_from(x.is_at_least(0).then_some(1))),
        Catalan => ("catalan", natural(1)),
        Bell => ("bell", natural(1)),
        Bernoulli => ("bernfrac", Type::of(Field::Rational)),
        Harmonic => ("harmonic_number", Type::of(Field::Rational)),
        Partitions => ("numbpart", natural(0)),
        Stirling1 => ("stirling1", Type::default()),
        Stirling2 => ("stirling2", natural(0)),
    };
    Code::call(name, &Vec::from_iter(codes.into_iter().map(Code::whole)), of)
}

fn of_factors(function: OfFactors, mut codes: Vec<Code>) -> Code {
    use OfFactors::*;
    let (name, least) = match function {
        Tau => ("numdiv", 1),
        SigmaK if !codes[0].of.is_at_least(0) => {
            codes.reverse();
            return Code::call("sigma", &codes, Type::of(Field::Rational));
        }
        Sigma | SigmaK => {
            codes.reverse();
            ("sigma", 1)
        }
        Phi => ("eulerphi", 1),
        Jordan => ("jordan", 0),
        Mu => ("moebius", -1),
        Omega | BigOmega | Sopf | Sopfr => (Builtin::Factors(function).name(), 0),
        Rad | Core | Gpf => (Builtin::Factors(function).name(), 1),
    };
    Code::call(name, &codes, Type::integer_from(Some(least)))
}

fn of_integers(function: OfIntegers, codes: &[Code]) -> Code {
    use OfIntegers::*;
    let own = Builtin::Integers(function).name();
    let are_from = |least| codes.iter().all(|code| code.of.is_at_least(least));
    let (name, least) = match function {
        Gcd | Lcm => (own, Some(i64::from(are_from(1)))),
        Prime => (own, Some(2)),
        NextPrime => ("primeabove", Some(2)),
        PrevPrime => ("primebelow", Some(2)),
        Lpf => (own, Some(1)),
        PrimePi | Valuation | Reverse | HammingWeight => (own, Some(0)),
        Kronecker => (own, Some(-1)),
        DigitSum => ("sumdigits", Some(0)),
        Concat => ("concatenate", Some(0)),
        BitAnd | BitOr | BitXor => (own, are_from(0).then_some(0)),
        BitAndNot => ("bitnegimply", are_from(0).then_some(0)),
    };
    let takes_vector = function == Concat || matches!(function, Gcd | Lcm) && codes.len() != 2;
    let arguments = if takes_vector { format!("[{}]", listed(codes)) } else { listed(codes) };
    // GP's gcd and lcm of one number keep its sign.
    let keeps_sign = takes_vector && function != Concat && codes.len() == 1;
    Code::atom(
        if keeps_sign { format!("abs({})", codes[0]) } else { format!("{name}({arguments})") },
        Type::integer_from(least),
    )
}
