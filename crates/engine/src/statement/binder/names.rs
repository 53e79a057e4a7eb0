//! What a name means: a variable, else a helper, else an A-number, else something built in.

use arith::error::{Error, Result, Span};
use terms::sequence::Id;
use terms::text::{counted, nearest, quoted};

use super::Binder;
use super::numbers::NOT_A_NUMBER;
use crate::notation::ast::{self, ExprKind, Fold, Part, Ranges, Relation};
use crate::notation::{self, Syntax};
use crate::statement::builtin::{BUILTINS, Entry, LIST_FUNCTIONS, all_names, named};
use crate::statement::{Builtin, Callee, Elementary, FunctionId, Node, OfSeries};

/// Each with its value in the notation, and the convention to announce.
const CONSTANTS: [(&str, &str, Option<&str>); 6] = [
    ("e", "exp(1)", None),
    ("phi", "(1 + sqrt(5))/2", Some("phi is the golden ratio")),
    ("Phi", "(1 + sqrt(5))/2", Some("Phi is the golden ratio")),
    ("tau", "(1 + sqrt(5))/2", Some("tau is the golden ratio")),
    ("I", "sqrt(-1)", Some("I is sqrt(-1)")),
    ("i", "sqrt(-1)", Some("i is sqrt(-1)")),
];

