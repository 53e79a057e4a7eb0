//! The digits of a real number as a noun: "the n-th digit of Pi", "the binary expansion of 1/sqrt(2)".

use arith::error::Result;

use super::class::{Class, Listing};
use super::digits::System;
use crate::library::{constant_named, is_elementary};
use crate::notation::ast::constant::{Constant, Form};
use crate::notation::ast::{Expr, Head, Syntax};
use crate::notation::offsets;
use crate::notation::parser::Parser;

/// Whether it is a constant that is, by its looks, no integer.
pub(super) fn is_real(value: &Expr) -> bool {
    let names = value.free_names();
    let is_rounded = matches!(value.callee(), Some("floor" | "ceiling" | "round"));
    names.iter().all(|name| constant_named(name).is_some())
        && (!names.is_empty() || value.exprs().any(|part| part.callee().is_some_and(is_elementary)))
        && !is_rounded
}

impl Parser {
    /// Makes the class that of the digits, counted from the first that is not 0.
    pub(super) fn take_digits_from(
        &mut self,
        class: &mut Class,
        value: Expr,
        system: &System,
    ) -> Result<()> {
        let base = system.base(self)?.map_or(Some(10), |base| base.literal()?.small());
        let base = base.filter(|base| *base > 1).ok_or_else(|| self.unexpected("a base"))?;
        let head =
            Head::Constant(Constant { form: Form::Digits { base }, values: vec![value.clone()] });
        let digits = Syntax::of_head(head, value.span);
        let (name, index) = (self.fresh("seq"), self.fresh("k"));
        let text = name.name().unwrap_or_default().to_owned();
        let place =
            self.formula("k + f - 1", &[("k", &index), ("f", &offsets::first_index(name))])?;
        let (term, first) = (Expr::call(&text, [place]), self.integer(1));
        self.additions.sequences.push((text, digits));
        self.conventions.push("the digits of a constant are counted from its first");
        let claim = None;
        class.listing = Some(Listing {
            index,
            term,
            counted_from: first.clone(),
            first,
            claim,
            is_preferred: true,
        });
        class.is_listed = true;
        Ok(())
    }

    /// After an ordinal: "digit after the decimal point of x".
    pub(super) fn digit_after_point(&mut self, place: &Expr) -> Result<Expr> {
        self.demand("?decimal digit after ?the decimal point of|in")?;
        self.say("?the decimal expansion|representation of");
        let value = self.operand()?;
        self.formula("floor(abs(x)*10^k) mod 10", &[("x", &value), ("k", place)])
    }
}
