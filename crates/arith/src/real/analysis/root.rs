//! Real roots. The line is cut into pieces from left to right, until each is proved to have no root,
//! or just one since the function is monotonic there. Newton's method on intervals then narrows it.

use std::cmp::Ordering;

use super::frame::Frame;
use super::function::{Function, Operation};
use super::size::Size;
use super::values::{hull, midpoint};
use super::{Ends, fraction, tried};
use crate::failure::{Failure, Result};
use crate::num::{Budget, Int, Ratio};
use crate::real::{Number, Precision, functions};

const ROUGH: Precision = Precision::FIRST;

const MOST_PIECES: u32 = 20_000;

/// How often a piece may be halved.
const DEEPEST: u32 = 140;

/// Roots are looked for up to 2^this.
const FURTHEST_BITS: u32 = 60;

/// The N of an expansion at a finite point.
const START: i64 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Which {
    /// It is an error if there are several.
    Only,
    /// The one with so many below it.
    Least(u8),
    /// The one with so many above it.
    Greatest(u8),
    /// The second of three.
    Middle,
}

/// A root strictly between the ends. A multiple root counts once.
pub fn root(function: &Function, ends: &Ends, which: Which, budget: &Budget) -> Result<Number> {
    let passed = match which {
        Which::Only => 0,
        Which::Middle => 1,
        Which::Least(passed) => passed,
        Which::Greatest(passed) => {
            let [low, high] = ends.each_ref().map(|end| end.as_ref().map(Number::negated));
            let ends = [high.transpose()?, low.transpose()?];
            return root(&function.mirrored()?, &ends, Which::Least(passed), budget)?.negated();
        }
    };
    let mut search = Search::new(function, ends, budget)?;
    let mut next =
        || search.next()?.ok_or_else(|| Failure::undefined("there is no such real root"));
    let found = (0..passed).try_fold(next()?, |_, _| next())?;
    if which == Which::Only
        && let Some(other) = search.next()?
    {
        let [found, other] = [found, other].map(|it| narrowed(&search.numerator, it, budget));
        let (found, other) = (found?, other?);
        return Err(Failure::limit(format!("there are several such roots: {found} and {other}"))
            .with_help("say which, as in `the greatest root` or `the positive root`"));
    }
    if which == Which::Middle && (search.next()?.is_none() || search.next()?.is_some()) {
        return Err(Failure::limit("there is a middle root only if there are three"));
    }
    let root = narrowed(&function.fraction()?[0], found, budget)?;
    let exact = simple_fraction(&root)?.filter(|it| function.value(it).is_ok_and(|it| it.is(0)));
    Ok(exact.unwrap_or(root))
}

/// The w >= -1 with w*e^w = x.
pub fn lambert_w(x: &Number, precision: Precision, budget: &Budget) -> Result<Number> {
    if x.is(0) {
        return Ok(Number::ZERO);
    }
    let w = Function::variable(precision);
    let excess = x.plus(&functions::exp(&Number::small(-1), precision)?)?;
    if excess.sign()?.is_lt() {
        return Err(Failure::undefined(format!("LambertW({x}) is not a real number")));
    }
    // The logarithm keeps a large x in bounds.
    let (low, equation) = match Size::of(x)? > Size::whole(4) {
        true => (
            1,
            w.plus(&w.apply(Operation::Log)?)?
                .minus(&w.constant(x.clone()).apply(Operation::Log)?)?,
        ),
        false => (-1, w.times(&w.apply(Operation::Exp)?)?.minus(&w.constant(x.clone()))?),
    };
    root(&equation, &[Some(Number::small(low)), None], Which::Least(0), budget)
}

/// The numbers above `low`, up to and with `high`.
struct Piece {
    low: Number,
    high: Number,
    depth: u32,
}

enum Finding {
    Nothing,
    Root(Number),
}

struct Search<'a> {
    function: Function,
    /// It has the zeros of the function.
    numerator: Function,
    slope: Function,
    /// The leftmost is the last.
    pending: Vec<Piece>,
    /// Where the pieces end, if there may be roots beyond.
    open_from: Option<Number>,
    /// A root exactly here does not count.
    high: Option<Number>,
    pieces: u32,
    budget: &'a Budget,
}

