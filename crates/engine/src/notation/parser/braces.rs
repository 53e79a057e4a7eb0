//! `{x}` is a pair of brackets to some authors, and the fractional part to others.

use arith::error::Result;

use super::Parser;
use super::fragment::Fragment;
use crate::library::{constant_named, is_elementary};
use crate::notation::ast::{Expr, ExprKind};

impl Parser {
    /// For the brackets from the token at `start` on, which have just been read. Braces around what
    /// may be a fraction are refused where its fractional part would make sense too.
    pub(super) fn check_braces(&mut self, inner: &Fragment, start: usize) -> Result<()> {
        let Fragment::Value(inner) = inner else { return Ok(()) };
        let before = &self.tokens[start.saturating_sub(1)];
        let is_syntax = before.is_any(&["^", "in", "to"]) || before.text.ends_with('_');
        if !self.tokens[start].is("{") || is_syntax || !inner.exprs().any(may_be_fraction) {
            return Ok(());
        }
        let is_compared = before.is_comparison() && !before.is("=") || self.peek().is_comparison();
        if self.enclosing.in_rounding || is_compared || before.is("[") {
            return Err(self
                .since(start)
                .error("these braces may be brackets, or the fractional part")
                .with_help("write (x) or frac(x)"));
        }
        self.conventions.push("braces are brackets, not the fractional part");
        Ok(())
    }
}

fn may_be_fraction(part: &Expr) -> bool {
    match part.kind() {
        ExprKind::Number(ratio) => ratio.integer().is_none(),
        ExprKind::Reciprocal(_) => true,
        ExprKind::Name(name) => name != "i" && constant_named(name).is_some(),
        ExprKind::Call { name, .. } => is_elementary(name),
        ExprKind::Power { exponent, .. } => matches!(exponent.kind(), ExprKind::Negative(_)),
        _ => false,
    }
}
