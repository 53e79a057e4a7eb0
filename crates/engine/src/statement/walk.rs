//! The one traversal of a statement's tree. A pass that only looks for something, or checks that
//! every part is of some kind, is a filter on these iterators.

use super::{Body, Condition, Expr, Function, List, Node, Pattern, Rule, Selection, Statement};
use super::{Expansion, Forms, Kind};

/// Any part of the tree.
#[derive(Clone, Copy, Debug)]
pub enum Subtree<'a> {
    Expr(&'a Expr),
    Condition(&'a Condition),
    List(&'a List),
    Selection(&'a Selection),
    Rule(&'a Rule),
}

impl<'a> Subtree<'a> {
    /// This part and all within it, each before its children. A call is not followed into the
    /// function that it calls.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        self.walk_through(|_| true)
    }

    /// As `walk`, without the children of the parts that fail `is_entered`.
    pub fn walk_through(self, is_entered: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            if is_entered(next) {
                pending.extend(next.children().into_iter().rev());
            }
            Some(next)
        })
    }

    pub fn as_expr(self) -> Option<&'a Expr> {
        if let Self::Expr(expr) = self { Some(expr) } else { None }
    }

    /// The parts directly within it.
    pub fn children(self) -> Vec<Self> {
        match self {
            Self::Expr(expr) => of_node(&expr.node),
            Self::Condition(condition) => of_condition(condition),
            Self::List(list) => of_list(list),
            Self::Selection(Selection { list, condition, variable: _, span: _ }) => {
                vec![Self::List(list), Self::Condition(condition)]
            }
            Self::Rule(Rule { patterns, guard, values }) => {
                let fixed = patterns.iter().filter_map(|pattern| match pattern {
                    Pattern::Equal(value) => Some(value),
                    Pattern::Any(_) | Pattern::Linear { .. } => None,
                });
                exprs(fixed).chain(guard.iter().map(Self::Condition)).chain(exprs(values)).collect()
            }
        }
    }
}

fn exprs<'a>(all: impl IntoIterator<Item = &'a Expr>) -> impl Iterator<Item = Subtree<'a>> {
    all.into_iter().map(Subtree::Expr)
}

fn of_node(node: &Node) -> Vec<Subtree<'_>> {
    match node {
        Node::Number(_) | Node::Variable(_) => Vec::new(),
        Node::Sum(operands) | Node::Product(operands) => {
            exprs(operands.iter().map(|operand| &operand.expr)).collect()
        }
        Node::Power(pair) | Node::Mod(pair) => exprs(&**pair).collect(),
        Node::Builtin(_, arguments) | Node::Call(_, arguments) => exprs(arguments).collect(),
        Node::Solution { argument, function: _, derivatives: _ } => vec![Subtree::Expr(argument)],
        Node::If(condition, pair) => {
            [Subtree::Condition(condition)].into_iter().chain(exprs(&**pair)).collect()
        }
        Node::Fold(_, domain, body) => {
            domain.iter().map(Subtree::Selection).chain([Subtree::Expr(body)]).collect()
        }
        Node::Search { among, otherwise, toward: _ } => {
            [Subtree::Selection(among)].into_iter().chain(exprs(otherwise.as_deref())).collect()
        }
        Node::Analytic(it) => exprs(it.ends.iter().flatten().chain([&it.body])).collect(),
        Node::Length(list) | Node::Last(list) | Node::List(list) => vec![Subtree::List(list)],
        Node::Member(list, place) => vec![Subtree::List(list), Subtree::Expr(place)],
        Node::Coefficient { power, series, variable: _, id: _ } => {
            exprs([&**power, series]).collect()
        }
    }
}

fn of_condition(condition: &Condition) -> Vec<Subtree<'_>> {
    match condition {
        Condition::Compare(_, pair) | Condition::Divides(pair) => exprs(&**pair).collect(),
        Condition::SameList(lists) => lists.iter().map(Subtree::List).collect(),
        Condition::Congruent { value, residues, modulus } => {
            exprs([&**value]).chain(exprs(residues)).chain([Subtree::Expr(modulus)]).collect()
        }
        Condition::Is(_, arguments) => exprs(arguments).collect(),
        Condition::In(value, list) => vec![Subtree::Expr(value), Subtree::List(list)],
        Condition::Among { value, sequence: _, first: _ } | Condition::Seen { value, terms: _ } => {
            vec![Subtree::Expr(value)]
        }
        Condition::Not(claim) => vec![Subtree::Condition(claim)],
        Condition::All(claims) | Condition::Any(claims) => {
            claims.iter().map(Subtree::Condition).collect()
        }
        Condition::Exists(selection) => vec![Subtree::Selection(selection)],
    }
}

