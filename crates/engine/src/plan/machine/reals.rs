//! Real numbers as pairs of doubles that enclose them, for a floor that is seldom in doubt.
//!
//! It uses only the operations that IEEE 754 rounds correctly, so the next double on each side of a
//! result is a bound.

use super::{Frame, IntExpr};

#[derive(Clone, Debug, PartialEq)]
pub enum RealExpr {
    Constant(Enclosure),
    Integer(IntExpr),
    Add(Box<[RealExpr; 2]>),
    Multiply(Box<[RealExpr; 2]>),
    Negated(Box<RealExpr>),
    Inverse(Box<RealExpr>),
    Root(Box<RealExpr>),
}

/// Two finite doubles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enclosure {
    low: f64,
    high: f64,
}

impl Enclosure {
    /// From two bounds that may each have been rounded once.
    #[inline]
    pub fn around(low: f64, high: f64) -> Option<Self> {
        let (low, high) = (low.next_down(), high.next_up());
        (low.is_finite() && high.is_finite()).then_some(Self { low, high })
    }
}

impl RealExpr {
    /// `None` if the value is too near an integer.
    pub(super) fn floor(&self, frame: &mut Frame) -> Option<i64> {
        let Enclosure { low, high } = self.value(frame)?;
        // Doubles from 2^52 on are a whole unit apart, so the cast below is exact.
        (low.floor() == high.floor() && low != low.floor()).then(|| low.floor() as i64)
    }

    fn value(&self, frame: &mut Frame) -> Option<Enclosure> {
        match self {
            Self::Constant(constant) => Some(*constant),
            Self::Integer(n) => {
                n.value::<i64>(frame).and_then(|n| Enclosure::around(n as f64, n as f64))
            }
            Self::Add(parts) => {
                let (a, b) = (parts[0].value(frame)?, parts[1].value(frame)?);
                Enclosure::around(a.low + b.low, a.high + b.high)
            }
            Self::Multiply(parts) => {
                let (a, b) = (parts[0].value(frame)?, parts[1].value(frame)?);
                let [w, x, y, z] = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
                Enclosure::around(w.min(x).min(y.min(z)), w.max(x).max(y.max(z)))
            }
            Self::Negated(x) => x.value(frame).map(|x| Enclosure { low: -x.high, high: -x.low }),
            Self::Inverse(x) => {
                let x = x.value(frame).filter(|x| x.low > 0.0 || x.high < 0.0)?;
                Enclosure::around(1.0 / x.high, 1.0 / x.low)
            }
            Self::Root(x) => {
                let x = x.value(frame).filter(|x| x.low > 0.0)?;
                Enclosure::around(x.low.sqrt(), x.high.sqrt())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::plan::testing::{assert_gives_all, passes};

    #[test]
    fn it_rounds_sums_products_and_roots_of_constants_and_integers() {
        for text in [
            "floor((n + 1)*Pi)",
            "ceiling((2*n - 99)*log(3)/log(2))",
            "round(sqrt(n + 1/3) - (n + 7)^2/e)",
            "floor((n + 1)*(sqrt(2) + sqrt(3))^3/(Pi - n))",
            "floor((n + 1)*r) where r = 2^(1/3)",
        ] {
            assert_gives_all(&format!("a(n) = {text}"), "machine", 0..300);
        }
    }

    #[test]
    fn it_passes_at_an_integer_and_where_doubles_are_too_short() {
        assert_eq!(passes("a(n) = floor((n - 4)*Pi)", "machine", 0..9), [4]);
        assert_eq!(passes("a(n) = floor(sqrt(n) + sqrt(n + 9))", "machine", 0..30), [0, 16]);
        assert_eq!(passes("a(n) = floor((n + 40)^10*Pi)", "machine", 0..3), [0, 1, 2]);
    }
}
