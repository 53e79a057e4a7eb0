//! The unknowns of a phrase, and what their claims show by their form alone.

use crate::notation::ast::{Claim, ClaimKind, Expr, ExprKind, Part, Relation};
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::is_word;

/// Unknown integers, and what is said of them.
pub(super) struct Tuple {
    pub unknowns: Vec<Expr>,
    pub claims: Vec<Claim>,
    /// The letters that have a meaning outside the phrase.
    pub outer: Vec<String>,
    /// Whether an unknown may be negative though no bound says so.
    pub is_signed: bool,
    /// The token at which the phrase starts.
    pub start: usize,
}

impl Tuple {
    pub fn is_outer(&self, name: &str) -> bool {
        self.outer.iter().any(|it| it == name) && !self.names().contains(&name)
    }

    pub fn names(&self) -> Vec<&str> {
        self.unknowns.iter().filter_map(Expr::name).collect()
    }

    /// Adds the claims. Their letters are the unknowns, unless those are named already.
    pub fn take_unknowns_from(&mut self, claims: &[Claim]) {
        let is_named = !self.unknowns.is_empty();
        for claim in claims.iter().map(|claim| with_products(claim, &self.outer)) {
            for name in claim.free_names().into_iter().filter(|_| !is_named) {
                if !self.is_outer(name) && !is_word(name) && !self.names().contains(&name) {
                    self.unknowns.push(Expr::named(name, claim.span));
                }
            }
            self.claims.push(claim);
        }
    }

    /// Writes out a letter that a claim such as `m = 2*n` only defines.
    pub fn substitute_definitions(&mut self) {
        let definition = |tuple: &Self, claim: &Claim| {
            let (name, value) = claim.sides(Relation::Equal)?;
            let is_new = name.name().is_some_and(|it| {
                let uses = tuple.claims.iter().filter(|claim| claim.mentions(it)).count();
                uses > 1
                    && !tuple.is_outer(it)
                    && !tuple.names().contains(&it)
                    && !value.mentions(it)
            });
            (is_new && value.list().is_none()).then(|| (name.clone(), value.clone()))
        };
        let found = self
            .claims
            .iter()
            .enumerate()
            .rev()
            .find_map(|(at, it)| Some((at, definition(self, it)?)));
        if let Some((place, (name, value))) = found {
            self.claims.remove(place);
            self.claims.iter_mut().for_each(|claim| *claim = with_value(claim, &name, &value));
        }
    }

    /// Whether each unknown is said to be at most the next.
    pub fn is_ordered_by_claims(&self) -> bool {
        self.unknowns.windows(2).all(|pair| {
            self.claims.iter().flat_map(Claim::conjuncts).any(|claim| {
                let sides = claim.sides(Relation::Less).or(claim.sides(Relation::AtMost));
                sides == Some((&pair[0], &pair[1]))
            })
        })
    }

    /// Whether two unknowns can change places in all the claims.
    pub fn is_symmetric(&self) -> bool {
        let all =
            Claim::all(Vec::from_iter(self.claims.iter().flat_map(Claim::conjuncts).cloned()));
        let (names, plain) = (self.names(), shape(Part::from(&all), ["", ""]));
        let mut pairs = (0..names.len()).flat_map(|j| (0..j).map(move |i| [i, j]));
        pairs.any(|pair| shape(Part::from(&all), pair.map(|it| names[it])) == plain)
    }
}

/// The claim with `xy` and `k(k + 1)` written as products, if their letters are among these or at the
/// end of the alphabet.
pub fn with_products(claim: &Claim, letters: &[String]) -> Claim {
    fn rewrite(part: &Expr, letters: &[String]) -> Option<Expr> {
        let is_letter = |it: &str| letters.iter().any(|own| own == it) || "wxyz".contains(it);
        let factors = |name: &str| {
            let each = (0..name.len()).map(|at| name.get(at..=at).filter(|it| is_letter(it)));
            each.map(|it| Some(Expr::named(it?, part.span))).collect::<Option<Vec<_>>>()
        };
        let inner = |expr: &Expr| expr.rewritten(&mut |it| rewrite(it, letters));
        match part.kind() {
            ExprKind::Name(name) if (2..=4).contains(&name.len()) => {
                factors(name).map(Expr::product)
            }
            // In `xy^2` and `1/xy`, only a part of the name may be meant.
            ExprKind::Power { base, exponent }
                if base.name().is_some() || exponent.name().is_some() =>
            {
                let keep = |it: &Expr| if it.name().is_some() { it.clone() } else { inner(it) };
                Some(keep(base).power(keep(exponent)))
            }
            ExprKind::Reciprocal(divisor) if divisor.name().is_some() => Some(part.clone()),
            ExprKind::Call { name, arguments }
                if let [only] = &arguments[..]
                    && name.len() == 1
                    && matches!(only.kind(), ExprKind::Sum(_))
                    && only.mentions(name) =>
            {
                Some(Expr::product([Expr::named(name, part.span), inner(only)]))
            }
            _ => None,
        }
    }
    claim.rewritten(&mut |part| rewrite(part, letters))
}

/// A text for the tree with two names exchanged, in which the order of summands and the like is lost.
fn shape(part: Part<'_>, swapped: [&str; 2]) -> String {
    let mut children = Vec::from_iter(part.children().into_iter().map(|it| shape(it, swapped)));
    let (label, commutes) = match part {
        Part::Expr(expr) => match expr.kind() {
            ExprKind::Name(name) => {
                let place = swapped.iter().position(|it| it == name);
                (place.map_or(&**name, |it| swapped[1 - it]).into(), false)
            }
            ExprKind::Number(value) => (value.to_string(), false),
            ExprKind::Call { name, .. } => {
                (name.clone(), ["gcd", "lcm", "min", "max"].contains(&&**name))
            }
            kind => (
                format!("{:?}", std::mem::discriminant(kind)),
                matches!(kind, ExprKind::Sum(_) | ExprKind::Product(_)),
            ),
        },
        Part::Claim(claim) => match claim.kind() {
            ClaimKind::Relation { relation, .. } => {
                (format!("{relation:?}"), matches!(relation, Relation::Equal | Relation::Unequal))
            }
            ClaimKind::Is { property, .. } => (property.wording().doc.into(), false),
            kind => (format!("{:?}", std::mem::discriminant(kind)), true),
        },
    };
    if commutes {
        children.sort();
    }
    format!("{label}({})", children.join(","))
}
