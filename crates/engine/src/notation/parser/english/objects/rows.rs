//! The rows of a triangle that counts objects by a statistic, where the text gives no range for k.

use arith::error::Result;

use crate::notation::ast::{Claim, Expr, ExprKind, Fold, Ranges, Relation};
use crate::notation::offsets;
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;

/// How many rows past the first it takes to tell whether the statistic can be 0.
const TYPICAL_ROW: i64 = 4;

impl Parser {
    /// The range of k, if `cell` counts the objects whose statistic is k. A row ends with the greatest
    /// value that occurs. It starts at 0 if the offset is 0 or the statistic can be, and otherwise at 1,
    /// unless it has a negative value.
    pub fn range_of_statistic(&mut self, cell: &Expr, [n, k]: [&Expr; 2]) -> Result<Option<Claim>> {
        let (ExprKind::Fold { fold: Fold::Sum, ranges, .. }, Some(column)) =
            (cell.kind(), k.name())
        else {
            return Ok(None);
        };
        let (about_k, others): (Vec<_>, Vec<_>) =
            ranges.conjuncts().into_iter().cloned().partition(|it| it.mentions(column));
        let statistic = match &about_k[..] {
            [only] => only
                .sides(Relation::Equal)
                .filter(|(left, right)| *right == k && !left.mentions(column)),
            _ => None,
        };
        // Entries that are headed so fill their rows with zeros.
        let is_filled = !self.table.is_irregular
            && self.tokens.windows(2).any(|it| it[0].is("rows") && it[1].is("where"));
        let Some((statistic, _)) = statistic.filter(|_| self.additions.has_objects && !is_filled)
        else {
            return Ok(None);
        };
        // Parts of 1 make n of them, in a row that is quicker to lay out.
        if statistic.callee() == Some("length")
            && statistic.argument().is_some_and(|it| it.name().is_some())
            && !self.table.is_irregular
        {
            return Ok(None);
        }
        let ranges = Ranges(vec![Claim::all(others)]);
        let [least, greatest] = [Fold::Min, Fold::Max].map(|fold| {
            Expr::of(ExprKind::Fold { fold, ranges: ranges.clone(), body: statistic.clone() })
        });
        let typical = with_value(&least, n, &offsets::after_offset(TYPICAL_ROW, k.span));
        let offset = offsets::after_offset(0, k.span);
        let values = [("k", k), ("f", &offset), ("t", &typical), ("l", &least), ("g", &greatest)];
        let is_signed =
            |it: &Expr| matches!(it.kind(), ExprKind::Negative(_)) || it.callee() == Some("crank");
        let start = if statistic.exprs().any(is_signed) {
            "min(1, f, max(0, t), l)"
        } else {
            "min(1, f, t)"
        };
        self.conventions.push("a row ends with its last term that is not 0");
        self.claim(&format!("{start} <= k <= g"), &values).map(Some)
    }
}
