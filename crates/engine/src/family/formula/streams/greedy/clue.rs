//! What a claim in the condition of a greedy sequence says about where the next term can be.

use std::cmp::Ordering;

use arith::failure::Result;
use arith::math::machine;
use arith::num::Int;

use crate::eval::Interpreter;
use crate::statement::{Builtin, Callee, Condition, Expr, FunctionId, Node, OfIntegers, Property};

/// About the candidate k. The expressions do not depend on it.
pub(super) enum Clue {
    /// gcd(k, x) > 1.
    CommonFactor(Expr),
    /// k AND x = 0.
    NoCommonBit(Expr),
    /// k + shift is a square.
    Square(Shift),
    /// x divides k + shift.
    Multiple(Expr, Shift),
}

/// Terms to add, each with its sign.
type Shift = Vec<(i64, Expr)>;

/// Candidates that follow a rule. Those that a clue allows make up one or several.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Track {
    All,
    NoCommonBit(i64),
    Square { shift: i64 },
    Multiple { divisor: i64, shift: i64 },
}

impl Track {
    /// Its first candidate from k >= 0 on, if that is small.
    #[inline]
    pub fn from(self, k: i64) -> Option<i64> {
        match self {
            Self::All => Some(k),
            Self::NoCommonBit(mask) if k & mask == 0 => Some(k),
            Self::NoCommonBit(mask) => {
                let below = i64::MAX >> ((k & mask).leading_zeros() - 1);
                Some((k | below | mask).checked_add(1)? & !mask)
            }
            Self::Square { shift } => {
                let root =
                    k.checked_add(shift)?.checked_sub(1)?.checked_isqrt().map_or(0, |it| it + 1);
                root.checked_pow(2)?.checked_sub(shift)
            }
            Self::Multiple { divisor, shift } => {
                k.checked_add((divisor - k.checked_add(shift)?.rem_euclid(divisor)) % divisor)
            }
        }
    }
}

/// Finds the clue in the claims on a term.
pub(super) struct ClueReader {
    pub terms: FunctionId,
    /// The slot of the candidate, unless it is written a(n).
    pub slot: Option<usize>,
}

impl ClueReader {
    /// It looks only past claims that fail with an error at all candidates or at none, so that to
    /// skip a candidate hides no error.
    pub fn first_clue(&self, claims: &[&Condition]) -> Option<Clue> {
        claims.iter().take_while(|claim| self.is_simple(claim)).find_map(|claim| self.clue(claim))
    }

    fn clue(&self, claim: &Condition) -> Option<Clue> {
        let compared = |[call, number]: &[Expr; 2], function, value| {
            let Node::Builtin(builtin, arguments) = &call.node else { return None };
            let [a, b] = &arguments[..] else { return None };
            let other = if self.is_candidate(a) { b } else { self.is_candidate(b).then_some(a)? };
            let fits = *builtin == Builtin::Integers(function) && number.literal()?.is(value);
            (fits && self.is_known(other)).then(|| other.clone())
        };
        // A constant divisor spares too few candidates.
        let divisor = |it: &Expr| (self.is_known(it) && it.literal().is_none()).then(|| it.clone());
        match claim {
            Condition::Compare(Ordering::Greater, sides) => {
                compared(sides, OfIntegers::Gcd, 1).map(Clue::CommonFactor)
            }
            Condition::Not(denied)
                if let Condition::Compare(Ordering::Equal, sides) = &**denied =>
            {
                compared(sides, OfIntegers::Gcd, 1).map(Clue::CommonFactor)
            }
            Condition::Compare(Ordering::Equal, sides) => {
                compared(sides, OfIntegers::BitAnd, 0).map(Clue::NoCommonBit)
            }
            Condition::Is(Property::Square, values) => self.shift(&values[0]).map(Clue::Square),
            Condition::Divides(sides) => {
                Some(Clue::Multiple(divisor(&sides[0])?, self.shift(&sides[1])?))
            }
            Condition::Congruent { value, residues, modulus } => {
                let [residue] = &residues[..] else { return None };
                let mut shift = self.shift(value).filter(|_| self.is_known(residue))?;
                shift.push((-1, residue.clone()));
                Some(Clue::Multiple(divisor(modulus)?, shift))
            }
            _ => None,
        }
    }

