//! Finds ranges for the variables of a constraint such as `i + j = n`, `d^2|n` or `p^k <= n`.
//!
//! Its left side has to be a sum of products that grow with each variable. No product is negative, so
//! none is above the right side, and that bounds each factor. The constraint stays as a test, so a
//! bound only has to miss no solution.

use arith::num::Int;

use super::bounds::{Side, bound_on, ends_of};
use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Ranges, Relation};

/// With more, finding where each starts could take long, and so would the sum.
const MOST_VARIABLES: usize = 12;

pub(super) struct Solved<'a> {
    /// They take the place of the claims that were given.
    pub claims: Vec<Claim>,
    /// The variables that start where custom has it.
    pub starts: Vec<(&'a str, i64)>,
}

/// `None` if no claim is such a constraint, or none is needed. `is_first` says that the first claim
/// has brought in variables, and so is the one to solve.
pub(super) fn solve<'a>(
    claims: &[&'a Claim],
    variables: &[&'a str],
    is_first: bool,
) -> Option<Solved<'a>> {
    let count = if variables.len() > MOST_VARIABLES {
        0
    } else if is_first {
        1
    } else {
        claims.len()
    };
    (0..count).find_map(|position| {
        let mut others = claims.to_vec();
        let claim = others.remove(position);
        let constraint = Constraint::read(claim, others, variables)?;
        let is_needed =
            constraint.names().any(|name| !has_end(name, Side::High, claims, variables));
        (is_first || is_needed).then(|| constraint.solved(claim))?
    })
}

/// Whether the variables can do without a constraint.
pub(super) fn all_have_ends(claims: &[&Claim], variables: &[&str]) -> bool {
    let has_ends = |name| {
        let bounds = claims.iter().filter(|claim| !is_listed(name, claim));
        let sides = Vec::from_iter(bounds.flat_map(|claim| ends_of(name, claim)).map(|end| end.0));
        sides.contains(&Side::Low) && sides.contains(&Side::High)
    };
    variables.iter().copied().all(has_ends)
}

fn has_end(name: &str, side: Side, claims: &[&Claim], variables: &[&str]) -> bool {
    let is_closed = |end: &Expr| {
        !end.mentions("oo") && !variables.iter().any(|variable| end.mentions(variable))
    };
    let is_end = |(own, end): &(Side, Expr)| *own == side && is_closed(end);
    claims.iter().any(|claim| is_listed(name, claim) || ends_of(name, claim).iter().any(is_end))
}

fn is_listed(name: &str, claim: &Claim) -> bool {
    let relations = [Relation::Equal, Relation::In, Relation::Divides];
    relations
        .into_iter()
        .filter_map(|it| claim.sides(it))
        .any(|(left, _)| left.name() == Some(name))
}

struct Constraint<'a, 'v> {
    /// The summands of the left side that have variables, each as its factors.
    products: Vec<Vec<&'a Expr>>,
    /// The other summands.
    constants: Vec<&'a Expr>,
    relation: Relation,
    right: &'a Expr,
    others: Vec<&'a Claim>,
    /// In the order of their loops.
    variables: &'v [&'a str],
}

/// How a factor depends on a variable.
#[derive(Clone, Copy, PartialEq)]
enum Role<'a> {
    Alone,
    /// Under an exponent, which is known to be 2 or more if `is_steep`.
    Base {
        is_steep: bool,
    },
    Exponent {
        base: &'a Expr,
    },
}

