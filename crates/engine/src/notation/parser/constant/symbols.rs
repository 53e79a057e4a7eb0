//! The letters for special functions, such as the J of `J_0(1)`. They have these meanings only in a
//! constant, and only at a fixed argument.

use crate::library::{constant_named, function_phrases, functions_named};
use crate::notation::ast::Expr;
use crate::notation::parser::Parser;

/// With its function, the words for that, and the note for the user.
struct Symbol(&'static str, &'static str, &'static str, &'static str);

const BESSEL: &str = "J_v, I_v and K_v are Bessel functions";
const DIGAMMA: &str = "psi is the digamma function";

/// One that ends in `_` has its first argument as a subscript.
const SYMBOLS: [Symbol; 6] = [
    Symbol("J_", "BesselJ", "bessel function ?of ?the ?first ?kind", BESSEL),
    Symbol("I_", "BesselI", "modified bessel function ?of ?the ?first ?kind", BESSEL),
    Symbol("K_", "BesselK", "modified bessel function ?of ?the ?second ?kind", BESSEL),
    Symbol("W", "LambertW", "lambert ?W function", "W is LambertW"),
    Symbol("psi", "digamma", "digamma function", DIGAMMA),
    Symbol("Psi", "digamma", "digamma function", DIGAMMA),
];

/// The symbol that a name is, and the subscript that is a part of that name.
fn symbol_of(name: &str) -> Option<(&'static Symbol, Option<i64>)> {
    SYMBOLS.iter().find_map(|symbol| match name.strip_prefix(symbol.0)? {
        "" => Some((symbol, None)),
        order => Some((symbol, Some(order.parse().ok().filter(|_| symbol.0.ends_with('_'))?))),
    })
}

impl Parser {
    pub(super) fn with_special_functions(&mut self, value: &Expr) -> Expr {
        value.rewritten(&mut |call| {
            let name = call.callee()?;
            let (Symbol(_, function, _, note), order) = symbol_of(name)?;
            let is_fixed = call.free_names().iter().all(|name| constant_named(name).is_some());
            // At exp(-Pi) and the like, psi is Ramanujan's.
            let is_nome = *function == "digamma" && (call.calls("exp") || call.mentions("e"));
            if !is_fixed || is_nome || self.may_define(name.split('_').next()?) {
                return None;
            }
            self.conventions.push(note);
            let order = order.map(|order| Expr::number(order, call.span));
            let arguments = call.arguments().iter().map(|it| self.with_special_functions(it));
            Some(
                Expr::call(function, Vec::from_iter(order.into_iter().chain(arguments)))
                    .spanning(call.span),
            )
        })
    }

    /// Whether a call of this name, or of one with another subscript, stands before a `=`.
    fn may_define(&self, stem: &str) -> bool {
        let is_closed = |at: &usize| self.tokens[*at].is(")");
        (0..self.tokens.len()).any(|at| {
            self.tokens[at].text.split('_').next() == Some(stem)
                && (at == 0 || self.tokens[at - 1].is_any(&["where", "with", "and", ",", ";", "."]))
                && (at..self.tokens.len())
                    .find(is_closed)
                    .is_some_and(|end| self.tokens[end + 1].is("="))
        })
    }

    /// "zeta is the Riemann zeta function", said of a name that has that meaning already. A formula
    /// in A-numbers may stand before the "is".
    pub(super) fn pass_gloss_of_function(&mut self) -> bool {
        let after = if self.ahead(1).is("(") { self.past_brackets(1) } else { 1 };
        let is_cited = self.ahead(after).is("=") && self.ahead(after + 1).is_oeis_id();
        let verb = || self.level(0).take_while(|(_, it)| !it.is(",")).find(|(_, it)| it.is("is"));
        let after = is_cited.then(verb).flatten().map_or(after, |(at, _)| at);
        let end =
            self.reach(after, "is|denotes|= ?the").and_then(|start| self.reach_of_meaning(start));
        end.map(|end| self.pass_over(end)).is_some()
    }

    /// How far ahead the words end that name the function which comes next.
    fn reach_of_meaning(&self, start: usize) -> Option<usize> {
        let name = &*self.peek().text;
        if let Some((Symbol(_, _, words, _), _)) = symbol_of(name) {
            return self.reach(start, words);
        }
        let meant = functions_named(if name == "Li_2" { "dilogarithm" } else { name });
        let is_same = |other: &str| functions_named(other).iter().any(|it| meant.contains(it));
        let start = self.reach(start, "riemann|euler").map_or(start, |at| self.past_joint(at));
        let kind = start + if self.sees_at(start + 1, "- th") { 3 } else { 0 };
        if is_same(&self.ahead(kind).text)
            && let Some(end) = self.reach(kind + 1, "number|numbers")
        {
            return Some(end);
        }
        function_phrases().find_map(|(phrase, other)| {
            let noun = phrase.strip_suffix(" at").or(phrase.strip_suffix(" of"))?;
            self.reach(self.reach_of_name(start, noun).filter(|_| is_same(other))?, "?function")
        })
    }
}
