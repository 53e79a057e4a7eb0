//! The operators on numbers, from the loosest to the tightest.

use arith::error::{Error, Result, Span};

use super::Parser;
use super::ellipsis::Elided;
use super::fold::is_big_operator;
use super::fragment::Fragment;
use crate::notation::ast::{Expr, ExprKind, Fold};
use crate::notation::indexing::AT_PLACE;
use crate::notation::token::{TokenKind, is_oeis_id};

const MOD_IN_A_SUM: &str = "`mod` applies to the product before it, not to the whole sum";

/// What a sign makes of the term after it; `None` for a plus.
type Sign = Option<fn(Expr) -> ExprKind>;

const SIGNS: [(&str, Sign); 3] =
    [("+", None), ("-", Some(ExprKind::Negative)), ("+-", Some(ExprKind::PlusOrMinus))];

/// Of x modulo y.
pub(super) const INVERSE: &str = "x^(znorder(x, y) - 1) mod y";

impl Parser {
    pub fn number(&mut self) -> Result<Expr> {
        self.number_or_claim()?.value()
    }

    pub(super) fn number_or_claim(&mut self) -> Result<Fragment> {
        if let Some(count) = self.number_of_arrays()? {
            return Ok(Fragment::Value(count));
        }
        let start = self.at;
        let mut left = self.bitwise_and()?;
        while let Some(name) = self.choose(&[("OR", "bitor"), ("XOR", "bitxor")]) {
            let operands = [left.value()?, self.bitwise_and()?.value()?];
            left = self.value_node(ExprKind::call(name, operands), start)?;
        }
        if !self.enclosing.in_residue && self.sees_bracketed_modulus() {
            let (value, modulus) = (left.value()?, self.modulus()?);
            left = Fragment::Value(self.mod_or_inverse(value, modulus, start)?);
        }
        self.worded(left)
    }

    /// As a whole term, `x^(-1) mod m` is the inverse of x modulo m. Elsewhere it may be a fraction.
    fn mod_or_inverse(&mut self, value: Expr, modulus: Expr, start: usize) -> Result<Expr> {
        let is_fraction = |part: &Expr| matches!(part.kind(), ExprKind::Reciprocal(_));
        let is_term = (start == 0 || self.tokens[start - 1].is("="))
            && self.sees_end_of_claim()
            && !self.enclosing.in_brackets
            && !self.reals.is_constant
            && !self.tokens[..start].iter().any(|it| it.is("where"));
        match value.kind() {
            ExprKind::Power { base, exponent }
                if is_term
                    && exponent.is_literal(-1)
                    && !base.exprs().any(is_fraction)
                    && !base.is_matrix() =>
            {
                self.conventions.push("x^(-1) mod m is the inverse of x modulo m");
                let inverse = self.formula(INVERSE, &[("x", base), ("y", &modulus)])?;
                Ok(inverse.spanning(self.since(start)))
            }
            _ => self.node(ExprKind::Mod { value, modulus }, start),
        }
    }

    pub(super) fn value_node(&self, kind: ExprKind, start: usize) -> Result<Fragment> {
        self.node(kind, start).map(Fragment::Value)
    }

    pub(super) fn sees_bracketed_modulus(&self) -> bool {
        self.sees_any(&["( mod", "( modulo"])
            && !(self.sees("( mod (") && self.sees_two_arguments(2))
    }

    /// Whether the brackets that open `distance` ahead hold a comma.
    pub(super) fn sees_two_arguments(&self, distance: usize) -> bool {
        self.level(distance + 1).any(|(_, token)| token.is(","))
    }

    /// `mod m` or `(mod m)`.
    pub(super) fn modulus(&mut self) -> Result<Expr> {
        let is_bracketed = self.eat("(");
        if !self.eat_any(&["mod", "modulo"]) {
            return Err(self.expected("`mod`"));
        }
        let modulus = self.nested(if is_bracketed { Self::sum } else { Self::product })?.value()?;
        if is_bracketed {
            self.expect(")")?;
        }
        Ok(modulus)
    }

    fn bitwise_and(&mut self) -> Result<Fragment> {
        let start = self.at;
        let mut left = self.sum()?;
        while self.eat("AND") {
            let name = if self.eat("NOT") { "bitandnot" } else { "bitand" };
            let operands = [left.value()?, self.sum()?.value()?];
            left = self.value_node(ExprKind::call(name, operands), start)?;
        }
        Ok(left)
    }

    pub(super) fn sum(&mut self) -> Result<Fragment> {
        let sum = self.sum_up_to(usize::MAX)?;
        self.in_degrees(sum)
    }

