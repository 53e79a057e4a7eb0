//! What a noun phrase means: a variable, and what is said of it.

use std::cmp::Ordering;

use arith::error::Result;

use super::start::is_parity;
use crate::library::listing_of;
use crate::notation::ast::{
    Claim, ClaimKind, Content, Expr, ExprKind, Fold, Head, List, Quantifier, Ranges, Relation, Set,
    Tree,
};
use crate::notation::parser::Parser;

/// "The squares of the odd divisors of n" has the list `divisors(n)`, a range that says its variable
/// d is odd, and the image d^2.
#[derive(Clone)]
pub struct Class {
    pub variable: Expr,
    /// Whether the text names the variable.
    pub is_named: bool,
    pub is_plural: bool,
    pub is_distinct: bool,
    /// Whether the text says "with multiplicity".
    pub counts_repeats: bool,
    /// The n of "divisors of n".
    pub owner: Option<Expr>,
    /// The range of the owner, if there are several: "the digits of the divisors of n".
    pub owners: Vec<Claim>,
    /// What the variable runs over, repeats and all. With none, it runs over the integers.
    pub list: Option<Expr>,
    /// Its bounds and adjectives.
    pub range: Vec<Claim>,
    pub conditions: Vec<Claim>,
    /// Only the head of a statement has these.
    pub forms: Vec<Expr>,
    /// The b^(n - 1) that bounds the numbers of n digits.
    pub least_of_length: Option<Expr>,
    pub listing: Option<Listing>,
    /// Whether only the listing says what the members are.
    pub is_listed: bool,
    /// What each value of the variable stands for, if not for itself.
    pub image: Option<Expr>,
}

/// Numbers that have indices, as the Fibonacci numbers and the terms of an entry do.
#[derive(Clone)]
pub struct Listing {
    pub index: Expr,
    pub term: Expr,
    /// The index at which the whole sequence starts.
    pub first: Expr,
    /// That of the first of "the first n".
    pub counted_from: Expr,
    /// The claim of the range that holds of just these terms.
    pub claim: Option<Claim>,
    /// Whether a search through the integers would be hopeless, or lose the order of the terms.
    pub is_preferred: bool,
}

impl Listing {
    pub fn at(&self, index: &Expr) -> Expr {
        with_value(&self.term, &self.index, index)
    }

    /// Whether each term is known to exceed the last, as those of a polygonal formula do.
    pub fn is_increasing(&self) -> bool {
        self.term.exprs().all(|part| part.callee().is_none())
    }

    /// Whether it is one such as the Fibonacci numbers, which never fall after their first few.
    pub fn is_named_sequence(&self) -> bool {
        self.is_preferred
            && self
                .claim
                .as_ref()
                .is_some_and(|it| matches!(it.kind(), ClaimKind::Is { parameter: None, .. }))
            && self.term.callee() != Some("Lucas")
    }

    /// Whether it is increasing, by more than a constant, with no parameter that could undo that.
    pub fn is_sparse(&self) -> bool {
        let uses = self.term.exprs().filter(|part| **part == self.index).count();
        let has_power = |part: &Expr| match part.kind() {
            ExprKind::Power { base, exponent } => [base, exponent]
                .iter()
                .all(|it| **it == self.index || it.literal().is_some_and(|it| it.clamped() > 1)),
            _ => false,
        };
        self.is_increasing()
            && self.term.free_names().len() == 1
            && (uses > 1 || self.term.exprs().any(has_power))
    }
}

impl Class {
    /// All integers, as far as a range allows.
    pub fn of(variable: Expr) -> Self {
        Self {
            variable,
            is_named: false,
            is_plural: true,
            is_distinct: false,
            counts_repeats: false,
            owner: None,
            owners: Vec::new(),
            list: None,
            range: Vec::new(),
            conditions: Vec::new(),
            forms: Vec::new(),
            least_of_length: None,
            listing: None,
            is_listed: false,
            image: None,
        }
    }

    pub fn name(&self) -> &str {
        self.variable.name().unwrap_or_default()
    }

    pub fn member(&self) -> Expr {
        self.image.clone().unwrap_or(self.variable.clone())
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.range.iter().chain(&self.conditions)
    }

    /// The list, if the class is no more than that.
    pub fn plain_list(&self) -> Option<&Expr> {
        let says_more =
            self.claims().any(|claim| claim.bare().is_none() && !self.is_positive(claim))
                || self.claims().any(|claim| self.is_positive(claim))
                    && self.owner_of("digits").is_some();
        self.list.as_ref().filter(|_| !says_more && self.image.is_none() && self.owners.is_empty())
    }

