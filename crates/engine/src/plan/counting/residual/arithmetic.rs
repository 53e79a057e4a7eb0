//! Sums, products, choices and residues, each in its simplest form.

use arith::math::machine;

use super::Residual::{Known, Undefined, Unknown};
use super::derivatives::Pass;
use super::{Bounds, FALSE, Monoid, Op, Register, Residual, Residuals, TRUE};

/// Constants up to this can be subtracted from each other. The identities of Min and Max are larger.
const MODERATE: u64 = 1 << 32;

/// The factors and the atoms of a linear form.
pub(super) fn multiples(parts: &[Residual]) -> impl Iterator<Item = (i64, Residual)> + '_ {
    parts.chunks_exact(2).filter_map(|pair| Some((pair[0].known()?, pair[1])))
}

impl Monoid {
    pub fn identity(self) -> Residual {
        Known(match self {
            Self::Sum | Self::Gcd => 0,
            Self::Product | Self::Lcm | Self::All => 1,
            Self::Min => i64::MAX,
            Self::Max => i64::MIN,
        })
    }

    fn combined(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Sum => a.checked_add(b),
            Self::Product | Self::All => a.checked_mul(b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => machine::gcd(a, b),
            Self::Lcm => (a / machine::gcd(a, b)?.max(1)).checked_mul(b)?.checked_abs(),
        }
    }

    pub(super) fn bounds(self, parts: impl Iterator<Item = Bounds>) -> Bounds {
        let joined = parts.reduce(|a, b| match self {
            Self::Sum => a.plus(b),
            Self::Min => Bounds::new(a.low.min(b.low), a.high.min(b.high)),
            Self::Max => Bounds::new(a.low.max(b.low), a.high.max(b.high)),
            Self::Product | Self::Gcd | Self::Lcm | Self::All => a.times(b),
        });
        match self {
            Self::Gcd | Self::Lcm => Bounds::NATURAL,
            Self::All => Bounds::TRUTH,
            _ => joined.unwrap_or(Bounds::ANY),
        }
    }
}

impl Residuals {
    pub fn linear(
        &mut self,
        constant: i64,
        terms: impl IntoIterator<Item = (i64, Residual)>,
    ) -> Residual {
        let mut is_undefined = false;
        let terms = terms.into_iter().inspect(|term| is_undefined |= term.1 == Undefined);
        let Some((constant, atoms)) = self.collected(constant, terms) else {
            return if is_undefined { Undefined } else { Unknown };
        };
        match atoms[..] {
            [] => Known(constant),
            [(1, atom)] if constant == 0 => atom,
            _ => {
                let atoms = atoms.into_iter().flat_map(|(factor, atom)| [Known(factor), atom]);
                self.intern(Op::Linear, &Vec::from_iter([Known(constant)].into_iter().chain(atoms)))
            }
        }
    }

    fn collected(
        &self,
        mut constant: i64,
        terms: impl IntoIterator<Item = (i64, Residual)>,
    ) -> Option<(i64, Vec<(i64, Residual)>)> {
        let mut atoms = Vec::new();
        for (scale, term) in terms {
            let (offset, inner) = self.as_linear(term);
            constant = constant.checked_add(offset.checked_mul(scale)?)?;
            for (factor, atom) in inner {
                atoms.push((factor.checked_mul(scale).filter(|_| !atom.is_foreign())?, atom));
            }
        }
        atoms.sort_unstable_by_key(|&(_, atom)| atom);
        for place in 1..atoms.len() {
            if atoms[place - 1].1 == atoms[place].1 && !self.facts(atoms[place].1).has_unknown {
                atoms[place].0 = atoms[place].0.checked_add(atoms[place - 1].0)?;
                atoms[place - 1].0 = 0;
            }
        }
        atoms.retain(|&(factor, _)| factor != 0);
        Some((constant, atoms))
    }

