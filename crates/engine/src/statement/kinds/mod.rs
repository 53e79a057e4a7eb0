//! Each kind of statement, with the conventions that belong to it.

mod series;
mod set;
mod table;
mod terms;

use arith::error::Result;

use super::binder::Binder;
use super::{Expr, Kind};
use crate::notation::{self, Expr as Syntax, Guard, Head};

impl Binder<'_> {
    pub(super) fn kind(&mut self, syntax: &notation::Syntax) -> Result<Kind> {
        let notation::Syntax { head, definitions, guards, span, .. } = syntax;
        if !matches!(head, Head::Greedy { .. } | Head::Set { .. } | Head::Triangle | Head::Array(_))
        {
            refuse_guards(guards)?;
        }
        let kind = self.scoped(|binder| match head {
            Head::Formula => binder.formula(definitions, *span),
            &Head::Multiplicative { completely, fold } => {
                binder.multiplicative(completely, fold, definitions, *span)
            }
            &Head::Greedy { distinct, least, ref condition } => {
                binder.greedy(distinct, least, condition, syntax)
            }
            Head::Derived(transform) => binder.derived(transform, definitions),
            Head::Series { scaling, sides, powers, parity } => {
                binder.series(*scaling, sides, powers.as_ref(), *parity, definitions)
            }
            Head::Set { variable, range, forms, conditions } => {
                binder.declare_all(definitions)?;
                binder.stated_offset = Some(1);
                let conditions = Vec::from_iter(range.iter().chain(conditions));
                match forms.is_empty() {
                    true => binder.set(variable, conditions, range.len(), guards),
                    false => binder.forms(variable, conditions, forms, guards),
                }
            }
            Head::Triangle => binder.triangle(syntax),
            &Head::Array(direction) => binder.array(direction, syntax),
            &Head::Digits { base, ref value } => {
                Ok(Kind::Digits { base, values: binder.constant(value, syntax)? })
            }
            Head::ContinuedFraction(value) => {
                binder.stated_offset = Some(0);
                binder.constant(value, syntax).map(Kind::ContinuedFraction)
            }
        })?;
        self.bind_functions().map(|()| kind)
    }

    fn constant(&mut self, value: &Syntax, syntax: &notation::Syntax) -> Result<Vec<Expr>> {
        self.declare_all(&syntax.definitions)?;
        let values = value.members();
        // In `r = sqrt(2)`, the r only names it.
        match values {
            [label, values @ ..]
                if !values.is_empty()
                    && label.name().is_some()
                    && !self.variables_of([label]).is_empty() =>
            {
                self.numbers(values)
            }
            _ => self.numbers(values),
        }
    }
}

fn refuse_guards(guards: &[Guard]) -> Result<()> {
    guards.first().map_or(Ok(()), |guard| {
        Err(guard.condition.span.error("this condition belongs to no rule"))
    })
}