    /// The first argument of the list, if that is a call of this function.
    pub fn owner_of(&self, function: &str) -> Option<&Expr> {
        self.list.as_ref().filter(|list| list.callee() == Some(function))?.arguments().first()
    }

    pub fn is_positive(&self, claim: &Claim) -> bool {
        *claim == self.variable.clone().at_least(1)
    }

    /// The first bound of the variable from above, or else from below.
    pub fn bound(&self, is_upper: bool) -> Option<&Expr> {
        self.claims().flat_map(Claim::conjuncts).find_map(|claim| {
            let ClaimKind::Relation { left, relation, right } = claim.kind() else { return None };
            let (small, large) = match (relation, right.list()) {
                (Relation::Less | Relation::AtMost, _) => (left, right),
                (Relation::Greater | Relation::AtLeast, _) => (right, left),
                (Relation::In | Relation::Equal, Some(List::Range { first, last })) => {
                    if is_upper {
                        (left, last)
                    } else {
                        (first, left)
                    }
                }
                _ => return None,
            };
            let (variable, limit) = if is_upper { (small, large) } else { (large, small) };
            (*variable == self.variable && !limit.mentions(self.name())).then_some(limit)
        })
    }

    pub fn is_finite(&self) -> bool {
        let divides = |claim: &Claim| {
            claim.sides(Relation::Divides).is_some_and(|(divisor, _)| *divisor == self.variable)
        };
        self.list.is_some()
            || !self.is_listed && (self.bound(true).is_some() || self.claims().any(divides))
    }

    /// A bound goes first, since the binder starts its loop at the first that it finds.
    pub fn add_bound(&mut self, relation: Relation, limit: Expr) {
        self.range.retain(|claim| claim.bare().is_none());
        self.range.insert(0, self.variable.clone().related(relation, limit));
    }

    /// That the variable is in the list.
    fn membership(&self) -> Option<Claim> {
        let variable = self.variable.clone();
        Some(match self.owner_of("divisors") {
            Some(owner) => variable.related(Relation::Divides, owner.clone()),
            None => variable.related(Relation::In, self.list.clone()?),
        })
    }

    /// What introduces the variable, and then the rest of its range.
    fn whole_range(&self) -> Vec<Claim> {
        let mut range = Vec::from_iter(self.membership().into_iter().chain(self.range.clone()));
        if range.first().is_none_or(|first| first.subject() != Some(self.name())) {
            range.insert(0, self.variable.clone().bare());
        }
        range
    }

    pub fn ranges(&self) -> Ranges {
        let mut claims = [self.whole_range(), self.conditions.clone()].concat();
        // Each item of the ranges would be taken to bind its first name.
        if claims[0].bare().is_none() {
            claims = vec![Claim::all(claims)];
        }
        Ranges([self.owners.clone(), claims].concat())
    }

    /// The search for the least value of its variable.
    pub fn least(&self) -> Expr {
        Expr::of(ExprKind::Search { toward: Ordering::Less, ranges: self.ranges(), if_none: None })
    }

    pub fn fold(&self, fold: Fold, body: Expr) -> Expr {
        Expr::of(ExprKind::Fold { fold, ranges: self.ranges(), body })
    }

    pub fn as_list(&self) -> Expr {
        self.plain_list().cloned().unwrap_or_else(|| self.member().for_each(self.ranges()))
    }

    pub fn quantified(&self, quantifier: Quantifier, claim: Claim) -> Claim {
        Claim::of(ClaimKind::Quantified { quantifier, ranges: self.ranges(), claim })
    }

    pub fn exists(&self) -> Claim {
        let mut class = self.clone();
        let last = class.conditions.pop().or_else(|| class.range.pop());
        let always = || self.variable.clone().related(Relation::Equal, self.variable.clone());
        class.quantified(Quantifier::Some, last.unwrap_or_else(always))
    }

    /// That `value` is a member. `None` if no test of it is known.
    pub fn contains(&self, value: &Expr) -> Option<Claim> {
        let mut claims = Vec::new();
        let value = match self.image.as_ref().map(Expr::kind) {
            _ if !self.owners.is_empty() || !self.forms.is_empty() || self.is_listed => {
                return None;
            }
            None => value.clone(),
            Some(ExprKind::Power { base, exponent }) if *base == self.variable => {
                let root = value.clone().power(exponent.clone().reciprocal());
                let root = Expr::call("floor", [root]);
                let power = root.clone().power(exponent.clone());
                claims =
                    vec![value.clone().at_least(0), power.related(Relation::Equal, value.clone())];
                root
            }
            Some(_) => return None,
        };
        let positive = self.owner_of("divisors").map(|_| self.variable.clone().at_least(1));
        let all = positive.into_iter().chain(self.membership()).chain(self.claims().cloned());
        let said = all.filter(|claim| claim.bare().is_none());
        claims.extend(said.map(|claim| with_value(&claim, &self.variable, &value)));
        (!claims.is_empty()).then(|| Claim::all(claims))
    }