impl<'a> Search<'a> {
    fn new(function: &Function, [low, high]: &Ends, budget: &'a Budget) -> Result<Self> {
        let function = function.rounded(ROUGH)?;
        let [numerator, _] = function.fraction()?;
        let slope = tried(numerator.derivative())?.ok_or_else(|| {
            Failure::limit("a root is found only of a smooth elementary function")
        })?;
        let [low, high] = [low, high].map(|end| end.as_ref().map(|end| end.rounded(ROUGH)));
        let first = match low {
            Some(low) => low,
            None => clear_from(&function.mirrored()?, budget)?
                .ok_or_else(|| Failure::limit("cannot prove where the roots of this equation end"))?
                .negated()?,
        };
        let last = high.clone().map_or_else(|| clear_from(&function, budget), |it| Ok(Some(it)))?;
        let (pending, open_from) = match last {
            Some(last) if last.compare(&first)?.is_gt() => {
                (vec![Piece { low: first, high: last, depth: 0 }], None)
            }
            Some(_) => (Vec::new(), None),
            None => (Vec::new(), Some(first)),
        };
        Ok(Self { function, numerator, slope, pending, open_from, high, pieces: 0, budget })
    }

    /// The next root, exactly or as an interval on which the function is monotonic.
    fn next(&mut self) -> Result<Option<Number>> {
        while let Some(piece) = self.next_piece()? {
            self.budget.check()?;
            self.pieces += 1;
            if piece.depth > DEEPEST || self.pieces > MOST_PIECES {
                return Err(Failure::limit(format!(
                    "cannot prove how many roots this equation has near {}",
                    Number::from(piece.low.enclosed(ROUGH)?)
                )));
            }
            match tried(self.examine(&piece))?.flatten() {
                Some(Finding::Nothing) => {}
                Some(Finding::Root(root)) => return Ok(Some(root)),
                None => {
                    let Piece { low, high, depth } = piece;
                    let (middle, depth) = (self.middle(&low, &high)?, depth + 1);
                    self.pending.push(Piece { low: middle.clone(), high, depth });
                    self.pending.push(Piece { low, high: middle, depth });
                }
            }
        }
        Ok(None)
    }

    fn next_piece(&mut self) -> Result<Option<Piece>> {
        if let Some(low) = self.open_from.clone().filter(|_| self.pending.is_empty()) {
            let high = low.plus(&low.abs()?)?.plus(&Number::ONE)?;
            self.open_from = Some(high.clone());
            return Ok(Some(Piece { low, high, depth: 0 }));
        }
        Ok(self.pending.pop())
    }

    /// Where to cut a piece: at 0 if it can, which is often a special point, and not where the sign
    /// is in doubt.
    fn middle(&self, low: &Number, high: &Number) -> Result<Number> {
        if low.sign().is_ok_and(Ordering::is_lt) && high.sign().is_ok_and(Ordering::is_gt) {
            return Ok(Number::ZERO);
        }
        let at = |share: Number| low.plus(&high.minus(low)?.times(&share)?);
        let half = at(fraction(1, 2)?)?;
        match self.numerator.value(&half).is_ok_and(|value| value.sign().is_err()) {
            true => at(fraction(37, 79)?),
            false => Ok(half),
        }
    }

    /// `None`, or a failure, if the piece has to be cut.
    fn examine(&self, piece: &Piece) -> Result<Option<Finding>> {
        let whole = hull(&piece.low, &piece.high, ROUGH)?;
        let values = match self.numerator.value(&whole) {
            Err(Failure::Undefined(_)) => return Ok(Some(Finding::Nothing)),
            values => tried(values)?,
        };
        if values.as_ref().is_some_and(is_nonzero) {
            return Ok(Some(Finding::Nothing));
        }
        if let Some(slope) = tried(self.slope.value(&whole))?.filter(|_| values.is_some()) {
            if is_nonzero(&slope) {
                return self.on_monotonic(piece).map(Some);
            }
            let middle = midpoint(&whole, ROUGH)?;
            let change = slope.times(&whole.minus(&middle)?)?;
            if is_nonzero(&self.numerator.value(&middle)?.plus(&change)?) {
                return Ok(Some(Finding::Nothing));
            }
        }
        self.beside_special_end(piece)
    }

