//! Which values are lists. The depth of a number is 0, that of a list of numbers 1, and so on.
//!
//! Nothing in a statement declares a type, so the parameters of a helper take the depths of the
//! arguments that it is called with. The binder checks every depth that is found here.

use std::collections::{HashMap, HashSet};

use super::ast::{ClaimKind, Definition, Expr, ExprKind, List, Part, Ranges, Relation, Syntax};
use super::with_stack;
use crate::library::list_called;

/// What a chain of helpers has not passed on after so many rounds is taken for a number.
const MOST_ROUNDS: usize = 32;

/// The variables in scope with their depths, innermost last.
pub type Scope<'a> = Vec<(&'a str, usize)>;

#[derive(Clone, Default, PartialEq)]
pub struct Depths {
    /// By name and number of arguments.
    helpers: HashMap<(String, usize), Signature>,
    /// The byte at which each `place` of a `list[place]` starts, if that does follow a list.
    places: HashSet<usize>,
}

#[derive(Clone, Default, PartialEq)]
struct Signature {
    /// The name that each rule has for each argument.
    parameters: Vec<(usize, String)>,
    /// Those of them that are lists. For a helper with no arguments, the lists in scope at its uses.
    lists: HashMap<String, usize>,
    result: usize,
}

impl Depths {
    pub fn of(syntax: &Syntax) -> Self {
        let mut depths = Self::default();
        for left in syntax.definitions.iter().map(|rule| &rule.left) {
            let Some(key) = helper_key(left) else { continue };
            let names = left.arguments().iter().map(Expr::name).enumerate();
            let names = names.filter_map(|(position, name)| Some((position, name?.to_owned())));
            depths.helpers.entry(key).or_default().parameters.extend(names);
        }
        for _ in 0..MOST_ROUNDS {
            let before = depths.clone();
            depths.learn_from(syntax);
            if depths == before {
                break;
            }
        }
        depths
    }

    pub fn of_parameter(&self, left: &Expr, parameter: &str) -> usize {
        self.helper(left).and_then(|helper| helper.lists.get(parameter)).copied().unwrap_or(0)
    }

    /// Of the helper that has this left side.
    pub fn of_result(&self, left: &Expr) -> usize {
        self.helper(left).map_or(0, |helper| helper.result)
    }

    pub(super) fn follows_a_list(&self, place: &Expr) -> bool {
        self.places.contains(&place.span.start)
    }

