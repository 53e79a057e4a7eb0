//! A formula as a constant plus multiples of atoms, which are the parts that are no sums.

use arith::error::Span;
use arith::num::Ratio;

use crate::notation::ast::{Expr, ExprKind};

#[derive(Clone, PartialEq)]
pub(super) struct Linear {
    pub constant: Ratio,
    /// No atom comes twice, and no coefficient is 0.
    pub terms: Vec<(Ratio, Expr)>,
}

impl Linear {
    pub fn of(expr: &Expr) -> Self {
        match expr.kind() {
            ExprKind::Number(value) => value.clone().into(),
            ExprKind::Negative(size) => Self::of(size).negated(),
            ExprKind::Sum(all) => all.iter().fold(0.into(), |sum, it| sum.plus(&Self::of(it))),
            ExprKind::Reciprocal(divisor)
                if let Some(Ok(inverse)) = Self::of(divisor).value().map(Ratio::inverse) =>
            {
                inverse.into()
            }
            ExprKind::Product(factors) => {
                let (mut scale, mut others) = (Ratio::whole(1), Vec::new());
                for (factor, form) in factors.iter().map(|it| (it, Self::of(it))) {
                    match form.value() {
                        Some(value) => scale = &scale * value,
                        None => others.push((factor.clone(), form)),
                    }
                }
                match others.len() {
                    0 => scale.into(),
                    1 => others[0].1.times(&scale),
                    _ => {
                        let factors = Vec::from_iter(others.into_iter().map(|it| it.0));
                        Self::atom(Expr::product(factors)).times(&scale)
                    }
                }
            }
            _ => Self::atom(expr.clone()),
        }
    }

    pub fn atom(atom: Expr) -> Self {
        Self { constant: Ratio::whole(0), terms: vec![(Ratio::whole(1), atom)] }
    }

    pub fn value(&self) -> Option<&Ratio> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn plus(&self, other: &Self) -> Self {
        let mut terms = self.terms.clone();
        for (scale, atom) in &other.terms {
            match terms.iter_mut().find(|it| it.1 == *atom) {
                Some((own, _)) => *own = &*own + scale,
                None => terms.push((scale.clone(), atom.clone())),
            }
        }
        terms.retain(|(scale, _)| !scale.is_zero());
        Self { constant: &self.constant + &other.constant, terms }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub fn negated(&self) -> Self {
        self.times(&Ratio::whole(-1))
    }

    pub fn times(&self, factor: &Ratio) -> Self {
        let terms = self.terms.iter().filter(|_| !factor.is_zero());
        Self {
            constant: &self.constant * factor,
            terms: terms.map(|(scale, atom)| (scale * factor, atom.clone())).collect(),
        }
    }

    /// The terms whose atoms pass the test, and the rest with the constant.
    pub fn split(&self, test: impl Fn(&Expr) -> bool) -> (Self, Self) {
        let (passed, terms) = self.terms.iter().cloned().partition(|(_, atom)| test(atom));
        let passed = Self { constant: Ratio::whole(0), terms: passed };
        (passed, Self { constant: self.constant.clone(), terms })
    }

    /// Whether it is an integer by its form, if the names in `integers` are.
    pub fn is_whole(&self, integers: &[&str]) -> bool {
        let is_whole = |expr: &Expr| Self::of(expr).is_whole(integers);
        let is_whole_atom = |atom: &Expr| match atom.kind() {
            ExprKind::Name(name) => integers.contains(&&**name),
            ExprKind::Product(factors) => factors.iter().all(is_whole),
            ExprKind::Power { base, exponent } => {
                is_whole(base) && exponent.literal().is_some_and(|it| !it.is_negative())
            }
            ExprKind::Call { name, arguments } => match &**name {
                "floor" | "ceiling" | "prime" | "length" => true,
                "abs" | "min" | "max" => arguments.iter().all(is_whole),
                _ => false,
            },
            _ => false,
        };
        self.constant.integer().is_some()
            && self.terms.iter().all(|(scale, it)| scale.integer().is_some() && is_whole_atom(it))
    }

    /// Its floor, or else its ceiling.
    pub fn rounded(&self, is_down: bool, integers: &[&str], span: Span) -> Self {
        let varying = Self { constant: Ratio::whole(0), terms: self.terms.clone() };
        if !varying.is_whole(integers) {
            let name = if is_down { "floor" } else { "ceiling" };
            return Self::atom(Expr::call(name, [self.expr(span)]));
        }
        let constant = if is_down { self.constant.floor() } else { self.constant.ceiling() };
        Self { constant: constant.into(), ..varying }
    }

    /// Over one denominator, so that machine integers can compute it.
    pub fn expr(&self, span: Span) -> Expr {
        let number = |value: Ratio| Expr::new(ExprKind::Number(value), span);
        let scales = self.terms.iter().map(|it| &it.0).chain([&self.constant]);
        let denominator = scales.fold(Ratio::whole(1), |common, scale| {
            &common * &Ratio::from((&common * scale).denominator().clone())
        });
        let whole = self.times(&denominator);
        let constant = (!whole.constant.is_zero() || whole.terms.is_empty())
            .then(|| (whole.constant.clone(), None));
        let terms = whole.terms.into_iter().map(|(scale, atom)| (scale, Some(atom)));
        let mut terms = Vec::from_iter(terms.chain(constant));
        terms.sort_by_key(|(scale, _)| scale.sign().is_lt());
        let sum = Expr::sum(Vec::from_iter(terms.into_iter().map(|(scale, atom)| {
            let is_negative = scale.sign().is_lt();
            let size = if is_negative { -&scale } else { scale };
            let size = (atom.is_none() || size.small() != Some(1)).then(|| number(size));
            let term = Expr::product(Vec::from_iter(size.into_iter().chain(atom)));
            if is_negative { term.negative() } else { term }
        })));
        match denominator.small() {
            Some(1) => sum,
            _ => Expr::product([sum, number(denominator).reciprocal()]),
        }
    }
}

impl From<Ratio> for Linear {
    fn from(constant: Ratio) -> Self {
        Self { constant, terms: Vec::new() }
    }
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Self {
        Ratio::whole(constant).into()
    }
}
