//! The names that the library gives a meaning.

use arith::error::{Error, Result, Span};
use terms::text::{counted, nearest, quoted};

use super::Binder;
use super::numbers::NOT_A_NUMBER;
use crate::library::{
    Builtin, Fact, Home, Primitive, Wording, function_names, functions_named, lists_named,
};
use crate::notation::ast::{self, ExprKind};
use crate::statement::Node;

impl Binder<'_> {
    pub(super) fn builtin_constant(
        &mut self,
        constant: Home<Builtin>,
        name: &str,
        span: Span,
    ) -> Result<Node> {
        self.announce(name, constant.wording());
        match constant {
            Home::Primitive(builtin) => Ok(Node::Builtin(builtin, Vec::new())),
            Home::Prelude(entry) => self.prelude_value(entry, &[], span),
        }
    }

    pub(super) fn builtin_call(
        &mut self,
        name: &str,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Result<Node> {
        let mut functions = functions_named(name);
        if let Some((base, subscript)) = name.split_once('_').filter(|_| functions.is_empty())
            && !functions_named(&format!("{base}_")).is_empty()
            && self.helpers().all(|(_, helper)| helper.name != name)
        {
            let subscript = subscript.parse().map_or_else(
                |_| ast::Expr::named(subscript, span),
                |index| ast::Expr::number(index, span),
            );
            return self.call(&format!("{base}_"), &[&[subscript], arguments].concat(), span);
        }
        // A name that is only a convention gives way to any meaning that the statement has for it.
        if self.in_scope(name) || self.helpers().any(|(_, helper)| helper.name == name) {
            functions.retain(|function| function.wording().convention.is_none());
        }
        // Of two functions of one name, one takes a list and the other numbers.
        let has_list = arguments.first().is_some_and(|first| self.depth(first) > 0);
        if functions.iter().any(|function| function.wording().takes_list() == has_list) {
            functions.retain(|function| function.wording().takes_list() == has_list);
        }
        let function = self.fitting(&functions, Home::wording, name, arguments.len(), span)?;
        let wording = function.wording();
        if let Some(convention) = wording.convention.filter(|_| self.is_in_constant) {
            let message = format!("{} has several meanings", quoted(name));
            let help = format!("it is read as {convention}, but not in a constant");
            return Err(span.error(message).with_help(help));
        }
        self.announce(name, wording);
        if name.len() == 1 && arguments.len() == 1 {
            self.assume(format!("{name}(n) is {}(n)", wording.name()));
        }
        match function {
            Home::Primitive(builtin) => self.primitive_call(builtin, arguments),
            Home::Prelude(entry) => self.prelude_value(entry, arguments, span),
        }
    }

    fn announce(&mut self, name: &str, wording: Wording) {
        if let Some(convention) = wording.convention {
            self.assume(format!("{name} is {convention}"));
        }
    }

    fn primitive_call(&mut self, builtin: Builtin, arguments: &[ast::Expr]) -> Result<Node> {
        if builtin.is_costly() {
            self.note_cost();
        }
        let is_negative = |x: &ast::Expr| x.literal().is_some_and(|x| x.is_negative());
        self.has_imaginary_constant |=
            builtin.has(Fact::ComplexValues) && arguments.iter().any(is_negative);
        let mut arguments = arguments.to_vec();
        if builtin.has(Fact::ModularForm)
            && let Some(last) = arguments.last_mut()
            && let ExprKind::Product(factors) = last.kind()
            && let [times, z] = &factors[..]
            && z.name() == Some("z")
        {
            self.assume("a modular form at m*z is its series in z^m");
            *last = z.clone().power(times.clone());
        }
        Ok(Node::Builtin(builtin, self.builtin_arguments(builtin.wording(), &arguments)?))
    }

    /// The candidate that takes this many arguments.
    pub(super) fn fitting<T: Copy>(
        &self,
        candidates: &[T],
        wording: fn(T) -> Wording,
        name: &str,
        count: usize,
        span: Span,
    ) -> Result<T> {
        if let Some(&found) = candidates.iter().find(|&&it| wording(it).arity().contains(&count)) {
            return Ok(found);
        }
        let own =
            self.helpers().find(|(_, helper)| helper.name == name && helper.implied.is_none());
        let known = candidates.first().filter(|_| name.len() > 1);
        let arity =
            own.map(|(_, helper)| helper.arity).or(known.map(|&it| *wording(it).arity().start()));
        let Some(arity) = arity else { return Err(self.unknown_function(name, span)) };
        let takes = counted(arity as u64, "argument");
        let error = span.error(format!("{} takes {takes}, not {count}", quoted(name)));
        Err(if functions_named(&format!("{name}_")).is_empty() {
            error
        } else {
            error.with_help(format!("a subscript gives the other: {name}_2(n)"))
        })
    }

    fn unknown_function(&self, name: &str, span: Span) -> Error {
        if !lists_named(name).is_empty() {
            return span.error(NOT_A_NUMBER);
        }
        let span = Span { end: span.end.min(span.start.saturating_add(name.len())), ..span };
        let error = span.error(format!("unknown function {}", quoted(name)));
        let own = self.helpers().map(|(_, helper)| &*helper.name);
        let known = function_names().map(|name| -> &str { name }).chain(own);
        match nearest(name, known.filter(|known| known.len() > 1 && !known.ends_with('_'))) {
            _ if self.in_scope(name) => {
                error.with_help(format!("for a product, write {name}*(...)"))
            }
            Some(known) if name.len() > 1 => error.with_help(format!("did you mean `{known}`?")),
            _ => error.with_help(format!("define it: `where {name}(n) = ...`")),
        }
    }
}