    /// Takes no summand that starts after the token at `last`, but for the first.
    pub(super) fn sum_up_to(&mut self, last: usize) -> Result<Fragment> {
        let (start, mut terms, mut sign) = (self.at, Vec::new(), None);
        let mut gap = None;
        loop {
            if !terms.is_empty() && gap.is_none() && self.eat("..") {
                gap = Some(terms.len());
                match self.choose(&SIGNS) {
                    Some(next) => sign = next,
                    None => return self.with_dots(Fold::Sum, terms, gap),
                }
            }
            let term_start = self.at;
            let mut term = match self.product()? {
                alone
                    if terms.is_empty()
                        && !self.sees_any(&["+", "-", "+-"])
                        && !self.sees_mod() =>
                {
                    return Ok(alone);
                }
                operand => operand.value()?,
            };
            // In `n - 1 mod 3`, nobody means the remainder of the 1.
            if self.sees_mod() && !terms.is_empty() && term.literal().is_some() {
                self.conventions.push("after a plain number, `mod` applies to the whole sum");
                terms.push(signed(sign.take(), term));
                term = self.node(ExprKind::Sum(std::mem::take(&mut terms)), start)?;
            } else if self.sees_mod() && !terms.is_empty() {
                self.conventions.push(MOD_IN_A_SUM);
            }
            terms.push(signed(sign, self.remainders(term, term_start)?));
            if self.at <= last && self.sees_endless_terms() {
                return self.endless_terms(&terms, start).map(Fragment::Value);
            }
            match (self.at <= last || gap == Some(terms.len()))
                .then(|| self.choose(&SIGNS))
                .flatten()
            {
                Some(next) => sign = next,
                None => return self.with_dots(Fold::Sum, terms, gap),
            }
        }
    }

    /// The sum or the product of the items, which may have dots after the first `gap`.
    fn with_dots(
        &mut self,
        fold: Fold,
        mut items: Vec<Expr>,
        gap: Option<usize>,
    ) -> Result<Fragment> {
        if let Some(gap) = gap {
            let Elided { before, ranges, term, after } = self.elided(&items, gap)?;
            let folded = Expr::of(ExprKind::Fold { fold, ranges, body: term });
            items = [before, vec![folded.spanning(items[0].span.to(self.previous().span))], after]
                .concat();
        }
        let whole = if fold == Fold::Sum { Expr::sum(items) } else { Expr::product(items) };
        self.checked(whole).map(Fragment::Value)
    }

    /// `value mod m mod ...`, where `value` began at `start`.
    fn remainders(&mut self, mut value: Expr, start: usize) -> Result<Expr> {
        while self.sees_mod() {
            self.take();
            let modulus = self.product()?.value()?;
            // The spacing of `n mod k-1` says one thing, and the precedence another.
            if self.sees_any(&["+", "-"])
                && !self.peek().follows_space
                && self.previous().follows_space
            {
                return Err(self.unclear(modulus.span, "modulus"));
            }
            value = self.mod_or_inverse(value, modulus, start)?;
        }
        Ok(value)
    }

    fn sees_mod(&self) -> bool {
        !self.enclosing.in_residue && self.sees_any(&["mod", "modulo", "%"])
    }

    pub(super) fn product(&mut self) -> Result<Fragment> {
        let first = self.signed()?;
        if !self.sees_any(&["*", "/"]) && !self.sees_factor() {
            return Ok(first);
        }
        let (mut factors, mut gap) = (vec![first.value()?], None);
        loop {
            let is_dots = self.sees(".. (")
                && self.peek().span.end - self.peek().span.start > 2
                && factors.len() > 1
                && self.previous().is(")");
            if gap.is_none() && (self.sees("* ..") || is_dots) {
                self.at += 2 - usize::from(is_dots);
                gap = Some(factors.len());
            } else if self.eat("*") {
                factors.push(self.signed()?.value()?);
            } else if self.eat("/") {
                factors.push(self.signed()?.value()?.reciprocal());
            } else if self.sees_factor() {
                self.refuse_remark(factors.last())?;
                let next = self.signed()?.value()?;
                // `1/2n` has two readings, but `1/n Sum_{k=1..n} k` has one.
                if let Some(last) = factors.last()
                    && matches!(last.kind(), ExprKind::Reciprocal(_))
                    && !is_big_operator(&next)
                    && !matches!(next.kind(), ExprKind::Coefficient { .. })
                {
                    return Err(unclear(last.span.to(next.span), "divisor"));
                }
                factors.push(next);
            } else {
                return self.with_dots(Fold::Product, factors, gap);
            }
        }
    }

    /// Brackets after a space often only explain what stands before them, as in `A000290(n) (n^2)`.
    fn refuse_remark(&self, before: Option<&Expr>) -> Result<()> {
        if !self.peek().follows_space || !self.sees_any(&["(", "["]) {
            return Ok(());
        }
        let follows_entry =
            before.and_then(Expr::callee).is_some_and(is_oeis_id) && !self.sees_plain_index(0);
        // The phrases of the core notation name their variable.
        let is_gloss = self.is_phrase(1)
            && self.level(1).all(|(_, it)| {
                !it.is_comparison() && !it.is_any(&["such", "..", "dividing", "under", "with"])
            });
        if follows_entry && self.sees("(")
            || is_gloss && before.is_some_and(|it| it.literal().is_none() && it.name().is_none())
            || self.enclosing.in_phrase
            || super::is_word(&self.previous().text)
                && before.is_some_and(|it| self.is_english_value(it))
            || self.previous().kind == TokenKind::Word
                && super::english::is_english_word(self.previous())
                && !self.own_words.contains(&self.previous().text)
        {
            Err(self.unclear_remark(0))
        } else {
            Ok(())
        }
    }

