//! In `b(2)*b(3), where b(k) = 1 - x^k`, the helper uses the variable of the series without naming it.
//! It gets that variable as one more argument. So does a helper that uses the row of a table.

use crate::notation::ast::{Definition, Expr, ExprKind, Head, SERIES_VARIABLES};

/// The longest chain of helpers through which the variable is handed on.
const LONGEST_CHAIN: usize = 8;

pub(super) fn hand_on_variables(head: &mut Head, definitions: &mut [Definition]) {
    let is_table = matches!(head, Head::Triangle | Head::Array(_));
    for x in SERIES_VARIABLES.into_iter().chain(is_table.then_some("n")) {
        let binds = |part: &Expr| matches!(part.kind(), ExprKind::Coefficient { variable, .. } if variable == x);
        let has_coefficient =
            definitions.iter().flat_map(|rule| &rule.values).flat_map(Expr::exprs).any(binds);
        let is_variable = x == "n" || matches!(head, Head::Series { .. }) || has_coefficient;
        if !is_variable || definitions.iter().any(|rule| rule.left.name() == Some(x)) {
            continue;
        }
        for _ in 0..LONGEST_CHAIN {
            let helpers = lacking(x, definitions);
            if helpers.is_empty() {
                break;
            }
            let sides =
                if let Head::Series { sides, .. } = head { &mut sides[..] } else { &mut [] };
            let rules = definitions
                .iter_mut()
                .flat_map(|rule| rule.values.iter_mut().chain([&mut rule.left]));
            rules.chain(sides).for_each(|side| *side = with_argument(side, x, &helpers));
        }
    }
}

/// The helpers that use x, and have it on the left side of no rule.
fn lacking(x: &str, definitions: &[Definition]) -> Vec<String> {
    let having = Vec::from_iter(
        definitions.iter().filter(|rule| rule.left.mentions(x)).map(|rule| rule.left.callee()),
    );
    let uses = |rule: &Definition, name: &str| rule.values.iter().any(|value| value.mentions(name));
    let values =
        definitions.iter().filter(|rule| uses(rule, x)).filter_map(|rule| rule.left.name());
    let names = Vec::from_iter(values.take(LONGEST_CHAIN).chain([x]));
    let using = definitions
        .iter()
        .filter(|rule| names.iter().any(|name| uses(rule, name) && !rule.left.mentions(name)));
    // The rule for a table has two arguments, and keeps them.
    let names = using
        .filter(|rule| x != "n" || rule.left.arguments().len() == 1)
        .filter_map(|rule| rule.left.callee());
    names
        .filter(|&name| !["a", "A", "T", "t"].contains(&name) && !having.contains(&Some(name)))
        .map(str::to_owned)
        .collect()
}

fn with_argument(expr: &Expr, x: &str, helpers: &[String]) -> Expr {
    expr.rewritten(&mut |part| {
        let name = part.callee().filter(|name| helpers.iter().any(|it| it == name))?;
        let arguments = part.arguments().iter().map(|it| with_argument(it, x, helpers));
        let arguments = Vec::from_iter(arguments.chain([Expr::named(x, part.span)]));
        Some(Expr::call(name, arguments).spanning(part.span))
    })
}