    /// Its constant, and its atoms with their factors.
    pub fn as_linear(&self, value: Residual) -> (i64, impl Iterator<Item = (i64, Residual)> + '_) {
        let (constant, parts, alone) = match (value, self.parts_of(Op::Linear, value)) {
            (Known(constant), _) => (constant, &[][..], None),
            (_, Some([Known(constant), parts @ ..])) => (*constant, parts, None),
            _ => (0, &[][..], Some((1, value))),
        };
        (constant, multiples(parts).chain(alone))
    }

    /// The c, f and atom of c + f*atom.
    pub fn as_multiple(&self, value: Residual) -> Option<(i64, i64, Residual)> {
        let (constant, mut atoms) = self.as_linear(value);
        let (factor, atom) = atoms.next()?;
        atoms.next().is_none().then_some((constant, factor, atom))
    }

    pub fn plus(&mut self, value: Residual, constant: i64) -> Residual {
        self.linear(constant, [(1, value)])
    }

    pub fn minus(&mut self, left: Residual, right: Residual) -> Residual {
        self.linear(0, [(1, left), (-1, right)])
    }

    pub fn not(&mut self, condition: Residual) -> Residual {
        self.linear(1, [(-1, condition)])
    }

    pub fn all(&mut self, conditions: &[Residual]) -> Residual {
        self.join(Monoid::All, conditions)
    }

    pub fn any(&mut self, conditions: &[Residual]) -> Residual {
        let denied = Vec::from_iter(conditions.iter().map(|&condition| self.not(condition)));
        let none = self.all(&denied);
        self.not(none)
    }

    pub fn join(&mut self, monoid: Monoid, values: &[Residual]) -> Residual {
        if monoid == Monoid::Sum {
            return self.linear(0, values.iter().map(|&value| (1, value)));
        }
        let Some((constant, mut parts)) = self.flattened(monoid, values) else { return Unknown };
        match (monoid, constant) {
            (Monoid::Product | Monoid::Lcm | Monoid::All, 0) | (Monoid::Gcd, 1) => {
                return Known(constant);
            }
            (Monoid::Product, _) => {}
            _ => parts.extend(Some(Known(constant)).filter(|&it| it != monoid.identity())),
        }
        parts.sort_unstable();
        if monoid != Monoid::Product {
            parts.dedup();
        }
        if matches!(monoid, Monoid::Min | Monoid::Max) {
            self.drop_outdone(monoid, &mut parts);
        }
        let joined = match parts[..] {
            [] => monoid.identity(),
            [only @ Known(_)] => only,
            // These two take the absolute value of a single part.
            [only] if !matches!(monoid, Monoid::Gcd | Monoid::Lcm) => only,
            _ => self.intern(Op::Join(monoid), &parts),
        };
        if monoid == Monoid::Product { self.linear(0, [(constant, joined)]) } else { joined }
    }

    /// The constants, combined, and the other parts. A condition may yet fail by its other parts
    /// when one is unknown.
    fn flattened(&self, monoid: Monoid, values: &[Residual]) -> Option<(i64, Vec<Residual>)> {
        let (mut constant, mut parts) = (monoid.identity().known()?, Vec::new());
        for &value in values {
            let (factor, value) = match self.as_multiple(value) {
                Some((0, factor, atom)) if monoid == Monoid::Product => (Some(factor), atom),
                _ => (None, value),
            };
            let inner = self.parts_of(Op::Join(monoid), value);
            for &part in inner.unwrap_or(&[value]).iter().chain(&factor.map(Known)) {
                match part {
                    Known(known) => constant = monoid.combined(constant, known)?,
                    _ if part.is_foreign() && monoid != Monoid::All => return None,
                    _ => parts.push(part),
                }
            }
        }
        Some((constant, parts))
    }

