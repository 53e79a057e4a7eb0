//! Writes matrices, the sequences that are taken from tables, and generating functions in the core
//! notation. The parser cannot: it does not know how a cited entry is laid out.

mod dirichlet;
mod matrices;
mod slices;

use arith::error::{Result, Span};

use super::Binder;
use crate::notation::ast::{DIRICHLET, Definition, Expr, ExprKind, GENERATING_FUNCTION, Slice};
use crate::notation::template;

/// What a name in a template stands for, given its arguments if it has any.
type Meaning<'a> = (&'a str, &'a dyn Fn(&[Expr]) -> Expr);

impl Binder<'_> {
    /// `None` unless the call is one that stands for such words.
    pub(super) fn written_out(
        &mut self,
        name: &str,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Option<Expr>> {
        match (name, arguments) {
            (DIRICHLET, [series]) => {
                self.stated_offset = Some(1);
                self.dirichlet_coefficient(series)
            }
            (GENERATING_FUNCTION, [entry, x, is_exponential]) => {
                self.generating_function(entry, x, is_exponential.is_literal(1))
            }
            (_, [table, number, n]) if let Some(slice) = Slice::named(name) => {
                let number = number.literal().map_or(0, |number| number.clamped());
                self.slice(slice, table, number, n)
            }
            _ if Expr::call(name, []).matrix().is_some() => {
                Err(span.error("a number is needed here, not a matrix"))
            }
            _ => return Ok(None),
        }
        .map(Some)
    }

    pub(super) fn generating_function(
        &mut self,
        entry: &Expr,
        x: &Expr,
        is_exponential: bool,
    ) -> Result<Expr> {
        let (name, span) = (entry.name().unwrap_or_default(), entry.span);
        let shape = self.reference(name).map(|id| self.references[id].sequence.shape());
        let shape = shape.filter(|shape| !shape.has_rows()).ok_or_else(|| {
            span.error(format!("{name} is a table, so its generating function is not clear"))
        })?;
        let weight = if is_exponential { "/j_1!" } else { "" };
        let sum = format!("Sum_{{j_1>={}}} c(j_1)*x^j_1{weight}", shape.offset);
        filled(&sum, &[("c", &|index| Expr::call(name, index)), ("x", &|_| x.clone())], span)
    }

    /// Declares a helper from rules for `h`, such as `h(1) = 1; h(n) = n*h(n-1)`, and gives its name.
    fn helper(&mut self, rules: &str, meanings: &[Meaning<'_>], span: Span) -> Result<String> {
        let name = self.fresh_name("h");
        let own = |arguments: &[Expr]| Expr::call(&name, arguments).spanning(span);
        let meanings = [meanings, &[("h", &own)]].concat();
        let mut definitions = Vec::new();
        for (left, value) in rules.split("; ").filter_map(|rule| rule.split_once(" = ")) {
            let value = filled(&format!("({value})"), &meanings, span)?;
            self.nodes.add_nodes(value.exprs().count(), span)?;
            definitions.push(Definition::plain(filled(left, &meanings, span)?, value));
        }
        let arity = definitions.first().map_or(0, |rule| rule.left.arguments().len());
        let function = self.push_function(&name, arity, span);
        self.functions[function].definitions = definitions;
        Ok(name)
    }

    /// The variables of a template would hide what the user means by the same letters.
    fn refuse_letters(&self, formula: &Expr, letters: &[&str]) -> Result<()> {
        let variables = self.variables_of([formula]);
        let is_used = |letter: &&&str| {
            variables.iter().any(|it| it == *letter) || self.helper_value(letter).is_some()
        };
        letters.iter().find(is_used).map_or(Ok(()), |letter| {
            Err(formula.span.error(format!("the letter {letter} cannot be used here")))
        })
    }
}

fn filled(text: &str, meanings: &[Meaning<'_>], span: Span) -> Result<Expr> {
    Ok(with_meanings(&template(text, span)?, meanings))
}

fn with_meanings(template: &Expr, meanings: &[Meaning<'_>]) -> Expr {
    template.rewritten(&mut |part| {
        let name = part.name().or(part.callee())?;
        let (_, meaning) = meanings.iter().find(|(known, _)| *known == name)?;
        Some(meaning(&Vec::from_iter(
            part.arguments().iter().map(|it| with_meanings(it, meanings)),
        )))
    })
}

/// `index + shift`, with the numbers in it added up.
fn shifted(index: &Expr, shift: i64) -> Expr {
    let (mut pending, mut terms, mut shift) =
        (vec![index], Vec::new(), arith::num::Int::Small(shift));
    while let Some(term) = pending.pop() {
        match (term.kind(), term.literal()) {
            (ExprKind::Sum(inner), _) => pending.extend(inner.iter().rev()),
            (_, Some(number)) => shift = &shift + &number,
            _ => terms.push(term.clone()),
        }
    }
    if !shift.is(0) || terms.is_empty() {
        let size = Expr::new(ExprKind::Number(shift.abs().into()), index.span);
        terms.push(if shift.is_negative() { size.negative() } else { size });
    }
    Expr::sum(terms)
}