    /// The error for the brackets that open `distance` ahead.
    pub(super) fn unclear_remark(&self, distance: usize) -> Error {
        let span = self.ahead(distance).span.to(self.ahead(self.past_brackets(distance) - 1).span);
        span.error("these brackets may be a remark, or a part of the formula")
            .with_help("leave them out, or write them with no space before them")
    }

    /// Whether a factor follows with no `*` before it.
    pub(super) fn sees_factor(&self) -> bool {
        let token = self.peek();
        match token.kind {
            _ if self.sees_end_of_real() => false,
            TokenKind::Number => self.previous().kind != TokenKind::Number && !self.is_kind(0),
            TokenKind::Word => {
                !self.sees_keyword()
                    && (!token.is_oeis_id() || self.ahead(1).is_any(&["(", "["]))
                    && !self.sees_english()
                    && !self.sees_unannounced_clause()
                    && !self.sees_article()
                    && !self.sees_list_verb()
            }
            TokenKind::Symbol => {
                token.is("[")
                    || token.is("(") && !self.sees_bracketed_modulus() && !self.sees_aside()
            }
            TokenKind::End => false,
        }
    }

    /// `k=0..n` or `a(2)=1`, which some write after no more than a space.
    pub(super) fn sees_unannounced_clause(&self) -> bool {
        let is_range = self.ahead(1).is("=") && self.ahead(3).is("..");
        self.peek().follows_space
            && (is_range || self.sees("a (") && self.ahead(3).is(")") && self.ahead(4).is("="))
    }

    /// Brackets around a remark or a condition, such as `(n > 0)`.
    pub(super) fn sees_aside(&self) -> bool {
        let openers = [
            "and", "or", "for", "with", "where", "read", "even", "odd", "e.g.f.", "o.g.f.",
            "counted", "when", "in", "without", "starting",
        ];
        let is_remark =
            self.ahead(1).is_any(&openers) || self.reach(1, "base|inclusive|exclusive").is_some();
        // "(x, y positive)".
        let letters = self.level(1).take_while(|(_, it)| it.is_letter() || it.is(",")).count();
        let is_remark = is_remark
            || letters > 0
                && self.peek().follows_space
                && self
                    .reach(letters + 1, "positive|nonnegative|prime|primes|integers )")
                    .is_some();
        let is_value = || {
            self.level(1).any(|(_, token)| token.is_any(&["if", "the", "that"]))
                || self.is_phrase(1) && !self.is_kind(1)
        };
        let is_case = self.ahead(1).is("if")
            && self.level(1).all(|(_, token)| !token.is_any(&["then", "otherwise", "else"]));
        self.sees("(")
            && (is_remark
                || is_case
                || self.level(1).any(|(_, token)| token.is_comparison()) && !is_value())
    }

    pub(super) fn signed(&mut self) -> Result<Fragment> {
        self.nested(|parser| {
            let start = parser.at;
            match parser.choose(&SIGNS) {
                Some(Some(sign)) => {
                    let size = parser.signed()?.value()?;
                    parser.value_node(sign(size), start)
                }
                Some(None) => parser.signed(),
                None => parser.power(),
            }
        })
    }

    fn power(&mut self) -> Result<Fragment> {
        let start = self.at;
        let base = self.postfix()?;
        if !self.eat("^") {
            return Ok(base);
        }
        let (base, exponent) = (base.value()?, self.signed()?.value()?);
        if self.previous().kind == TokenKind::Number
            && self.peek().is_letter()
            && !self.peek().follows_space
        {
            return Err(self.unclear(exponent.span, "exponent"));
        }
        self.value_node(ExprKind::Power { base, exponent }, start)
    }

    pub(super) fn postfix(&mut self) -> Result<Fragment> {
        let start = self.at;
        let mut operand = self.atom()?;
        loop {
            self.remark();
            if self.eat(AT_PLACE) {
                operand = self.member_of(operand.value()?, start)?;
                continue;
            }
            let (marks_start, mut marks) = (self.at, 0);
            while let Some(count) = self.choose(&[("!", 1), ("!!", 2)]) {
                marks += count;
            }
            let call = match marks {
                0 if self.eat("#") => ExprKind::call("primorial", [operand.value()?]),
                0 => return Ok(operand),
                1 => ExprKind::call("factorial", [operand.value()?]),
                _ => {
                    let step = Expr::number(marks, self.since(marks_start));
                    ExprKind::call("multifactorial", [operand.value()?, step])
                }
            };
            operand = self.value_node(call, start)?;
        }
    }

    /// The error for an operand at `span` that might or might not include the next token.
    pub(super) fn unclear(&self, span: Span, what: &str) -> Error {
        unclear(span.to(self.peek().span), what)
    }
}

fn unclear(span: Span, what: &str) -> Error {
    span.error(format!("it is not clear how much of this is the {what}")).with_help("add brackets")
}

fn signed(sign: Sign, term: Expr) -> Expr {
    match sign {
        Some(sign) => Expr::of(sign(term)),
        None => term,
    }
}
