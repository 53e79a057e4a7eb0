//! A derived sequence as helper functions, made from the rules of its transform.

use arith::error::Result;

use super::binder::Binder;
use crate::notation::{self, Definition, Expr as Syntax, FirstIndex, Form, Guard};

/// A sequence that has a name by now.
pub(super) struct Source {
    pub name: String,
    pub first_index: i64,
    /// Whether the first index is its own, and not just the offset.
    pub has_own_start: bool,
}

impl Binder<'_> {
    pub(super) fn source(&mut self, syntax: &Syntax) -> Result<Source> {
        let offset = self.choices.offset;
        let Form::Transform(transform) = syntax.form else { return self.plain_source(syntax) };
        let sources = syntax.parts.iter().map(|part| self.scoped(|binder| binder.source(part)));
        let sources = sources.collect::<Result<Vec<_>>>()?;
        let (first, second) = (&sources[0], &sources[sources.len() - 1]);
        let (result, helper) = (self.fresh_name("t"), self.fresh_name("h"));
        let names = [("t", &result), ("h", &helper), ("s", &first.name), ("u", &second.name)];
        let numbers = [("first", first.first_index), ("offset", offset)];
        let filled = |part: &Syntax| fill(&part.placed_at(syntax.span), &names, &numbers);
        let definitions =
            notation::parse(transform.rules)?.definitions.into_iter().map(|rule| Definition {
                left: filled(&rule.left),
                values: rule.values.iter().map(filled).collect(),
                guards: rule
                    .guards
                    .iter()
                    .map(|guard| Guard { condition: filled(&guard.condition), ..*guard })
                    .collect(),
            });
        self.declare_all(&Vec::from_iter(definitions))?;
        let (first_index, has_own_start) = match transform.first_index {
            FirstIndex::OfSource => (first.first_index, first.has_own_start),
            FirstIndex::At(index) => (index, true),
            FirstIndex::Offset => (offset, false),
        };
        Ok(Source { name: result, first_index, has_own_start })
    }

    fn plain_source(&mut self, syntax: &Syntax) -> Result<Source> {
        let is_at_n = syntax.parts.iter().map(Syntax::name).eq([Some("n")]);
        if let Some(name) = syntax.name().or(syntax.callee().filter(|_| is_at_n))
            && let Some(reference) = self.reference(name)
        {
            let first_index = self.references[reference].sequence.shape().offset;
            return Ok(Source { name: name.into(), first_index, has_own_start: true });
        }
        let name = self.fresh_name("s");
        let left = Syntax::call(&name, [Syntax::named("n", syntax.span)]);
        self.declare_all(&[Definition { left, values: vec![syntax.clone()], guards: Vec::new() }])?;
        Ok(Source { name, first_index: self.choices.offset, has_own_start: false })
    }
}

/// Renames functions, and puts numbers for names.
pub(super) fn fill(
    template: &Syntax,
    names: &[(&str, &String)],
    numbers: &[(&str, i64)],
) -> Syntax {
    let renamed = |name: &String| {
        names.iter().find(|(old, _)| old == name).map_or(name, |(_, new)| new).clone()
    };
    let form = match &template.form {
        Form::Name(name) if let Some(&(_, value)) = numbers.iter().find(|(old, _)| old == name) => {
            return Syntax::number(value, template.span);
        }
        Form::Name(name) => Form::Name(renamed(name)),
        Form::Call(name) => Form::Call(renamed(name)),
        form => form.clone(),
    };
    Syntax::new(
        form,
        template.parts.iter().map(|part| fill(part, names, numbers)).collect(),
        template.span,
    )
}