fn of_list(list: &List) -> Vec<Subtree<'_>> {
    match list {
        List::Range { low, high, span: _ } => exprs(low).chain(exprs(high)).collect(),
        List::Members(members) | List::Function(_, members) => exprs(members).collect(),
        List::All(selection) => vec![Subtree::Selection(selection)],
        List::Comprehension(domain, body) => {
            domain.iter().map(Subtree::Selection).chain([Subtree::Expr(body)]).collect()
        }
        List::Value(value) => vec![Subtree::Expr(value)],
        List::Trajectory { start, next, until, variable: _ } => {
            exprs([start, next]).chain([Subtree::Condition(until)]).collect()
        }
        List::Row { row, reference: _ } => vec![Subtree::Expr(row)],
    }
}

impl Expr {
    /// This expression and all within it, those in its conditions and lists too.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        self.nodes_through(|_| true)
    }

    /// As `nodes`, without what lies within the expressions that fail `is_entered`.
    pub fn nodes_through(&self, is_entered: impl Fn(&Self) -> bool) -> impl Iterator<Item = &Self> {
        Subtree::Expr(self)
            .walk_through(move |part| part.as_expr().is_none_or(&is_entered))
            .filter_map(Subtree::as_expr)
    }
}

impl Function {
    /// Empty for a series that an equation defines.
    pub fn rules(&self) -> &[Rule] {
        match &self.body {
            Body::Rules(rules) => rules,
            Body::Equation(_) => &[],
        }
    }

    /// The values of its one rule, if that is for all arguments and does not call it again.
    pub fn formulas(&self) -> Option<&[Expr]> {
        let [Rule { patterns, guard: None, values }] = self.rules() else { return None };
        let takes_any = patterns.iter().all(|pattern| matches!(pattern, Pattern::Any(_)));
        (takes_any && !self.is_recursive).then_some(values)
    }
}

impl Statement {
    /// The trees that it is made of, but for the ends of a triangle's rows and a series' first values.
    pub fn roots(&self) -> impl Iterator<Item = Subtree<'_>> {
        let own = match &self.kind {
            Kind::Terms(_) | Kind::Triangle { .. } | Kind::Array { .. } => Vec::new(),
            Kind::Greedy(greedy) => vec![Subtree::Condition(&greedy.condition)],
            Kind::Series(Expansion { values, .. })
            | Kind::Digits { values, .. }
            | Kind::Constant { values, .. } => exprs(values).collect(),
            Kind::Set { members, .. } => vec![Subtree::Selection(members)],
            Kind::Forms(Forms { forms, condition, .. }) => {
                let loops = forms.iter().flat_map(|form| &form.0).map(Subtree::Selection);
                let values = exprs(forms.iter().map(|form| &form.1));
                loops.chain(values).chain([Subtree::Condition(condition)]).collect()
            }
            Kind::Rows { lists, .. } => lists.iter().map(|row| Subtree::List(&row.1)).collect(),
        };
        own.into_iter().chain(self.rules().map(Subtree::Rule))
    }

    /// The rules of all its functions.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.functions.iter().flat_map(Function::rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::standalone;

    /// The integers from 100 up among these, in order.
    fn marks<'a>(nodes: impl Iterator<Item = &'a Expr>) -> Vec<i64> {
        nodes.filter_map(|node| node.literal()?.small()).filter(|&mark| mark >= 100).collect()
    }

    #[test]
    fn a_walk_reaches_the_numbers_in_patterns_conditions_and_lists() {
        let text = "a(101) = 102; a(n) = Sum_{k=103..104, k == 105 (mod 106)} k^107 \
                    + [n in {108, 109} or 110 | n] + gcd(n, 111) + a(n - 112) \
                    + (the least j >= 113 such that j + 114 is not prime) for n > 115";
        let formula = standalone(text, 0).unwrap();
        let parts = formula.statement().rules().flat_map(|rule| Subtree::Rule(rule).walk());
        let mut found = marks(parts.filter_map(Subtree::as_expr));
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(101..=115));
    }

    #[test]
    fn a_walk_goes_from_left_to_right_and_only_where_it_may() {
        let formula = standalone("a(n) = 101 + n*102 + gcd(n, 103) + 104", 0).unwrap();
        let value = &formula.statement().rules().next().unwrap().values[0];
        assert_eq!(marks(value.nodes()), [101, 102, 103, 104]);
        let terms = value.nodes_through(|node| matches!(node.node, Node::Sum(_)));
        assert_eq!(marks(terms), [101, 104]);
    }
}