    pub fn depth<'a>(&self, expr: &'a Expr, scope: &mut Scope<'a>) -> usize {
        with_stack(|| match expr.kind() {
            ExprKind::Name(name) => depth_in(scope, name).unwrap_or_else(|| self.of_result(expr)),
            ExprKind::Call { .. } if let Some(helper) = self.helper(expr) => helper.result,
            ExprKind::Call { name, arguments } => {
                let first = arguments.first().map_or(0, |first| self.depth(first, scope));
                match list_called(name, first) {
                    Some(list) => list.depth(first, || {
                        arguments.iter().skip(1).next_back().map(|last| self.depth(last, scope))
                    }),
                    None if matches!(&*name.to_lowercase(), "first" | "last") => {
                        first.saturating_sub(1)
                    }
                    None => 0,
                }
            }
            ExprKind::Member { list, .. } => self.depth(list, scope).saturating_sub(1),
            ExprKind::If { then, otherwise, .. } => {
                self.depth(then, scope).max(self.depth(otherwise, scope))
            }
            // A list has no floor.
            ExprKind::SquareBrackets(inner) => match self.depth(inner, scope) {
                0 => 0,
                depth => depth + 1,
            },
            ExprKind::List(list) => self.depth_of_list(list, scope),
            _ => 0,
        })
    }

    fn depth_of_list<'a>(&self, list: &'a List, scope: &mut Scope<'a>) -> usize {
        let outer = scope.len();
        let of_member = match list {
            List::Range { .. } | List::Row { .. } => 0,
            List::Members(members) => {
                members.iter().map(|member| self.depth(member, scope)).max().unwrap_or(0)
            }
            List::Required(list) => self.depth(list, scope).saturating_sub(1),
            List::Trajectory { start, .. } => self.depth(start, scope),
            List::Comprehension { body, ranges } => {
                self.enter(ranges, scope);
                self.depth(body, scope)
            }
            List::All(ranges) => {
                self.enter(ranges, scope);
                ranges.subject().and_then(|name| depth_in(scope, name)).unwrap_or(0)
            }
        };
        scope.truncate(outer);
        of_member + 1
    }

    fn helper(&self, call: &Expr) -> Option<&Signature> {
        self.helpers.get(&helper_key(call)?)
    }

    /// Puts the variables of the ranges in scope.
    fn enter<'a>(&self, ranges: &'a Ranges, scope: &mut Scope<'a>) {
        let outer = scope.len();
        for (position, claim) in ranges.conjuncts().into_iter().enumerate() {
            let Some(name) = claim.subject() else { continue };
            let is_list = depth_in(scope, name).is_some_and(|depth| depth > 0);
            if depth_in(&scope[outer..], name).is_none() && (position == 0 || !is_list) {
                let members = claim.sides(Relation::In).or(claim.sides(Relation::Equal));
                let depth = members.map(|(_, members)| self.depth(members, scope));
                if position == 0 || depth.is_some_and(|depth| depth > 1) {
                    scope.push((name, depth.unwrap_or(0).saturating_sub(1)));
                }
            }
        }
    }

    fn learn_from(&mut self, syntax: &Syntax) {
        for root in syntax.roots() {
            // The left side of a rule is no call, and `a(1..3)` there has no list for its argument.
            let is_left =
                |rule: &Definition| matches!(root, Part::Expr(it) if it.is_copy_of(&rule.left));
            if !syntax.definitions.iter().any(is_left) {
                self.visit(root, &mut Scope::new());
            }
        }
        for rule in &syntax.definitions {
            let Some(key) = helper_key(&rule.left) else { continue };
            let lists = self.helpers[&key].lists.clone();
            let mut scope = Scope::from_iter(lists.iter().map(|(name, &depth)| (&**name, depth)));
            let guards = rule.guards.iter().map(|guard| Part::from(&guard.condition));
            for part in rule.values.iter().map(Part::from).chain(guards) {
                self.visit(part, &mut scope);
            }
            let result = rule.values.iter().map(|value| self.depth(value, &mut scope)).max();
            let helper = self.helpers.entry(key).or_default();
            helper.result = helper.result.max(result.unwrap_or(0));
        }
    }

    /// Notes what each helper within `part` is called with.
    fn visit<'a>(&mut self, part: Part<'a>, scope: &mut Scope<'a>) {
        let outer = scope.len();
        match part {
            Part::Expr(expr) => self.visit_expr(expr, scope),
            Part::Claim(claim) => {
                if let ClaimKind::Quantified { ranges, .. } = claim.kind() {
                    self.enter(ranges, scope);
                }
            }
        }
        with_stack(|| part.children().into_iter().for_each(|child| self.visit(child, scope)));
        scope.truncate(outer);
    }

    fn visit_expr<'a>(&mut self, expr: &'a Expr, scope: &mut Scope<'a>) {
        match expr.kind() {
            ExprKind::Fold { ranges, .. }
            | ExprKind::Search { ranges, .. }
            | ExprKind::List(List::All(ranges) | List::Comprehension { ranges, .. }) => {
                self.enter(ranges, scope);
            }
            ExprKind::List(List::Trajectory { start, variable, .. }) => {
                let depth = self.depth(start, scope);
                scope.push((variable, depth));
            }
            ExprKind::Member { list, place } if self.depth(list, scope) > 0 => {
                self.places.insert(place.span.start);
            }
            ExprKind::Name(name) if depth_in(scope, name).is_some() => {}
            _ => self.note_call(expr, scope),
        }
    }

    fn note_call<'a>(&mut self, call: &'a Expr, scope: &mut Scope<'a>) {
        let Some(key) = helper_key(call).filter(|key| self.helpers.contains_key(key)) else {
            return;
        };
        let arguments = Vec::from_iter(call.arguments().iter().map(|it| self.depth(it, scope)));
        let Signature { parameters, lists, .. } = self.helpers.entry(key).or_default();
        let given = parameters.iter().map(|(position, name)| (&**name, arguments[*position]));
        let implied = scope.iter().copied().filter(|_| arguments.is_empty());
        for (name, depth) in given.chain(implied).filter(|&(_, depth)| depth > 0) {
            let known = lists.entry(name.into()).or_default();
            *known = depth.max(*known);
        }
    }
}

fn helper_key(call: &Expr) -> Option<(String, usize)> {
    Some((call.name().or(call.callee())?.into(), call.arguments().len()))
}

fn depth_in(scope: &[(&str, usize)], name: &str) -> Option<usize> {
    scope.iter().rfind(|(known, _)| *known == name).map(|&(_, depth)| depth)
}
