//! What takes a limit: infinite sums and products, integrals, limits and roots. An expression becomes
//! a [`Function`], of which `arith` proves bounds.

mod constant;
mod convergent;
mod cut;
mod reader;

use arith::failure::{Failure, Result};
use arith::num::Int;
use arith::real::analysis::{self, Function};
use arith::real::{Number, functions};

pub(crate) use reader::Call;

use self::reader::{Reader, Role};
use super::arguments::has_factor_pi;
use super::{Interpreter, Value};
use crate::notation::ast::constant::Analysis;
use crate::statement::{Analytic, Builtin, Expr, Fold, Node, Selection};

/// A limit that has not been decided with so many more bits than were asked for, and four times as
/// many, is most likely a fraction.
const SPARE_BITS: u64 = 2048;

/// The place where an infinite sum stops contributing is sought within this many terms.
const FURTHEST_CUT: i64 = 1 << 32;

/// Far out, that search is costly for factorials and powers. So it stops here at first, if the terms
/// have nothing that makes them 0 for good.
const NEAR_CUT: i64 = 255;

/// What becomes of a sum or a product whose range lacks an end.
pub(super) enum OpenEnd {
    /// From this value on, the terms come to no more than the second value.
    Cut(Int, Value),
    /// The value of the whole range.
    Limit(Number),
}

impl Interpreter<'_> {
    /// The end that is lacking is the high one if `step` is 1, and the low one if it is -1.
    pub(super) fn open_end(
        &mut self,
        fold: Fold,
        domain: &[Selection],
        body: &Expr,
        ends: [Option<&Int>; 2],
        step: i64,
    ) -> Result<OpenEnd> {
        let from = ends[usize::from(step < 0)].cloned().unwrap_or(Int::ZERO);
        let cut = |this: &mut Self, furthest| {
            let (first_idle, rest) = this.cut(fold, domain, body, (&from, step), furthest)?;
            Ok(OpenEnd::Cut(first_idle, rest))
        };
        let range = match domain {
            [range] if !self.has_series(body.uses.below(range.variable.slot)) => range,
            _ => return cut(self, FURTHEST_CUT),
        };
        let is_unproved =
            |failure: &Failure| matches!(failure, Failure::Unable(_)) && failure.need().is_none();
        let has_steps = !range.condition.is_trivial() || body.nodes().any(is_step);
        match cut(self, if has_steps { FURTHEST_CUT } else { NEAR_CUT }) {
            Err(failure) if is_unproved(&failure) => {}
            cut => return cut,
        }
        match self.convergent(fold, range, body, ends) {
            Err(failure) if !has_steps && !failure.is_cancelled() && failure.need().is_none() => {
                cut(self, FURTHEST_CUT)
                    .map_err(|other: Failure| if is_unproved(&other) { failure } else { other })
            }
            limit => limit.map(OpenEnd::Limit),
        }
    }

    pub(super) fn analytic(&mut self, analytic: &Analytic) -> Result<Value> {
        let (Analytic { analysis, ends, .. }, budget) = (analytic, self.budget().clone());
        let value = match *analysis {
            Analysis::Integral => self.integral(analytic),
            Analysis::Limit => {
                analysis::limit(&self.function_of(analytic, Role::Integer)?, &budget)
            }
            Analysis::Root(which) => {
                let ends = self.ends(ends, Self::number)?;
                analysis::root(&self.function_of(analytic, Role::Real)?, &ends, which, &budget)
            }
        };
        value.map(Value::Number)
    }

    /// Between multiples of Pi it is taken over x/Pi, so that a sine is exactly 0 at an end.
    fn integral(&mut self, analytic: &Analytic) -> Result<Number> {
        if self.is_past_hope() {
            return Err(undecided());
        }
        let ends = || analytic.ends.iter().flatten().filter(|end| !is_zero(end));
        if ends().next().is_none() || !ends().all(has_factor_pi) {
            let ends = self.ends(&analytic.ends, Self::number)?;
            let function = self.function_of(analytic, Role::Real)?;
            return analysis::integral(&function, &ends, self.budget());
        }
        let ends = self.ends(&analytic.ends, |this, end| match is_zero(end) {
            true => Ok(Number::ZERO),
            false => this.over_pi(end)?.into_number(),
        })?;
        let function = self.function_of(analytic, Role::OverPi)?;
        analysis::integral(&function, &ends, self.budget())?
            .times(&functions::pi(self.precision())?)
    }

    fn ends(
        &mut self,
        ends: &[Option<Expr>; 2],
        value: fn(&mut Self, &Expr) -> Result<Number>,
    ) -> Result<analysis::Ends> {
        let [low, high] = ends.each_ref().map(|end| end.as_ref().map(|end| value(self, end)));
        Ok([low.transpose()?, high.transpose()?])
    }

    fn function_of(&mut self, analytic: &Analytic, role: Role) -> Result<Function> {
        Reader::new(self, analytic.variable.slot, role).function(&analytic.body)
    }

    /// Whether the precision has risen far past what was asked for, with a question still open.
    fn is_past_hope(&self) -> bool {
        self.precision().0 > 4 * self.memory.asked.0 + SPARE_BITS
    }
}

fn is_step(part: &Expr) -> bool {
    match &part.node {
        Node::Power(parts) => is_zero(&parts[0]),
        Node::Call(_, arguments) => !arguments.is_empty(),
        node => {
            matches!(node, Node::If(..) | Node::Mod(_) | Node::Builtin(Builtin::Rounding(_), _))
        }
    }
}

fn is_zero(expr: &Expr) -> bool {
    expr.literal().is_some_and(|it| it.is(0))
}

fn undecided() -> Failure {
    Failure::limit("cannot decide this term: an infinite sum or an integral may be a fraction")
        .with_help("no interval can show that it is; write the fraction itself")
}