pub(super) fn is_infinity(name: &str) -> bool {
    ["oo", "inf", "infinity"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The names that are never taken for a variable unless a range says so.
pub(super) fn is_constant(name: &str) -> bool {
    is_infinity(name)
        || ["Pi", "pi", "PI", "e", "phi", "Phi", "tau", "gamma", "EulerGamma", "I"].contains(&name)
        || name.starts_with("theta_")
}

/// The A-numbers that a statement mentions, each once.
pub fn references_in(syntax: &Syntax) -> Vec<(String, Span)> {
    let mut found: Vec<(String, Span)> = Vec::new();
    for node in syntax.roots().into_iter().flat_map(Part::exprs) {
        let name = node.name().or(node.callee()).filter(|name| is_a_number(name));
        if let Some(name) = name.filter(|name| found.iter().all(|(known, _)| known != name)) {
            found.push((name.into(), node.span));
        }
    }
    found
}

/// Not if it is as short as `A1(x)` or `a2(n)`, which are more likely helpers.
fn is_a_number(name: &str) -> bool {
    name.len() > 2 && Id::parse(name).is_some()
}

impl Binder<'_> {
    pub(super) fn name(&mut self, name: &str, span: Span) -> Result<Node> {
        if let Some(variable) = self.variable(name) {
            return Ok(Node::Variable(variable));
        }
        if let Some(function) = self.helper_value(name) {
            let arguments = self.functions[function]
                .implied
                .iter()
                .flatten()
                .map(|name| ast::Expr::named(name, span));
            return self.call_function(function, &Vec::from_iter(arguments));
        }
        if let Some(&(_, value, convention)) = CONSTANTS.iter().find(|(known, ..)| *known == name) {
            convention.into_iter().for_each(|convention| self.assume(convention));
            return self.node(&notation::template(value, span)?);
        }
        match (name, &self.series_variable) {
            ("Pi" | "pi" | "PI", _) => {
                return Ok(Node::Builtin(Builtin::Elementary(Elementary::Pi), Vec::new()));
            }
            ("gamma" | "EulerGamma", _) => {
                return Ok(Node::Builtin(Builtin::Elementary(Elementary::EulerGamma), Vec::new()));
            }
            (_, Some(variable)) if name.starts_with("theta_") || name.starts_with("E_") => {
                return self.call(name, &[ast::Expr::named(variable, span)], span);
            }
            _ => {}
        }
        if let Some(letters) = self.run_of_letters(name, span) {
            return self.node(&ast::Expr::product(letters));
        }
        let is_function = self.reference(name).is_some()
            || !named(BUILTINS, name).is_empty() && name.len() > 1
            || self.functions.iter().any(|f| f.name == name);
        Err(match name {
            _ if is_function => span
                .error(format!("{} needs an argument", quoted(name)))
                .with_help(format!("write it like {name}(n)")),
            _ if name.len() == 1 => span
                .error(format!("`{name}` is not defined"))
                .with_help(format!("give it a range, or add `where {name} = ...`")),
            // The word may have begun a phrase that went wrong further on.
            _ if let Some(error) = self.dead_ends.starting_at(span.start) => error,
            _ => span.error(format!("the word {} is not understood", quoted(name))),
        })
    }

    /// `xy` as x and y, if those are variables and `xy` is nothing.
    pub(super) fn run_of_letters(&self, name: &str, span: Span) -> Option<Vec<ast::Expr>> {
        let letters = Vec::from_iter(name.chars().map(String::from));
        let is_run =
            (2..=3).contains(&letters.len()) && letters.iter().all(|letter| self.in_scope(letter));
        (is_run && !self.in_scope(name) && self.helper_value(name).is_none())
            .then(|| letters.iter().map(|letter| ast::Expr::named(letter, span)).collect())
    }

    pub(super) fn reference(&self, name: &str) -> Option<usize> {
        self.references.iter().position(|reference| reference.name == name)
    }

    pub(super) fn call(&mut self, name: &str, arguments: &[ast::Expr], span: Span) -> Result<Node> {
        if let Some(function) = self.function(name, arguments.len()) {
            return self.call_function(function, arguments);
        }
        if let Some(reference) = self.reference(name) {
            let most = if self.references[reference].sequence.shape().has_rows() { 2 } else { 1 };
            if arguments.len() > most {
                return Err(span
                    .error(format!("{name} takes at most {}", counted(most as u64, "argument"))));
            }
            self.note_cost();
            return Ok(Node::Call(Callee::Reference(reference), self.numbers(arguments)?));
        }
        match (&*name.to_lowercase(), arguments) {
            ("mod", [value, modulus]) => return Ok(Node::Mod(self.pair(value, modulus)?)),
            ("length", [list]) => return Ok(Node::Length(Box::new(self.list(list)?))),
            ("last", [list]) => return Ok(Node::Last(Box::new(self.list(list)?))),
            ("log2" | "log10", [_]) => {
                return self.call(&format!("log_{}", &name[3..]), arguments, span);
            }
            ("min" | "max" | "gcd" | "lcm", [list]) => return self.node(&over_members(name, list)),
            _ => {}
        }
        if let Some((base, subscript)) =
            name.split_once('_').filter(|_| named(BUILTINS, name).is_empty())
            && !named(BUILTINS, &format!("{base}_")).is_empty()
        {
            let subscript = subscript.parse().map_or_else(
                |_| ast::Expr::named(subscript, span),
                |index| ast::Expr::number(index, span),
            );
            return self.call(&format!("{base}_"), &[&[subscript], arguments].concat(), span);
        }
        let builtin = self.look_up(BUILTINS, name, arguments.len(), span)?;
        if name.len() == 1 && name != "C" || builtin.name() == "Catalan" && name == "C" {
            self.assume(format!("{name}(n) is {}(n)", builtin.name()));
        }
        if matches!(builtin, Builtin::Factors(_) | Builtin::Counting(_)) {
            self.note_cost();
        }
        let arguments = self.in_the_nome(builtin, arguments);
        Ok(Node::Builtin(builtin, self.numbers(&arguments)?))
    }

    fn call_function(&mut self, function: FunctionId, arguments: &[ast::Expr]) -> Result<Node> {
        self.note_call(function, Some(arguments));
        match (self.functions[function].is_equation, arguments) {
            (true, [argument]) => {
                Ok(Node::Solution { function, derivatives: 0, argument: self.boxed(argument)? })
            }
            _ => Ok(Node::Call(Callee::Function(function), self.numbers(arguments)?)),
        }
    }

    /// A modular form of 5z is a series in q^5.
    fn in_the_nome(&mut self, builtin: Builtin, arguments: &[ast::Expr]) -> Vec<ast::Expr> {
        let mut arguments = arguments.to_vec();
        if matches!(
            builtin,
            Builtin::Series(OfSeries::Eta | OfSeries::Theta | OfSeries::Eisenstein)
        ) && let Some(last) = arguments.last_mut()
            && let ExprKind::Product(factors) = last.kind()
            && let [times, z] = &factors[..]
            && z.name() == Some("z")
        {
            self.assume("a modular form at m*z is its series in z^m");
            *last = z.clone().power(times.clone());
        }
        arguments
    }

    pub(super) fn look_up<T: Copy>(
        &self,
        table: &'static [Entry<T>],
        name: &str,
        count: usize,
        span: Span,
    ) -> Result<T> {
        let entries = named(table, name);
        if let Some((.., meaning)) = entries.iter().find(|(_, arity, _)| arity.contains(&count)) {
            return Ok(*meaning);
        }
        let own = self
            .functions
            .iter()
            .find(|function| function.name == name && function.implied.is_none());
        let arity = own
            .map(|function| function.arity)
            .or(entries.first().map(|(_, arity, _)| *arity.start()).filter(|_| name.len() > 1));
        let Some(arity) = arity else { return Err(self.unknown_function(name, span)) };
        let error = span.error(format!(
            "{} takes {}, not {count}",
            quoted(name),
            counted(arity as u64, "argument")
        ));
        let subscripted = format!("{name}_");
        Err(if named(BUILTINS, &subscripted).is_empty() {
            error
        } else {
            error.with_help(format!("a subscript gives the other: {name}_2(n)"))
        })
    }

    fn unknown_function(&self, name: &str, span: Span) -> Error {
        if !named(LIST_FUNCTIONS, name).is_empty() {
            return span.error(NOT_A_NUMBER);
        }
        let span = Span { end: span.end.min(span.start + name.len()), ..span };
        let error = span.error(format!("unknown function {}", quoted(name)));
        let own = self.functions.iter().map(|function| &*function.name);
        let known = all_names(BUILTINS)
            .chain(all_names(LIST_FUNCTIONS))
            .map(|name| -> &str { name })
            .chain(own);
        match nearest(name, known.filter(|known| known.len() > 1 && !known.ends_with('_'))) {
            _ if self.in_scope(name) => {
                error.with_help(format!("for a product, write {name}*(...)"))
            }
            Some(known) if name.len() > 1 => error.with_help(format!("did you mean `{known}`?")),
            _ => error.with_help(format!("define it: `where {name}(n) = ...`")),
        }
    }
}

/// `max(L)` is `Max_{v in L} v`.
fn over_members(name: &str, list: &ast::Expr) -> ast::Expr {
    let fold = match &*name.to_lowercase() {
        "min" => Fold::Min,
        "max" => Fold::Max,
        "gcd" => Fold::Gcd,
        _ => Fold::Lcm,
    };
    let member = ast::Expr::named("v", list.span);
    let ranges = Ranges(vec![member.clone().related(Relation::In, list.clone())]);
    ast::Expr::of(ExprKind::Fold { fold, ranges, body: member })
}
