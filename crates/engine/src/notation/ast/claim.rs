//! The syntax of what is true or false: conditions, and the ranges of variables.

use arith::error::Span;

use super::{Expr, ExprKind, Tree};
use crate::library::Home;
pub use crate::library::Property;

pub type Claim = Tree<ClaimKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum ClaimKind {
    /// A value with nothing said of it, as the variable of "the least k" is. The binder refuses any
    /// other, once it has looked in it for an unknown word, which is the likelier mistake.
    Bare(Expr),
    Relation {
        left: Expr,
        relation: Relation,
        right: Expr,
    },
    Congruent {
        value: Expr,
        residues: Vec<Expr>,
        modulus: Expr,
    },
    /// The `parameter` is the b of "a power of b".
    Is {
        value: Expr,
        property: Home<Property>,
        parameter: Option<Expr>,
    },
    /// "`value` is already in the sequence".
    AlreadyInSequence(Expr),
    /// "`value` is in `sequence` from `first_index`".
    AmongValues {
        value: Expr,
        sequence: Expr,
        first_index: Expr,
    },
    Not(Claim),
    /// Also a chain such as `1 <= i < j`, whose links share their middle operands.
    And(Vec<Claim>),
    Or(Vec<Claim>),
    /// "`claim` for every R".
    Quantified {
        quantifier: Quantifier,
        ranges: Ranges,
        claim: Claim,
    },
}

/// What stands under a sum or after "the least". The binder decides which of these claims
/// introduce a variable, and which only test one.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranges(pub Vec<Claim>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantifier {
    Every,
    Some,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Divides,
    In,
}

impl Claim {
    pub fn all(claims: impl Into<Vec<Self>>) -> Self {
        Self::joined(ClaimKind::And, claims.into())
    }

    pub fn denied(self) -> Self {
        Self::of(ClaimKind::Not(self))
    }

    /// The same claim about `other` in place of its own operand `subject`.
    pub fn said_of(&self, subject: &Expr, other: &Expr) -> Self {
        self.rewritten(&mut |expr| expr.is_copy_of(subject).then(|| other.clone()))
    }

    /// The expression, if the claim is a bare one such as `k`, with no relation or property.
    pub fn bare(&self) -> Option<&Expr> {
        if let ClaimKind::Bare(value) = self.kind() { Some(value) } else { None }
    }

    pub fn bare_name(&self) -> Option<&str> {
        self.bare()?.name()
    }

    /// Its left and right sides, if it is this relation.
    pub fn sides(&self, sought: Relation) -> Option<(&Expr, &Expr)> {
        match self.kind() {
            ClaimKind::Relation { left, relation, right } if *relation == sought => {
                Some((left, right))
            }
            _ => None,
        }
    }

    /// What it says is prime, if that is all it says.
    pub fn prime(&self) -> Option<&Expr> {
        let ClaimKind::Is { value, property, .. } = self.kind() else { return None };
        (*property == Home::Primitive(Property::Prime)).then_some(value)
    }

    /// What it says is an integer, if that is all it says.
    pub fn integer(&self) -> Option<&Expr> {
        let ClaimKind::Is { value, property, .. } = self.kind() else { return None };
        (*property == Home::Primitive(Property::Integer)).then_some(value)
    }

    /// The sides of `p^2 divides x`, if it starts with such a claim about a power of the variable.
    pub fn power_that_divides(&self, name: &str) -> Option<(&Expr, &Expr)> {
        let (divisor, multiple) = self.conjuncts().first()?.sides(Relation::Divides)?;
        let is_variable = |part: &Expr| part.name() == Some(name);
        let is_power = matches!(divisor.kind(), ExprKind::Power { base, exponent }
            if is_variable(base) && (is_variable(exponent) || exponent.literal().is_some_and(|e| e.sign().is_gt())));
        ((is_power || is_variable(divisor)) && !multiple.mentions(name))
            .then_some((divisor, multiple))
    }

    /// The claims that it joins with "and".
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self.kind() {
            ClaimKind::And(claims) => claims.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }
}

impl Ranges {
    pub fn span(&self) -> Span {
        self.0.iter().map(|claim| claim.span).reduce(Span::to).unwrap_or_default()
    }

    pub fn conjuncts(&self) -> Vec<&Claim> {
        self.0.iter().flat_map(Claim::conjuncts).collect()
    }
}
