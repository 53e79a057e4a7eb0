//! The little algebra that reading a statement takes: linear forms, bounds, solving for a term.

use arith::num::{Int, Ratio};

use crate::notation::{Expr as Syntax, Form, Relation};

/// scale*name + shift.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Linear<'a> {
    pub name: Option<&'a str>,
    pub scale: Ratio,
    pub shift: Ratio,
}

impl<'a> Linear<'a> {
    pub fn of(syntax: &'a Syntax) -> Option<Self> {
        let constant = |shift: Ratio| Self { name: None, scale: Ratio::ZERO, shift };
        let mut parts = syntax.parts.iter().map(Self::of);
        match &syntax.form {
            Form::Number(value) => Some(constant(value.clone())),
            Form::Name(name) => {
                Some(Self { name: Some(name), scale: Ratio::ONE, shift: Ratio::ZERO })
            }
            Form::Negative => parts.next()??.times(&constant(Ratio::whole(-1))),
            Form::Reciprocal => parts
                .next()?
                .filter(|divisor| divisor.name.is_none())?
                .shift
                .inverse()
                .ok()
                .map(constant),
            Form::Product => {
                parts.try_fold(constant(Ratio::ONE), |product, factor| product.times(&factor?))
            }
            Form::Sum => parts.try_fold(constant(Ratio::ZERO), |sum, term| {
                let term =
                    term.filter(|term| term.name.zip(sum.name).is_none_or(|(a, b)| a == b))?;
                Some(Self {
                    name: sum.name.or(term.name),
                    scale: &sum.scale + &term.scale,
                    shift: &sum.shift + &term.shift,
                })
            }),
            _ => None,
        }
    }

    fn times(&self, other: &Self) -> Option<Self> {
        let (varying, factor) = if self.name.is_some() { (self, other) } else { (other, self) };
        let (scale, shift) = (&varying.scale * &factor.shift, &varying.shift * &factor.shift);
        factor.name.is_none().then_some(Self { name: varying.name, scale, shift })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Low,
    High,
}

pub(super) struct Bound<'a> {
    pub side: Side,
    pub limit: &'a Syntax,
    is_strict: bool,
}

/// The bound that a comparison puts on a variable.
pub(super) fn bound_on<'a>(name: &str, claim: &'a Syntax) -> Option<Bound<'a>> {
    let (Form::Relation(relation), [left, right]) = (&claim.form, &claim.parts[..]) else {
        return None;
    };
    let (small, large) = match relation {
        Relation::Less | Relation::AtMost => (left, right),
        Relation::Greater | Relation::AtLeast => (right, left),
        _ => return None,
    };
    let (side, limit) = match (small.name(), large.name()) {
        (Some(variable), _) if variable == name => (Side::High, large),
        (_, Some(variable)) if variable == name => (Side::Low, small),
        _ => return None,
    };
    let is_strict = matches!(relation, Relation::Less | Relation::Greater)
        && limit.name().is_none_or(|name| !super::names::is_infinity(name));
    (!limit.mentions(name)).then_some(Bound { side, limit, is_strict })
}

/// The ends that a claim gives to an integer variable, both included.
pub(super) fn ends_of(name: &str, claim: &Syntax) -> Vec<(Side, Syntax)> {
    match (&claim.form, &claim.parts[..]) {
        (Form::Relation(Relation::Equal | Relation::In), [variable, range])
            if variable.name() == Some(name) && range.form == Form::Range =>
        {
            [Side::Low, Side::High].into_iter().zip(range.parts.iter().cloned()).collect()
        }
        _ => Vec::from_iter(bound_on(name, claim).map(|bound| (bound.side, bound.inclusive()))),
    }
}

impl Bound<'_> {
    /// The same bound for an integer, with the end included.
    pub fn inclusive(&self) -> Syntax {
        let (limit, span) = (self.limit.clone(), self.limit.span);
        let (step, rounding) = if self.side == Side::Low { (1, "floor") } else { (-1, "ceiling") };
        match limit.literal() {
            _ if !self.is_strict => limit,
            Some(value) => Syntax::new(Form::Number((&value + step).into()), Vec::new(), span),
            None => {
                Syntax::of(Form::Sum, [Syntax::call(rounding, [limit]), Syntax::number(step, span)])
            }
        }
    }
}

/// Solves `left = right` for its latest term, as in `n*a(n) - a(n-1) = 0`.
pub(super) fn solve_for_latest(
    left: &Syntax,
    right: &Syntax,
    name: &str,
) -> Option<(Syntax, Syntax)> {
    let equation =
        Syntax::of(Form::Sum, [left.clone(), Syntax::of(Form::Negative, [right.clone()])]);
    let shift_of = |node: &Syntax| match &node.parts[..] {
        [index] if node.callee() == Some(name) => Linear::of(index)
            .filter(|index| index.name == Some("n") && index.scale == Ratio::ONE)?
            .shift
            .integer()
            .cloned(),
        _ => None,
    };
    let (shift, latest): (Int, _) = equation
        .nodes()
        .filter_map(|node| Some((shift_of(node)?, node)))
        .max_by_key(|(shift, _)| shift.clone())?;
    let is_latest = |node: &Syntax| shift_of(node).as_ref() == Some(&shift);
    if degree(&equation, &is_latest)? != 1 {
        return None;
    }
    // The equation is c*latest + rest = 0, so its values at 0 and at 1 give both.
    let at = |value| {
        equation.rewritten(&mut |node| is_latest(node).then(|| Syntax::number(value, node.span)))
    };
    let divisor = Syntax::of(Form::Sum, [at(0), Syntax::of(Form::Negative, [at(1)])]);
    Some((
        latest.clone(),
        Syntax::of(Form::Product, [at(0), Syntax::of(Form::Reciprocal, [divisor])]),
    ))
}

/// As a polynomial in the chosen nodes, if it is written as one.
fn degree(syntax: &Syntax, is_chosen: &impl Fn(&Syntax) -> bool) -> Option<usize> {
    if is_chosen(syntax) {
        return Some(1);
    }
    let degrees =
        syntax.parts.iter().map(|part| degree(part, is_chosen)).collect::<Option<Vec<_>>>()?;
    match syntax.form {
        Form::Sum | Form::Negative => degrees.into_iter().max(),
        Form::Product => Some(degrees.iter().sum()),
        _ => degrees.iter().all(|&degree| degree == 0).then_some(0),
    }
}
