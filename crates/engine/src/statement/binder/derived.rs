//! A derived sequence as helper functions, made from the rules of its transform.

use arith::error::Result;

use super::Binder;
use crate::notation::ast::{self, Definition, Derivation, ExprKind, Guard};
use crate::notation::{self, FirstIndex};

/// A source or a result of a transform, once it is a function or an A-number.
#[derive(Clone)]
pub(super) struct Named {
    pub name: String,
    pub first_index: i64,
    /// Whether the first index is its own, and not just the offset.
    pub has_own_start: bool,
    /// The offset of a statement that gives none, if that is known.
    pub usual_offset: Option<i64>,
}

impl Binder<'_> {
    pub(super) fn derivation(&mut self, derivation: &Derivation) -> Result<Named> {
        let Derivation { transform, source, second_source, span } = derivation;
        let offset = self.choices.offset;
        let first = self.source(source)?;
        let second =
            second_source.as_ref().map_or(Ok(first.clone()), |second| self.source(second))?;
        let (result, helper) = (self.fresh_name("t"), self.fresh_name("h"));
        let other = self.fresh_name("g");
        let names = [
            ("t", &result),
            ("g", &other),
            ("h", &helper),
            ("s", &first.name),
            ("u", &second.name),
        ];
        let [s0, u0] = [&first, &second].map(|source| {
            let is_cut = transform.first_index == FirstIndex::Convolved
                && source.first_index == 0
                && offset > 0;
            if is_cut {
                self.assume("with this offset, a convolution leaves out the terms at index 0");
            }
            source.first_index + i64::from(is_cut)
        });
        let numbers = [("s0", s0), ("u0", u0), ("n0", offset)];
        let filled = |part: &ast::Expr| fill(&part.placed_at(*span), &names, &numbers);
        let filled_guard = |guard: &Guard| {
            let condition =
                guard.condition.placed_at(*span).rewritten(&mut |part| Some(filled(part)));
            Guard { condition, ..*guard }
        };
        let definitions =
            notation::parse(transform.rules)?.definitions.into_iter().map(|rule| Definition {
                left: filled(&rule.left),
                values: rule.values.iter().map(filled).collect(),
                guards: rule.guards.iter().map(filled_guard).collect(),
            });
        self.declare_all(&Vec::from_iter(definitions))?;
        let (first_index, has_own_start) = match transform.first_index {
            FirstIndex::OfSource => (first.first_index, first.has_own_start),
            FirstIndex::At(index) => (index, true),
            FirstIndex::BeforeSource => (0, true),
            FirstIndex::Offset | FirstIndex::Convolved => (offset, false),
        };
        let usual_offset = match transform.first_index {
            FirstIndex::Offset => Some(1),
            FirstIndex::Convolved => {
                let starts = [first.usual_offset, second.usual_offset];
                Some((!starts.contains(&Some(0)) || starts.contains(&None)).into())
            }
            _ => has_own_start.then_some(first_index),
        };
        Ok(Named { name: result, first_index, has_own_start, usual_offset })
    }

    fn source(&mut self, source: &ast::Input) -> Result<Named> {
        self.scoped(|binder| match source {
            ast::Input::Formula(formula) => binder.plain_source(formula),
            ast::Input::Derived(derivation) => binder.derivation(derivation),
        })
    }

    fn plain_source(&mut self, syntax: &ast::Expr) -> Result<Named> {
        let is_at_n = syntax.argument().is_some_and(|index| index.name() == Some("n"));
        let whole = notation::offsets::sequence_in_line(syntax).or(syntax.name());
        if let Some(name) = whole.or(syntax.callee().filter(|_| is_at_n))
            && let Some(reference) = self.reference(name)
        {
            let first_index = self.references[reference].sequence.shape().offset;
            let usual_offset = Some(first_index);
            return Ok(Named { name: name.into(), first_index, has_own_start: true, usual_offset });
        }
        let name = self.fresh_name("s");
        let left = ast::Expr::call(&name, [ast::Expr::named("n", syntax.span)]);
        self.declare_all(&[Definition::plain(left, syntax.clone())])?;
        self.sources.extend(self.function(&name, 1));
        Ok(Named {
            name,
            first_index: self.choices.offset,
            has_own_start: false,
            usual_offset: None,
        })
    }
}

/// Renames functions, and puts numbers for names.
pub(super) fn fill(
    template: &ast::Expr,
    names: &[(&str, &String)],
    numbers: &[(&str, i64)],
) -> ast::Expr {
    let renamed = |name: &String| {
        names.iter().find(|(old, _)| old == name).map_or(name, |(_, new)| new).clone()
    };
    template.rewritten(&mut |part| match part.kind() {
        ExprKind::Name(name) => Some(match numbers.iter().find(|(old, _)| old == name) {
            Some(&(_, value)) => ast::Expr::number(value, part.span),
            None => ast::Expr::named(&renamed(name), part.span),
        }),
        ExprKind::Call { name, arguments } => {
            let arguments = arguments.iter().map(|argument| fill(argument, names, numbers));
            Some(ast::Expr::call(&renamed(name), Vec::from_iter(arguments)).spanning(part.span))
        }
        _ => None,
    })
}