impl<'a, 'v> Constraint<'a, 'v> {
    fn read(claim: &'a Claim, others: Vec<&'a Claim>, variables: &'v [&'a str]) -> Option<Self> {
        let &ClaimKind::Relation { ref left, relation, ref right } = claim.kind() else {
            return None;
        };
        let is_variable = |expr: &&Expr| variables.iter().any(|name| expr.mentions(name));
        let summands = match left.kind() {
            ExprKind::Sum(summands) => &summands[..],
            _ => std::slice::from_ref(left),
        };
        let (varying, constants): (Vec<_>, _) = summands.iter().partition(is_variable);
        let products = Vec::from_iter(varying.into_iter().map(|summand| match summand.kind() {
            ExprKind::Product(factors) => factors.iter().collect(),
            _ => vec![summand],
        }));
        let is_upper = matches!(relation, Relation::Equal | Relation::Less | Relation::AtMost);
        let fits = left.name().is_none()
            && !products.is_empty()
            && !is_variable(&right)
            && (is_upper || relation == Relation::Divides && products.len() == 1);
        let this = Self { products, constants, relation, right, others, variables };
        let is_known = |factor: &&Expr| {
            let mut own = variables.iter().filter(|name| factor.mentions(name)).peekable();
            match own.peek() {
                Some(_) => own.all(|name| this.role(name, factor).is_some()),
                None => factor.literal().is_some_and(|it| it.sign().is_gt()),
            }
        };
        let uses = |name| this.factors().filter(|factor| factor.mentions(name)).count();
        (fits && this.factors().all(|it| is_known(&it)) && this.names().all(|it| uses(it) == 1))
            .then_some(this)
    }

    fn factors(&self) -> impl Iterator<Item = &'a Expr> {
        self.products.iter().flatten().copied()
    }

    /// Its variables, in the order of their loops.
    fn names(&self) -> impl Iterator<Item = &'a str> {
        self.variables.iter().copied().filter(|name| self.factors().any(|it| it.mentions(name)))
    }

    fn role(&self, name: &str, factor: &'a Expr) -> Option<Role<'a>> {
        let ExprKind::Power { base, exponent } = factor.kind() else {
            return (factor.name() == Some(name)).then_some(Role::Alone);
        };
        let is_variable = |expr: &Expr| expr.name().is_some_and(|it| self.variables.contains(&it));
        let is_above_one = |expr: &Expr| expr.literal().is_some_and(|it| it > Int::ONE);
        if base.name() == Some(name) && !exponent.mentions(name) {
            // An outer k of 0 would make `d^k|n` endless, so no statement can mean that.
            let is_outer = self.relation == Relation::Divides && exponent.name().is_some();
            let is_steep = is_above_one(exponent);
            return (is_steep || is_outer || is_variable(exponent))
                .then_some(Role::Base { is_steep });
        }
        let grows = is_above_one(base) || base.name().is_some_and(|base| self.is_prime(base));
        let precedes =
            |base| self.variables.iter().take_while(|&&it| it != name).any(|&it| it == base);
        let is_ready = !is_variable(base) || base.name().is_some_and(precedes);
        let is_outer_prime = base.name() == Some("p") && !is_variable(base);
        (exponent.name() == Some(name) && (grows || is_outer_prime) && is_ready)
            .then_some(Role::Exponent { base })
    }

    fn is_prime(&self, name: &str) -> bool {
        self.others.iter().any(|claim| claim.prime().and_then(Expr::name) == Some(name))
    }

    /// Where a variable starts if nothing says so. Squares leave the signs open, and `2^k|n` and
    /// `2*k <= n` whether k = 0 counts.
    fn usual_start(&self, name: &str) -> Option<i64> {
        let product = self.products.iter().find(|it| it.iter().any(|it| it.mentions(name)))?;
        let role = product.iter().find_map(|factor| self.role(name, factor))?;
        let is_linear = || self.factors().all(|it| it.name().is_some() || it.literal().is_some());
        let is_alone = product.iter().filter(|factor| factor.literal().is_none()).count() == 1;
        let is_multiple_below =
            self.relation != Relation::Equal && self.products.len() + self.constants.len() == 1;
        match role {
            Role::Exponent { base } => base.name().map(|_| 1),
            _ if self.relation == Relation::Divides => Some(1),
            Role::Alone if is_alone => (is_linear() && !is_multiple_below).then_some(0),
            _ => (self.products.len() == 1).then_some(1),
        }
    }

    /// A number that the variable is never below, and whether only custom says so.
    fn least(&self, name: &str, depth: usize) -> Option<(Int, bool)> {
        let is_own = |expr: Option<&Expr>| expr.and_then(Expr::name) == Some(name);
        let ends = self.others.iter().flat_map(|claim| ends_of(name, claim));
        let low = ends.into_iter().find(|(side, _)| *side == Side::Low).map(|(_, low)| low);
        let divides = |claim: &&Claim| is_own(claim.sides(Relation::Divides).map(|it| it.0));
        match low {
            _ if self.is_prime(name) => Some((Int::Small(2), false)),
            _ if self.others.iter().any(divides) => Some((Int::ONE, false)),
            Some(low) if let Some(low) = low.literal() => Some((low, false)),
            // As in `i <= j` and `i < j`.
            Some(_) => {
                let is_above =
                    |claim: &&&Claim| ends_of(name, claim).iter().any(|it| it.0 == Side::Low);
                let bound = bound_on(name, self.others.iter().find(is_above)?)?;
                let before =
                    bound.limit.name().filter(|it| depth > 0 && self.variables.contains(it))?;
                Some((self.least(before, depth - 1)?.0, false))
            }
            None if self.others.iter().any(|it| is_listed(name, it) || is_own(it.integer())) => {
                None
            }
            None if self.others.iter().any(|it| is_own(it.bare())) => {
                (self.variables.len() == 1).then_some((Int::ONE, false))
            }
            None => self.usual_start(name).map(|start| (start.into(), true)),
        }
    }

    fn solved(&self, claim: &Claim) -> Option<Solved<'a>> {
        let (mut lists, mut bounds, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        let mut others = self.others.clone();
        for name in self.names() {
            let product = self.products.iter().find(|it| it.iter().any(|it| it.mentions(name)))?;
            let role = product.iter().find_map(|factor| self.role(name, factor))?;
            let (least, is_usual) = self.least(name, self.variables.len())?;
            // A factor of 0 would leave the others unbounded, and p^0 would leave p so.
            let is_shared =
                |factor: &&Expr| self.names().any(|it| it != name && factor.mentions(it));
            let may_be_zero = match role {
                Role::Exponent { base } => !is_shared(&base),
                _ => self.relation != Relation::Divides && !product.iter().any(is_shared),
            };
            if least < Int::Small((!may_be_zero).into()) {
                return None;
            }
            let variable = Expr::named(name, claim.span);
            // A list counts as one only in the first claim that has its variable.
            if let Some(position) = others.iter().position(|claim| is_listed(name, claim)) {
                lists.push(others.remove(position).clone());
                continue;
            }
            let list = self.list(name, product, role)?;
            let is_from_one = list.as_ref().is_some_and(|it| it.callee() == Some("divisors"));
            if is_usual && !is_from_one {
                let start = least.small()?;
                bounds.push(variable.clone().at_least(start));
                starts.push((name, start));
            }
            match list {
                Some(list) if is_from_one => {
                    lists.push(variable.related(Relation::Divides, list.argument()?.clone()));
                }
                Some(list) => lists.push(variable.related(Relation::In, list)),
                None => {
                    bounds.push(variable.related(Relation::AtMost, self.most(name, product, role)?))
                }
            }
        }
        let others = others.into_iter().cloned();
        let claims = lists.into_iter().chain([claim.clone()]).chain(others).chain(bounds);
        Some(Solved { claims: claims.collect(), starts })
    }

    /// The few values that the variable can have, if there is such a list. The outer `None` means that
    /// the constraint cannot be solved.
    fn list(&self, name: &str, product: &[&'a Expr], role: Role<'a>) -> Option<Option<Expr>> {
        let divisors = |of: Expr| Expr::call("divisors", [of]);
        Some(match (role, self.relation) {
            (Role::Exponent { .. }, _) => None,
            (_, Relation::Divides) if self.constants.is_empty() => {
                Some(divisors(self.right.clone()))
            }
            // As in `(p - 1)|n`. With a lower shift, a negative divisor could count.
            (_, Relation::Divides) => {
                let shift = Expr::sum(Vec::from_iter(self.constants.iter().copied().cloned()));
                let fits = shift.literal().is_some_and(|it| it >= Int::Small(-1));
                let is_plain = product.len() == 1 && role == Role::Alone;
                let divisor = Expr::named("d", shift.span);
                let each = divisor.clone().related(Relation::Equal, divisors(self.right.clone()));
                let shifted = Expr::sum([divisor, shift.negative()]).for_each(Ranges(vec![each]));
                Some(Some(shifted).filter(|_| fits && is_plain)?)
            }
            (Role::Alone, Relation::Equal) if self.names().last() == Some(name) => {
                let value = self.share(name, product);
                Some(value.clone().up_to(value))
            }
            (_, Relation::Equal) if self.products.len() == 1 => Some(divisors(self.rest())),
            _ => None,
        })
    }

    fn most(&self, name: &str, product: &[&'a Expr], role: Role<'a>) -> Option<Expr> {
        let share = self.share(name, product);
        let whole = || {
            let zero = Expr::number(0, share.span);
            Expr::call("max", [Expr::call("floor", [share.clone()]), zero])
        };
        Some(match role {
            Role::Exponent { base } if self.relation == Relation::Divides => {
                let valuation = Expr::call("valuation", [self.right.clone(), base.clone()]);
                self.constants.is_empty().then_some(valuation)?
            }
            Role::Exponent { base } => {
                Expr::call("length", [Expr::call("digits", [whole(), base.clone()])])
            }
            Role::Base { is_steep: true } => Expr::call("floor", [Expr::call("sqrt", [whole()])]),
            Role::Base { is_steep: false } | Role::Alone => share,
        })
    }

    /// The right side, less the summands that have no variable.
    fn rest(&self) -> Expr {
        let spent = self.constants.iter().map(|&summand| summand.clone().negative());
        Expr::sum(Vec::from_iter([self.right.clone()].into_iter().chain(spent)))
    }

    /// What the outer loops leave of the right side, for the factor with this variable.
    fn share(&self, name: &str, product: &[&'a Expr]) -> Expr {
        let inner = || self.variables.iter().skip_while(|&&it| it != name);
        let is_fixed = |factor: &&Expr| !inner().any(|name| factor.mentions(name));
        let fixed = self.products.iter().filter(|factors| factors.iter().all(is_fixed));
        let fixed = fixed.map(|it| Expr::product(Vec::from_iter(it.iter().copied().cloned())));
        let rest =
            Expr::sum(Vec::from_iter([self.rest()].into_iter().chain(fixed.map(Expr::negative))));
        let divisors = product.iter().copied().filter(is_fixed).map(|it| it.clone().reciprocal());
        Expr::product(Vec::from_iter([rest].into_iter().chain(divisors)))
    }
}
