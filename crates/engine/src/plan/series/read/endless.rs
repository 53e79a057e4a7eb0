//! The series that the graph knows only to some order: sums and products with no last member, and
//! what the interpreter expands.

use std::sync::Arc;

use arith::failure::Result;
use arith::num::Ratio;
use arith::series::Series;
use arith::series::graph::{Endless, Part, declined};

use super::folds::{Loop, MOST_MEMBERS};
use super::{Binding, Expander, Reader};
use crate::eval::{Interpreter, Value};
use crate::statement::{Expr, Fold};

const FIRST_ORDER: i64 = 32;

/// The interpreter meets a member that has no value a few terms before that member matters. The
/// graph looks this far ahead, so that it gives up in time for the same error.
const LOOKAHEAD: i64 = 8;

pub(super) struct Open {
    source: Source,
    bindings: Vec<Binding>,
    /// It is known below x^order.
    order: i64,
}

enum Source {
    /// With the first and the last member so far.
    Loop(Loop, [i64; 2]),
    Interpreter(Arc<Expr>),
}

impl Expander {
    pub(super) fn extend(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        endless: Endless,
        order: i64,
    ) -> Result<()> {
        let mut open = self.open.remove(&endless).ok_or_else(declined)?;
        let least = order.max(open.order).saturating_add(LOOKAHEAD);
        let doubled = open.order.saturating_mul(2);
        let ample = match self.reach.saturating_add(2 * LOOKAHEAD) {
            reach if reach >= least => doubled.min(reach).max(least),
            _ => least.saturating_add(least / 4),
        };
        let extended = self.within(interpreter, open.bindings.clone(), |reader| {
            // A failure further ahead must not end the run before it gets there.
            reader.lengthen(endless, &mut open, ample).or_else(|failure| {
                let is_final = least == ample || failure.is_cancelled() || failure.need().is_some();
                if is_final { Err(failure) } else { reader.lengthen(endless, &mut open, least) }
            })
        });
        self.open.insert(endless, open);
        extended
    }
}

impl Reader<'_, '_> {
    pub(super) fn endless(&mut self, outer: &Loop) -> Result<Part> {
        let (fold, domain, _) = outer.parts()?;
        let bindings =
            Vec::from_iter(self.scope.bindings.iter().take(domain[0].variable.slot).cloned());
        let ends @ [low, high] = self.ends(outer, FIRST_ORDER)?;
        let members = (low..=high).map(Value::small);
        let (part, endless) = if fold == Fold::Product {
            let factors = self.factors(outer, members)?;
            self.build(|graph| graph.endless_product(&factors, FIRST_ORDER))?
        } else {
            let summands = self.summands(outer, members)?;
            self.expander.graph.endless_sum(summands, FIRST_ORDER, 1)?
        };
        let source = Source::Loop(outer.clone(), ends);
        self.expander.open.insert(endless, Open { source, bindings, order: FIRST_ORDER });
        Ok(part)
    }

    /// The members outside these change nothing below x^order.
    fn ends(&mut self, outer: &Loop, order: i64) -> Result<[i64; 2]> {
        let (fold, domain, body) = outer.parts()?;
        let ends = self.interpret(order, |it| it.ends_that_matter(fold, domain, body))?;
        let ends = ends.and_then(|[low, high]| Some([low.small()?, high.small()?]));
        ends.filter(|[low, high]| low.abs_diff(*high) <= MOST_MEMBERS).ok_or_else(declined)
    }

    /// An expression that the graph has no operation for, and that is a series in x^stride.
    pub(super) fn interpreted(&mut self, expr: &Expr, stride: i64) -> Result<Part> {
        let order = FIRST_ORDER.saturating_add(stride);
        let parts = monomials(&*self.expanded(expr, order)?, i64::MIN, order)?;
        let (part, endless) = self.expander.graph.endless_sum(parts, order, stride)?;
        let (source, bindings) =
            (Source::Interpreter(self.copy_of(expr)), self.scope.bindings.clone());
        self.expander.open.insert(endless, Open { source, bindings, order });
        Ok(part)
    }

    pub(super) fn expanded(&mut self, expr: &Expr, order: i64) -> Result<Arc<Series>> {
        /// What cancels or divides away costs a few terms.
        const SPARE: [i64; 2] = [2, 64];
        for spare in SPARE {
            let length = order.saturating_add(spare);
            let series = self.interpret(length, |it| it.expand_here(expr))?;
            if series.order() >= order {
                return Ok(series);
            }
        }
        Err(declined())
    }

    fn lengthen(&mut self, endless: Endless, open: &mut Open, order: i64) -> Result<()> {
        match &mut open.source {
            Source::Interpreter(expr) => {
                let parts = monomials(&*self.expanded(expr, order)?, open.order, order)?;
                self.expander.graph.extend(endless, &parts, order)?;
            }
            Source::Loop(outer, [first, last]) => {
                let [low, high] = self.ends(outer, order)?;
                let new = (low..*first).chain(last.saturating_add(1)..=high).map(Value::small);
                let parts = if outer.parts()?.0 == Fold::Product {
                    let factors = self.factors(outer, new)?;
                    let (first, slopes) = self.build(|graph| graph.slopes(&factors))?;
                    (first.power_of_variable() == Some(0)).then_some(slopes).ok_or_else(declined)?
                } else {
                    self.summands(outer, new)?
                };
                self.expander.graph.extend(endless, &parts, order)?;
                (*first, *last) = (low.min(*first), high.max(*last));
            }
        }
        open.order = order;
        Ok(())
    }
}

/// Its terms from x^from on and below x^order.
fn monomials(series: &Series, from: i64, order: i64) -> Result<Vec<Part>> {
    let powers = series.powers().filter(|power| (from..order).contains(power));
    let terms = powers.filter_map(|power| Some((series.get(power)?, power)));
    terms
        .map(|(term, power)| Part::monomial(term.clone(), &Ratio::whole(power) + series.fraction()))
        .collect()
}