    /// The value less the candidate.
    fn shift(&self, expr: &Expr) -> Option<Shift> {
        let Node::Sum(terms) = &expr.node else { return self.is_candidate(expr).then(Vec::new) };
        let (known, others): (Vec<_>, Vec<_>) =
            terms.iter().partition(|it| self.is_known(&it.expr));
        let signed = known.iter().map(|it| (if it.is_inverse { -1 } else { 1 }, it.expr.clone()));
        matches!(others[..], [only] if !only.is_inverse && self.is_candidate(&only.expr))
            .then(|| signed.collect())
    }

    pub fn is_candidate(&self, expr: &Expr) -> bool {
        match (&expr.node, self.slot) {
            (Node::Variable(variable), Some(slot)) => variable.slot == slot,
            (_, None) => self.lag(expr) == Some(0),
            _ => false,
        }
    }

    /// The c of a(n - c).
    fn lag(&self, expr: &Expr) -> Option<i64> {
        let Node::Call(callee, arguments) = &expr.node else { return None };
        let index = arguments.first().filter(|_| *callee == Callee::Function(self.terms))?;
        let only_n = index.nodes().all(|it| !matches!(&it.node, Node::Variable(n) if n.slot != 0));
        let index = index.linear_in(0).filter(|it| only_n && it.integer_slope() == Some(1))?;
        index.offset()?.checked_neg()
    }

    /// Whether it is a whole number that is made from n and earlier terms.
    pub fn is_known(&self, expr: &Expr) -> bool {
        self.is_whole(expr) && !expr.nodes().any(|part| self.is_candidate(part))
    }

    /// Whether it is a whole number at every candidate, or has no value at any.
    fn is_whole(&self, expr: &Expr) -> bool {
        expr.nodes().all(|part| match &part.node {
            Node::Number(_) => part.literal().is_some(),
            Node::Variable(_) | Node::Sum(_) => true,
            Node::Product(factors) => factors.iter().all(|factor| !factor.is_inverse),
            Node::Builtin(Builtin::Integers(OfIntegers::Gcd), _) => true,
            // A negative number may have no bits.
            Node::Builtin(Builtin::Integers(OfIntegers::BitAnd), arguments) => {
                arguments.iter().all(|it| self.is_candidate(it) || self.is_known(it))
            }
            _ => self.is_candidate(part) || self.lag(part).is_some_and(|lag| lag > 0),
        })
    }

    fn is_simple(&self, claim: &Condition) -> bool {
        match claim {
            Condition::Compare(_, sides) | Condition::Divides(sides) => {
                sides.iter().all(|side| self.is_whole(side))
            }
            Condition::Is(
                Property::Square | Property::Prime | Property::Even | Property::Odd,
                values,
            ) => self.is_whole(&values[0]),
            Condition::Congruent { value, residues, modulus } => {
                matches!(&residues[..], [residue] if self.is_whole(residue))
                    && self.is_whole(value)
                    && self.is_known(modulus)
            }
            Condition::Seen { value, .. } => self.is_whole(value),
            Condition::Not(denied) => self.is_simple(denied),
            _ => false,
        }
    }
}

impl Clue {
    /// For the index in slot 0 and positive candidates. `None` if it says nothing there.
    pub fn tracks(&self, interpreter: &mut Interpreter<'_>) -> Result<Option<Vec<Track>>> {
        let mut sum = |terms: &mut dyn Iterator<Item = (i64, &Expr)>| -> Result<Option<i64>> {
            let mut total = Int::ZERO;
            for (sign, term) in terms {
                total = &total + &(&interpreter.number(term)?.into_integer()? * sign);
            }
            Ok(total.small())
        };
        let (positive, shift) = match self {
            Self::CommonFactor(x) | Self::NoCommonBit(x) => (Some(x), &[][..]),
            Self::Square(shift) => (None, &shift[..]),
            Self::Multiple(x, shift) => (Some(x), &shift[..]),
        };
        let x = sum(&mut positive.map(|x| (1, x)).into_iter())?.filter(|&x| x > 0);
        let shift = sum(&mut shift.iter().map(|(sign, term)| (*sign, term)))?;
        Ok(match self {
            Self::CommonFactor(_) => x.map(|x| {
                machine::factors(x)
                    .map(|(divisor, _)| Track::Multiple { divisor, shift: 0 })
                    .collect()
            }),
            Self::NoCommonBit(_) => x.map(|x| vec![Track::NoCommonBit(x)]),
            Self::Square(_) => shift.map(|shift| vec![Track::Square { shift }]),
            Self::Multiple(..) => {
                x.zip(shift).map(|(divisor, shift)| vec![Track::Multiple { divisor, shift }])
            }
        })
    }
}
