//! Series that equations define, as in "G.f. A(x) satisfies A(x) = 1 + x*A(x)^2".

use arith::error::Result;

use crate::notation::ast::{self, Definition, ExprKind};
use crate::statement::binder::Binder;
use crate::statement::{Body, Equation, FunctionId};

/// A series to be solved for.
struct Unknown<'a> {
    function: FunctionId,
    sides: [ast::Expr; 2],
    /// Its value and its derivatives at 0, as far as the text gives them.
    given: Vec<&'a Definition>,
}

impl Binder<'_> {
    /// Binds the equations among the sides of the head and the definitions, and declares the other
    /// definitions. Returns the ways to compute the series of the statement.
    pub(super) fn bind_equations(
        &mut self,
        variable: &str,
        sides: &[ast::Expr],
        definitions: &[Definition],
    ) -> Result<Vec<ast::Expr>> {
        let (values, unknowns) = self.declare_equations(variable, sides, definitions)?;
        for unknown in unknowns {
            let body = self.scoped(|binder| binder.equation(variable, &unknown))?;
            self.functions[unknown.function].body = Some(body);
        }
        Ok(values)
    }

    fn declare_equations<'d>(
        &mut self,
        variable: &str,
        sides: &[ast::Expr],
        definitions: &'d [Definition],
    ) -> Result<(Vec<ast::Expr>, Vec<Unknown<'d>>)> {
        let refers_to =
            |syntax: &ast::Expr, name: &str| syntax.calls(name) || syntax.mentions(name);
        let is_defined = |name: &str| {
            definitions
                .iter()
                .any(|rule| own_name(&rule.left) == Some(name) && !is_at_zero(&rule.left))
        };
        let is_of_variable = |node: &&ast::Expr| {
            node.argument().is_some() && node.mentions(variable) || node.name().is_some()
        };
        let mut names = sides
            .iter()
            .flat_map(ast::Expr::exprs)
            .filter(is_of_variable)
            .filter_map(|node| node.name().or(node.callee()));
        // The series of the statement is the first letter in an equation that nothing else defines.
        let main = names
            .find(|name| {
                matches!(name.as_bytes(), [b'A'..=b'Y' | b'f' | b'g' | b'y'])
                    && *name != variable
                    && !is_defined(name)
            })
            .filter(|_| sides.len() > 1);

        let (mut values, mut equations) = (sides.to_vec(), Vec::new());
        match main {
            // In `A(x) = 1/(1-x)`, the left side only names the series.
            Some(name)
                if sides[1..].iter().all(|side| !refers_to(side, name))
                    && is_plain(&sides[0], variable) =>
            {
                drop(values.remove(0))
            }
            Some(name) if sides.len() == 2 => {
                equations.push((name, [sides[0].clone(), sides[1].clone()]));
                values = vec![ast::Expr::call(name, [ast::Expr::named(variable, sides[0].span)])];
            }
            Some(_) => return Err(sides[2].span.error("an equation for a series has two sides")),
            None => {}
        }
        let mut helpers = Vec::new();
        for rule in definitions {
            match own_name(&rule.left) {
                Some(name)
                    if is_plain(&rule.left, variable)
                        && rule.values.len() == 1
                        && rule.guards.is_empty()
                        && refers_to(&rule.values[0], name) =>
                {
                    equations.push((name, [rule.left.clone(), rule.values[0].clone()]));
                }
                _ => helpers.push(rule),
            }
        }
        let mut unknowns = Vec::new();
        for (name, sides) in equations {
            let function = self.declare_function(name, 1, sides[0].span);
            let declared = &mut self.functions[function];
            (declared.is_equation, declared.implied) = (true, Some(vec![variable.into()]));
            let is_given = |rule: &mut &Definition| {
                is_at_zero(&rule.left)
                    && (own_name(&rule.left) == Some(name)
                        || own_name(&rule.left) == Some("a") && Some(name) == main)
            };
            unknowns.push(Unknown {
                function,
                sides,
                given: helpers.extract_if(.., is_given).collect(),
            });
        }
        self.declare_all(&Vec::from_iter(helpers.into_iter().cloned()))?;
        for unknown in &unknowns {
            let declared = &mut self.functions[unknown.function];
            (declared.arity, declared.implied) = (1, Some(vec![variable.into()]));
        }
        Ok((values, unknowns))
    }

    fn equation(&mut self, variable: &str, unknown: &Unknown<'_>) -> Result<Body> {
        let derivative = |rule: &&Definition| {
            let order = rule
                .left
                .exprs()
                .filter(|node| matches!(node.kind(), ExprKind::Derivative(_)))
                .count();
            Ok((order, self.number(&rule.values[0])?))
        };
        let given = unknown.given.iter().map(derivative).collect::<Result<_>>()?;
        let variable = self.declare(variable);
        let sides = *self.pair(&unknown.sides[0], &unknown.sides[1])?;
        Ok(Body::Equation(Equation { variable, sides, given }))
    }
}

/// The A of `A`, `A(x)` or `A'(0)`.
fn own_name(left: &ast::Expr) -> Option<&str> {
    left.exprs().find_map(|node| node.name().or(node.callee()))
}

fn is_at_zero(left: &ast::Expr) -> bool {
    left.exprs().last().is_some_and(|argument| argument.is_literal(0))
}

/// `A` or `A(x)`.
fn is_plain(left: &ast::Expr, variable: &str) -> bool {
    left.name().is_some()
        || left.argument().is_some_and(|argument| argument.name() == Some(variable))
}
