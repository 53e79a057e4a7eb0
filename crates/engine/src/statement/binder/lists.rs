//! Turns the syntax of a list into its tree, and checks that each value has the depth that its
//! place needs.

use arith::error::{Error, Result, Span};

use super::Binder;
use super::names::is_infinity;
use super::numbers::subtrahend;
use crate::library::{Home, Wording, depth_of_parameter, list_called};
use crate::notation::Depths;
use crate::notation::ast::{self, ExprKind, Fold, Ranges, Relation};
use crate::statement::{Expr, List, Node};

const DEEPEST: usize = 16;

impl Binder<'_> {
    pub(super) fn depth(&self, syntax: &ast::Expr) -> usize {
        let mut scope = self.scope.iter().map(|(name, depth)| (&**name, *depth)).collect();
        match self.prelude {
            Some(_) => Depths::default().depth(syntax, &mut scope),
            None => self.depths.depth(syntax, &mut scope),
        }
    }

    /// A number if the depth is 0, and otherwise a list.
    pub(super) fn of_depth(&mut self, syntax: &ast::Expr, depth: usize) -> Result<Expr> {
        if depth == 0 {
            return self.number(syntax);
        }
        let expr = self.expr(syntax.span, |binder| {
            Ok(match binder.list_of_depth(syntax, depth)? {
                List::Value(value) => value.node,
                list => Node::List(Box::new(list)),
            })
        })?;
        Ok(Expr { depth, ..expr })
    }

    /// What a variable runs over, or a row lists. A number stands for the list of it alone, since
    /// braces around one member are read as brackets.
    pub(super) fn list(&mut self, syntax: &ast::Expr) -> Result<List> {
        self.note_cost();
        match self.depth(syntax) {
            0 if syntax.name() == Some("Z") => {
                Ok(List::Range { low: None, high: None, span: syntax.span })
            }
            0 => Ok(List::Members(vec![self.number(syntax)?])),
            depth => self.list_of_depth(syntax, depth),
        }
    }

    pub(super) fn required_list(&mut self, syntax: &ast::Expr) -> Result<List> {
        self.list_of_depth(syntax, self.depth(syntax).max(1))
    }

    pub(super) fn list_of_depth(&mut self, syntax: &ast::Expr, depth: usize) -> Result<List> {
        if depth > DEEPEST {
            let message = format!("lists may be nested at most {DEEPEST} deep");
            return Err(Error::limit(message).spanning(syntax.span));
        }
        self.note_cost();
        self.scoped(|binder| binder.members(syntax, depth))
    }

    fn members(&mut self, syntax: &ast::Expr, depth: usize) -> Result<List> {
        let span = syntax.span;
        let value = match syntax.kind() {
            ExprKind::List(ast::List::Range { .. } | ast::List::Row { .. }) if depth > 1 => {
                return Err(misfit(1, depth, span));
            }
            ExprKind::List(list) => return self.written_list(list, depth, span),
            // Where only a list will do, `[x]` is no floor.
            ExprKind::SquareBrackets(only) => {
                return Ok(List::Members(vec![self.of_depth(only, depth - 1)?]));
            }
            ExprKind::If { condition, then, otherwise } => self.expr(span, |binder| {
                let condition = Box::new(binder.condition(condition)?);
                let ways = [binder.of_depth(then, depth)?, binder.of_depth(otherwise, depth)?];
                Ok(Node::If(condition, Box::new(ways)))
            })?,
            _ if let found = self.depth(syntax)
                && found != depth =>
            {
                // An unknown name is the likelier mistake.
                self.of_depth(syntax, found)?;
                return Err(misfit(found, depth, span));
            }
            ExprKind::Call { name, arguments }
                if self.function(name, arguments.len()).is_none()
                    && let first = arguments.first().map_or(0, |first| self.depth(first))
                    && let Some(function) = list_called(name, first) =>
            {
                self.fitting(&[function], Home::wording, name, arguments.len(), span)?;
                match function {
                    Home::Primitive(primitive) => {
                        let arguments = self.builtin_arguments(function.wording(), arguments)?;
                        return Ok(List::Function(primitive, arguments));
                    }
                    Home::Prelude(entry) => {
                        self.expr(span, |binder| binder.prelude_call(entry, arguments, span))?
                    }
                }
            }
            _ => self.expr(span, |binder| binder.node(syntax))?,
        };
        Ok(List::Value(Box::new(Expr { depth, ..value })))
    }

    fn written_list(&mut self, list: &ast::List, depth: usize, span: Span) -> Result<List> {
        let is_endless = |end: &ast::Expr| end.name().is_some_and(is_infinity);
        Ok(match list {
            ast::List::Range { first, last } => List::Range {
                low: (!subtrahend(first).is_some_and(is_endless))
                    .then(|| self.number(first))
                    .transpose()?,
                high: (!is_endless(last)).then(|| self.number(last)).transpose()?,
                span,
            },
            ast::List::Members(members) => {
                let members = members.iter().map(|member| self.of_depth(member, depth - 1));
                List::Members(members.collect::<Result<_>>()?)
            }
            ast::List::Comprehension { body, ranges } => List::Comprehension(
                self.domain(ranges, body.into())?,
                Box::new(self.of_depth(body, depth - 1)?),
            ),
            ast::List::Required(list) => self.list_of_depth(list, depth)?,
            ast::List::All(ranges) => {
                let selection = self.selection_of_any(ranges)?;
                check_depth(selection.variable.depth + 1, depth, span)?;
                List::All(Box::new(selection))
            }
            ast::List::Trajectory { start, variable, next, until } => List::Trajectory {
                start: self.of_depth(start, depth - 1)?,
                variable: self.declare_of_depth(variable, depth - 1),
                next: self.of_depth(next, depth - 1)?,
                until: self.condition(until)?,
            },
            ast::List::Row { number, table } => {
                let reference = table.as_ref().and_then(|table| self.reference(table.name()?));
                let reference = reference
                    .filter(|&reference| self.references[reference].sequence.shape().has_rows());
                let span = table.as_ref().map_or(span, |table| table.span);
                let reference = reference.ok_or_else(|| {
                    span.error("only the A-number of a triangle or an array has rows")
                })?;
                List::Row { reference, row: self.number(number)? }
            }
        })
    }

    /// Those of a primitive. Its `L` may be a list of anything, and each later list is of the same.
    /// Its `letters` may be a number or any list.
    pub(super) fn builtin_arguments(
        &mut self,
        wording: Wording,
        arguments: &[ast::Expr],
    ) -> Result<Vec<Expr>> {
        let names = Vec::from_iter(wording.parameter_names().filter(|&name| name != "..."));
        let depth_of_lists = arguments.first().map_or(1, |first| self.depth(first).max(1));
        let bind = |(position, argument): (usize, _)| {
            let name = names.get(position).or(names.last()).copied().unwrap_or_default();
            let depth = match depth_of_parameter(name) {
                _ if name == "letters" => self.depth(argument),
                1 => depth_of_lists,
                depth => depth,
            };
            self.of_depth(argument, depth)
        };
        arguments.iter().enumerate().map(bind).collect()
    }

    fn is_class(&self, list: &ast::Expr) -> bool {
        list.callee().is_some_and(|name| {
            self.function(name, list.arguments().len()).is_none()
                && matches!(list_called(name, 0), Some(Home::Primitive(it)) if it.is_class())
        })
    }

    /// `name(list)`, if that is another way to write a fold or a member.
    pub(super) fn of_list(&mut self, name: &str, list: &ast::Expr) -> Result<Option<Node>> {
        let required = || ast::Expr::of(ExprKind::List(ast::List::Required(list.clone())));
        let (fold, list) = match name {
            "length" if self.is_class(list) => {
                let member = ast::Expr::named("v", list.span).related(Relation::In, list.clone());
                let (ranges, body) = (Ranges(vec![member]), ast::Expr::number(1, list.span));
                let count = ast::Expr::of(ExprKind::Fold { fold: Fold::Sum, ranges, body });
                return self.node(&count).map(Some);
            }
            "length" => return Ok(Some(Node::Length(Box::new(self.required_list(list)?)))),
            "last" => return Ok(Some(Node::Last(Box::new(self.required_list(list)?)))),
            "first" => {
                let place = self.boxed(&ast::Expr::number(1, list.span))?;
                return Ok(Some(Node::Member(Box::new(self.required_list(list)?), place)));
            }
            "sum" if self.depth(list) == 0 => (Fold::Sum, required()),
            "product" if self.depth(list) == 0 => (Fold::Product, required()),
            "sum" => (Fold::Sum, list.clone()),
            "product" => (Fold::Product, list.clone()),
            "min" => (Fold::Min, list.clone()),
            "max" => (Fold::Max, list.clone()),
            "gcd" => (Fold::Gcd, list.clone()),
            "lcm" => (Fold::Lcm, list.clone()),
            _ => return Ok(None),
        };
        self.node(&over_members(fold, list)).map(Some)
    }
}

/// `max(L)` is `Max_{v in L} v`, and `max([E : R])` is `Max_{R} E`.
fn over_members(fold: Fold, list: ast::Expr) -> ast::Expr {
    let member = ast::Expr::named("v", list.span);
    let (ranges, body) = match list.list() {
        Some(ast::List::Comprehension { body, ranges }) => (ranges.clone(), body.clone()),
        _ => (Ranges(vec![member.clone().related(Relation::In, list)]), member),
    };
    ast::Expr::of(ExprKind::Fold { fold, ranges, body })
}

fn check_depth(found: usize, wanted: usize, span: Span) -> Result<()> {
    if found == wanted { Ok(()) } else { Err(misfit(found, wanted, span)) }
}

fn misfit(found: usize, wanted: usize, span: Span) -> Error {
    let described = |depth: usize| match depth {
        0 => "a number".to_owned(),
        1 if found == 0 => "a list".to_owned(),
        _ => format!("a list of {}numbers", "lists of ".repeat(depth.min(DEEPEST) - 1)),
    };
    span.error(format!("{} is needed here, not {}", described(wanted), described(found)))
}