    fn on_monotonic(&self, Piece { low, high, .. }: &Piece) -> Result<Finding> {
        let sign = |x: &Number| self.numerator.value(x)?.sign();
        let (mut low, mut high, first) = (low.clone(), high.clone(), sign(low)?);
        match sign(&high)? {
            Ordering::Equal => return self.at_point(&high),
            last if first != last.reverse() => return Ok(Finding::Nothing),
            _ => {}
        }
        // Newton's method needs a narrow start.
        for _ in 0..32 {
            let middle = self.middle(&low, &high)?;
            match sign(&middle)? {
                Ordering::Equal => return self.at_point(&middle),
                found if found == first => low = middle,
                _ => high = middle,
            }
        }
        let root = hull(&low, &high, ROUGH)?;
        // A zero of the numerator might be one of the denominator too.
        self.function.value(&root).map(|_| Finding::Root(root))
    }

    fn at_point(&self, point: &Number) -> Result<Finding> {
        let is_end =
            self.high.as_ref().is_some_and(|high| high.minus(point).is_ok_and(|it| it.is(0)));
        match self.function.value(point) {
            Ok(value) if !is_end && value.sign()?.is_eq() => Ok(Finding::Root(point.clone())),
            Ok(_) | Err(Failure::Undefined(_)) => Ok(Finding::Nothing),
            Err(failure) => Err(failure),
        }
    }

    /// An expansion can see past a multiple root or a singularity at an end.
    fn beside_special_end(&self, Piece { low, high, .. }: &Piece) -> Result<Option<Finding>> {
        let is_clear = |end: &Number, other: &Number| {
            let is_plain = self.numerator.value(end).is_ok_and(|value| is_nonzero(&value))
                && self.slope.value(end).is_ok();
            let reach = other.minus(end)?.times(&Number::small(START))?;
            let frame = || Frame::rough(START, self.budget);
            Ok(!is_plain && self.function.near(end, &reach)?.has_no_zero(&frame()?)?)
        };
        if is_clear(low, high)? {
            return Ok(Some(Finding::Nothing));
        }
        is_clear(high, low)?.then(|| self.at_point(high)).transpose()
    }
}

/// A number from which on the function has no zero.
fn clear_from(function: &Function, budget: &Budget) -> Result<Option<Number>> {
    for start in (2..=FURTHEST_BITS).map(|bits| 1 << bits) {
        if function.has_no_zero(&Frame::rough(start, budget)?)? {
            return Ok(Some(Number::small(start)));
        }
    }
    Ok(None)
}

/// If x holds a root and m is in x, then so does m - f(m)/f'(x).
fn narrowed(function: &Function, mut root: Number, budget: &Budget) -> Result<Number> {
    let (slope, mut precision) = (function.derivative()?, ROUGH);
    while !Size::radius(&root).is_zero() {
        budget.check()?;
        let middle = midpoint(&root, precision)?;
        let slope = slope.rounded(precision)?.value(&root)?;
        let next = middle.minus(&function.rounded(precision)?.value(&middle)?.over(&slope)?)?;
        let has_gained = Size::radius(&next) * Size::whole(2) < Size::radius(&root);
        let limit = Size::of(&next)? * Size::power_of_two(16 - precision.0 as i64);
        // Around 0 the gain would never end.
        let is_done = !has_gained || Size::radius(&next) < limit || next.sign().is_err();
        if has_gained {
            root = next;
        }
        if is_done && precision >= function.precision {
            break;
        } else if is_done {
            precision = Precision(2 * precision.0).min(function.precision);
        }
    }
    Ok(root)
}

/// A fraction with a short denominator that lies in a narrow interval, if there is one.
fn simple_fraction(x: &Number) -> Result<Option<Number>> {
    const MOST_BITS: u64 = 24;
    let Some([(mut top, mut bottom), _]) = tried(x.rounded(ROUGH).bounds(ROUGH))? else {
        return Ok(None);
    };
    let (mut before, mut last) = ([Int::ZERO, Int::ONE], [Int::ONE, Int::ZERO]);
    while !bottom.is(0) && last[1].bits() <= MOST_BITS {
        let (quotient, rest) = top.div_mod(&bottom);
        let next = [0, 1].map(|part| &(&quotient * &last[part]) + &before[part]);
        (top, bottom, before, last) = (bottom, rest, last, next);
        let fraction = Number::from(Ratio::new(&last[0], &last[1])?);
        if last[1].bits() <= MOST_BITS && !is_nonzero(&x.minus(&fraction)?) {
            return Ok(Some(fraction));
        }
    }
    Ok(None)
}

fn is_nonzero(x: &Number) -> bool {
    x.sign().is_ok_and(Ordering::is_ne)
}
