//! A claim that states a whole sequence, as a generating function does.

use arith::error::{Error, Quotation, Result};
use engine::eval::Memory;
use engine::family::Formula;
use engine::notation::{self, Head, Syntax};
use engine::statement::Kind;

use super::{Form, Identity};
use crate::prove::Prover;

pub fn several_forms() -> Error {
    Error::new("only a(n) and a generating function may have several forms in a claim")
        .with_help("give each form as a claim of its own")
}

impl Prover<'_> {
    pub(super) fn whole(&self, text: &str) -> Result<Vec<Identity>> {
        let (quotation, offset) =
            (Quotation::of("claim", text), Some(self.sequence.shape().offset));
        let formula = Formula::read_whole(text, quotation.clone(), offset, self)?;
        let syntax = notation::parse(text)?;
        if syntax.definitions.iter().any(|it| it.values.len() > 1) {
            return Err(several_forms());
        }
        let count = match &formula.statement().kind {
            Kind::Series(expansion) => expansion.values.len(),
            _ => 1,
        };
        let forms = match &syntax.head {
            // Two sides may be an equation, and the first of any number may be `A(x)`.
            Head::Series { sides, .. } if sides.len() > count + 1 => return Err(several_forms()),
            Head::Series { sides, scaling, powers, parity } if count > 1 => {
                let form = |side: &notation::ast::Expr| {
                    let head = Head::Series {
                        sides: vec![side.clone()],
                        scaling: *scaling,
                        powers: powers.clone(),
                        parity: *parity,
                    };
                    Formula::of_syntax(
                        &Syntax { head, ..syntax.clone() },
                        quotation.clone(),
                        offset,
                        self,
                    )
                };
                sides.iter().rev().take(count).rev().map(form).collect::<Result<_>>()?
            }
            _ => vec![formula],
        };
        let identity = |formula: Formula| {
            let form = if self.starts_earlier(&formula) { Form::LongerSeries } else { Form::Rule };
            Identity { formula, form, range: None, waits_after: None }
        };
        Ok(forms.into_iter().map(identity).collect())
    }

    fn starts_earlier(&self, formula: &Formula) -> bool {
        let statement = formula.statement();
        let Kind::Series(series) = &statement.kind else { return false };
        let (first, mut memory) =
            (series.power(statement.offset), Memory::new(statement, self.settings.clone()));
        let expanded =
            memory.run(statement, |it| it.expand(&series.variable, &series.values, &first));
        expanded.is_ok_and(|it| it.powers().any(|power| power < first))
    }
}