    /// Leaves out the parts that cannot pass the one with the best bound.
    fn drop_outdone(&self, monoid: Monoid, parts: &mut Vec<Residual>) {
        let sign = if monoid == Monoid::Max { 1 } else { -1 };
        let reach = |part: Residual| self.bounds(part).times(Bounds::between(sign, sign));
        let best = parts.iter().copied().max_by(|&a, &b| reach(a).low.total_cmp(&reach(b).low));
        if let Some(best) = best {
            parts.retain(|&part| part == best || reach(part).high > reach(best).low);
        }
    }

    pub fn choose(&mut self, condition: Residual, then: Residual, otherwise: Residual) -> Residual {
        let is_truth = |value: Residual| {
            let facts = self.facts(value);
            facts.is_whole && facts.bounds.is_truth() && self.parts_of(Op::If, value).is_none()
        };
        match (condition, then, otherwise) {
            (Known(0), ..) => otherwise,
            (Known(_), ..) => then,
            (Undefined, ..) => Undefined,
            _ if condition.is_foreign() => Unknown,
            _ if then == otherwise => then,
            (_, Known(a), Known(b)) if a.unsigned_abs().max(b.unsigned_abs()) <= MODERATE => {
                self.linear(b, [(a - b, condition)])
            }
            (_, _, FALSE) if is_truth(then) => self.all(&[condition, then]),
            (_, _, TRUE) if is_truth(then) => {
                let denied = self.not(condition);
                self.any(&[denied, then])
            }
            _ => self.intern(Op::If, &[condition, then, otherwise]),
        }
    }

    /// The modulus is positive.
    pub fn modulo(&mut self, value: Residual, modulus: i64) -> Residual {
        let bounds = self.bounds(value);
        if bounds.low >= 0.0 && bounds.high < modulus as f64 {
            return value;
        }
        match self.reduced(value, modulus) {
            Known(value) => Known(value.rem_euclid(modulus)),
            value if value.is_foreign() => Unknown,
            value => self.intern(Op::Modulo(modulus), &[value]),
        }
    }

    /// Something congruent to the value, with the constants that it has gathered made small.
    fn reduced(&mut self, value: Residual, modulus: i64) -> Residual {
        match value {
            Known(value) => Known(value.rem_euclid(modulus)),
            _ => self.after(Pass::Reduce(modulus), value),
        }
    }

    pub(super) fn reduced_parts(&mut self, value: Residual, modulus: i64) -> Residual {
        match self.node(value) {
            Some((op @ (Op::Linear | Op::Join(Monoid::Product)), parts)) => {
                let mut parts = parts.to_vec();
                // A factor of -1 stays, so that the rows left and the rows gone by still cancel.
                for part in parts.iter_mut().filter(|part| **part != Known(-1)) {
                    *part = self.reduced(*part, modulus);
                }
                self.make(op, &parts)
            }
            Some((Op::If, &[condition, then, otherwise])) => {
                let [then, otherwise] = [then, otherwise].map(|it| self.reduced(it, modulus));
                self.choose(condition, then, otherwise)
            }
            Some((Op::Register(Register::Counter), &[keeps, change, Known(first)])) => {
                self.register(Register::Counter, [keeps, change], Known(first.rem_euclid(modulus)))
            }
            _ => value,
        }
    }

    /// The exponent is not negative. Its constant becomes a factor, which a weight can shed.
    pub fn power_of(&mut self, base: i64, exponent: Residual) -> Residual {
        let constant = self.as_linear(exponent).0;
        let rest = self.linear(0, [(1, exponent), (-1, Known(constant))]);
        let factor = machine::power(base, constant).filter(|_| constant >= 0);
        match (rest, factor) {
            (FALSE, _) => factor.map_or(Unknown, Known),
            _ if rest.is_foreign() => Unknown,
            (_, Some(factor)) if self.bounds(rest).low >= 0.0 => {
                let power = self.intern(Op::PowerOf(base), &[rest]);
                self.linear(0, [(factor, power)])
            }
            _ => self.intern(Op::PowerOf(base), &[exponent]),
        }
    }
}
