//! Each kind of statement, with the conventions that belong to it.

mod constant;
mod equations;
mod forms;
mod rows;
mod series;
mod series_form;
mod set;
mod table;
mod table_ranges;
mod terms;

use arith::error::Result;

use super::Binder;
use crate::notation::ast::{Guard, Head, Syntax};
use crate::statement::Kind;

impl Binder<'_> {
    pub(super) fn kind(&mut self, syntax: &Syntax) -> Result<Kind> {
        let headed = self.with_table_head(syntax)?;
        let syntax = headed.as_ref().unwrap_or(syntax);
        let Syntax { head, definitions, guards, span, .. } = syntax;
        if !matches!(head, Head::Greedy { .. } | Head::Set(_) | Head::Triangle | Head::Array(_)) {
            refuse_guards(guards)?;
        }
        let kind = self.scoped(|binder| match head {
            Head::Formula => binder.formula(definitions, *span),
            &Head::Multiplicative { completely, is_additive } => {
                binder.multiplicative(completely, is_additive, definitions, *span)
            }
            &Head::Greedy { distinct, least, ref condition } => {
                binder.greedy(distinct, least, condition, syntax)
            }
            Head::Derived(derivation) => binder.derived(derivation, syntax),
            Head::Series { scaling, sides, powers, parity } => {
                binder.series(*scaling, sides, powers.as_ref(), *parity, definitions)
            }
            Head::Set(set) => {
                binder.declare_all(definitions)?;
                binder.stated_offset = Some(1);
                if set.forms.is_empty() {
                    binder.set(set, guards)
                } else {
                    binder.forms(set, guards)
                }
            }
            Head::Triangle => binder.triangle(syntax),
            &Head::Array(direction) => binder.array(direction, syntax),
            Head::Constant(constant) => binder.constant(constant, definitions),
        })?;
        self.bind_functions().map(|()| kind)
    }
}

fn refuse_guards(guards: &[Guard]) -> Result<()> {
    guards.first().map_or(Ok(()), |guard| {
        Err(guard.condition.span.error("this condition belongs to no rule"))
    })
}
