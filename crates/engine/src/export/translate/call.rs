//! One call of a primitive, as the `export` of its record in the library sees it.

use arith::error::Result;
use arith::num::Ratio;

use super::code::Code;
use super::translator::Translator;
use super::types::{Field, Type};
use super::unsupported;
use crate::export::program::{Callee, Expression, Mark, Routine};
use crate::statement::{Builtin, Expr, Node};

pub type Translation = Result<Code>;

/// How a primitive is written in a program. The type that it gives has to be true, since it decides
/// where the program rounds and which tests it leaves out.
pub type Export = fn(&mut Call) -> Translation;

pub struct Call<'c, 'a> {
    translator: &'c mut Translator<'a>,
    arguments: &'c [Expr],
}

impl Translator<'_> {
    pub fn primitive(
        &mut self,
        name: &str,
        export: Option<Export>,
        arguments: &[Expr],
    ) -> Translation {
        let export = export.ok_or_else(|| unsupported(&format!("`{name}`")))?;
        export(&mut Call { translator: self, arguments })
    }
}

impl Call<'_, '_> {
    /// A function of integers, whose value is of this type.
    pub fn of_integers(&mut self, callee: impl Into<Callee>, of: Type) -> Translation {
        Ok(Code::call(callee, self.integers()?, of))
    }

    /// A function whose value is made of the members of its one list.
    pub fn of_same_members(&mut self, routine: Routine) -> Translation {
        let list = self.number(0)?;
        let of = list.of.clone();
        Ok(Code::call(routine, [list], of))
    }

    /// A polynomial in the entries of a list of rows.
    pub fn of_matrix(&mut self, routine: Routine) -> Translation {
        let rows = self.number(0)?;
        let of = Type::of(rows.of.field);
        let value = Code::call(routine, [rows], of.clone()).expression;
        Ok(Code::new(if of.is_integer() { value.marked(Mark::Whole) } else { value }, of))
    }

    /// A property of an integer, which this routine tests.
    pub fn property(&mut self, routine: Routine) -> Translation {
        self.property_by(|n, others| {
            Some(Code::call(routine, [n].into_iter().chain(others), Type::default()).expression)
        })
    }

    /// A property that no fraction has. `test` gets the integer and the other arguments, and gives
    /// `None` if every integer passes.
    pub fn property_by(
        &mut self,
        test: impl FnOnce(Code, Vec<Code>) -> Option<Expression>,
    ) -> Translation {
        let value = self.number(0)?.decided();
        let others = self.translator.integers(&self.arguments[1..])?;
        Ok(value.is_integer_and(test(value.clone(), others)).into())
    }

    pub fn positive_constant(&self, constant: Routine) -> Translation {
        let of = Type { least: Some(0), ..Type::of(Field::Real) };
        Ok(Code::new(Expression::Constant(constant), of))
    }

    /// A function of one number or series that is computed in floating point.
    pub fn real(&mut self, routine: Routine) -> Translation {
        let x = self.number_or_series(0)?;
        let of = Type::inexact(&x.of);
        Ok(Code::call(routine, [x], of))
    }

    /// As `real`, but exact for a series whose constant term is `at`. The constant term of the
    /// result is then `value`, where `None` is a pole.
    pub fn exact_near(&mut self, routine: Routine, at: i64, value: Option<i64>) -> Translation {
        let x = self.number_or_series(0)?;
        if x.of.is_series && value.is_none() {
            self.translator.margin = None;
        }
        let of = match x.of.is_series && x.of.starts_with(at) {
            true => Type { field: x.of.field, ..Type::series(value.map(Ratio::whole)) },
            false => Type::inexact(&x.of),
        };
        Ok(Code::call(routine, [x], of))
    }

    /// Whether a loop takes p through the primes that divide n.
    pub fn is_prime_divisor(&self, p: &Code, n: &Code) -> bool {
        self.translator.multiple_of_prime(&p.expression) == Some(&n.expression)
    }

    /// Of the arguments.
    pub fn count(&self) -> usize {
        self.arguments.len()
    }

    pub fn is_list(&self, position: usize) -> bool {
        self.arguments[position].depth > 0
    }

    pub fn number(&mut self, position: usize) -> Translation {
        self.translator.number(&self.arguments[position])
    }

    /// The argument, in a form that stays a series wherever its type says that it is one.
    pub fn number_or_series(&mut self, position: usize) -> Translation {
        let code = self.number(position)?;
        Ok(self.translator.kept_a_series(&self.arguments[position], code))
    }

    /// The argument, which is refused if it is a real number.
    pub fn exact(&mut self, position: usize) -> Translation {
        self.translator.exact(&self.arguments[position])
    }

    pub fn power(&mut self, position: usize, exponent: &Ratio) -> Translation {
        self.translator.constant_power(&self.arguments[position], exponent)
    }

    pub fn numbers(&mut self) -> Result<Vec<Code>> {
        self.translator.numbers(self.arguments)
    }

    pub fn integers(&mut self) -> Result<Vec<Code>> {
        self.translator.integers(self.arguments)
    }

    /// The arguments of `inner`, if the first argument is a call of it: the n of `floor(sqrt(n))`.
    pub fn numbers_within(&mut self, inner: Builtin) -> Result<Option<Vec<Code>>> {
        match &self.arguments[0].node {
            Node::Builtin(builtin, arguments) if *builtin == inner => {
                self.translator.numbers(arguments).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The exponent, if the argument is a power of the series variable.
    pub fn monomial(&mut self, position: usize) -> Option<Ratio> {
        self.translator.monomial(&self.arguments[position])
    }

    pub fn refuse(&self, what: &str) -> Translation {
        Err(unsupported(what))
    }
}