    /// The same members, with their index as the variable.
    pub fn by_index(&self, first: impl Fn(&Listing) -> Expr) -> Option<Self> {
        let listing =
            self.listing.as_ref().filter(|_| self.list.is_none() && self.forms.is_empty())?;
        let others = self
            .claims()
            .filter(|&claim| claim.bare().is_none() && Some(claim) != listing.claim.as_ref());
        Some(Self {
            range: vec![listing.index.clone().related(Relation::AtLeast, first(listing))],
            conditions: others.map(|it| with_value(it, &self.variable, &listing.term)).collect(),
            image: Some(with_value(&self.member(), &self.variable, &listing.term)),
            is_plural: self.is_plural,
            is_distinct: self.is_distinct,
            ..Self::of(listing.index.clone())
        })
    }

    /// The same by index, without a 0 for which the conditions are not meant.
    pub fn by_meant_index(&self) -> Option<Self> {
        // "Heptagonal triangular numbers" share 0 only as all polygonal numbers do.
        let is_listed = |claim: &&Claim| matches!(claim.kind(), ClaimKind::Is { property, .. } if listing_of(*property).is_some() && !is_parity(property));
        let is_positive = self.conditions.iter().any(Claim::is_meant_for_positives)
            || self.range.iter().filter(is_listed).count() > 1;
        let mut meant = self.clone();
        if is_positive {
            let zero = Expr::number(0, self.variable.span);
            meant.conditions.insert(0, self.variable.clone().related(Relation::Unequal, zero));
        }
        meant.by_index(|it| it.first.clone())
    }

    /// The listing, if the class says no more of its variable, or only that it is positive.
    pub fn plain_listing(&self) -> Option<&Listing> {
        let listing =
            self.listing.as_ref().filter(|_| self.list.is_none() && self.forms.is_empty())?;
        let is_implied = |claim: &Claim| {
            claim.bare().is_some()
                || Some(claim) == listing.claim.as_ref()
                || self.is_positive(claim) && listing.counted_from.is_literal(1)
        };
        self.claims().all(is_implied).then_some(listing)
    }

    /// The same class with another variable.
    pub fn renamed(&self, variable: Expr) -> Self {
        let mut class = self.clone();
        let listed = class.listing.iter_mut().flat_map(|listing| &mut listing.claim);
        for claim in class.range.iter_mut().chain(&mut class.conditions).chain(listed) {
            *claim = with_value(claim, &self.variable, &variable);
        }
        let image = self.image.as_ref().map(|image| with_value(image, &self.variable, &variable));
        Self { variable, image, ..class }
    }

    /// The values of the variable, as the head of a statement.
    pub fn as_head(&self) -> Head {
        Head::Set(Set {
            variable: self.name().into(),
            span: self.variable.span,
            range: self.membership().into_iter().chain(self.range.clone()).collect(),
            forms: self.forms.clone(),
            conditions: self.conditions.clone(),
        })
    }
}

/// `tree` with `value` in place of a variable.
pub fn with_value<K: Content>(tree: &Tree<K>, variable: &Expr, value: &Expr) -> Tree<K>
where
    Tree<K>: Rewrite,
{
    let name = variable.name().unwrap_or_default();
    tree.rewrite(&mut |part| match part.name() == Some(name) {
        true => Some(value.clone()),
        false => (!part.mentions(name)).then(|| part.clone()),
    })
}

/// A tree of either type.
pub trait Rewrite {
    fn rewrite(&self, replace: &mut dyn FnMut(&Expr) -> Option<Expr>) -> Self;
}

impl Rewrite for Expr {
    fn rewrite(&self, replace: &mut dyn FnMut(&Expr) -> Option<Expr>) -> Self {
        self.rewritten(replace)
    }
}

impl Rewrite for Claim {
    fn rewrite(&self, replace: &mut dyn FnMut(&Expr) -> Option<Expr>) -> Self {
        self.rewritten(replace)
    }
}

impl Parser {
    /// That `value` is a member, or an error.
    pub(super) fn is_member(&mut self, value: &Expr, class: &Class) -> Result<Claim> {
        let claim = class.contains(value);
        let claim = claim.ok_or_else(|| self.unexpected("a kind of number that can be tested"))?;
        self.copies.add(&claim)?;
        self.checked(claim)
    }
}
