//! Irregular triangles that are given row by row: "row n lists L".

use arith::error::{Result, Span};
use arith::num::Int;

use super::refuse_guards;
use crate::notation::ast::{self, Definition, List, Syntax};
use crate::statement::Kind;
use crate::statement::binder::Binder;
use crate::statement::binder::bounds::{Side, ends_of};

/// The n of "row n lists L", if the rule is of that kind.
pub(super) fn row_number(rule: &Definition) -> Option<&ast::Expr> {
    if let List::Row { number, .. } = rule.left.list()? { Some(number) } else { None }
}

impl Binder<'_> {
    pub(super) fn rows(&mut self, syntax: &Syntax) -> Result<Kind> {
        let rules = || syntax.definitions.iter();
        self.declare_all(&Vec::from_iter(
            rules().filter(|rule| row_number(rule).is_none()).cloned(),
        ))?;
        refuse_guards(&syntax.guards)?;
        let general = rules().filter_map(row_number).find(|number| number.literal().is_none());
        let name = general
            .and_then(ast::Expr::name)
            .ok_or_else(|| syntax.span.error("the statement has no rule for row n"))?;
        let (row, mut lists) = (self.declare(name), Vec::new());
        for (rule, number) in rules().filter_map(|rule| Some((rule, row_number(rule)?.literal()))) {
            if lists.iter().any(|(earlier, _)| *earlier == number) {
                return Err(rule.left.span.error("this row is given twice"));
            }
            for guard in &rule.guards {
                let first = match &ends_of(name, &guard.condition)[..] {
                    [(Side::Low, first)] if number.is_none() => first.literal(),
                    _ => None,
                };
                let first = first.ok_or_else(|| {
                    guard
                        .condition
                        .span
                        .error("only the first row can be stated here, as in `n >= 1`")
                })?;
                self.stated_offset = first.small();
            }
            lists.push((number, self.list(&rule.values[0])?));
        }
        lists.sort_by_key(|(number, _)| number.is_none());
        if let Some(stated) = self.stated_offset {
            let given = lists.iter().filter_map(|(number, _)| number.as_ref());
            self.stated_offset = Some(first_row(stated, given, syntax.span)?);
        }
        Ok(Kind::Rows { first_row: self.stated_offset.unwrap_or(self.choices.offset), row, lists })
    }
}

/// The rule for row n starts at `stated`, and rows that are given singly may lead up to it.
fn first_row<'a>(stated: i64, given: impl Iterator<Item = &'a Int>, span: Span) -> Result<i64> {
    let earlier = Vec::from_iter(given.filter_map(Int::small).filter(|&row| row < stated));
    let first = stated - earlier.len() as i64;
    if earlier.iter().any(|&row| row < first) {
        return Err(span.error(format!("not every row before row {stated} is given")));
    }
    Ok(first)
}
